import csv
import io
import json
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import main
from core.analysis.analysis import Analysis
from core.analysis.notes import data_notes
from core.analysis.prediction import predicted_at, with_prediction_at
from core.document.cells import Cells
from core.document.column import Column
from core.document.conceal import with_hidden
from core.document.data import Data
from core.document.marks import Annotation
from core.document.options import LEVEL
from core.document.origin import Imported
from core.document.recipe import Condition, Roles
from core.document.reveal import on_side, staged
from core.document.scales import Scale
from core.document.scene import Document, Scene
from core.document.table import Table
from core.editing import columns, edits
from core.editing.sharing import shareable
from core.exports.spreadsheet import copied_coefficients, copied_points
from core.exports.text import TEXT_EXPORTS, export_text
from core.saving.loader import load_document
from core.saving.writer import encoded, save_document
from tests.core.exports.test_exports import exported, needs
from tests.reports import json_report

NAMES = ("Secret far", "Ant", "Bee", "Secret gone", "Cat", "Dog", "Eel", "Fox", "Gnu")
BODY = [7771.0, 1, 2, 7772, 5, 10, 20, 50, -1]
BRAIN = [7773.0, 3, 4, 7774, 11, 14, 30, 41, 2]
SECRETS = ("Secret", "secret", "777", "888")
NOTES = "1 left out, 1 moved, 1 added, 1 outside the scale, 1 deleted, 1 filtered out (by coast)"


def animals():
    """With every kind of change, and secrets in all that is not needed."""
    table = Table(
        (
            Column("secret pay", Cells.of(np.arange(9) + 88800)),
            Column.of_texts("animal", range(9), NAMES),
            Column("body", Cells.of(BODY)),
            Column("brain", Cells.of(BRAIN)),
            Column.of_texts("coast", [0, *[1] * 8], ("secret no", "yes")),
            Column.of_texts("diet", [0, 1, 2, 0, 1, 2, 1, 2, 1], ("secret diet", "leaves", "meat")),
        ),
        9,
        origin=Imported(),
    )
    scene = Scene(Data(table, Roles(2, 3, group=5, label=1)))
    scene = edits.change_points(scene, np.array([3]), y=7775.0)
    scene = columns.set_filter(edits.delete_points(scene, np.array([3])), (Condition(4, "=", 1.0),))
    scene = edits.add_points(edits.change_points(scene, np.array([2]), y=9.0), 30.0, 33.0)
    scene = edits.change_points(scene, np.array([1]), included=False)
    scene = columns.set_scale(columns.set_scale(scene, "x", Scale("ln")), "y", Scale("log10", 1.0))
    return with_prediction_at(columns.show_names(scene, np.array([0, 4]), True), 8.0)


def run(capsys, *arguments):
    assert not main.main(list(map(str, arguments)))
    return capsys.readouterr().out


@pytest.mark.parametrize("suffix", [".csv", ".tex", ".md", ".R", ".py", ".svg", ".reglab"])
def test_an_export_says_what_was_changed_and_holds_nothing_else(tmp_path, capsys, qapp, suffix):
    save_document(Document.of(animals()), source := tmp_path / "in.reglab")
    assert all(secret in source.read_text(encoding="utf-8") for secret in SECRETS)
    run(capsys, "export", source, out := tmp_path / f"out{suffix}")
    written = out.read_text(encoding="utf-8")
    if suffix == ".svg":
        written = " ".join(re.findall(r">([^<]+)</text>", written))
    # Digits of a computed number may be anything.
    assert not [secret for secret in SECRETS if secret in re.sub(r"\.\d+", "", written)]
    assert suffix == ".reglab" or NOTES in written.replace("\\", "")


def test_a_shared_document_gives_the_same_results_and_still_tells(tmp_path):
    labels = Annotation("Secret label", (0, 0), 0), Annotation("A cat", (0, 0), 4), Annotation("Free", (1, 1))
    scene = edits.with_marks(animals(), annotations=labels)
    save_document(shareable(Document.of(scene)), path := tmp_path / "out.reglab")
    (shared,) = load_document(path).scenes
    before, after = json_report(Analysis(scene)), json_report(Analysis(shared))
    assert all(before[key] == after[key] for key in ("fit", "groups", "prediction", "outside_scale", "left_out"))
    assert (shared.groups, predicted_at(shared)) == (scene.groups, 8.0)
    assert after["notes"] == [*before["notes"][:4], *(f"{note} before export" for note in before["notes"][4:])]
    assert shared.data.names_of(np.array(shared.data.named)) == ["Cat"]
    assert [(each.text, each.point) for each in shared.marks.annotations] == [("A cat", 2), ("Free", None)]
    assert columns.restored(shared).data.column("y").cells.take(np.array([2])) == 11


