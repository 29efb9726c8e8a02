"""Random edits to a table, beside a plain reference."""

import gc
import random
import statistics
import tracemalloc
from collections import Counter
from dataclasses import astuple, replace

import numpy as np
import pytest
from pytest import approx

from core.base.limits import RefusedError
from core.base.undefined import Undefined
from core.document import cells
from core.document import chunk_points as parts
from core.document.cells import Cells
from core.document.column import Column
from core.document.data import Data
from core.document.marks import OwnLine
from core.document.origin import Imported
from core.document.recipe import Condition
from core.document.reveal import on_side, staged
from core.document.scales import Scale
from core.document.scene import Document, Scene
from core.document.table import Table
from core.document.view import View
from core.editing import columns, edits, groups, history
from core.editing.pasting import with_pasted
from core.library.examples import exercise_and_age, penguins
from core.saving import checks, loader
from core.saving.writer import encoded
from core.topics.data.predictors import predictors_of
from core.topics.data.rows import state_of
from core.topics.data.summary import summaries_of
from resources import ROOT
from scripts.made_up import scene_of
from tests.core.document.reference import FUNCTIONS, NUMBERS, RELATIONS, TEXT, TEXTS, Reference, Row
from tests.scenes import content_of, set_cell


@pytest.fixture
def tiny_chunks(monkeypatch):
    for module in (cells, parts, loader, checks):
        monkeypatch.setattr(module, "CHUNK_ROWS", 5)
    parts._ids.cache_clear()
    yield
    parts._ids.cache_clear()


def imported(*values, texts=None):
    made = [Column(f"c{index}", Cells.of(each)) for index, each in enumerate(values)]
    made += [] if texts is None else [Column.of_texts("tree", texts, TEXTS)]
    return edits.framed(Scene(Data(Table(tuple(made), len(values[0]), origin=Imported()))))


def random_cell(rng, column):
    return None if rng.random() < 0.1 else float(rng.randrange(3)) if column == TEXT else rng.randint(-3, 20) / 2


def start(rng):
    given = [[random_cell(rng, column) for column in range(5)] for _ in range(rng.randint(1, 24))]
    *numbers, texts = np.array(given, np.float64).T
    return imported(*numbers, texts=texts), Reference([Row(list(row), row) for row in given])


def step(rng, scene, plain):
    """One random edit, made to both."""
    side, column, points = rng.choice("xy"), rng.choice(NUMBERS), plain.points
    places = np.array(sorted(rng.sample(range(len(points)), min(len(points), 2))), np.intp)
    picked = [plain.rows[points[place]] for place in places]
    match rng.choice(["axis", "groups", "cell"] * 2 + ["scale", "filter", "move", "delete", "leave", "add", "restore"]):
        case "axis":
            other = "y" if side == "x" else "x"
            if column == getattr(plain, other):
                setattr(plain, other, getattr(plain, side))
            setattr(plain, side, column)
            return columns.set_axis_column(scene, side, column)
        case "scale":
            plain.scales[getattr(plain, side)] = kind = rng.choice([*FUNCTIONS, "none", "none"])
            return columns.set_scale(scene, side, Scale(kind))
        case "filter":
            choices = [
                (column, rng.choice(list(RELATIONS)), float(rng.randint(0, 8))),
                (TEXT, "!=", float(rng.randrange(3))),
                (rng.randrange(5), rng.choice(["=", "!=", "!="]), None),
            ]
            plain.where = rng.sample(choices, rng.randrange(3))
            return columns.set_filter(scene, tuple(Condition(*each) for each in plain.where))
        case "groups":
            plain.group, plain.bins = rng.choice([(None, 0), (TEXT, 0), (column, 0), (column, rng.randint(2, 7))])
            return columns.set_groups(scene, plain.group, plain.bins)
        case "move" if plain.scales[index := getattr(plain, side)] in ("none", "sqrt"):
            for row in picked:
                row.cells[index] = 2.0 if plain.scales[index] == "none" else 4.0
            return edits.change_points(scene, places, **{side: 2.0})
        case "cell" if live := [at for at, row in enumerate(plain.rows) if not row.deleted]:
            at, column = rng.choice(live), rng.randrange(5)
            plain.rows[at].cells[column] = value = random_cell(rng, column)
            return set_cell(scene, at, column, "" if value is None else TEXTS[int(value)] if column == TEXT else value)
        case "delete":
            for row in picked:
                row.deleted = True
            return edits.delete_points(scene, places)
        case "leave":
            included = rng.random() < 0.4
            for row in picked:
                row.left_out = not included
            return edits.change_points(scene, places, included=included)
        case "add" if not plain.bins:
            group = rng.randrange(len(scene.groups))
            new = {plain.group: scene.data.grouping.levels[group], plain.x: 3.0, plain.y: 5.5}
            plain.rows.append(Row([new.get(column) for column in range(5)], None))
            return edits.add_rows(scene, np.array([3.0]), np.array([5.5]), group)
        case "restore":
            plain.restore()
            return columns.restored(scene)
    return scene


