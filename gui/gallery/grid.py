"""The gallery's cards in rows, under their sections' headings."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.gallery import SECTIONS, Entry, GallerySection
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.gallery.card import Card
from gui.widgets.layout import row
from gui.widgets.text import Label

MARGIN = 20
_NARROWEST, _GAP, _HEADING = 220, 10, 40


def _heading(section: GallerySection) -> QWidget:
    title = Label(section.title, "heading")
    title.setStyleSheet(f"font-size: {theme().font(1.25).pixelSize()}px")
    sentence = Label(section.sentence, "muted")
    sentence.setBuddy(title)  # As a dialog opens, Orca reads out every label that belongs to nothing.
    return row(title, sentence, None, spacing=theme().px(12))


@guarded
class CardGrid(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards = {entry: Card(entry) for section in SECTIONS for entry in section.entries}
        self.rows: list[list[Card]] = []
        """The cards on show, as they are laid out."""
        self._headings = {section: _heading(section) for section in SECTIONS}
        self._shown: dict[GallerySection, Sequence[Entry]] = {}
        for child in (*self._headings.values(), *self.cards.values()):
            child.setParent(self)

    @property
    def on_show(self) -> list[Card]:
        return [self.cards[entry] for entries in self._shown.values() for entry in entries]

    def show_only(self, found: Mapping[GallerySection, Sequence[Entry]]) -> None:
        self._shown = {section: entries for section, entries in found.items() if entries}
        for section, heading in self._headings.items():
            heading.setVisible(section in self._shown)
            for entry in section.entries:
                self.cards[entry].setVisible(entry in self._shown.get(section, ()))
        self._lay_out()

    def beside(self, card: Card, step: int) -> Card:
        """Returns the next or the previous card, or the same one at either end."""
        cards = self.on_show
        return cards[min(max(cards.index(card) + step, 0), len(cards) - 1)]

    def below(self, card: Card, rows: int) -> Card:
        """Returns the nearest card so many rows further down, or up if `rows` is negative."""
        here = next(number for number, cards in enumerate(self.rows) if card in cards)
        there = self.rows[min(max(here + rows, 0), len(self.rows) - 1)]
        return there[min(self.rows[here].index(card), len(there) - 1)]

    def _lay_out(self) -> None:
        px = theme().px
        left, gap, top = px(MARGIN), px(_GAP), 0
        room = self.width() - 2 * left + gap
        columns = max(room // (px(_NARROWEST) + gap), 1)
        width = max(room // columns - gap, px(_NARROWEST))
        self.rows = []
        for section, entries in self._shown.items():
            self._headings[section].setGeometry(left, top, room - gap, px(_HEADING))
            top += px(_HEADING)
            for first in range(0, len(entries), columns):
                self.rows.append(cards := [self.cards[entry] for entry in entries[first : first + columns]])
                height = max(card.height_at(width) for card in cards)
                for place, card in enumerate(cards):
                    card.setGeometry(left + place * (width + gap), top, width, height)
                top += height + gap
        self.setMinimumHeight(top + gap)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()
