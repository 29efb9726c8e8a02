"""Small pictures of scenes as a class first meets them, made in the background when they are first painted."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRect, QRectF, QSize, Signal
from PySide6.QtGui import QPainter, QPixmap

from core.analysis.thumbnail import ThumbnailData, thumbnail_data_of
from core.document.conceal import as_class_first_sees, is_hidden
from core.document.scene import Scene
from core.document.showing import CURVE, is_shown
from gui.base.theme import theme, tint
from gui.base.worker import Worker
from gui.drawing.area import PlotArea
from gui.drawing.markers import Marker
from gui.drawing.sketch import Sketch, Stroke, render_to_pixmap
from gui.drawing.surfaces import draw_box
from gui.session.session import Session
from gui.session.shared import Shared


@dataclass
class _Made:
    key: object
    glimpse: ThumbnailData
    image: tuple[object, QPixmap] | None = None


def _key(scene: Scene) -> object:
    hidden = is_hidden(scene, "fit"), is_hidden(scene, "groups"), not is_shown(scene, CURVE)
    return scene.data, scene.model, scene.look.view, hidden


def _draw(sketch: Sketch, glimpse: ThumbnailData) -> None:
    colours, points = theme(), glimpse.points
    weight = (sketch.area.height / 44) ** 0.6 / colours.scale
    size = weight * (3.6 if len(points) <= 30 else 2.6 if len(points) <= 150 else 1.8)
    if glimpse.curve:
        sketch.polyline(*glimpse.curve, Stroke(colours.ink, weight))
    palette = colours.grey, *colours.groups
    kinds = np.where(glimpse.fitted, 1 + np.array(glimpse.colours)[points.group] if glimpse.colours else 0, 0)
    sketch.markers_by_kind(points.x, points.y, kinds, lambda kind: Marker(palette[kind], size=size))


def render_thumbnail(glimpse: ThumbnailData, size: QSize, ratio: float) -> QPixmap:
    area = PlotArea(glimpse.view, 0, 0, size.width() - 1, size.height() - 1)
    return render_to_pixmap(area, ratio, lambda sketch: _draw(sketch, glimpse))


class Thumbnails(Shared):
    arrived = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._worker = Worker(self)
        self._made: dict[int, _Made] = {}
        self._history = session.history
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        session = self.session
        if session.dragging:
            self._worker.cancel()
            return
        ids = {scene.id for scene in session.document.scenes}
        if self._history is not session.history:  # in another document, the same ids mean other scenes
            self._history, ids = session.history, set()
            self._worker.cancel()
        self._made = {key: made for key, made in self._made.items() if key in ids}

    def ask(self, scenes: Iterable[Scene]) -> None:
        """Starts making those of the scenes' thumbnails that are missing or out of date."""
        if self.session.dragging or self._worker.busy:
            return
        pictured = (as_class_first_sees(scene) for scene in scenes if not scene.text_only)
        stale = [s for s in pictured if s.id not in self._made or self._made[s.id].key != _key(s)]
        if stale:
            self._worker.start(
                lambda progress: {s.id: _Made(_key(s), thumbnail_data_of(s, progress)) for s in stale}, self._take
            )

    def _take(self, made: dict[int, _Made]) -> None:
        self._made |= made
        self.arrived.emit()

    def paint(self, painter: QPainter, scene: Scene, place: QRect) -> None:
        colours, ratio = theme(), painter.device().devicePixelRatioF()
        draw_box(painter, place, tint(colours.border), tint(colours.paper), 3)
        inside = place.adjusted(2, 2, -2, -2)
        if scene.text_only:
            wide, high = inside.width(), inside.height()
            for line, share in enumerate((0.4, 0.7, 0.7, 0.55)):
                stripe = QRectF(
                    inside.left() + 0.15 * wide, inside.top() + (0.2 + 0.18 * line) * high, share * wide, 0.06 * high
                )
                painter.fillRect(stripe, tint(colours.border if line else colours.muted))
        elif made := self._made.get(scene.id):
            if made.image is None or made.image[0] != (inside.size(), ratio, colours):
                made.image = (inside.size(), ratio, colours), render_thumbnail(made.glimpse, inside.size(), ratio)
            painter.drawPixmap(inside.topLeft(), made.image[1])
