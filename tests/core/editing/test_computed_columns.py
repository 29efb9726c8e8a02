import json
from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.analysis.carrying import propagate_edit
from core.base.limits import RefusedError
from core.document import computed
from core.document.cells import CHUNK_ROWS, Cells
from core.document.column import Column
from core.document.data import Data
from core.document.origin import Imported, Typed
from core.document.reveal import on_side, staged
from core.document.scene import Document, Scene
from core.document.table import Table
from core.document.truth import Truth
from core.document.worksheet import Student, Variation
from core.editing import cells, columns, edits
from core.editing.measurements import edit_as_measurement
from core.editing.sharing import shareable
from core.exports.text import TEXT_EXPORTS, export_text
from core.saving.loader import decoded
from core.saving.writer import encoded
from core.topics.data.formulas import add_column, blank_note, column_formulas, reported_columns, set_formula
from core.topics.sampling.settings import drawn_from, truth_of
from core.worksheets.student_scene import student_scene
from core.worksheets.variants import Sides, variant
from tests.scenes import set_cell

FIRST = np.array([0])


def table_of(origin=None, **values):
    made = tuple(Column(name, Cells.of(each)) for name, each in values.items())
    return Scene(Data(Table(made, len(next(iter(values.values()))), origin=origin or Imported())))


def squares(origin=None):
    """The plot has z = b² on a."""
    scene = table_of(origin, a=[1, 2, 3, 4], b=[2, 3, 5, 7])
    return columns.set_axis_column(add_column(scene, "z", "b^2"), "y", 2)


def values(scene, name="z"):
    table = scene.data.table
    return next(each for each in table.columns if each.name == name).cells.take(table.live_ids).tolist()


def saved(document):
    return b"".join(encoded(document))


def test_a_column_follows_edits_of_its_inputs_through_other_columns_until_restored():
    scene = set_cell(add_column(squares(), "w", "z + a"), 0, 1, 10.0)
    assert (values(scene, "w"), scene.data.changes.moved.tolist()) == ([101, 11, 28, 53], [0])
    assert values(columns.restored(scene), "w") == [5, 11, 28, 53]


def test_rows_with_no_result_are_blank_and_counted():
    scene = add_column(table_of(a=[1, 2, 3], b=[np.nan, -1, 4]), "z", "sqrt(b)")
    assert np.array_equal(values(scene), [np.nan, np.nan, 2], equal_nan=True)
    assert "blank in 2 rows" in blank_note(scene.data.table, 2)


@pytest.mark.parametrize("origin", [Imported(), Typed()])
def test_a_what_if_changes_that_cell_alone_until_it_is_deleted_or_restored(origin):
    scene = edit_as_measurement(squares(origin), lambda scene: set_cell(scene, 0, 2, 99.0))
    assert (values(scene)[0], values(scene, "b")[0], scene.data.changes.moved.tolist()) == (99, 2, [0])
    assert values(set_cell(scene, 0, 1, 6.0))[0] == 99
    for back in (columns.restored(scene), set_cell(scene, 0, 2, "")):
        assert (values(back)[0], bool(back.data.changes)) == (4, False)


def test_a_point_lands_where_it_is_dropped_even_if_one_axis_is_computed_from_the_other():
    scene = columns.set_axis_column(squares(), "x", 1)
    for each, place in ((scene, (2.5, 4)), (columns.swapped(scene), (4, 2.5))):
        point = edits.change_points(each, FIRST, *place).points.take(FIRST)
        assert (point.x[0], point.y[0]) == place
    assert values(edits.change_points(scene, FIRST, x=2.5))[0] == 6.25


def test_a_what_if_keeps_its_row_when_typing_reorders_the_rows():
    scene = edits.add_points(squares(Typed()), [9], [50])
    scene = edit_as_measurement(scene, lambda s: cells.set_block(s, np.empty(0, int), [0, 1], [[5.0, 11.0]], 0))
    scene = edit_as_measurement(scene, lambda s: cells.delete_rows(s, FIRST))
    assert (values(scene, "a"), values(scene)) == ([2, 3, 4, 5, 9], [9, 25, 49, 121, 50])
    assert (scene.data.changes.moved.tolist(), scene.data.changes.added.tolist()) == ([], [4])


