"""Finds the faults in what a window or a page shows."""

import re
from itertools import combinations
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QScrollArea,
    QWidget,
)

from core.base.language import tr
from gui.base.theme import theme
from gui.panels.status_bar import Toast
from gui.widgets.stat_table import StatTable
from gui.widgets.text import Readout
from scripts.tour.painted import painted_by
from scripts.tour.wording import english_in, is_cut_from, is_elided

_SLACK = 1.5
"""Ink may stray by so many pixels, since a letter's box is a little larger than the letter."""
_SMALLEST_TYPE = 0.8
_LONG_WORD = re.compile(r"[^\W\d_]{4}")
_QUOTE = tr("“{sentence}”", sentence="")[0]
_TITLE_BAR = 30


class Fault(NamedTuple):
    kind: str
    """One of english, elided, clipped, shrunk, overlap, unreachable, scrolls twice and same letter."""
    place: str
    text: str


def _place_of(widget):
    """Names a widget by its class and those of the nearest widgets around it that are the app's own."""
    names = [type(widget).__name__]
    while len(names) < 3 and not widget.isWindow():
        widget = widget.parentWidget()
        if type(widget).__module__.startswith("gui.") and not type(widget).__module__.endswith(
            ("layout", "flow", "parts")
        ):
            names.append(type(widget).__name__)
    return " < ".join(names)


def _scrolling(widget):
    """Says whether the widget is a viewport that scrolls across, and whether it is one that scrolls down."""
    area = widget.parentWidget()
    if isinstance(area, QHeaderView):
        return _scrolling(area.parentWidget().viewport())
    if isinstance(area, QAbstractScrollArea) and area.viewport() is widget:
        across = area.horizontalScrollBar()
        # A scrolling panel has no bar across, but the strip of scenes scrolls without one.
        is_offered = across.isVisible() or not isinstance(area, QScrollArea)
        return across.maximum() > 0 and is_offered, area.verticalScrollBar().isVisible()
    return False, False


def _room_of(widget, rooms):
    """Returns the part of a widget that can be scrolled into sight, and the part that is in sight now."""
    if widget not in rooms:
        reach = seen = QRectF(widget.rect())
        if not widget.isWindow():
            around, in_sight = (each.translated(-widget.pos()) for each in _room_of(widget.parentWidget(), rooms))
            reach, seen = reach & around, seen & in_sight
        across, down = (1e6 * each for each in _scrolling(widget))
        rooms[widget] = reach.adjusted(-across, -down, across, down), seen
    return rooms[widget]


def _holds(outer, inner):
    return outer.adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK).contains(inner)


def _overlap(first, second):
    shared = first & second
    return min(shared.width(), shared.height()) > _SLACK


def _texts_of(widget):
    """Returns what a widget says, other than by painting it."""
    texts = [widget.toolTip(), widget.accessibleName(), widget.accessibleDescription(), widget.windowTitle()]
    if isinstance(widget, QComboBox):
        texts += map(widget.itemText, range(widget.count()))
    if isinstance(widget, QLineEdit):
        texts.append(widget.placeholderText())
    if hasattr(widget, "spoken_text"):
        texts.append(widget.spoken_text())
    return texts


