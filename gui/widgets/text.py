"""Labels and tooltips. Users' text stays text: it is escaped here and nowhere else."""

import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QDialog, QLabel, QSizePolicy

from core.base.bidi import words_of
from core.base.numbers import abridged
from core.base.spoken_symbols import as_sentences
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.drawing.text import LaidOutText, flowed, lay_out_text
from gui.widgets.live import LiveWidget
from gui.widgets.speech import Readable, announce, is_listening

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LINE_PIXELS = 18
_TOOLTIP_WIDTH = 64  # characters


@lru_cache(maxsize=256)
def tooltip(text: str) -> str:
    """Returns the text wrapped for a tooltip. It stays plain, since a screen reader would speak any markup.

    Qt takes a tooltip for markup if it seems to hold a tag, so an invisible character follows whatever could start one.
    """
    lines = (textwrap.fill(line, _TOOLTIP_WIDTH, break_on_hyphens=False) for line in text.split("\n"))
    return re.sub(r"<(?=\s*[A-Za-z!?/])|&(?=lt;)", "\\g<0>\u2060", "\n".join(lines))


def menu_text(text: str, longest: int = 60) -> str:
    """Returns the text shortened and escaped for a menu or button, where & and a tab would mark shortcuts."""
    text = " ".join(text.split())
    return (text if len(text) <= longest else text[: longest - 1] + "…").replace("&", "&&")


@lru_cache(maxsize=1024)
def fit_text(text: str, font: QFont, room: float, keep_end: bool = False) -> LaidOutText:
    """Lays out a line to fit `room`. A number is rounded, and other text is cut short, but never inside a number."""
    for version in chain([text], abridged(text)):
        if (whole := lay_out_text(version, font)).width <= room:
            return whole
    cut = lay_out_text(version, font, room, keep_end).text.text()
    return lay_out_text(re.sub(r"(?<!\S)[−\d]\S*…$", "…", cut), font)


def shortened(names: Sequence[str], font: QFont, room: int) -> list[str]:
    """Returns the names, each shortened to `room` pixels.

    Names that differ stay different, either by where they are cut or by a number in front.
    """
    metrics, names, cut = QFontMetrics(font), [" ".join(name.split()) for name in names], Qt.TextElideMode
    ways = (
        [metrics.elidedText(name, way, room) for name in names]
        for way in (cut.ElideRight, cut.ElideMiddle, cut.ElideLeft)
    )
    short = max(ways, key=lambda texts: len(set(texts)))
    twins = {
        text for text in short if len({name for name, other in zip(names, short, strict=True) if other == text}) > 1
    }
    return [f"{place} {text}" if text in twins else text for place, text in enumerate(short, 1)]


@guarded
class Label(QLabel, Readable):
    """Plain text. One that wraps is a sentence, and so a Tab stop; any other names the control beside it."""

    spoken_heading = ""
    """What a screen reader says before the text, in place of the labels beside it that Tab passes over."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.is_tab_stop = wrap
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.setProperty("role", role)
        if wrap:
            self.setAlignment(Qt.AlignmentFlag.AlignTop)
            # One very long word must not widen the panel.
            policy = self.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
            self.setSizePolicy(policy)

    def spoken_text(self) -> str:
        return as_sentences(self.spoken_heading, self.text()) if self.spoken_heading else self.text()

    def setText(self, text: str) -> None:
        is_news = is_listening() and text != self.text()
        super().setText(text)
        if is_news:
            self.refresh_speech()
            self._speak_if_alert()

    def _speak_if_alert(self) -> None:
        """Speaks a dialog's complaint as it appears. The main window has a narrator for that."""
        if self.property("role") == "alert" and isinstance(dialog := self.window(), QDialog) and dialog.isVisible():
            announce(self, self.text())

    def set_role(self, role: str) -> None:
        if role != self.property("role"):
            self.setProperty("role", role)
            self.style().polish(self)
            self._speak_if_alert()


@guarded
class Readout(LiveWidget, Readable):
    """One line that changes often. It never asks for a new layout, and cuts short what does not fit."""

    def __init__(self, align: float = LEFT, width: int = 0, muted: bool = False, size: float = 1.0) -> None:
        super().__init__()
        self._size, self.is_tab_stop = size, not width  # One of a fixed width belongs to a control.
        self._text, self._align, self._width, self._muted = "", align, width, muted
        self.setSizePolicy(QSizePolicy.Policy.Fixed if width else QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    spoken_text = text

    def set_text(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.refresh_speech()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme().px(self._width), theme().px(20 * self._size))

    def paint(self, painter: QPainter, area: QRect) -> None:
        painter.setFont(font := theme().font(self._size))
        painter.setPen(tint(theme().muted if self._muted else theme().ink))
        text = fit_text(self._text, font, self.width())
        text.draw(painter, self._align * (self.width() - text.width), (self.height() - text.height) / 2)


@guarded
class LiveParagraph(LiveWidget, Readable):
    """Wrapped text that changes often. It keeps room for some lines, and asks for a layout only if it needs more."""

    def __init__(self, lines: int) -> None:
        super().__init__()
        self._text, self._fewest = "", lines
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def text(self) -> str:
        return self._text

    spoken_text = text

    def set_text(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.refresh_speech()
            if self.heightForWidth(self.width()) > self.height():
                self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        return theme().px(_LINE_PIXELS) * max(self._fewest, len(_wrapped(self._text, theme().font(), width)))

    def paint(self, painter: QPainter, area: QRect) -> None:
        painter.setFont(font := theme().font())
        painter.setPen(tint(theme().ink))
        for number, line in enumerate(_wrapped(self._text, font, self.width())):
            lay_out_text(line, font).draw(painter, 0, number * theme().px(_LINE_PIXELS))


@lru_cache(maxsize=16)
def _wrapped(text: str, font: QFont, width: int) -> list[str]:
    return flowed(words_of(text), font, width - 2)
