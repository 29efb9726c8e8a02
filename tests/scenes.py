"""Scenes for tests, the awkward ones among them."""

from dataclasses import replace
from datetime import datetime

import msgspec
import numpy as np

from core.base.axis import Axis
from core.document.cells import Cells, Labels
from core.document.column import Column
from core.document.data import Data
from core.document.scene import Scene
from core.document.truth import Truth
from core.editing.cells import set_block
from core.editing.edits import change_points, with_data
from core.editing.groups import change_group
from core.fitting.model import Model
from core.topics.sampling.settings import drawn_from
from core.topics.simpson.adjusting import with_adjusting_column
from scripts.made_up import cloud, scene_of

HOSTILE_NAMES = ("=1+1", "<b>", '"); x', "50%_a", "a&b\\c", "[x]{y}|z")


def set_cell(scene, row_id, index, entry):
    return set_block(scene, np.array([row_id], np.int32), [index], [[entry]], 0)


def with_axes(scene, x_axis=None, y_axis=None):
    x, y, *rest = scene.data.table.columns
    x, y = (Column.of_values(axis, old.cells) if axis else old for axis, old in ((x_axis, x), (y_axis, y)))
    return with_data(scene, table=replace(scene.data.table, columns=(x, y, *rest)))


def content_of(scene):
    """For comparing scenes that share no arrays."""

    def spelled_out(shared):
        return shared.texts if isinstance(shared, Labels) else [chunk.tobytes() for chunk in shared.chunks]

    return msgspec.to_builtins(scene, enc_hook=spelled_out)


def with_hostile_names():
    points, axes = cloud(30, len(HOSTILE_NAMES)).points.all, (Axis("age <b 30"), Axis("@SUM($y$) #1 ~^"))
    return scene_of(points.x, points.y, points.group, HOSTILE_NAMES, axes=axes)


_X, _Y = np.arange(1.0, 9), np.array([3.0, 1, 4, 1, 5, 9, 2, 6])
_TWO = [0, 0, 0, 0, 1, 1, 1, 1]
AWKWARD = {
    "empty": Scene(),
    "one point": scene_of([4], [7]),
    "one point at the origin, no intercept": scene_of([0], [0], intercept=False),
    "two points": scene_of([1, 3], [2, 8]),
    "vertical": scene_of([0.1] * 8, _Y, _TWO),
    "flat": scene_of(_X, [0.1] * 8, _TWO),
    "all zero": scene_of(_X, [0] * 8, degree=2),
    "noiseless": scene_of(_X, 0.3 * _X, _TWO),
    "constant": scene_of(_X, _Y, _TWO, degree=0),
    "no intercept": scene_of(_X, _Y, _TWO, degree=2, intercept=False),
    "leverage one": scene_of([0, 0, 0, 5], [0, 1, 2, 9]),
    "huge offset": scene_of(_X + 1e12, _Y + 1e9, _TWO, degree=3),
    "huge": scene_of(_X * 1e99, _Y * 1e99, _TWO, degree=4),
    "tiny": scene_of(_X * 1e-200, _Y * 1e-200, _TWO, degree=2),
    "steep": scene_of(_X * 1e-250, _Y * 1e99, _TWO),
    "interpolating": scene_of(_X + 2014, _Y, degree=7),
    "degree 30 with a far point": scene_of(np.append(np.linspace(0, 1, 39), 1e4), np.resize(_Y, 40), degree=30),
    "odd groups": scene_of(_X // 2, _Y, [0, 1, 1, 2, 2, 2, 2, 2], ["alone", "vertical", "plain", "empty"]),
    "group left out": change_group(cloud(20, 2), 0, included=False),
    "all left out": change_points(scene_of(_X, _Y), np.arange(8), included=False),
    "markup in names": with_hostile_names(),
    "100 groups": cloud(400, 100),
    "dates": with_axes(scene_of(_X * 40, _Y), x_axis=Axis("Day", datetime(2026, 1, 1))),
    "large": cloud(20_000, 3, degree=3),
    "truth without noise": drawn_from(Scene(), Truth(sigma=0.0), 50),
    "truth of one point": drawn_from(Scene(), Truth(n=1), 50),
    "truth of two points": drawn_from(Scene(), Truth(n=2, redraw_x=True), 50),
    "truth beyond the fit": drawn_from(Scene(), Truth("step", (0.0, 5.0, 4.0), noise="fan", redraw_x=True), 300),
    "truth far away": drawn_from(Scene(model=Model(6)), Truth(parameters=(1e90, 1e80), low=1e9, high=1e9 + 9), 9),
}


def confounded(count):
    """Returns x, y and z, where y falls with x but rises with it at any one z."""
    rng = np.random.default_rng(3)
    z = rng.uniform(0, 10, count)
    x = 10 + z + rng.normal(0, 1, count)
    return x, x - 3 * z + rng.normal(0, 0.5, count), z


def adjusted_for(x, y, z):
    data = Data.of(x, y)
    table = data.table.with_column(2, Column("z", Cells.of(z)))
    return with_adjusting_column(Scene(replace(data, table=table)), 2)
