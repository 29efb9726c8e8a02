"""The command line, a whole process at a time."""

import subprocess
import sys
from functools import partial

import numpy as np
from openpyxl import Workbook

from cli.arguments import COMMANDS
from gui.files.exporting import EXPORTS
from scripts.benchmarks.headless import seconds, side_by_side

_ROWS, _SHEET_ROWS = 1_000_000, 100_000
_PANDAS = "import sys, numpy as np, pandas as pd; t = pd.{}; print(np.polyfit({}, t.y, 1))"
_STATSMODELS = (
    "import sys, pandas as pd, statsmodels.api as sm; t = pd.read_csv(sys.argv[1]); "
    "print(sm.OLS(t.y, sm.add_constant(t.x)).fit().summary())"
)
_NAMED = "named.csv", "--group", "site"
_BESIDE_PANDAS = {
    "dates": (("dates.csv",), "read_csv(sys.argv[1], parse_dates=['time'])", "t.time.astype('int64')"),
    "named": (_NAMED, "read_csv(sys.argv[1])", "t.x"),
    "xlsx": (("book.xlsx",), "read_excel(sys.argv[1], engine='calamine')", "t.x"),
}


def _run(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def every_command(document):
    """Seconds for each. One that is not named here is given the document alone."""
    folder = document.parent
    (names := folder / "class.txt").write_text("".join(f"Student {letter}\n" for letter in "ABC"))
    calls = {
        "export": {suffix: (document, folder / f"exported{suffix}") for suffix in EXPORTS},
        "simulate": {"": ("--truth", "1,2", "--repeats", 10_000)},
        "hand-out": {"": (document, names, folder / "class")},
        "mark": {"": (document, folder / "class")},
    }
    return {
        f"{command} {case}".strip(): seconds(partial(_run, "main.py", command, *arguments))
        for command in COMMANDS
        for case, arguments in calls.get(command, {"": (document,)}).items()
    }


def write_tables(folder):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, _ROWS)
    x, y = x.round(6).tolist(), (1 + x / 2 + rng.standard_normal(_ROWS)).round(6).tolist()
    times = (np.datetime64("2020-01-01T00:00:00") + 61 * np.arange(_ROWS)).astype(str).tolist()
    sites = rng.choice(["North", "South", "East", "West"], _ROWS).tolist()
    (folder / "dates.csv").write_text("time,y\n" + "".join(map("{},{:.6f}\n".format, times, y)))
    named = map("Plot {},{:.6f},{:.6f},{}\n".format, range(_ROWS), x, y, sites)
    (folder / "named.csv").write_text("name,x,y,site\n" + "".join(named))
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in (("x", "y"), *zip(x[:_SHEET_ROWS], y, strict=False)):
        sheet.append(row)
    book.save(folder / "book.xlsx")


def _report_beside(script, folder, rounds, file, *options):
    theirs = partial(_run, "-c", script, folder / file)
    theirs()  # A single round must not pay for reading the peer's libraries from the disk.
    return side_by_side(partial(_run, "main.py", "report", folder / file, *options), theirs, rounds)


def beside_pandas(folder, rounds, case):
    """Times `report` beside a script that reads one of `write_tables`' files with pandas and calls `polyfit`."""
    arguments, reading, x = _BESIDE_PANDAS[case]
    return _report_beside(_PANDAS.format(reading, x), folder, rounds, *arguments)


def beside_statsmodels(folder, rounds):
    """Times `report` on the rows with names and groups, beside pandas with the summary of statsmodels' OLS."""
    return _report_beside(_STATSMODELS, folder, rounds, *_NAMED)