def test_an_empty_scene_keeps_its_formulas_when_it_is_filled_and_cleared():
    scene = columns.set_axis_column(add_column(add_column(Scene(), "t"), "z", "2t"), "y", 3)
    for _ in range(2):
        place = [each.name for each in scene.data.table.columns].index("t")
        filled = edit_as_measurement(scene, lambda s, at=place: cells.set_block(s, FIRST[:0], [0, at], [[1.0, 4.0]], 0))
        assert (filled.points.all.y.tolist(), bool(filled.data.changes)) == ([8], False)
        scene = edits.clear_points(filled)


def test_typing_fills_an_added_column_of_an_opened_table_and_a_drag_is_a_what_if():
    scene = columns.set_axis_column(add_column(table_of(a=[1], b=[2]), "z"), "y", 2)
    for typed in (7.0, 8.0):
        scene = edit_as_measurement(scene, lambda s, typed=typed: set_cell(s, 0, 2, typed))
    dragged = edits.change_points(scene, FIRST, y=9.0)
    assert (bool(scene.data.changes), bool(dragged.data.changes)) == (False, True)
    assert values(columns.restored(dragged)) == [8]
    copy = copy_of(scene, Variation("same"))
    assert edit_as_measurement(copy, lambda s: set_cell(s, 0, 1, 3.0)).data.changes


def test_a_formula_keeps_its_meaning_when_names_change():
    scene = add_column(table_of(**{"L (cm)": [100, 200], "b": [1, 2]}), "z", "2L + b")
    renamed = columns.rename_column(columns.rename_column(scene, 0, "Length (cm)"), 1, "Ten swings")
    assert renamed.data.table.columns[2].formula == "2 Length + [Ten swings]"
    assert renamed.data.table.columns[2].cells is scene.data.table.columns[2].cells
    metres = add_column(scene, "L (m)", "L/100")
    assert [each.formula for each in metres.data.table.columns[2:]] == ["2 [L (cm)] + b", "[L (cm)]/100"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda scene: add_column(scene, "a", "1"), "already a column"),
        (lambda scene: add_column(scene, "slope", "1"), "already names"),
        (lambda scene: set_formula(scene, 2, "z + 1"), "same column"),
        (lambda scene: set_formula(add_column(scene, "w", "z"), 2, "w"), "computed after"),
        (lambda scene: set_formula(scene, 0, "b"), "values of its own"),
        (lambda scene: add_column(columns.rename_column(scene, 0, "pi"), "w", "2pi"), "also a column"),
    ],
)
def test_what_would_be_unclear_or_lose_values_is_refused(change, words):
    with pytest.raises(RefusedError, match=words):
        change(squares())


def test_two_columns_of_dates_can_be_subtracted():
    dates = (Column(name, Cells.of([0, 1]), "date", datetime(2026, 1, day)) for name, day in (("a", 1), ("b", 11)))
    assert values(add_column(Scene(Data(Table(tuple(dates), 2))), "z", "b - a")) == [10, 10]


def test_an_edit_works_out_only_its_own_chunk():
    scene = add_column(table_of(a=np.arange(2 * CHUNK_ROWS), b=np.ones(2 * CHUNK_ROWS)), "z", "a + b")
    old, new = (each.data.table.columns[2].cells.chunks for each in (scene, set_cell(scene, 0, 1, 5.0)))
    assert (new[0][0], new[1] is old[1]) == (5, True)


def test_a_file_holds_the_formula_and_the_what_ifs_but_not_the_values():
    file = saved(Document.of(set_cell(squares(), 1, 2, 99.0)))
    assert not any(49 in chunk for chunk in json.loads(file)["chunks"])
    scene = decoded(file).scenes[0]
    assert (values(scene), values(columns.restored(scene))) == ([4, 99, 25, 49], [4, 9, 25, 49])
    with pytest.raises(RefusedError, match="Nothing is named"):
        decoded(file.replace(b"b^2", b"q^2"))


