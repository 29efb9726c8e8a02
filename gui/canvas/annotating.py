"""Adding, typing, dragging and deleting the canvas's labels."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtWidgets import QMenu

from core.base.language import tr, trc
from core.document.marks import LONGEST_ANNOTATION, Annotation, Spot
from core.document.original import is_folded, undone_scales
from core.document.scene import Scene
from core.editing.annotations import place_of_point, placed_at, with_annotation
from core.fitting.fit import Fit
from gui.base.theme import theme
from gui.canvas.annotations import HEAD, WIDEST, Annotations, Placed, label_font
from gui.canvas.in_place import InPlaceEditor
from gui.canvas.points_layer import PointStyle, nearest_point
from gui.drawing.area import PlotArea
from gui.drawing.bent import bent
from gui.plots.gesture import Gesture, GestureWidget, HandleDrag, Pointer, grab_radius
from gui.steps.step import CanvasSetup
from gui.widgets.menus import temporary_menu

_ON_A_POINT = 7
"""A press within this many pixels of a point goes to the point, even under a label or an arrow's head."""


class _DragLabel(HandleDrag):
    can_be_a_click = True
    clicked: Callable[[], None]

    def click(self) -> None:
        self.clicked()


def _towards_the_middle(area: PlotArea, start: QPointF, across: float, down: float) -> QPointF:
    middle = area.rect.center()
    across, down = theme().px(across), theme().px(down)
    return start + QPointF(across if start.x() < middle.x() else -across, down if start.y() < middle.y() else -down)


