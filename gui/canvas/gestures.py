"""The canvas's own gestures: add, move, select and pan."""

import numpy as np
from PySide6.QtCore import Qt

from core.analysis.hold import Hold
from core.base.arrays import Ints, sorted_unique
from core.base.language import tr, trn
from core.base.limits import RefusedError
from core.document.options import SNAP
from core.document.original import on_original_axes, shown_places
from core.document.points import Block
from core.document.view import round_step, round_to_pixel, round_to_step
from core.editing import shown
from gui.base.keys import CTRL
from gui.base.theme import theme
from gui.canvas.points_layer import PointStyle
from gui.drawing.area import PlotArea
from gui.drawing.sketch import Fill, Sketch
from gui.plots.gesture import Gesture, Pointer
from gui.session.session import Session

SnapGrid = tuple[float, float]


def move_label(count: int) -> str:
    return trn("Move point", "Move {count} points", count)


def fine_steps(area: PlotArea) -> SnapGrid:
    """Returns round steps of a few pixels in x and y, for the arrow keys."""
    return round_step(3 * area.pixel[0]), round_step(3 * area.pixel[1])


def placed(value: float, pixel: float, grid: float | None, low: float, high: float) -> float:
    """Returns a coordinate as the mouse sets it: on the grid inside the view, or as round as its pixel allows."""
    if grid is None:
        return round_to_pixel(value, pixel)
    snapped = round_to_step(value, grid)
    return snapped if low <= snapped <= high else round_to_step(snapped + (grid if snapped < low else -grid), grid)


def spot_for_point(session: Session, area: PlotArea, grid: SnapGrid, px: float, py: float) -> tuple[float, float]:
    x, y = area.to_data(*area.clamped(px, py))
    steps = grid if session.get(SNAP) else (None, None)
    view = area.view
    return placed(x, area.pixel[0], steps[0], view.left, view.right), placed(
        y, area.pixel[1], steps[1], view.bottom, view.top
    )


def add_point(session: Session, x: float, y: float) -> bool:
    return session.edit(tr("Add point"), lambda scene: shown.add_point(scene, x, y, session.current_group))


class MovePoints(Gesture):
    """A drag of some points, which are held at `anchor`. The anchor is one of the points, or their mean."""

    def __init__(self, session: Session, start: Pointer, anchor: tuple[float, float], grid: SnapGrid | None) -> None:
        self._session, self._anchor, self._grid = session, start.area.to_shown(*anchor), grid
        self._grip = start.grip_on(*anchor)
        self._from = Pointer(start.px + self._grip[0], start.py + self._grip[1], start.area)
        self._to: tuple[float, float] | None = None
        self._hold: Hold | None = None

    def rows(self) -> Ints:
        return self._session.selected_rows

    def label(self, count: int) -> str:
        return move_label(count)

    def move(self, pointer: Pointer) -> None:
        session, area, (from_x, from_y) = self._session, pointer.area.shown, self._anchor
        if self._hold is None or session.hold is not self._hold:
            self._hold = session.pick_up(self.rows())
        px, py = area.clamped(pointer.px + self._grip[0], pointer.py + self._grip[1])
        snap = self._grid if session.get(SNAP) else None
        if len(self._hold.rows) == 1:
            x, y = spot_for_point(session, area, snap, px, py) if snap else Pointer(px, py, area).spot
            x = from_x if pointer.ctrl else x
            self._carry(x - from_x, y - from_y, (x, y))
            return
        x, y = area.to_data(px, py)
        steps, view = snap or (None, None), area.view
        start_x, start_y = area.to_data(self._from.px, self._from.py)
        dx = placed(x - start_x, area.pixel[0], steps[0], view.left - from_x, view.right - from_x)
        dy = placed(y - start_y, area.pixel[1], steps[1], view.bottom - from_y, view.top - from_y)
        self._carry(0.0 if pointer.ctrl else dx, dy)

    def _carry(self, dx: float, dy: float, to: tuple[float, float] | None = None) -> None:
        """Moves the held points.

        On the original axes the anchor follows the pointer, and the other points take the same step on the scales of
        the fit.
        """
        session, (from_x, from_y), scaled = self._session, self._anchor, to
        if on_original_axes(session.scene):
            x, y = to or (from_x + dx, from_y + dy)
            try:
                across = shown.on_scale(session.scene.data.column("x"), [from_x, x]).tolist()
                up = shown.on_scale(session.scene.data.column("y"), [from_y, y]).tolist()
            except RefusedError as refusal:
                session.notice.emit(str(refusal))
                return
            dx, dy, scaled = across[1] - across[0], up[1] - up[0], to and (across[1], up[1])
        self._to = to
        session.carry(dx, dy, scaled)

    def release(self) -> None:
        if hold := self._hold:
            label, to = self.label(len(hold.rows)), self._to
            self._session.edit(label, lambda scene: shown.move_points(scene, hold.rows, *to) if to else hold.scene)

    def cancel(self) -> None:
        if self._hold:
            self._session.drop_preview()


