import json
import runpy

import pytest

from main import main


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "swings.csv"
    path.write_text("Length (cm),Time,Note\n100,2,a\n200,3,b\n300,,c\n400,5,d\n")
    return path


def report(capsys, *arguments):
    assert main(["report", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("options", "slope"),
    [
        (["--x", "L"], 1),
        (["--x", "4", "--y", "Time", "--where", "L < 3"], 1),
        (["--y", "L"], 0.01),
        (["--x", "Time", "--y", "L"], 1),
        (["--compute", "w = 0,5L", "--x", "L", "--y", "w", "--error", "L"], 0.5),
    ],
)
def test_any_option_may_name_a_computed_column(table, capsys, options, slope):
    found = report(capsys, table, "--compute", "L = Length/100", *options)
    assert found["fit"]["coefficients"][1] == pytest.approx(slope)


def test_rows_with_no_result_are_listed(table, capsys):
    found = report(capsys, table, "--compute", "z = ln(Time - 2)", "--y", "z")
    assert [row["line"] for row in found["skipped"]] == [2, 4]


def test_one_column_of_numbers_is_enough(tmp_path, capsys):
    (path := tmp_path / "one.csv").write_text("Name,t\nAda,1\nBo,2\nCy,3\n")
    assert report(capsys, path, "--compute", "z = 3t", "--y", "z")["fit"]["coefficients"][1] == pytest.approx(3)


def test_a_document_takes_a_column_and_a_script_repeats_its_fit(table, tmp_path, capsys):
    document, script = tmp_path / "lab.reglab", tmp_path / "fit.py"
    assert main(["export", str(table), str(document)]) == 0
    assert main(["export", str(document), str(script), "--compute", "z = 700Time", "--y", "z"]) == 0
    runpy.run_path(str(script), run_name="__main__")
    coefficients = next(line for line in capsys.readouterr().out.splitlines() if "coefficients" in line)
    assert float(coefficients.split()[-1]) == pytest.approx(7)


@pytest.mark.parametrize(
    ("definition", "words"),
    [
        ("z = Note*2", "holds text"),
        ("Note = 1", "already"),
        ("z = time", "Did you mean Time"),
        ("z", "= sign"),
        ("z = 1,250", "--decimal"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(table, capsys, definition, words):
    assert main(["report", str(table), "--compute", definition]) == 1
    assert words in capsys.readouterr().err
