import numpy as np
import pytest
from pytest import approx

from core.analysis.analysis import Analysis
from core.analysis.notes import data_notes
from core.analysis.prediction import prediction_of
from core.base.limits import RefusedError
from core.base.undefined import Undefined
from core.document.scales import Scale
from core.document.scene import Document
from core.editing import columns, edits
from core.editing.sharing import shareable
from core.saving.loader import decoded
from core.saving.writer import encoded
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.tables.loading.skipped import SkippedRows
from core.tables.parsing.conditions import condition_of, split_condition
from core.topics.inference.calibration import calibration_of
from core.topics.inference.settings import BOOTSTRAPS, SHUFFLES, with_null_slope, with_readings
from core.topics.inference.slope import UNWEIGHTED
from core.topics.other_fits.uncertainty import with_uncertainty
from scripts.made_up import scene_of
from tests.reports import json_report, text_report

TABLE = "x,y,flag,dose\n1,2,test,5\n2,3,,10\n3,5,ok,placebo\n4,4,ok,\n,6,test,5\n,7,ok,20\n7,9,,5\n8,8,ok,10\n"


def filtered(*texts):
    scene = to_scene(table_from_text(TABLE)).scene
    table = scene.data.table
    split = (split_condition(text, [column.name for column in table.columns]) for text in texts)
    return columns.set_filter(scene, tuple(condition_of(table, *each, lambda text, _: float(text)) for each in split))


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("flag != test", [2, 3, 4, 7, 8]),
        ("flag = ok", [3, 4, 8]),
        ("flag is blank", [2, 7]),
        ('flag = ""', [2, 7]),
        ("Flag IS NOT blank", [1, 3, 4, 8]),
        ("dose != 5", [2, 3, 4, 8]),
        ("dose > 5", [2, 8]),
        ("dose is blank", [4]),
        ("dose = Placebo", [3]),
    ],
)
def test_blanks_and_words_in_a_filter(text, x):
    document = Document.of(filtered(text))
    for each in (document, shareable(document)):
        assert decoded(b"".join(encoded(each))).scenes[0].points.all.x.tolist() == x


@pytest.mark.parametrize("text", ["dose >", "dose < placebo"])
def test_a_blank_or_a_word_has_no_size(text):
    with pytest.raises(RefusedError):
        filtered(text)


def test_a_filter_counts_the_rows_that_also_lack_x_and_says_what_it_keeps():
    scene = filtered("dose > 5")
    assert data_notes(Analysis(scene)) == ["1 with no value", "5 filtered out (kept: dose > 5)"]
    assert len(skipped := SkippedRows(scene.data)) == len(list(skipped)) == 2


@pytest.mark.parametrize(
    ("values", "bins", "sizes", "notes"),
    [
        ([0, 0, 0, 0, 0, 1, 2], 2, [5, 2], []),
        ([1, 2, 3, 3, 3, 3, 3], 2, [2, 5], []),
        ([0, 0, 0, 0, 0, 0, 1], 4, [6, 1], ["tied values leave 2 bins of the 4 asked for"]),
        ([3, 3, 3], 2, [3], ["tied values leave 1 bin of the 2 asked for"]),
    ],
)
def test_tied_bins(values, bins, sizes, notes):
    scene = columns.set_groups(scene_of(values, range(len(values))), 0, bins)
    assert (np.bincount(scene.points.all.group).tolist(), data_notes(Analysis(scene))) == (sizes, notes)


X, Y = np.arange(1.0, 7), np.array([2.1, 3.0, 3.4, 4.1, 4.4, 5.0])
MIXED = np.array([1, -1, 1, 1, -1, 1])


def squared(side, signs):
    return columns.set_scale(scene_of(X * signs, Y) if side == "x" else scene_of(X, Y * signs), side, Scale("square"))


def test_a_prediction_and_its_equation_take_the_sign_of_y():
    up, down, both = (Analysis(squared("y", signs)) for signs in (1, -1, MIXED))
    above, below = prediction_of(up, 3.5), prediction_of(down, 3.5)
    assert below.y == approx(-np.sqrt(np.mean(Y**2)))
    assert below.prediction_band == approx([-end for end in reversed(above.prediction_band)])
    assert str(down.original_equation) == str(up.original_equation).replace("√", "−√")
    assert ("both signs" in prediction_of(both, 3.5).y.reason, both.original_equation) == (True, None)


def test_a_calibration_takes_the_sign_of_x():
    right, left, both = (calibration_of(Analysis(with_readings(squared("x", each), [4]))) for each in (1, -1, MIXED))
    assert (left.x, left.se, *left.interval) == approx((-right.x, right.se, -right.interval[1], -right.interval[0]))
    assert all(isinstance(each, Undefined) for each in (both.x, both.se, *both.interval))


def test_a_new_point_takes_the_columns_sign_and_a_dragged_one_keeps_its_own():
    assert edits.add_points(squared("x", -1), 49.0, 5.0).data.column("x").cells.at(6) == -7
    moved = edits.change_points(squared("x", MIXED), np.arange(2), x=49.0)
    assert moved.data.column("x").cells.take(np.arange(2)).tolist() == [7, -7]
    with pytest.raises(RefusedError, match="both signs"):
        edits.add_points(squared("x", MIXED), 49.0, 5.0)


def test_every_exported_inference_says_that_it_ignores_error_bars():
    plain = BOOTSTRAPS.set(SHUFFLES.set(with_readings(with_null_slope(scene_of(X, Y), 1), [4]), 20), 20)
    for scene, count in ((plain, 0), (with_uncertainty(plain, np.arange(6), 0.1), 4)):
        assert sum(UNWEIGHTED in section.notes for section in text_report(Analysis(scene)).sections) == count
        assert str(json_report(Analysis(scene))).count(UNWEIGHTED) == count


def test_restore_keeps_error_bars_that_were_added():
    scene = with_uncertainty(filtered(), np.arange(4), 0.5)
    assert columns.restored(scene).data.table.columns[-1].cells.at(0) == 0.5