class GrabPoint(MovePoints):
    hint = tr("Drag to move it; {ctrl} holds x still. Right-click for more.", ctrl=CTRL)

    def __init__(self, session: Session, start: Pointer, point: Block, grid: SnapGrid) -> None:
        x, y = shown_places(session.scene, point)
        super().__init__(session, start, (x.item(), y.item()), grid)
        self.point_id, self._extend = int(point.ids[0]), start.shift

    def press(self) -> None:
        selection = self._session.selection
        self._was_selected = bool((selection == self.point_id).any())
        if not self._was_selected:
            self._session.select(sorted_unique(selection, self.point_id) if self._extend else [self.point_id])

    def click(self) -> None:
        selection = self._session.selection
        if self._was_selected:
            self._session.select(selection[selection != self.point_id] if self._extend else [self.point_id])

    def release(self) -> None:
        super().release()
        if self._session.presenting and not self._was_selected:
            self._session.select([])  # Otherwise the clicker's next press would nudge the point.


class SelectBox(Gesture):
    cursor = Qt.CursorShape.CrossCursor
    hint = tr("Drag a box to select the points in it.")

    def __init__(self, session: Session, start: Pointer, style: PointStyle) -> None:
        self._session, self._style = session, style
        self._from = self._to = start.area.to_data(start.px, start.py)

    def move(self, pointer: Pointer) -> None:
        self._to = pointer.area.to_data(pointer.px, pointer.py)

    def release(self) -> None:
        (left, right), (bottom, top) = (sorted(pair) for pair in zip(self._from, self._to, strict=True))
        found = [self._session.selection]
        for block in self._style.analysis.scene.points.blocks:
            x, y = self._style.placed(block)
            found.append(block.ids[(x >= left) & (x <= right) & (y >= bottom) & (y <= top)])
        self._session.select(np.concatenate(found))

    def paint(self, sketch: Sketch) -> None:
        sketch.boxes(*self._from, *self._to, Fill(theme().accent, 0.12), edge=1.0)


class AddOrPan(Gesture):
    """The gesture on empty canvas, where a click adds a point and a drag pans."""

    def __init__(self, session: Session, start: Pointer, grid: SnapGrid, may_add: bool) -> None:
        self._session, self._start, self._grid, self._view = session, start, grid, session.shown_view
        self._adds = may_add and session.pointing_edits and len(session.selection) <= 1
        self.cursor = Qt.CursorShape.CrossCursor if self._adds else Qt.CursorShape.ArrowCursor
        if len(session.selection) > 1:
            self.hint = trn(
                "{count} point selected. Drag it to move it; click here to let go.",
                "{count} points selected. Drag one to move them all; click here to let go.",
                len(session.selection),
            )

    def move(self, pointer: Pointer) -> None:
        if self._session.pointing_edits:
            wide, high = self._start.area.pixel
            dx, dy = (self._start.px - pointer.px) * wide, (pointer.py - self._start.py) * high
            self._session.set_view(self._view.panned(dx, dy))

    def click(self) -> None:
        session, start = self._session, self._start
        if self._adds and add_point(session, *spot_for_point(session, start.area, self._grid, start.px, start.py)):
            points = session.scene.points
            session.select(points.with_ids([session.scene.data.table.rows - 1]).ids)
        else:
            session.select([])

    def cancel(self) -> None:
        self._session.set_view(self._view)