def test_a_small_file_cannot_ask_for_endless_cells(monkeypatch):
    file = saved(Document.of(squares()))
    monkeypatch.setattr(computed, "MAX_DOCUMENT_CELLS", 1)
    with pytest.raises(RefusedError, match="at most"):
        decoded(file)


def test_dropping_an_input_keeps_the_values_and_the_earlier_ones():
    scene = columns.without_columns(set_cell(squares(), 1, 2, 99.0), {"b"})
    scene = decoded(saved(Document.of(scene))).scenes[0]
    assert (values(scene), values(columns.restored(scene))) == ([4, 99, 25, 49], [4, 9, 25, 49])


@pytest.mark.parametrize("other_side", [columns.swapped, lambda scene: set_cell(scene, 3, 0, 8.0)])
def test_a_formula_reaches_the_other_side_of_a_reveal(other_side):
    plain = table_of(a=[1, 2, 3, 4], b=[2, 3, 5, 7])
    scene = staged(plain, other_side(plain))
    for edit in (
        lambda scene: add_column(scene, "z", "b^2"),
        lambda scene: columns.rename_column(scene, 1, "c"),
        lambda scene: set_formula(scene, 2, "c + 1"),
    ):
        scene = decoded(saved(Document.of(propagate_edit(scene, edit(scene))))).scenes[0]
    assert values(on_side(scene, True)) == [3, 4, 6, 8]


def private():
    scene = table_of(a=[1, 2, 3, 4, 5, 6], Salary=[51017, 62029, 73033, 84047, 95059, 16061])
    return columns.set_axis_column(add_column(scene, "z", "sin(Salary/7919)"), "y", 2)


def test_no_export_tells_of_a_private_input(tmp_path):
    scene = private()
    texts = [saved(shared := shareable(Document.of(scene))).decode()]
    for suffix in TEXT_EXPORTS:
        export_text(Analysis(scene), tmp_path / f"out{suffix}")
        texts.append((tmp_path / f"out{suffix}").read_text(encoding="utf-8"))
    assert not [word for text in texts for word in ("Salary", "7919)", "51017") if word in text]
    assert values(decoded(saved(shared)).scenes[0]) == values(scene)
    assert column_formulas(scene.data, reported_columns(scene.data)) == []
    typed = squares(Typed()).data
    assert list(map(str, column_formulas(typed, reported_columns(typed)))) == ["z = b^2"]


def copy_of(scene, variation):
    master = Sides.of(replace(scene, variation=variation))
    copy = student_scene(master, variant(master, "secret", Student("Ada")), {})
    return decoded(saved(Document.of(copy))).scenes[0]


def test_a_student_gets_a_formula_only_with_its_inputs():
    assert b"Salary" not in saved(Document.of(copy_of(private(), Variation("subset", 4))))
    copy = copy_of(private(), Variation("subset", 4, columns=("Salary",)))
    assert copy.data.column("y").formula
    assert values(copy) == pytest.approx(np.sin(np.array(values(copy, "Salary")) / 7919))


def test_an_authors_what_if_is_a_students_data():
    copy = copy_of(set_cell(private(), 0, 2, 99.0), Variation("same", columns=("Salary",)))
    assert (values(columns.restored(copy))[0], bool(copy.data.changes)) == (99, False)


def test_fresh_samples_have_their_own_computed_values():
    scene = add_column(drawn_from(Scene(), Truth()), "z", "2y")
    student = copy_of(scene, Variation("sample", columns=("z",)))
    for fresh in (drawn_from(scene, Truth(), 2), student):
        assert values(fresh) == [2 * y for y in values(fresh, "y")] != values(scene)
    assert truth_of(columns.without_columns(columns.set_axis_column(scene, "y", 2), {"y"})) is None


def test_an_untouched_computed_column_has_no_other_original_after_reopening():
    (scene,) = decoded(saved(Document.of(squares()))).scenes
    assert (values(scene), scene.data.table.columns[2].original) == ([4, 9, 25, 49], None)
