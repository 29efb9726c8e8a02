"""The names that a scene shows beside its points."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPen

from core.base.arrays import Floats, Ints, golden_ratio_sequence
from core.base.bidi import isolated, one_line
from core.base.language import trn
from core.document.points import Block
from gui.base.theme import theme, tint
from gui.canvas.points_layer import CROWD, PointStyle
from gui.drawing.area import PlotArea
from gui.drawing.labels import plot_font
from gui.drawing.markers import Marker, draw_marker
from gui.drawing.name_layout import Obstacles, place_names
from gui.drawing.sketch import Sketch
from gui.drawing.text import LaidOutText, lay_out_text
from gui.session.session import Session
from gui.session.shared import Shared

_PADDING = 3
_WIDEST_SHARE = 0.45


@dataclass(frozen=True)
class _Name:
    index: int
    """Its point's position among the named points."""
    text: LaidOutText
    box: QRectF
    leader: QLineF | None
    spot: QPointF
    crosses_points: bool


def _left_off_note(count: int) -> str:
    return trn("No room for {count} name", "No room for {count} names", count)


def _pixels(area: PlotArea, x: Floats, y: Floats) -> Floats:
    return np.column_stack((area.px(x), area.py(y)))


def _in_view(area: PlotArea, spots: Floats) -> Ints:
    return np.flatnonzero(((spots >= (area.left, area.top)) & (spots <= (area.right, area.bottom))).all(axis=1))


def _as_rows(boxes: list[QRectF]) -> Floats:
    return np.reshape(
        [(box.center().x(), box.center().y(), box.width() / 2, box.height() / 2) for box in boxes], (-1, 4)
    )


def _draw(sketch: Sketch, style: PointStyle, names: list[_Name]) -> None:
    painter, colours = sketch.painter, theme()
    # Among other points, a leader needs a pale edge to be seen, and a ring to say at which of them it ends.
    crossing = [name for name in names if name.crosses_points]
    painter.setPen(QPen(tint(colours.paper, 0.8), 3 * colours.scale))
    painter.drawLines([name.leader for name in crossing if name.leader is not None])
    for name in crossing:
        draw_marker(painter, name.spot.x(), name.spot.y(), Marker(colours.ink, size=style.size + 2, hollow=True))
    painter.setPen(QPen(tint(colours.muted), colours.scale))
    painter.drawLines([name.leader for name in names if name.leader is not None])
    painter.setFont(plot_font())
    painter.setPen(tint(colours.ink))
    backing, padding = tint(colours.paper, 0.86), colours.px(_PADDING)
    for name in names:
        painter.fillRect(name.box.toRect(), backing)
        name.text.draw(painter, name.box.left() + padding, name.box.top())
        sketch.labels.reserve(name.box)


class PointNames(Shared):
    """Keeps the names' places from frame to frame, so that a drag, pan or zoom only carries them along."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._subject: object = None
        self._setting: object = None
        self._names: list[_Name] = []
        self._spots = np.empty((0, 2))
        self._left_off = 0

    def paint(self, sketch: Sketch, style: PointStyle, curve: Floats, navigating: bool) -> None:
        """`curve` holds the pixels of the fitted curve's segments, which the names keep off where they can."""
        session, scene, labels = self.session, style.analysis.scene, sketch.labels
        rows = scene.points.rows_of(scene.data.named)
        subject = scene.data, style.original, theme()
        setting = sketch.area, style.shifts, list(labels.placed), curve.tobytes()
        moving = navigating or session.dragging
        if subject != self._subject or (setting != self._setting and not moving):
            self._subject, self._setting = subject, setting
            self._lay_out(sketch, style, rows, curve)
        _draw(sketch, style, self._carried(sketch.area, style, session.points_now(rows)) if moving else self._names)
        if self._left_off:
            labels.remark(_left_off_note(self._left_off))

    def _lay_out(self, sketch: Sketch, style: PointStyle, rows: Ints, curve: Floats) -> None:
        area, scene, colours = sketch.area, style.analysis.scene, theme()
        named, count = scene.points.take(rows), len(scene.points)
        self._spots = _pixels(area, *style.placed(named))
        names = [one_line(name) for name in scene.data.names_of(named.ids)]
        shown = [index for index in _in_view(area, self._spots).tolist() if names[index]]
        font, room = plot_font(), _WIDEST_SHARE * area.width
        texts = [lay_out_text(isolated(names[index]), font, room) for index in shown]
        sizes = np.reshape([(text.width + 2 * colours.px(_PADDING), text.height) for text in texts], (-1, 2))

        some = np.arange(count) if count <= CROWD else (golden_ratio_sequence(CROWD) * count).astype(np.intp)
        others = _pixels(area, *style.placed(scene.points.take(np.setdiff1d(some, rows[shown]))))
        along = np.linspace(0, 1, 2 + 120 // max(len(curve), 1))[:, None, None]
        around = Obstacles(
            plot=_as_rows([area.rect])[0],
            taken=_as_rows([*sketch.labels.placed, sketch.labels.room_for_remark(_left_off_note(len(shown)))]),
            points=others[_in_view(area, others)],
            curve=(curve[:, :2] * (1 - along) + curve[:, 2:] * along).reshape(-1, 2),
            radius=colours.scale * (style.size / 2 + 1),
            scale=colours.scale,
            crowded=count > CROWD,
        )
        self._names = []
        for index, text, place in zip(shown, texts, place_names(self._spots[shown], sizes, around), strict=True):
            if place:
                box = QRectF(*(place.box[:2] - place.box[2:]).tolist(), *(2 * place.box[2:]).tolist())
                leader = None if place.leader is None else QLineF(*place.leader.tolist())
                spot = QPointF(*self._spots[index].tolist())
                self._names.append(_Name(index, text, box, leader, spot, place.crosses_points))
        self._left_off = len(shown) - len(self._names)

    def _carried(self, area: PlotArea, style: PointStyle, named: Block) -> list[_Name]:
        """Returns the names, each moved as far as its point has moved since they were laid out."""
        moves, names = (_pixels(area, *style.placed(named)) - self._spots).tolist(), []
        for name in self._names:
            move = moves[name.index]
            if not any(move):
                names.append(name)
            elif area.contains(name.spot.x() + move[0], name.spot.y() + move[1]):
                leader = None if name.leader is None else name.leader.translated(*move)
                box, spot = name.box.translated(*move), name.spot + QPointF(*move)
                names.append(replace(name, box=box, leader=leader, spot=spot))
        return names