class Annotator:
    def __init__(self, canvas: GestureWidget, stage: Callable[[], CanvasSetup]) -> None:
        self._canvas, self._session, self._stage = canvas, canvas.session, stage

    @property
    def available(self) -> bool:
        """Says whether labels can be used, which they cannot while points are shown away from their true places."""
        return not self._stage().shifts and not is_folded(self._session.scene)

    @property
    def _area(self) -> PlotArea | None:
        return self._canvas.area and bent(self._canvas.area, *undone_scales(self._session.scene))

    def _placed(self, area: PlotArea) -> list[Placed]:
        """Returns the labels as they are laid out, with the topmost first."""
        return Annotations(self._session, self._stage()).placed(area)[::-1] if self.available else []

    def _label_at(self, area: PlotArea, at: QPointF) -> Placed | None:
        return next((each for each in self._placed(area) if each.box.contains(at)), None)

    def _point_at(self, area: PlotArea, px: float, py: float, radius: float) -> int | None:
        point = nearest_point(PointStyle.of(self._session.analysis), area.shown, px, py, radius)
        return int(point.ids[0]) if point else None

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        area, at = pointer.area, QPointF(pointer.px, pointer.py)
        for each in self._placed(area):
            if each.box.contains(at):
                drag = self._label_drag
            elif each.arrow and QLineF(each.arrow.p2(), at).length() <= theme().px(HEAD + 3):
                drag = self._head_drag
            else:
                continue
            on_a_point = self._point_at(area, pointer.px, pointer.py, theme().px(_ON_A_POINT)) is not None
            return None if on_a_point else drag(each, pointer)
        return None

    def _label_drag(self, placed: Placed, start: Pointer) -> Gesture:
        old, middle = placed.annotation, placed.box.center()

        def moved(scene: Scene, x: float, y: float) -> Scene:
            return with_annotation(scene, placed.index, placed_at(scene, old.text, (x, y), old.target))

        hint = tr("Drag to move the label; click to retype it. Right-click for its arrow.")
        drag = _DragLabel(
            self._session, start, start.area.to_data(middle.x(), middle.y()), moved, hint, tr("Move label")
        )
        drag.clicked = lambda: self._retype(placed) if self._session.pointing_edits else None
        return drag

    def _head_drag(self, placed: Placed, start: Pointer) -> Gesture:
        area = start.area

        def aimed(scene: Scene, x: float, y: float) -> Scene:
            px, py = area.to_pixels(x, y)
            point = self._point_at(area, px, py, grab_radius())
            return self._aimed(scene, area, placed, None if placed.box.contains(px, py) else point, (x, y))

        hint = tr("Drag the arrow's head. On a point it holds on, and follows that point.")
        return HandleDrag(self._session, start, area.to_data(start.px, start.py), aimed, hint, tr("Move arrow"))

    @staticmethod
    def _aimed(scene: Scene, area: PlotArea, placed: Placed, point: int | None, spot: Spot | None) -> Scene:
        """Returns the scene with the label's arrow aimed at a point or a spot.

        The label stays where it is seen, and an arrow that would end inside it is removed.
        """
        spot = None if spot is None or placed.box.contains(*area.to_pixels(*spot)) else spot
        middle = area.to_data(placed.box.center().x(), placed.box.center().y())
        new = placed_at(scene, placed.annotation.text, middle, spot if point is None else point)
        return with_annotation(scene, placed.index, new)

    def add(self, at: QPointF | None) -> None:
        """Starts typing a label for the one selected point, or else at that pixel. An existing label is retyped."""
        session, area = self._session, self._area
        if area is None:
            return
        scene, at = session.scene, at if at is not None and area.rect.contains(at) else area.rect.center()
        point = int(session.selection[0]) if len(session.selection) == 1 else None
        spot = None if point is None else place_of_point(scene, point)
        if spot and area.view.contains(*spot):
            existing = next((each for each in self._placed(area) if each.annotation.point == point), None)
            at = self._clear_place(area, QPointF(*area.to_pixels(*spot)))
        else:
            point, existing = None, self._label_at(area, at)
        if existing:
            self._retype(existing)
            return
        index, middle = len(scene.marks.annotations), area.to_data(at.x(), at.y())
        self._type(at, "", tr("Add label"), index, lambda text: placed_at(session.scene, text, middle, point))

    def _clear_place(self, area: PlotArea, point: QPointF) -> QPointF:
        """Returns the least crowded of four places around a point."""
        analysis, px, along = self._session.analysis, theme().px, area.across(step=12)
        x, y = analysis.sample.x, analysis.sample.y
        if isinstance(analysis.fit, Fit):
            x, y = np.append(x, along), np.append(y, analysis.fit.curve(along))

        def crowding(at: QPointF) -> tuple[bool, int]:
            near = (abs(area.px(x) - at.x()) < px(90)) & (abs(area.py(y) - at.y()) < px(40))
            return not area.rect.adjusted(px(30), 0, -px(30), 0).contains(at), int(near.sum())

        corners = (point + QPointF(px(across), px(down)) for down in (-56, 56) for across in (80, -80))
        return min(corners, key=crowding)

    def _retype(self, placed: Placed) -> None:
        old = placed.annotation
        self._type(placed.box.center(), old.text, tr("Edit label"), placed.index, lambda text: replace(old, text=text))

    def _type(self, at: QPointF, text: str, label: str, index: int, made: Callable[[str], Annotation]) -> None:
        def take(typed: str) -> None:
            if words := " ".join(typed.split()):
                self._session.edit(label, lambda scene: with_annotation(scene, index, made(words)))
            else:
                self._delete(index)

        editor = InPlaceEditor(self._canvas, self._session, trc("noun", "Label"), text, take)
        editor.setMaxLength(LONGEST_ANNOTATION)
        editor.setPlaceholderText(tr("Type a label"))
        editor.setFont(label_font())
        editor.open_at(at, theme().px(WIDEST + 20))

    def _delete(self, index: int) -> None:
        self._session.edit(tr("Delete label"), lambda scene: with_annotation(scene, index, None))

    def menu_at(self, at: QPointF) -> QMenu | None:
        """Returns the context menu of the label at that pixel, or None if no label is there."""
        area = self._area
        if area is None or (placed := self._label_at(area, at)) is None:
            return None

        def aim(label: str, spot: Spot | None) -> None:
            self._session.edit(label, lambda scene: self._aimed(scene, area, placed, None, spot))

        menu = temporary_menu(self._canvas)
        menu.addAction(tr("Retype the label"), partial(self._retype, placed))
        if placed.annotation.target is None:
            tip = _towards_the_middle(area, placed.box.center(), 60, 56 + placed.box.height() / 2)
            menu.addAction(tr("Add an arrow"), partial(aim, tr("Add arrow"), Pointer(tip.x(), tip.y(), area).spot))
        else:
            menu.addAction(tr("Remove the arrow"), partial(aim, tr("Remove arrow"), None))
        menu.addAction(tr("Delete the label"), partial(self._delete, placed.index))
        return menu
