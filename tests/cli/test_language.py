"""The command line in a made-up language, which has no English letters."""

import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

import resources
from main import main

# The table has no header, so its columns get made-up names. Its own words have no English letters either.
OPTIONS = {
    "groups": "--x 1 --y 2 --group 3 --adjust 4 --error 4 --at 3 --level 0.9 --null-slope 1 --shuffle 20 "
    "--bootstrap 20 --from-y 9 --also absolute,perpendicular,x-on-y,sd-line,nearby,ridge --derive g=2*slope",
    "bins": "--group 4 --bins 2 --x-scale ln --y-scale sqrt --degree 2 --where 1>1",
    "no fit": "--degree 30 --no-intercept",
}
WITH_NAMES = ["--compute", "z = 2 * [Column 4]", "--x", "z", "--y", "Column 2", "--where", "Column 3 is not blank"]
SCRIPTS = {"fit.py": sys.executable, "fit.R": "Rscript"}
IN_ONE_PROCESS = """
import contextlib, json, sys
from main import main
for arguments in json.load(sys.stdin):
    with contextlib.suppress(SystemExit):
        assert main(arguments) == 0
    print(end="\\0")
"""
SENTENCES = {"undefined", "notes", "note", "sentence", "reason", "no_fit"}
"""These keys of the JSON hold sentences."""
UNTRANSLATED = re.compile(r"Column \d|\b(ln|exp|sqrt|slope|AIC|BIC)\b")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, noise = tmp_path_factory.mktemp("spoken"), np.random.default_rng(1).random((24, 2))
    rows = [f"{x},{2 * x + 3 * a:.2f},{('α', 'β', '')[x % 3]},{1 + b:.2f}" for x, (a, b) in enumerate(noise, 1)]
    (folder / "table.csv").write_text("\n".join([*rows[:5], "7,,α,1", "8,ж,α,1", *rows[5:]]), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def commands(folder):
    table = str(folder / "table.csv")
    reports = {name: ["report", table, "--points", *options.split()] for name, options in OPTIONS.items()}
    options = OPTIONS["groups"].split()
    return {
        **{("text", name): each for name, each in reports.items()},
        **{("json", name): [*each, "--json"] for name, each in reports.items()},
        ("json", "names"): ["report", table, "--json", *WITH_NAMES],
        ("json", "simulate"): ["simulate", "--truth", "1,2", "--n", "2", "--repeats", "3"],
        **{("help", name): [name, "--help"] for name in ("report", "export", "simulate", "hand-out", "mark")},
        **{("export", name): ["export", table, str(folder / name), *options] for name in (*SCRIPTS, "fit.csv")},
    }


@pytest.fixture(scope="module")
def printed(commands, made_up_catalogue):
    calls = json.dumps([[*each, "--language", str(made_up_catalogue)] for each in commands.values()])
    done = subprocess.run(
        [sys.executable, "-c", IN_ONE_PROCESS],
        input=calls,
        cwd=resources.ROOT.parent,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return dict(zip(commands, done.stdout.split("\0"), strict=False))


def without_sentences(value, is_sentence=False):
    if isinstance(value, dict):
        return {key: without_sentences(each, is_sentence or key in SENTENCES) for key, each in value.items()}
    if isinstance(value, list):
        return [without_sentences(each, is_sentence) for each in value]
    return "" if is_sentence and isinstance(value, str) else value


@pytest.mark.parametrize("name", [*OPTIONS, "names", "simulate"])
def test_json_differs_from_the_english_only_in_its_sentences(name, commands, printed, capsys):
    assert main(commands["json", name]) == 0
    english, other = json.loads(capsys.readouterr().out), json.loads(printed["json", name])
    assert without_sentences(other) == without_sentences(english)
    assert other != english


@pytest.mark.parametrize("name", OPTIONS)
def test_the_report_holds_no_english(name, printed):
    text = printed["text", name]
    assert re.findall("[A-Za-z]{2,}", UNTRANSLATED.sub("", text)) == []
    heading, row = re.search(r"^( +x +y .*)\n(.*)", text, re.MULTILINE).groups()
    assert len(heading) == len(row)


def test_each_commands_help_is_translated_and_lists_the_option(printed):
    for text in (text for (kind, _), text in printed.items() if kind == "help"):
        assert "--language" in text
        assert not re.search(r"\b(usage|options|the|and|of|default)\b", text)


@pytest.mark.parametrize("name", [name for name, program in SCRIPTS.items() if shutil.which(program)])
def test_a_translated_script_runs_and_holds_no_english(name, folder, printed):
    output = subprocess.run([SCRIPTS[name], folder / name], capture_output=True, errors="replace", check=True).stdout
    slope = json.loads(printed["json", "groups"])["numbers"]["weighted.slope"]
    assert f"{slope:.10f}"[:9] in output
    comments = re.findall("#.*", (folder / name).read_text(encoding="utf-8"))
    assert not re.findall(r"\b(coefficients|slope|errors|loss|the|and|fit)\b", " ".join([output, *comments]))


def test_a_csv_is_headed_as_in_english(folder, printed):
    heading = (folder / "fit.csv").read_text(encoding="utf-8-sig").splitlines()[0]
    assert heading.startswith("Column 1,Column 2,Group,Column 4,Fitted,Residual,In the fit")
