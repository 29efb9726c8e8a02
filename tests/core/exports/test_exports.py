import csv
import io
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from core.analysis.analysis import Analysis
from core.base.latex import text
from core.base.limits import RefusedError
from core.base.progress import no_progress
from core.document.conceal import with_hidden
from core.document.notation import NOTATIONS
from core.exports.latex import as_latex
from core.exports.report import Report
from core.exports.text import TEXT_EXPORTS, export_text
from core.fitting.model import Model
from core.library import examples
from core.results.results import Results
from core.tables.loading.reading import read_table
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions
from core.topics.least_squares.working import Working
from tests.reports import json_report
from tests.scenes import AWKWARD, HOSTILE_NAMES, with_hostile_names

SCRIPTED = {
    "hostile names": with_hostile_names(),
    "years at degree 9": replace(examples.census(), model=Model(9)),
    **{name: AWKWARD[name] for name in ("no intercept", "constant", "odd groups", "huge offset")},
}


def exported(scene, suffix):
    return "".join(TEXT_EXPORTS[suffix](Results(Analysis(scene)), no_progress))


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.mark.parametrize("name", SCRIPTED)
@pytest.mark.parametrize(
    ("suffix", "program"), [(".py", sys.executable), pytest.param(".R", "Rscript", marks=needs("Rscript"))]
)
def test_a_script_prints_the_apps_coefficients(tmp_path, name, suffix, program):
    analysis, script = Analysis(SCRIPTED[name]), tmp_path / f"fit{suffix}"
    export_text(analysis, script)
    output = subprocess.run([program, script], capture_output=True, text=True, check=True).stdout
    report = json_report(analysis)
    fits = [entry["fit"] for entry in (report, *report.get("groups", ())) if entry["fit"]]
    for line, fit in zip(re.findall("coefficients: (.*)", output), fits, strict=True):
        assert list(map(float, line.split())) == pytest.approx(fit["coefficients"], rel=1e-6, abs=1e-14)
    assert all(f"\n{group.name} \n" in output for group in analysis.scene.groups if analysis.scene.grouped)


def test_no_cell_of_a_csv_is_a_formula():
    rows = list(csv.reader(io.StringIO(exported(with_hostile_names(), ".csv").lstrip("\ufeff"))))
    assert rows[0][:3] == ["age <b 30", "'@SUM($y$) #1 ~^", "Group"]
    assert {row[2] for row in rows[1:]} == {"'=1+1", *HOSTILE_NAMES[1:]}


@pytest.mark.parametrize(
    "scene", [examples.mauna_loa(), AWKWARD["tiny"], AWKWARD["large"]], ids=["dates", "tiny", "large"]
)
def test_a_csv_reads_back_to_the_last_bit(tmp_path, scene):
    export_text(Analysis(scene), path := tmp_path / "points.csv")
    again = to_scene(read_table(path), ReadOptions()).scene
    assert again.x_axis == scene.x_axis
    assert [again.points.all.x.tobytes(), again.points.all.y.tobytes()] == [
        scene.points.all.x.tobytes(),
        scene.points.all.y.tobytes(),
    ]


def test_names_stay_text_in_markdown_and_latex():
    markdown = exported(with_hostile_names(), ".md")
    assert all(f"| {cell} |" in markdown for cell in (r"\=1\+1", r"\<b\>", r"50%\_a", r"\[x\]\{y\}\|z"))
    assert text(r"50%_a <b> \x") == r"50\%\_a $<$b$>$ \textbackslash{}x"
    assert text("CO₂ β̂₁") == r"CO$_{2}$ $\hat{\beta}$$_{1}$"


@needs("pdflatex")
def test_the_latex_compiles(tmp_path):
    analysis = Analysis(with_hostile_names())
    working = Working(analysis.line).as_latex(NOTATIONS["theta"], analysis.points_in_fit.x, analysis.points_in_fit.y)
    bodies = [
        exported(scene, ".tex")
        for scene in (analysis.scene, examples.mauna_loa(), AWKWARD["huge"], AWKWARD["odd groups"])
    ]
    body = "".join(re.sub(r"\\documentclass.*|\\(begin|end)\{document\}", "", each) for each in bodies)
    (tmp_path / "all.tex").write_text(
        rf"\documentclass{{article}}\begin{{document}}{body}{working}\end{{document}}", encoding="utf-8"
    )
    run = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"], cwd=tmp_path, capture_output=True
    )
    assert run.returncode == 0, run.stdout[-600:]


@pytest.mark.parametrize("suffix", TEXT_EXPORTS)
def test_exports_withhold_what_is_concealed_and_hold_no_broken_number(suffix):
    assert "Easy" in exported(examples.study_time(), suffix)
    assert "Easy" not in exported(with_hidden(examples.study_time(), "groups", True), suffix)
    hidden = with_hidden(examples.five_points(), "fit", True)
    if suffix in (".r", ".py"):
        with pytest.raises(RefusedError, match="hidden"):
            exported(hidden, suffix)
    else:
        assert not re.search(r"2\.4|2\.2", exported(hidden, suffix))
    for name, scene in AWKWARD.items():
        assert not re.search(r"(?i)\b(nan|inf)\b", exported(scene, suffix)), name


@needs("pdflatex")
def test_the_latex_compiles_with_spanish_and_german_punctuation(tmp_path):
    report = Report("¿Año? „Größe“", None, ["‚ü‘ «ñ» ‹þ› ą 1\u202f000"], [])
    (tmp_path / "fit.tex").write_text(as_latex(report), encoding="utf-8")
    options = ["-draftmode", "-halt-on-error", "-interaction=nonstopmode"]
    run = subprocess.run(["pdflatex", *options, "fit.tex"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout[-600:]
