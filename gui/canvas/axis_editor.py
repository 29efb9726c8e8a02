"""What a click on an axis does: rename it, or type its range."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QWidget

from core.base.language import tr, trc
from core.base.numbers import digits_for, rounded
from core.document.original import ticked_axis
from core.document.view import Side
from core.editing.columns import rename_column
from gui.base.theme import theme
from gui.canvas.in_place import InPlaceEditor
from gui.plots.gesture import Gesture
from gui.session.session import Session
from gui.widgets.values_dialog import ask_values


class RenameAxis(Gesture):
    cursor = Qt.CursorShape.IBeamCursor
    hint = tr("Click to rename the axis.")

    def __init__(self, canvas: QWidget, session: Session, side: Side, box: QRectF) -> None:
        self._canvas, self._session, self._side, self._box = canvas, session, side, box

    def click(self) -> None:
        session, index = self._session, getattr(self._session.scene.data.roles, self._side)

        def rename(name: str) -> None:
            session.edit(tr("Rename axis"), lambda scene: rename_column(scene, index, name))

        old = session.scene.data.column(self._side).name
        editor = InPlaceEditor(self._canvas, session, tr("Name of the {axis} axis", axis=self._side), old, rename)
        editor.open_at(self._box.center(), theme().px(240))


class SetRange(Gesture):
    cursor = Qt.CursorShape.PointingHandCursor
    hint = tr("Click to type this axis's range. The wheel zooms it alone.")

    def __init__(self, canvas: QWidget, session: Session, side: Side) -> None:
        self._canvas, self._session, self._side = canvas, session, side

    def click(self) -> None:
        session, side = self._session, self._side
        axis, scale = ticked_axis(session.scene, side)
        now = session.shown_view.rounded_range(side)
        if scale:
            low, high = np.nan_to_num(scale.inverse(now)).tolist()
            now = rounded(low, digits_for(low, high - low, 3)), rounded(high, digits_for(high, high - low, 3))
        ends = [replace(axis, name=name) for name in (trc("start of a range", "From"), trc("end of a range", "To"))]
        if typed := ask_values(self._canvas, tr("Range of the {axis} axis", axis=side), ends, now):
            if np.isnan(places := scale.forward(typed)).any():
                session.notice.emit(tr("The range was not changed: a log scale has only numbers above 0."))
                return
            view = session.shown_view.with_range(side, float(places.min()), float(places.max()))
            if view.drawable:
                session.set_view(view)
            else:
                session.notice.emit(tr("The range was not changed: its ends are too close together."))