def expect_same(scene, plain):
    data, points, rows = scene.data, scene.points.all, [plain.rows[at] for at in plain.points]
    assert points.ids.tolist() == plain.points
    assert points.x.tolist() == approx([plain.plotted(row, plain.x) for row in rows])
    assert points.y.tolist() == approx([plain.plotted(row, plain.y) for row in rows])
    assert points.included.tolist() == [not row.left_out for row in rows]
    assert [data.grouping.levels[group] for group in points.group] == plain.levels()
    counts = Counter(map(plain.state, plain.rows))
    assert astuple(data.unplotted)[:3] == (counts["FILTERED_OUT"], counts["MISSING"], counts["OUTSIDE_SCALE"])
    assert (data.changes.moved.tolist(), data.changes.added.tolist(), data.changes.deleted) == plain.changes()


def walked(seed, steps, check=lambda *_: None):
    rng = random.Random(seed)
    scene, plain = start(rng)
    for _ in range(steps):
        scene = step(rng, scene, plain)
        check(scene, plain)
    return scene, plain


@pytest.mark.usefixtures("tiny_chunks")
@pytest.mark.parametrize("seed", [*range(40), 291])
def test_points_groups_and_what_ifs_agree_with_the_reference_also_after_saving(seed):
    scene, plain = walked(seed, 30, expect_same)
    (reopened,) = loader.decoded(b"".join(encoded(Document.of(scene)))).scenes
    assert content_of(reopened) == content_of(scene)
    expect_same(reopened, plain)


@pytest.mark.usefixtures("tiny_chunks")
@pytest.mark.parametrize("seed", range(25))
def test_rows_summaries_and_predictors_agree_with_the_reference(seed):
    scene, plain = walked(seed, 10)
    live = [at for at, row in enumerate(plain.rows) if not row.deleted]
    assert [state_of(scene, at).name for at in live] == [plain.state(plain.rows[at]) for at in live]
    kept = [plain.rows[at] for at in live if plain.passes(plain.rows[at])]
    for column, summary in zip(NUMBERS, summaries_of(scene.data)[1], strict=False):
        values = [row.cells[column] for row in kept if row.cells[column] is not None]
        assert summary.missing == len(kept) - len(values)
        if len(values) > 1:
            assert (summary.mean, summary.deviation) == approx((statistics.mean(values), statistics.stdev(values)))
    for predictor in predictors_of(scene):
        other = replace(plain, x=predictor.column)
        x, y = ([other.plotted(other.rows[at], side) for at in other.ids("FITTED")] for side in (other.x, other.y))
        if min(len(set(x)), len(set(y))) > 1:
            assert predictor.r == approx(statistics.correlation(x, y))
        else:
            assert isinstance(predictor.r, Undefined)


@pytest.mark.usefixtures("tiny_chunks")
@pytest.mark.parametrize("seed", range(25))
def test_changing_x_or_a_scale_and_back_returns_the_same_scene(seed):
    scene, plain = walked(seed, 12)
    scene = edits.with_marks(edits.with_view(scene, View(-1, 2, -3, 4)), own_line=OwnLine((0.0, 1.0), (2.0, 3.0)))
    there_and_back = [(columns.swapped, columns.swapped)] + [
        (lambda s, at=at: columns.set_axis_column(s, "x", at), lambda s: columns.set_axis_column(s, "x", plain.x))
        for at in set(NUMBERS) - {plain.x}
    ]
    there_and_back += [
        (
            lambda s: columns.set_scale(s, "y", Scale("ln", 2.0)),
            lambda s: columns.set_scale(s, "y", scene.data.scale("y")),
        )
    ]
    for there, back in there_and_back:
        away = there(scene)
        assert away.marks.own_line is None
        returned = back(edits.with_marks(away, sigma=2.0))
        assert replace(returned, shelves=scene.shelves) == scene
        assert there(returned).marks.sigma == 2


@pytest.mark.parametrize("seed", range(10))
def test_dropping_unused_columns_changes_no_point(seed):
    scene, plain = walked(seed, 15)
    short = columns.without_columns(scene, {column.name for column in scene.data.table.columns})
    assert len(short.data.table.columns) == len(scene.data.columns_in_use)
    expect_same(short, plain)


