"""Large scenes that are not open let go of their derived points."""

import weakref
from dataclasses import replace

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.analysis.thumbnail import thumbnail_data_of
from core.base.progress import no_progress
from core.document.conceal import with_hidden
from core.document.recipe import Condition
from core.document.scene import Document
from core.editing.open_document import OpenDocument
from scripts.made_up import cloud


def filtered(count):
    scene = cloud(20_000, 3)
    return [replace(scene, data=replace(scene.data, where=(Condition(0, ">", 1 + n / 10),))) for n in range(count)]


@pytest.mark.parametrize("groups_hidden", [False, True])
def test_only_the_scenes_visited_last_keep_their_points(groups_hidden):
    opened, points, sums = OpenDocument(), [], []
    opened.open(Document.of(*(with_hidden(scene, "groups", groups_hidden) for scene in filtered(10))))
    for index in range(10):
        opened._enter(index)
        x = Analysis(opened.scene).scene.points.blocks[0].x
        points.append(weakref.ref(x))
        sums.append(x.sum())
    assert [each() is not None for each in points] == [False] * 6 + [True] * 4
    assert [scene.points.blocks[0].x.sum() for scene in opened.document.scenes] == sums


def test_scenes_that_share_the_open_scenes_data_do_not_take_its_points_away():
    opened = OpenDocument()
    opened.open(Document.of(*filtered(1) * 10))
    points = opened.scene.points
    opened._enter(9)
    assert opened.scene.points is points


def test_a_thumbnail_leaves_no_points_behind(monkeypatch):
    (scene,), made, prepare = filtered(1), [], Analysis.__init__

    def spy(analysis, shown):
        made.append(weakref.ref(shown.points.blocks[0].x))
        prepare(analysis, shown)

    monkeypatch.setattr(Analysis, "__init__", spy)
    assert np.all(thumbnail_data_of(scene, no_progress).points.x > 1)
    assert made[0]() is None