def test_both_sides_of_a_reveal_are_shared_without_secrets():
    scene = staged(animals(), edits.set_degree(columns.swapped(animals()), 2))
    shared = shareable(Document.of(scene))
    written = re.sub(r"\.\d+", "", b"".join(encoded(shared)).decode())
    assert not any(secret in written for secret in SECRETS)
    for side in (False, True):
        assert Analysis(on_side(shared.scenes[0], side)).equation == Analysis(on_side(scene, side)).equation


def test_a_label_that_only_the_filter_needs_makes_no_group():
    scene = columns.set_filter(animals(), (Condition(5, "!=", 1.0),))
    assert shareable(Document.of(scene)).scenes[0].groups == scene.groups


@pytest.mark.parametrize(
    "scales", [("ln", "log10"), ("sqrt", "reciprocal"), ("square", "none")], ids=lambda kinds: " ".join(kinds)
)
@pytest.mark.parametrize(
    ("suffix", "program"), [(".py", sys.executable), pytest.param(".R", "Rscript", marks=needs("Rscript"))]
)
def test_a_script_scales_values_in_their_own_units(tmp_path, scales, suffix, program):
    scene = columns.set_scale(columns.set_scale(animals(), "x", Scale(scales[0], -2.0)), "y", Scale(scales[1], 0.5))
    export_text(analysis := Analysis(scene), script := tmp_path / f"fit{suffix}")
    assert "3.0 9.0 14.0 30.0 41.0" in script.read_text(encoding="utf-8")
    output = subprocess.run([program, script], capture_output=True, text=True, check=True).stdout
    printed = re.search("coefficients: (.*)", output)[1]
    assert list(map(float, printed.split())) == approx(json_report(analysis)["fit"]["coefficients"], rel=1e-9)


def test_points_leave_in_their_own_units():
    scene = animals()
    rows = list(csv.DictReader(io.StringIO(exported(scene, ".csv").lstrip("\ufeff"))))
    assert [(row["animal"], row["body"], row["brain"], row["What-if"]) for row in rows[1:3] + rows[-1:]] == [
        ("Bee", "2", "4", ""),
        ("Cat", "5", "9", "moved"),
        ("", "30", "33", "added"),
    ]
    assert float(rows[2]["ln(body)"]) == approx(np.log(5))
    parts = (float(rows[2][f"{name} of log₁₀(brain) − 1"]) for name in ("Fitted value", "Residual"))
    assert sum(parts) == approx(np.log10(9) - 1)
    assert copied_points(scene, scene.points.all).startswith("body\tbrain\tGroup\n1\t3\tleaves\n")


@pytest.mark.parametrize("suffix", TEXT_EXPORTS)
def test_names_do_not_give_hidden_groups_away(suffix):
    assert "leaves" not in exported(with_hidden(columns.set_label_column(animals(), 5), "groups", True), suffix)


def test_one_level_serves_every_interval(tmp_path, capsys):
    x, y = np.array([1.0, 2, 4, 7, 9, 12]), np.array([2.0, 3, 7, 8, 15, 30])
    (path := tmp_path / "a.csv").write_text("x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)))
    call = "report", path, "--y-scale", "ln", "--level", "0.8", "--at", "4"
    report, line, t = (
        json.loads(run(capsys, *call, "--json", "--points")),
        stats.linregress(x, np.log(y)),
        stats.t.ppf(0.9, 4),
    )
    assert report["fit"]["ci_high"][1] == approx(line.slope + t * line.stderr)
    reach = t * line.stderr * np.sqrt(x.var() * 7 + (4 - x.mean()) ** 2)
    band = line.intercept + 4 * line.slope + np.array([-reach, reach])
    assert report["points"][2]["prediction_band"] == approx(band)
    assert report["prediction"]["prediction_band"] == approx(np.exp(band))
    assert report["fit"]["equation"].startswith("ln(ŷ) = ")
    printed = run(capsys, *call)
    assert (printed.count("80% "), "95%" in printed, "median" in printed) == (3, False, True)
    analysis = Analysis(LEVEL.set(Scene(Data.of(x, np.log(y))), 0.8))
    head, _, slope = (row.split("\t") for row in copied_coefficients(analysis).splitlines())
    assert (head[-1], float(slope[-1])) == ("80% high", approx(line.slope + t * line.stderr))


def test_rows_with_no_value_are_counted():
    data = Data.of([1, 2, 3], [1, 2, 4])
    table = data.table.written(1, np.array([0, 1]), np.nan)
    assert data_notes(Analysis(Scene(replace(data, table=table)))) == ["2 with no value"]
