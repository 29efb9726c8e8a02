"""Typing and what-ifs in any order, against a plain list of what was typed."""

import random
from functools import partial

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.document.scene import Document, Scene
from core.editing import edits
from core.editing.cells import delete_rows, set_block
from core.editing.columns import restored
from core.editing.measurements import edit_as_correction, edit_as_measurement
from core.saving.loader import load_document
from core.saving.writer import save_document
from core.worksheets.changes import changes_in_words
from tests.scenes import set_cell


def with_row(scene, row):
    return edit_as_measurement(
        scene, partial(set_block, ids=np.empty(0, np.int32), columns=[0, 1], block=[row], group=0)
    )


def rows_of(scene):
    points = scene.points.all
    return np.column_stack([points.x, points.y]).tolist()


@pytest.mark.parametrize("seed", range(10))
def test_restore_returns_just_what_was_typed_also_after_saving(seed, tmp_path):
    chance, typed = random.Random(seed), [[0.0, 0.0]]
    scene = with_row(Scene(), typed[0])
    for value in map(float, range(1, 60)):
        action = chance.choice(["type", "type", "correct", "remove", "click", "drag", "delete", "restore"])
        row = chance.randrange(len(typed))
        is_listed = row in scene.data.table.live_ids
        point = np.array([chance.randrange(len(scene.points))] if len(scene.points) else [], np.intp)
        if action == "type":
            typed.append([value, -value])
            scene = with_row(scene, typed[-1])
        elif action == "correct" and is_listed:
            typed[row][1] = value
            scene = edit_as_measurement(scene, partial(set_cell, row_id=row, index=1, entry=value))
        elif action == "remove" and is_listed and len(typed) > 1:
            del typed[row]
            scene = edit_as_correction(scene, partial(delete_rows, ids=np.array([row])))
        elif action == "click":
            scene = edits.add_points(scene, value, value)
        elif action == "drag":
            scene = edits.change_points(scene, point, value + 0.5, value + 0.5)
        elif action == "delete":
            scene = edits.delete_points(scene, point)
        elif action == "restore":
            scene = restored(scene)
        assert rows_of(restored(scene)) == typed
        assert bool(scene.data.changes) == (rows_of(scene) != typed)
    save_document(Document.of(scene), path := tmp_path / "lab.reglab")
    (loaded,) = load_document(path).scenes
    assert (rows_of(loaded), rows_of(restored(loaded))) == (rows_of(scene), typed)


def test_the_lab_report_counts_a_click_among_measurements_but_no_typed_row():
    scene = with_row(with_row(Scene(), [1.0, 2.0]), [2.0, 3.0])
    assert changes_in_words(Analysis(scene), False) == "None."
    scene = with_row(edits.add_points(scene, 9, 9), [3.0, 4.0])
    assert changes_in_words(Analysis(scene), False) == "1 added."
