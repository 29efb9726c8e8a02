"""The gallery and the topics, as a rail of icons and names, so that navigation looks different from commands."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QVBoxLayout, QWidget

from core.editing.edits import with_topic
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.drawing.icons import icon_pixmap
from gui.drawing.surfaces import draw_box
from gui.drawing.text import lay_out_text
from gui.session.session import Session
from gui.steps.step import Topic
from gui.topics import TOPICS, open_topic
from gui.widgets.layout import fill, rule
from gui.widgets.text import tooltip


@guarded
class _RailButton(QAbstractButton):
    def __init__(self, picture: str, text: str, tip: str) -> None:
        super().__init__()
        self._picture = picture
        self.setText(text)
        self.setToolTip(tooltip(tip))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return QSize(theme().px(82), theme().px(58))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(82), theme().px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px = theme(), theme().px
        colour = colours.accent if self.isChecked() else colours.muted if self.isCheckable() else colours.ink
        font = colours.font(0.9, bold=not self.isCheckable())
        name, side = lay_out_text(self.text(), font), px(24) if self.height() >= px(44) else 0
        top = (self.height() - side - name.height) / 2 + px(1)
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
            name.draw(painter, (self.width() - name.width) / 2, top + side)


def _topic_button(topic: Topic) -> _RailButton:
    button = _RailButton(topic.key, topic.title.partition("'")[0], f"{topic.title}: {topic.question}")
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
        self.gallery = _RailButton("gallery", "Gallery", "Lessons, challenges, practice worksheets and examples (F7)")
        self.gallery.clicked.connect(gallery.trigger)
        fill(QVBoxLayout(self), (self.gallery, rule(), *self.buttons.values(), None), 2, (4, 6))

    def _open(self, key: str) -> None:
        self._session.look(lambda scene: with_topic(scene, key))

    def refresh(self) -> None:
        self.buttons[open_topic(self._session.scene).key].setChecked(True)
