"""A setting that belongs to a column goes where that column goes."""

from dataclasses import replace

import pytest

from core.analysis.analysis import Analysis
from core.analysis.prediction import predicted_at, with_prediction_at
from core.document.compared import Compared
from core.document.options import SLICE
from core.document.original import original_view, with_original_view
from core.document.places import place_of, with_place
from core.document.recipe import Condition
from core.document.reveal import on_side, staged
from core.document.scene import Document
from core.document.showing import is_shown, with_shown
from core.document.view import View
from core.editing import columns, edits
from core.editing.history import Checkpoint, History
from core.editing.sharing import shareable
from core.library.examples import penguins
from core.saving.loader import decoded
from core.saving.writer import encoded
from core.topics.inference.settings import readings_of, with_readings
from core.topics.other_fits.nearby import width_of, with_width
from scripts.made_up import scene_of

VIEW = View(1, 2, 3, 4)
SET = ((4100.0, 4200.0), 7.5, 201.0, 190.0, VIEW)


def plotted(scene, x, y):
    return columns.set_axis_column(columns.set_axis_column(scene, "x", x), "y", y)


@pytest.fixture
def scene():
    scene = with_width(with_readings(plotted(penguins(), 3, 4), SET[0]), 7.5)
    return with_original_view(with_place(with_prediction_at(scene, 201.0), SLICE, 190.0), VIEW)


def settings_of(scene):
    places = predicted_at(scene), place_of(scene, SLICE)
    return readings_of(scene), width_of(Analysis(scene)), *places, original_view(scene)


def dropping(scene, index):
    return columns.without_columns(scene, {scene.data.table.columns[index].name})


def exported(scene):
    return decoded(b"".join(encoded(shareable(Document.of(scene))))).scenes[0]


@pytest.mark.parametrize("change", [lambda scene: dropping(scene, 0), exported])
def test_they_survive_on_both_sides_of_a_reveal(scene, change):
    assert settings_of(change(scene)) == SET
    changed = change(staged(scene, with_readings(plotted(scene, 0, 1), (17,))))
    assert settings_of(changed) == SET
    assert readings_of(on_side(changed, True)) == (17,)


def test_they_never_become_another_columns(scene):
    moved = dropping(plotted(scene, 1, 7), 4)
    moved = dropping(dropping(moved, 5), 4)
    assert (moved.data.roles.y, readings_of(moved)) == (4, ())
    assert b"4100.0, 4200.0" not in b"".join(encoded(Document.of(moved)))


def test_each_column_has_its_own(scene):
    other = with_prediction_at(with_readings(plotted(scene, 0, 1), (17,)), 40.0)
    assert settings_of(plotted(other, 3, 4)) == SET


def test_a_new_table_takes_them_only_for_columns_that_mean_the_same(scene):
    assert readings_of(edits.clear_points(scene)) == SET[0]
    first = with_readings(penguins(), (17,))
    assert readings_of(edits.with_new_table(first, scene_of([1, 2], [3, 4]).data)) == ()


def test_undoing_a_drop_keeps_them(scene):
    history = History(Document.of(scene))
    history.commit(Document.of(dropping(scene, 0)), "Drop", 0, 0)
    history.undo()
    assert settings_of(history.revision.document.scenes[0]) == SET


@pytest.mark.parametrize("dropped", [3, 4])
def test_a_dropped_column_comes_back_with_its_own_and_goes_with_them_again(scene, dropped):
    history = History(Document.of(elsewhere := plotted(scene, 0, 1)))
    history.commit(Document.of(without := dropping(elsewhere, dropped)), "Drop", 0, 0)
    for _ in range(2):
        history.undo()
        assert settings_of(plotted(history.revision.document.scenes[0], 3, 4)) == SET
        history.redo()
        assert history.revision.document.scenes[0].look.display == without.look.display


def test_an_at_sign_in_a_name_is_not_taken_for_a_column(scene):
    key = "point[ann@example.org].y"
    assert not is_shown(dropping(with_shown(scene, [key], False), 0), key)


def test_panning_the_original_axes_is_only_looking(scene):
    saved = Checkpoint(History(Document.of(scene)).revision, Document.of(scene))
    assert not saved.looks_differ(Document.of(with_original_view(scene, View(0, 9, 0, 9))))
    assert saved.looks_differ(Document.of(with_prediction_at(scene, 205.0)))


def test_an_export_compares_the_same_groups():
    species = [column.name for column in penguins().data.table.columns].index("Species")
    scene = columns.set_filter(columns.set_groups(penguins(), species), (Condition(4, ">", 4790.0),))
    last = scene.data.grouping.levels[-1]
    short = exported(replace(scene, compared=Compared((last,))))
    (level,) = short.compared.groups
    assert short.data.table.columns[short.data.roles.group].text(level) == scene.groups[-1].name
    assert level != last
