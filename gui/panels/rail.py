"""The gallery and the topics, as a rail of icons and names, so that navigation looks different from commands."""

from functools import partial
from math import ceil

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QVBoxLayout, QWidget

from core.base.language import labelled, tr, trc
from core.editing.edits import with_topic
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.drawing.icons import icon_pixmap
from gui.drawing.surfaces import draw_box
from gui.drawing.text import flowed, lay_out_text
from gui.session.session import Session
from gui.steps.step import Topic
from gui.topics import TOPICS, open_topic
from gui.widgets.layout import fill, rule
from gui.widgets.text import tooltip

_SHORT_TITLES = {"simpson": trc("short for Simpson's paradox", "Simpson")}
_USUAL_WIDTH, _AROUND_A_NAME, _LINE_PIXELS = 82, 2, 12


@guarded
class _RailButton(QAbstractButton):
    def __init__(self, picture: str, text: str, tip: str) -> None:
        super().__init__()
        self._picture = picture
        self.setText(text)
        self.setToolTip(tooltip(tip))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Maximum)

    @property
    def _font(self) -> QFont:
        return theme().font(0.9, bold=not self.isCheckable())

    def sizeHint(self) -> QSize:
        """A long name takes two lines, and widens the rail only if that is not enough."""
        px, words = theme().px, self.text().split()
        halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words)))
        needed = min(max(lay_out_text(line, self._font).width for line in lines) for lines in halves)
        return QSize(max(px(_USUAL_WIDTH), ceil(needed) + px(3 * _AROUND_A_NAME)), px(58))

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width(), theme().px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px = theme(), theme().px
        colour = colours.accent if self.isChecked() else colours.muted if self.isCheckable() else colours.ink
        font, room = self._font, self.width() - px(_AROUND_A_NAME)
        lines = [lay_out_text(line, font) for line in flowed(self.text().split(), font, room)]
        pitch = px(_LINE_PIXELS)
        extra = (len(lines) - 1) * pitch
        side = px(24) if self.height() >= px(44) else 0
        # The picture shrinks where a second line needs its room.
        side = min(side, max(self.height() - px(18) - extra, 0))
        top = (self.height() - side - lines[0].height - extra) / 2 + px(1)
        edge = QPen(tint(colours.ink), 1, Qt.PenStyle.DashLine) if self.hasFocus() else Qt.PenStyle.NoPen
        inside = (
            tint(colours.accent, 0.13) if self.isChecked() else tint(colours.ink, 0.06 if self.underMouse() else 0.0)
        )
        with QPainter(self) as painter:
            draw_box(painter, self.rect(), edge, inside, px(7))
            if side:
                picture = icon_pixmap(self._picture, colour, side, self.devicePixelRatioF())
                painter.drawPixmap((self.width() - side) // 2, round(top), picture)
            painter.setFont(font)
            painter.setPen(tint(colour))
            for number, line in enumerate(lines):
                line.draw(painter, (self.width() - line.width) / 2, top + side + number * pitch)


def _topic_button(topic: Topic) -> _RailButton:
    button = _RailButton(topic.key, _SHORT_TITLES.get(topic.key, topic.title), labelled(topic.title, topic.question))
    button.setAccessibleName(topic.title)
    button.setCheckable(True)
    button.setAutoExclusive(True)
    return button


class Rail(QWidget):
    def __init__(self, session: Session, gallery: QAction) -> None:
        super().__init__()
        self._session = session
        self.buttons = {topic.key: _topic_button(topic) for topic in TOPICS}
        for key, button in self.buttons.items():
            button.clicked.connect(partial(self._open, key))
        self.gallery = _RailButton(
            "gallery", tr("Gallery"), tr("Lessons, challenges, practice worksheets and examples (F7)")
        )
        self.gallery.clicked.connect(gallery.trigger)
        fill(QVBoxLayout(self), (self.gallery, rule(), *self.buttons.values(), None), 2, (4, 6))

    def _open(self, key: str) -> None:
        self._session.look(lambda scene: with_topic(scene, key))

    def refresh(self) -> None:
        self.buttons[open_topic(self._session.scene).key].setChecked(True)
