"""Keys follow what they name."""

from dataclasses import replace

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.analysis.carrying import propagate_edit
from core.document.column import Column
from core.document.data import Data
from core.document.recipe import Condition
from core.document.reveal import on_side, staged
from core.document.scene import Question, Scene
from core.document.showing import is_shown, with_shown
from core.document.worksheet import SheetQuestion, Solution, Variation
from core.editing import cells, columns, edits, groups
from core.results.results import Results
from core.topics.catalogue import live_numbers
from tests.scenes import set_cell


def two_groups(slope=1.0):
    x = np.arange(8.0)
    data = Data.of(x, np.where(x < 4, slope * x, 3 * x), x >= 4, ("A", "B"))
    table = data.table.with_column(3, Column.of_texts("Name", x, tuple("pqrstuvw")))
    table = table.with_column(4, Column.of_values(replace(data.axes[0], name="Dose"), table.columns[2].cells))
    return Scene(replace(data, table=table, roles=replace(data.roles, label=3)))


def saying(scene, key):
    text = f"{{{key}}} and $a = {{{key}}}$"
    question = SheetQuestion("q", "choice", text, (text, "no"), solution=Solution(key, hint=text))
    return replace(scene, caption=text, try_this=text, notes=text, question=Question(text, text), questions=(question,))


def said(scene):
    return scene.caption, scene.try_this, scene.notes, scene.question, scene.questions


def edited(scene, change, *arguments):
    return propagate_edit(scene, change(scene, *arguments))


def numbers(scene):
    return list(live_numbers(Results(Analysis(scene)), scene.caption).values())


@pytest.mark.parametrize(
    ("key", "change", "arguments", "renamed"),
    [
        ("group[B].slope", groups.rename_group, (1, "C [1]"), "group[C %5B1%5D].slope"),
        ("group[A].slope", groups.rename_group, (1, "C"), "group[A].slope"),
        ("point[r].residual", set_cell, (2, 3, "Texas"), "point[Texas].residual"),
        ("column[Dose].mean", columns.rename_column, (4, "mg"), "column[mg].mean"),
        ("group[B].slope", columns.set_filter, ((Condition(2, "!=", 0.0),),), "group[B].slope"),
        ("group[B].slope", columns.set_groups, (4,), "group[B].slope"),
        ("point[r].x", cells.set_block, (np.array([2, 3]), [3], [["s"], ["r"]], 0), "point[r].x"),
    ],
)
def test_every_text_and_solution_follows_a_rename_and_nothing_else(key, change, arguments, renamed):
    assert said(edited(saying(two_groups(), key), change, *arguments)) == said(saying(two_groups(), renamed))


def test_a_new_table_renames_nothing():
    scene = saying(two_groups(), "group[B].slope")
    other = Data.of([1, 2, 3], [1, 2, 4], [0, 1, 1], ("C", "D"))
    assert said(edited(scene, edits.with_new_table, other)) == said(scene)


def test_a_bin_keeps_its_numbers_when_a_group_is_added():
    scene = saying(columns.set_groups(two_groups(), 0, 2), "bin[2].slope")
    assert numbers(edited(scene, groups.add_group)) == numbers(scene) == ["3"]


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("by_numbers", [False, True])
@pytest.mark.parametrize("other_table", [False, True])
def test_a_rename_reaches_both_sides_of_a_reveal(after, by_numbers, other_table):
    def grouped(scene):
        return columns.set_groups(scene, 4) if by_numbers else scene

    before = saying(grouped(two_groups()), "group[0].slope" if by_numbers else "group[A].slope")
    later = grouped(two_groups(2.0)) if other_table else columns.set_filter(before, (Condition(0, "<", 7.0),))
    scene = edited(on_side(staged(before, later), after), groups.rename_group, 0, "C")
    assert said(scene) == said(saying(before, "group[C].slope"))
    assert [numbers(on_side(scene, side)) for side in (False, True)] == [["1"], ["2" if other_table else "1"]]


def test_what_is_off_show_or_handed_out_stays_so_under_its_new_name():
    scene = with_shown(replace(two_groups(), variation=Variation(columns=("Dose",))), ["a/b/group[A].fit"], False)
    assert not is_shown(edited(scene, groups.rename_group, 0, "C"), "a/b/group[C].fit")
    assert edited(scene, columns.rename_column, 4, "mg").variation.columns == ("mg",)
