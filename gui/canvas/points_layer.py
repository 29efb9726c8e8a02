"""The data points. Those that stand still are kept as an image, so a drag repaints only what it holds."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from core.analysis.analysis import Analysis
from core.analysis.fitted import LARGE
from core.analysis.hold import Hold
from core.base.arrays import Flags, Floats, Ints
from core.base.lazy import cached_property
from core.document.cells import Cells
from core.document.original import on_original_axes, places_in_own_units
from core.document.points import Block, Points
from core.document.scene import fitted_flags
from core.topics.simpson.adjusting import NumberShifts
from gui.base.theme import theme
from gui.canvas.what_ifs import WhatIfs, spread
from gui.drawing.area import PlotArea
from gui.drawing.markers import Marker, group_marker
from gui.drawing.shading import Shading
from gui.drawing.sketch import Sketch, render_to_pixmap
from gui.steps.step import Shifts

CROWD = 400
"""More points than this would bury a curve, and are too many for labels to keep clear of."""
MOST_MARKERS = 12_000
"""Beyond this many visible points, crowded parts are drawn as a density image."""
_MOST_CARRIED = 300
"""More held points than this are carried as an image or, where they do not move as one, thinned."""
_MOST_MARKED = 40
_MOST_SLID = 800
_CELL = 2
_OPACITY_BY_COUNT = np.rint(255 * np.minimum(1, 0.22 + 0.17 * np.log(np.arange(1, 257).clip(2) - 1.0))).astype(
    np.uint32
)
_OPACITY_BY_COUNT[0] = 0


@lru_cache(maxsize=1)
def _values_in(cells: Cells, block: Block) -> Floats:
    """The last are kept, since the same points are placed and coloured in every frame of a slide."""
    return cells.take(block.ids)


@dataclass(frozen=True)
class PointStyle:
    analysis: Analysis
    shifts: Shifts | None = None
    """How far the points are drawn from where they are."""
    shrink: float = 1.0
    original: bool = False
    """Whether the points are placed in the columns' own units."""
    shading: Shading | None = None

    @staticmethod
    def of(analysis: Analysis, shifts: Shifts | None = None, shading: Shading | None = None) -> "PointStyle":
        """Returns the style in which the canvas shows the points. Shifts do not apply on the original axes."""
        original = on_original_axes(analysis.scene)
        return PointStyle(analysis, None if original else shifts, original=original, shading=shading)

    @cached_property
    def size(self) -> float:
        count = len(self.analysis.scene.points)
        return max(3.5, self.shrink * (11 if count <= 60 else 8 if count <= 500 else 6 if count <= 3_000 else 4))

    @property
    def colour_count(self) -> int:
        return self.shading.count if self.shading else len(self.analysis.scene.groups)

    def marker(self, group: int, fitted: bool = True) -> Marker:
        """Returns the marker of a group or, under a shading, of a shade."""
        if self.shading:
            return Marker(self.shading.colour(group), size=self.size, hollow=not fitted, opacity=0.9)
        marker = group_marker(self.analysis.scene.groups[group], self.size, 0.9 if self.size > 7 else 0.7)
        return marker._replace(hollow=not fitted, colour=theme().grey if self.analysis.groups_hidden else marker.colour)

    def placed(self, block: Block) -> tuple[Floats, Floats]:
        if self.original:
            return places_in_own_units(self.analysis.scene.data, block)
        if self.shifts is None:
            return block.x, block.y
        if isinstance(self.shifts, NumberShifts):
            dx, dy = self.shifts.of(_values_in(self.shifts.cells, block))
            return block.x + dx, block.y + dy
        return block.x + np.array(self.shifts[0])[block.group], block.y + np.array(self.shifts[1])[block.group]

    def kinds(self, block: Block) -> Ints:
        """Returns each point's kind, which decides its marker: twice its group or shade, plus one if left out."""
        colours = self.shading.shades(_values_in(self.shading.column.cells, block)) if self.shading else block.group
        return colours * np.uint8(2) + ~fitted_flags(block, self.analysis.scene)

    def draw(self, sketch: Sketch, x: Floats, y: Floats, kinds: Ints) -> None:
        sketch.markers_by_kind(x, y, kinds, lambda kind: self.marker(kind // 2, not kind % 2))


def draw_points(sketch: Sketch, style: PointStyle, blocks: Sequence[tuple[Block, Flags | None]]) -> None:
    """Draws each block's points, or those flagged."""
    view = sketch.view
    visible = []
    for block, wanted in blocks:
        x, y = style.placed(block)
        kinds = style.kinds(block)
        if len(style.analysis.scene.points) > LARGE:
            inside = (x >= view.left) & (x < view.right) & (y > view.bottom) & (y <= view.top)
            wanted = inside if wanted is None else wanted & inside
        visible.append((x, y, kinds) if wanted is None or wanted.all() else (x[wanted], y[wanted], kinds[wanted]))
    if sum(len(x) for x, _, _ in visible) > MOST_MARKERS:
        visible = _draw_density(sketch, style, visible)
    if visible:
        style.draw(sketch, *map(np.concatenate, zip(*visible, strict=True)))


def _draw_density(
    sketch: Sketch, style: PointStyle, visible: list[tuple[Floats, Floats, Ints]]
) -> list[tuple[Floats, Floats, Ints]]:
    """Draws the points as a density image, and returns the isolated ones, which still get markers."""
    area, view = sketch.area, sketch.view
    columns, rows = (4 * (int(side / _CELL) // 4 + 1) for side in (area.width, area.height))
    wide, high = (size * _CELL for size in area.pixel)
    cells = [
        ((view.top - y) / high).astype(np.intp) * columns + ((x - view.left) / wide).astype(np.intp)
        for x, y, _ in visible
    ]
    counts = np.bincount(np.concatenate(cells), minlength=columns * rows)
    nearby = counts.reshape(rows // 4, 4, columns // 4, 4).sum(axis=(1, 3))
    apart = (nearby <= 2).repeat(4, axis=0).repeat(4, axis=1).ravel()
    on_top = np.zeros(columns * rows, np.uint8)
    loners = []
    for (x, y, kinds), cell in zip(visible, cells, strict=True):
        on_top[cell] = kinds
        alone = np.flatnonzero(apart[cell])
        loners.append((x[alone], y[alone], kinds[alone]))
    names = [(style.marker(group).colour, theme().grey) for group in range(style.colour_count)]
    colours = np.array([QColor(name).rgb() & 0xFFFFFF for pair in names for name in pair], np.uint32)
    pixels = colours[on_top] | _OPACITY_BY_COUNT[np.minimum(counts, 255)] << 24
    image = QImage(pixels.data, columns, rows, QImage.Format.Format_ARGB32).copy()
    sketch.painter.setBrush(QColor("black"))  # a PDF gives an image the opacity of the last brush
    sketch.painter.drawImage(QRectF(area.left, area.top, columns * _CELL, rows * _CELL), image)
    return loners


class _Picture:
    """Some points drawn once, to be shown many times."""

    def __init__(self, area: PlotArea, ratio: float, draw: Callable[[Sketch], None]) -> None:
        self.area, self._scale = area, theme().scale
        self.pixmap = render_to_pixmap(area, ratio, draw)

    def suits(self, area: PlotArea) -> bool:
        return (self.area, self._scale) == (area, theme().scale)

    def paint(self, sketch: Sketch, dx: float = 0.0, dy: float = 0.0) -> None:
        """Paints the image, stretched and moved to where its points now belong."""
        own, area = self.area, sketch.area
        left, top = area.to_pixels(own.view.left + dx, own.view.top + dy)
        zoom = own.pixel[0] / area.pixel[0], own.pixel[1] / area.pixel[1]
        if max(abs(each - 1) for each in zoom) < 1e-6:
            sketch.painter.drawPixmap(QPointF(round(left), round(top)), self.pixmap)
        elif max(zoom) < 1e3:
            size = self.pixmap.deviceIndependentSize()
            sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            target = QRectF(left, top, size.width() * zoom[0], size.height() * zoom[1])
            sketch.painter.drawPixmap(target, self.pixmap, QRectF(self.pixmap.rect()))
            sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _what_if_marks(style: PointStyle, ids: Ints) -> tuple[Block, WhatIfs]:
    points = style.analysis.scene.points
    marked = points.with_ids(ids)
    return marked, WhatIfs(style.analysis.scene.data, marked, style.placed, style.size)


def draw_still_points(sketch: Sketch, style: PointStyle, hold: Hold | None = None) -> None:
    """Draws all the points that are not being dragged, and marks those that were moved or added."""
    scene, still = style.analysis.scene, []
    for block, held_rows, _ in scene.points.by_block(hold.rows if hold else np.empty(0, np.intp)):
        flags = np.ones(len(block), np.bool_)
        flags[held_rows] = False
        still.append((block, flags if len(held_rows) else None))
    changed = np.concatenate([scene.data.changes.moved, scene.data.changes.added])
    changed = changed[~np.isin(changed, hold.points.ids)] if hold else changed
    marked, what_ifs = _what_if_marks(style, spread(changed, MOST_MARKERS))
    what_ifs.paint_traces(sketch, *style.placed(marked))
    draw_points(sketch, style, still)
    what_ifs.paint_boxes(sketch, *style.placed(marked))


class _Carried:
    """The held points. Whatever does not move is worked out once for the drag."""

    def __init__(self, area: PlotArea, ratio: float, style: PointStyle, hold: Hold) -> None:
        self._style, self._hold, held = style, hold, hold.points
        self._image = None
        if len(held) > _MOST_CARRIED and not style.original:
            self._image = _Picture(
                _surroundings(area), ratio, lambda sketch: draw_points(sketch, style, [(held, None)])
            )
        self._some = held.take(spread(np.arange(len(held)), _MOST_CARRIED * (10 if style.original else 1)))
        self._kinds = style.kinds(self._some)
        self._marked = spread(np.arange(len(self._some)), _MOST_MARKED)
        data = style.analysis.scene.data
        marked = self._some.take(self._marked)
        self._what_ifs = WhatIfs(data, marked, style.placed, style.size) if data.table.tracks_changes else None

    def paint(self, sketch: Sketch) -> None:
        style, some, (dx, dy) = self._style, self._some, self._hold.offset
        x, y = style.placed(self._hold.carried(some)) if style.original else (some.x + dx, some.y + dy)
        if self._what_ifs:
            self._what_ifs.paint_traces(sketch, x[self._marked], y[self._marked])
        if self._image:
            self._image.paint(sketch, dx, dy)
        else:
            style.draw(sketch, x, y, self._kinds)
        if self._what_ifs:
            self._what_ifs.paint_boxes(sketch, x[self._marked], y[self._marked])


class PointsLayer:
    def __init__(self) -> None:
        self._key: Hashable = None
        self._shifts: Shifts | None = None
        self._stand_ins: tuple[Points, Block] | None = None
        self._still: _Picture | None = None
        self._carried: _Carried | None = None

    def paint(self, sketch: Sketch, style: PointStyle, hold: Hold | None, navigating: bool) -> None:
        """Paints the points. While `navigating`, a large scene's old image is stretched instead of redrawn."""
        scene, ratio = style.analysis.scene, sketch.painter.device().devicePixelRatioF()
        given = scene.data.table.tracks_changes, scene.data.column("x").original, scene.data.column("y").original
        looks = (
            scene.groups,
            style.shifts,
            style.shading,
            style.original,
            style.analysis.groups_hidden,
            theme().paper,
            ratio,
        )
        key = scene.points.blocks, hold, given, looks
        may_stretch = navigating and style.analysis.large
        if navigating and style.shifts != self._shifts and not hold and len(scene.points) > _MOST_SLID:
            # A slider is moving every point, so some stand in for the rest until it stops.
            if self._stand_ins is None or self._stand_ins[0] is not scene.points:
                rows = np.linspace(0, len(scene.points) - 1, _MOST_SLID).astype(np.intp)
                self._stand_ins = scene.points, scene.points.take(rows)
            style.draw(sketch, *style.placed(some := self._stand_ins[1]), style.kinds(some))
            return
        self._stand_ins = None
        self._shifts = style.shifts
        if self._still is None or key != self._key or not (may_stretch or self._still.suits(sketch.area)):
            self._key, self._still = key, _Picture(sketch.area, ratio, lambda on: draw_still_points(on, style, hold))
            self._carried = _Carried(sketch.area, ratio, style, hold) if hold else None
        self._still.paint(sketch)
        if self._carried:
            self._carried.paint(sketch)


def _surroundings(area: PlotArea) -> PlotArea:
    """Returns an area half as large again, since a drag brings more points into sight."""
    return PlotArea(area.view.zoomed(1 / 1.5, *area.view.centre), 0, 0, area.width * 1.5, area.height * 1.5)


def nearest_point(style: PointStyle, area: PlotArea, px: float, py: float, radius: float) -> Block | None:
    """Returns the point closest to a pixel, or None if there is none within the radius."""
    (left, top), (right, bottom) = area.to_data(px - radius, py - radius), area.to_data(px + radius, py + radius)
    best: tuple[float, Block, int] | None = None
    for block in style.analysis.scene.points.blocks:
        x, y = style.placed(block)
        near = np.flatnonzero((x >= left) & (x <= right) & (y >= bottom) & (y <= top))[::-1]
        if len(near):
            distances = np.hypot(area.px(x[near]) - px, area.py(y[near]) - py)
            if distances.min() <= (best[0] if best else radius):
                best = float(distances.min()), block, int(near[distances.argmin()])
    return best[1].take(np.array([best[2]])) if best else None