def test_a_dropped_column_leaves_both_sides_of_a_reveal():
    scene = columns.without_columns(staged(penguins(), columns.set_axis_column(penguins(), "x", 4)), {"Island"})
    assert b"Torgersen" not in b"".join(encoded(Document.of(scene)))
    assert on_side(scene, True).x_axis.name == "Body mass (g)"


@pytest.mark.parametrize(
    ("column", "bins", "sizes"),
    [
        (3, 4, [99, 77, 81, 85]),
        (4, 10, [40, 31, 33, 37, 35, 31, 35, 32, 34, 34]),
        (0, 7, [49, 50, 48, 48, 49, 51, 47]),
        (7, 5, [223, 119]),
    ],
)
def test_bins_are_those_of_r(column, bins, sizes):
    """table(cut(v, unique(quantile(v, 0:k / k)), include.lowest = TRUE)), in R."""
    assert np.bincount(columns.set_groups(penguins(), column, bins).points.all.group).tolist() == sizes


def test_bins_of_age_reverse_the_slope_of_their_example():
    points = exercise_and_age().points.all
    within = [np.polyfit(points.x[points.group == at], points.y[points.group == at], 1)[0] for at in range(4)]
    assert max(within) < -0.1 < 0.1 < np.polyfit(points.x, points.y, 1)[0]


def test_a_group_that_the_filter_took_away_is_not_made_a_second_time():
    scene = columns.set_groups(imported([1, 2, 3], [4, 6, 5], texts=[0, 1, 2]), 2)
    scene = columns.set_filter(scene, (Condition(2, "!=", 1.0),))
    pasted = with_pasted(scene, scene_of([7, 8], [7, 8], [0, 1], ["elm", "ash"]), 0)
    assert [group.name for group in columns.set_filter(pasted, ()).groups] == [*TEXTS, "ash"]
    assert pasted.points.all.x.tolist() == [1, 3, 8]
    with pytest.raises(RefusedError, match="already"):
        groups.rename_group(scene, 0, "elm")


def test_a_group_keeps_its_look_through_other_groupings_and_returns_with_restore():
    scene = groups.change_group(groups.rename_group(penguins(), 1, "Big"), 1, colour=7, included=False)
    assert columns.set_groups(columns.set_groups(scene, 4, 3), 2).groups == scene.groups
    fewer = groups.delete_group(scene, 0)
    assert (fewer.groups, fewer.data.changes.deleted) == (scene.groups[1:], 151)
    assert columns.restored(fewer).groups == scene.groups


def test_bins_are_cut_on_filled_in_cells_if_no_point_came_with_one():
    scene = set_cell(set_cell(imported([1, 2], [3, 5], [np.nan] * 2), 0, 2, 7.0), 1, 2, 9.0)
    assert [group.name for group in columns.set_groups(scene, 2, 2).groups] == ["c2 7 to 8", "c2 8 to 9"]


def test_the_manuals_document_opens():
    page = (ROOT.parent / "docs" / "file-format.md").read_text(encoding="utf-8")
    (scene,) = loader.decoded(page.split("\n\n")[2].encode()).scenes
    assert (scene.points.all.x.tolist(), scene.y_axis.name) == ([1, 3], "ln(pulse)")


def test_restore_leaves_points_that_were_clicked_in():
    scene = edits.add_points(Scene(), [1, 2], [3, 4])
    assert len(columns.restored(scene).points) == 2


def test_rows_that_a_filter_gives_back_come_into_view():
    scene = edits.framed(columns.set_filter(penguins(), (Condition(0, "<", 40.0),)))
    assert columns.set_filter(scene, ()).look.view.contains(59.6, 17)


def test_a_million_rows_share_what_an_edit_leaves_and_undo_lets_go_of_scaled_copies(monkeypatch):
    values = np.arange(1.0, 1_000_001)
    scene = columns.set_groups(imported(values, values % 977, values % 13), 2)
    before = scene.points.blocks
    tracemalloc.start()
    moved = edits.change_points(scene, np.array([500_000]), 1.0, 2.0)
    assert sum(old is not new for old, new in zip(before, moved.points.blocks, strict=True)) == 1
    assert tracemalloc.get_traced_memory()[1] < 2_000_000
    monkeypatch.setattr(history, "MAX_BYTES", 20_000_000)
    steps = history.History(Document.of(scene))
    for centre in range(1, 9):
        steps.commit(Document.of(columns.set_scale(scene, "x", Scale("sqrt", float(centre)))), "Scale", 0, 0)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 45_000_000
