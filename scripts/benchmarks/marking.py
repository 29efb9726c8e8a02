"""Marking a class of 30 and one of 300, by the processor time and the peak memory of the whole process."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from core.library.worksheets import WORKSHEETS

SIZES = 30, 300
# A process inherits its parent's peak memory, so a small one starts the command.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""
_HERE = Path(__file__).parents[2]
_RESPONSES = {"q1": "2.51", "q2": "11.9", "q3": "23.2", "q4": "2.1", "q5": "smaller", "q6": "It grows a lot. " * 10}


def _usage(checkout, *arguments):
    """Returns the processor seconds and the peak megabytes of one command."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, checkout / "main.py", *arguments]
    seconds, peak = map(float, subprocess.check_output(command, cwd=checkout).split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def _answered_class(checkout, folder, size):
    """Hands out that checkout's first worksheet, fills the files in, and returns the arguments that mark them."""
    folder = Path(tempfile.mkdtemp(dir=folder))
    shipped = next(iter(WORKSHEETS.values())).relative_to(_HERE)
    master = Path(shutil.copyfile(checkout / shipped, folder / "master.reglab"))
    (names := folder / "class.txt").write_text("".join(f"Student No{number}\n" for number in range(size)))
    _usage(checkout, "hand-out", master, names, folder / "class")
    for path in (folder / "class").iterdir():
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"responses": _RESPONSES}))
    return checkout, "mark", master, folder / "class"


def marking(folder, rounds, baseline=None):
    """Returns the best of some rounds, by case and class size. `baseline` is another checkout, which takes turns."""
    if sys.platform == "win32":
        return None
    calls = {}
    for size in SIZES:
        calls[f"mark {size}"] = own = _answered_class(_HERE, folder, size)
        calls[f"feedback {size}"] = *own, "--feedback", folder / f"feedback {size}"
        if baseline:
            calls[f"baseline {size}"] = _answered_class(baseline.resolve(), folder, size)
    taken = [{name: _usage(*call) for name, call in calls.items()} for _ in range(rounds)]
    return {name: dict(zip(("seconds", "mb"), min(each[name] for each in taken), strict=True)) for name in calls}


def ratio(timings, over, under, field="seconds"):
    return timings[over][field] / timings[under][field] if timings and under in timings else None
