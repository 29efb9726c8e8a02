"""Both files were saved by release 0.2.0, and the expected values are those that it gave."""

import shutil
from pathlib import Path

import pytest
from pytest import approx

from core.analysis.analysis import Analysis
from core.analysis.prediction import predicted_at, with_prediction_at
from core.document.options import SLICE, ColumnOption
from core.document.original import original_view
from core.document.places import place_of
from core.document.recipe import MOST_CONDITIONS
from core.document.reveal import on_side
from core.document.view import View
from core.editing.columns import set_groups, swapped
from core.saving.loader import decoded, load_document
from core.saving.writer import encoded
from core.topics.inference.settings import readings_of
from core.topics.other_fits.nearby import width_of
from core.worksheets.marking import mark_folder

HERE = Path(__file__).parent


@pytest.fixture(params=["as opened", "saved again"])
def document(request):
    opened = load_document(HERE / "version-2-columns-and-filters.reglab")
    return opened if request.param == "as opened" else decoded(b"".join(encoded(opened)))


def test_settings_of_columns_keep_their_values_on_both_sides(document):
    before, after = (on_side(document.scenes[0], side) for side in (False, True))
    assert (readings_of(before), predicted_at(before), width_of(Analysis(before))) == ((6, 7), 4.5, 1.5)
    places = SLICE, ColumnOption("other-fits.cut"), ColumnOption("other-fits.window")
    assert [place_of(before, each) for each in places] == [2, 3, 8]
    assert original_view(before) == View(-1, 13, 0, 20)
    assert (readings_of(after), predicted_at(after), place_of(after, SLICE)) == ((2,), 9, None)
    assert (readings_of(swapped(after)), predicted_at(swapped(before))) == ((), None)
    assert predicted_at(on_side(with_prediction_at(after, 1.0), False)) == 4.5


def test_filters_keep_their_rows_on_both_sides(document):
    before, after = (on_side(document.scenes[1], side) for side in (False, True))
    assert before.points.all.ids.tolist() == [2, 3, 5, 6, 8, 9, 11, 12]
    assert after.points.all.ids.tolist() == [0, 1, 3, 4, 6, 8, 10, 12]
    assert len(after.data.where) == MOST_CONDITIONS
    assert "kept: flag is neither blank nor test" in before.data.absences(on_screen=True)[0].words.translate(
        {0x2068: "", 0x2069: ""}
    )


def test_a_worksheets_single_bin_stays_until_its_groups_are_chosen_again(document):
    scene = document.scenes[2]
    assert (len(scene.groups), len(set_groups(scene, 4, 2).groups)) == (1, 2)


def test_a_copy_of_a_filtered_master_is_marked_as_before(document, tmp_path):
    shutil.copy(HERE / "version-2-filtered-copy.reglab", tmp_path)
    (ann,) = (each.counted for each in mark_folder(document, tmp_path).results)
    assert (ann.points, ann.answers[0].expected.value) == (1, approx(1.1666666666666667))
