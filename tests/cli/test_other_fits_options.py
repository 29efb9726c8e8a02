"""Other fits in the report, the results and the scripts."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from core.topics.catalogue import PROCEDURES
from core.topics.other_fits.chosen import ESTIMATORS
from core.topics.other_fits.lines import LineThroughMeans
from core.topics.other_fits.results import procedure_of
from main import main

EVERY = ["--also", ",".join(ESTIMATORS), "--error", "u", "--width", "0.7", "--penalty", "0.2"]
X = np.arange(1.0, 14)
Y = (3 + X + 2 * np.sin(X * X)).round(2)


@pytest.fixture
def table(tmp_path):
    rows = (f"{u},{x},{y}" for u, x, y in zip(["", 0, -1, *np.linspace(0.5, 2, 10).round(2)], X, Y, strict=True))
    (path := tmp_path / "table.csv").write_text("\n".join(["u,load,length", *rows]), encoding="utf-8")
    return str(path)


def report(capsys, *arguments):
    assert main(["report", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_report_has_each_fit_beside_least_squares_and_a_document_keeps_them(table, tmp_path, capsys):
    found = report(capsys, table, *EVERY)
    assert list(found["other_fits"]) == list(ESTIMATORS)
    assert found["fit"]["coefficients"] == pytest.approx(np.polyfit(X, Y, 1)[::-1])
    assert (found["n"], found["other_fits"]["weighted"]["without_uncertainty"]) == (13, 3)
    assert "other_fits" not in report(capsys, table)
    saved = str(tmp_path / "kept.reglab")
    assert main(["export", table, saved, *EVERY]) == 0
    assert report(capsys, saved)["other_fits"] == found["other_fits"]


def test_a_prediction_is_in_the_columns_own_units(table, capsys):
    fit = report(capsys, table, *EVERY, "--x-scale", "sqrt", "--y-scale", "ln", "--at", "9")["other_fits"]["absolute"]
    assert fit["y"] == pytest.approx(np.exp(np.dot(fit["coefficients"], [1, 3])))


def test_a_fit_that_does_not_exist_is_null_with_its_reason(table, capsys):
    ridge = report(capsys, table, "--also", "ridge", "--no-intercept")["other_fits"]["ridge"]
    assert (ridge["coefficients"], ridge["effective_df"]) == (None, None)
    assert "intercept" in ridge["undefined"]["coefficients"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--also median", "sd-line"),
        ("--also weighted", "--error"),
        ("--width 2", "--also nearby"),
        ("--also nearby --width 0", "greater than 0"),
        ("--also ridge --penalty nan", "from 0"),
    ],
)
def test_a_wrong_option_says_what_is_wanted(table, capsys, options, words):
    try:
        status = main(["report", table, *options.split()])
    except SystemExit as stop:
        status = stop.code
    assert status
    assert words in capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize("suffix", ["md", "tex"])
def test_the_results_have_a_section_for_each(table, tmp_path, capsys, suffix):
    fits = report(capsys, table, *EVERY)["other_fits"]
    out = tmp_path / f"results.{suffix}"
    assert main(["export", table, str(out), *EVERY]) == 0
    text = out.read_text(encoding="utf-8")
    assert all(f"Another fit: {each.name}" in text for each in ESTIMATORS.values())
    assert all(f"{value:.6g}" in text for value in (fits["absolute"]["loss"], fits["weighted"]["chi2"]))
    assert "3 points" in text


@pytest.mark.parametrize("model", [["--degree", "3"], ["--no-intercept", "--y-scale", "ln"], ["--degree", "0"]])
@pytest.mark.parametrize("suffix", ["py", "R"])
def test_a_script_repeats_every_fit(table, tmp_path, capsys, suffix, model):
    if not (program := sys.executable if suffix == "py" else shutil.which("Rscript")):
        pytest.skip("R is not installed")
    fits = report(capsys, table, *EVERY, *model)["other_fits"]
    script = str(tmp_path / f"fit.{suffix}")
    assert main(["export", table, script, *EVERY, *model]) == 0
    lines = subprocess.run([program, script], capture_output=True, text=True, check=True).stdout.splitlines()
    keys = {
        **{"coefficients": "coefficients", "loss": "loss", "chi^2": "chi2", "effective df": "effective_df"},
        **{"leave-one-out MSE": "loocv_mse", "standard errors from the bars": "standard_errors_known"},
        "standard errors from the scatter": "standard_errors",
    }
    checked, key = set(), None
    for line in lines:
        key = next((each.key for each in ESTIMATORS.values() if line.startswith(each.name)), key)
        name, _, values = line.strip().partition(":")
        if key and name in keys:
            wanted = [value or 0 for value in np.ravel(fits[key][keys[name]])]
            assert list(map(float, values.split())) == pytest.approx(wanted, rel=1e-6), line
            checked.add(key)
    assert checked == {key for key, fit in fits.items() if fit.get("coefficients", True)}


def test_a_new_estimator_takes_one_class_and_one_entry(table, tmp_path, capsys, monkeypatch):
    class Level(LineThroughMeans):
        key, name, about, colour = "level", "Level line", "It ignores x.", 4

        def slope(self, moments):
            return 0.0

    monkeypatch.setitem(ESTIMATORS, Level.key, Level())
    monkeypatch.setitem(PROCEDURES, Level.key, procedure_of(ESTIMATORS[Level.key]))
    assert report(capsys, table, "--x", "load", "--y", "length", "--also", "level")["other_fits"]["level"][
        "coefficients"
    ] == pytest.approx([Y.mean(), 0])
    assert main(["report", table, "--also", "level"]) == 0
    assert "Level line" in capsys.readouterr().out


def test_the_help_lists_every_estimator(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    with pytest.raises(SystemExit):
        main(["report", "--help"])
    assert f"other fits: {', '.join(ESTIMATORS)}\n" in capsys.readouterr().out