class Inspector:
    def __init__(self, catalogue, is_made_up):
        self._catalogue, self._is_made_up = catalogue, is_made_up
        self.names = set()
        """The user's own texts, such as the names of columns, which may be English and may be cut short."""
        self._painted = {}

    def _english(self, text, place):
        words = english_in(text) if self._is_made_up else []
        if words and set(words) - set(english_in(" ".join(self.names))):
            yield Fault("english", place, text)

    def _wording(self, text, place):
        yield from self._english(text, place)
        # The show/hide list quotes a sentence's first words, and the toolbar's pickers hold only columns' names.
        may_be_cut = (place.endswith("OnShow") and text.startswith(_QUOTE)) or place.startswith("Picker < Pickers")
        if is_elided(text, self._catalogue) and not may_be_cut and not is_cut_from(text, self.names):
            yield Fault("elided", place, text)

    def in_painted(self, painted, room, place, may_scroll=False):
        """Yields the faults of texts that should each lie whole within `room`."""
        for text, ink, clip, _ in painted:
            yield from self._wording(text, place)
            if not _holds(room, ink) or (clip is not None and not may_scroll and not _holds(clip, ink)):
                yield Fault("clipped", place, text)

    @staticmethod
    def overlaps(placed):
        """Yields a fault for each two texts that share pixels. Each comes as its place, its words and its box."""
        for (place, text, box), (_, other, other_box) in combinations(placed, 2):
            if box.intersects(other_box) and _overlap(box, other_box) and (text, box) != (other, other_box):
                yield Fault("overlap", place, f"{text} | {other}")

    def in_menu(self, menu):
        """A menu is as large as its entries, so only their words are read."""
        menu.aboutToShow.emit()
        for action in menu.actions():
            yield from self._wording(action.text(), "QMenu")
        yield from self._shared_letters(menu)
        for inner in menu.findChildren(QMenu):
            if inner.menuAction() in menu.actions():
                yield from self.in_menu(inner)
        if menu.sizeHint().width() > menu.parentWidget().screen().availableSize().width():
            yield Fault("unreachable", "QMenu", menu.title())

    def _shared_letters(self, menu):
        """Yields a fault for each two entries of a menu or a menu bar that have the same underlined letter."""
        letters = ((re.search(r"&(\w)", each.text().replace("&&", "")), each.text()) for each in menu.actions())
        marked = [(found[1].casefold(), text) for found, text in letters if found]
        for (letter, text), (other_letter, other) in combinations(marked, 2):
            if letter == other_letter:
                yield Fault("same letter", type(menu).__name__, f"{text} | {other}")

    def _paint(self, widget):
        if not isinstance(widget, QLabel | QAbstractButton | Readout | StatTable):
            return painted_by(widget)
        look = widget, widget.text(), widget.size().toTuple(), widget.font().pixelSize(), widget.sizeHint().toTuple()
        if look not in self._painted:
            self._painted[look] = painted_by(widget)
        return self._painted[look]

    def in_window(self, window):
        rooms, placed, screen = {}, [], window.screen().availableSize()
        smallest = int(_SMALLEST_TYPE * theme().font().pixelSize())
        title_bar = 0 if window.windowType() == Qt.WindowType.Popup else _TITLE_BAR
        if window.width() > screen.width() or window.height() > screen.height() - title_bar:
            yield Fault("unreachable", type(window).__name__, f"It is {window.width()}×{window.height()}.")
        for widget in (window, *window.findChildren(QWidget)):
            if not widget.isVisible() or widget.window() is not window:
                continue
            texts = list(filter(None, _texts_of(widget)))
            if not texts and widget.layout() is not None and not isinstance(widget, QMenuBar):
                continue
            place = _place_of(widget)
            for text in texts:
                yield from self._english(text, place)
            if isinstance(widget, QMenuBar):
                yield from self._shared_letters(widget)
            if widget.layout() is not None:
                continue
            reach, seen = _room_of(widget, rooms)
            yield from self._in_layout(widget, reach, place)
            painted = self._paint(widget)
            if isinstance(widget, QLineEdit) and widget.text():
                continue  # What has been typed scrolls within its box.
            yield from self.in_painted(painted, reach, place, any(_scrolling(widget)))
            for text, ink, clip, size in painted:
                if (
                    0 < size < smallest
                    and _LONG_WORD.search(text)
                    and not any(text.rstrip("… ") in name for name in self.names)
                ):
                    yield Fault("shrunk", place, text)
                if not isinstance(widget, Toast):  # It floats over the bottom line on purpose.
                    box = ink & seen if clip is None else ink & seen & clip
                    placed.append((place, text, box.translated(widget.mapTo(window, QPoint()))))
        yield from self.overlaps(placed)

    @staticmethod
    def _in_layout(widget, reach, place):
        """Yields the faults that painted text does not show, since Qt paints no line that is wholly out of sight."""
        if isinstance(widget, QLabel) and widget.text():
            is_low = widget.wordWrap() and widget.heightForWidth(widget.width()) > widget.height() + _SLACK
            if is_low or not widget.width():
                yield Fault("clipped", place, widget.text())
        if isinstance(widget, QAbstractButton | QComboBox | QLineEdit) and not _holds(reach, QRectF(widget.rect())):
            yield Fault("unreachable", place, widget.accessibleName() or widget.property("text"))
        if _scrolling(widget)[1]:
            around = widget.parentWidget()
            while not around.isWindow():
                if _scrolling(around := around.parentWidget())[1]:
                    yield Fault("scrolls twice", place, "")
