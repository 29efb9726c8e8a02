from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.analysis import Analysis
from core.base.axis import Axis
from core.base.limits import RefusedError
from core.document.cells import CHUNK_ROWS
from core.document.scene import Document
from core.document.view import View, round_to_pixel, round_to_step
from core.editing import columns, edits, history, scenes
from core.editing.edits import with_pin
from core.editing.groups import add_group, delete_group, rename_group
from core.editing.history import History
from core.editing.pasting import with_pasted
from core.fitting.model import Model
from scripts.made_up import cloud, scene_of
from tests.scenes import with_axes


@given(st.integers(0, 10_000))
def test_blocks_behave_as_one_table_and_undo_exactly(seed):
    rng = np.random.default_rng(seed)
    scene = cloud(2 * CHUNK_ROWS + 5)
    steps, tables = History(Document.of(scene)), [np.array([scene.points.all.ids, scene.points.all.x])]
    for _ in range(5):
        table = tables[-1].copy()
        rows = np.flatnonzero(rng.random(table.shape[1]) < rng.choice([1e-4, 0.6]))
        match rng.integers(3):
            case 0:
                scene, table = edits.delete_points(scene, rows), np.delete(table, rows, axis=1)
            case 1:
                scene, table[1, rows] = edits.change_points(scene, rows, x=rows / 3), rows / 3
            case 2:
                first, scene = scene.data.table.rows, edits.add_points(scene, rows / 7, 0.0)
                table = np.hstack([table, [first + np.arange(len(rows)), rows / 7]])
        assert np.array_equal(scene.points.rows_of(table[0, ::97]), np.arange(table.shape[1])[::97])
        tables.append(table)
        steps.commit(Document.of(scene), "Edit", 0, 0)
    for table in reversed(tables):
        points = steps.revision.document.scenes[0].points.all
        assert np.array_equal([points.ids, points.x], table)
        if steps.undo_label:
            steps.undo()


def test_an_edit_shares_what_it_left_alone():
    scene = cloud(3 * CHUNK_ROWS)
    before, after = scene.points, edits.change_points(scene, np.array([5]), y=1.0).points
    assert after.blocks[1:] == before.blocks[1:]
    assert np.shares_memory(after.blocks[0].x, before.blocks[0].x)


def test_history_is_capped_by_bytes_but_keeps_the_latest_step(monkeypatch):
    monkeypatch.setattr(history, "MAX_BYTES", 1_000)
    steps = History(Document.of(cloud(500)))
    for seed in range(4):
        steps.commit(Document.of(cloud(500, seed=seed)), f"Step {seed}", 0, 0)
    assert steps.undo_label == "Step 3"
    steps.undo()
    assert steps.undo_label is None


def test_undo_keeps_the_view_unless_the_edit_set_it():
    scene, panned = edits.framed(cloud(5)), View(1, 2, 3, 4)
    steps = History(Document.of(scene))
    steps.commit(Document.of(edits.set_degree(scene, 2)), "Degree", 0, 0)
    steps.amend(Document.of(edits.with_view(steps.revision.document.scenes[0], panned)))
    steps.commit(Document.of(edits.framed(columns.swapped(steps.revision.document.scenes[0]))), "Swap", 0, 0)
    for _ in range(2):
        steps.undo()
        assert steps.revision.document.scenes[0].look.view == panned


def test_an_edit_that_would_cross_a_limit_is_refused_by_name():
    full = scene_of(np.zeros(1_000_000), np.zeros(1_000_000))
    copies = Document.of(*[full] * 6)
    others = [scene_of(np.zeros(1_000_000), np.zeros(1_000_000)) for _ in range(15)]
    for change, words in (
        (lambda: edits.add_points(full, 1.0, 1.0), "1,000,000"),
        (lambda: scenes.inserted(copies, 0, *others).check_size(), "30,000,000"),
        (lambda: edits.add_points(cloud(3), 1.0, 2e100), "1e100"),
        (lambda: edits.change_points(cloud(3), np.array([0]), x=np.nan), "1e100"),
        (lambda: add_group(cloud(3, 100)), "100 groups"),
        (lambda: edits.set_degree(cloud(3), 31), "0 to 30"),
        (lambda: Model(0, intercept=False), "nothing to fit"),
        (lambda: rename_group(cloud(3, 2), 0, " g1 "), "already"),
    ):
        with pytest.raises(RefusedError, match=words):
            change()


def test_every_one_of_100_groups_has_its_own_marker():
    scene = cloud(3)
    for _ in range(99):
        scene = add_group(scene)
    assert len({(group.colour, group.shape) for group in scene.groups}) == len({g.name for g in scene.groups}) == 100


def test_deleting_a_group_takes_its_points_and_renumbers_the_rest():
    scene = delete_group(scene_of([1, 2, 3], [4, 5, 6], [0, 1, 2]), 1)
    points = scene.points.all
    assert [(x, scene.groups[group].name) for x, group in zip(points.x, points.group, strict=True)] == [
        (1, "g0"),
        (3, "g2"),
    ]


def test_pasted_dates_and_groups_join_the_scenes_own():
    scene = with_axes(scene_of([0], [0], [0], ["a"]), x_axis=Axis("Day", datetime(2026, 1, 1)))
    pasted = with_axes(scene_of([0, 1], [5, 6], [0, 1], ["b", "a"]), x_axis=Axis("x", datetime(2026, 1, 11)))
    points = with_pasted(scene, pasted, 0).points.all
    assert (points.x.tolist(), points.group.tolist()) == ([0, 10, 11], [0, 1, 0])


@pytest.mark.parametrize("intercept", [True, False])
def test_a_pin_keeps_the_curve(intercept):
    scene = replace(cloud(40), model=Model(5, intercept))
    fit, x = Analysis(scene).fit, np.linspace(0, 10, 30)
    assert edits.clear_points(with_pin(scene, fit)).marks.pins[0].curve(x) == pytest.approx(fit.curve(x))


@given(st.floats(-1e4, 1e4), st.floats(1e-6, 50))
def test_a_placed_value_has_the_fewest_decimals_that_stay_on_its_pixel(value, pixel):
    placed = round_to_pixel(value, pixel)
    fewest = next(places for places in range(-6, 9) if abs(round(value, places) - value) <= pixel / 2)
    assert placed == round(value, fewest)
    assert round_to_step(0.29, 0.1) == 0.3
