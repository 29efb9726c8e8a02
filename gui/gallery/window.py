"""The gallery's window, which covers the main window until something is chosen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton, QVBoxLayout, QWidget

from core.analysis.thumbnail import ThumbnailData, thumbnail_data_of
from core.base.language import tr
from core.gallery import SECTIONS, Entry, GallerySection, search
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.base.worker import Worker
from gui.gallery.card import Card
from gui.gallery.grid import MARGIN, CardGrid
from gui.widgets import dialogs
from gui.widgets.controls import Binding, Tabs
from gui.widgets.layout import Scroller, button, fill, row, rule
from gui.widgets.speech import announce
from gui.widgets.text import Label

_Key = Qt.Key
_ROWS_MOVED = {_Key.Key_Up: -1, _Key.Key_Down: 1, _Key.Key_PageUp: -3, _Key.Key_PageDown: 3}
_pictures: dict[Entry, ThumbnailData] = {}
"""The pictures made so far. The entries never change, so each is made once."""


@guarded
class GalleryWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Gallery – {app_name}", app_name=dialogs.APP_NAME))
        px = theme().px
        self.chosen: Entry | None = None
        self._section: GallerySection | None = None
        self._worker = Worker(self)
        self.search = QLineEdit()
        self.search.setPlaceholderText(tr("Type to search"))
        self.search.setAccessibleName(tr("Search the gallery"))
        self.search.setClearButtonEnabled(True)
        self.search.setMaximumWidth(px(260))
        self.search.textChanged.connect(lambda: self._show_section(None))
        titles = {None: tr("All")} | {section: section.title for section in SECTIONS}
        self.tabs = Tabs(Binding(lambda: self._section, self._open_tab), titles, "tab")
        self.tabs.setMaximumWidth(px(760))
        self.grid = CardGrid()
        self._scroller = Scroller(self.grid)
        self._scroller.verticalScrollBar().setSingleStep(px(30))
        self.nothing = Label(tr("Nothing matches. Try another word, such as “outlier” or “Simpson”."), "muted")
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        close = button(tr("Close"), self.reject, tr("Back to what you had open (Esc)"))
        header = row((self.search, 2), (self.tabs, 7), None, close, spacing=px(16), margins=(px(MARGIN), px(8)))
        fill(QVBoxLayout(self), (header, rule(), (self._scroller, 1), (self.nothing, 1)), 0)
        for entry, card in self.grid.cards.items():
            card.clicked.connect(partial(self._choose, entry))
            if entry in _pictures:
                card.show_picture(_pictures[entry])
        self._open_tab(None)
        self._make_next_picture()

    def _make_next_picture(self) -> None:
        """Makes the missing pictures in the background one at a time, starting with those on show."""
        cards = (*self.grid.on_show, *self.grid.cards.values())
        if card := next((card for card in cards if card.entry not in _pictures), None):
            entry = card.entry
            self._worker.start(lambda progress: thumbnail_data_of(entry.picture(), progress), partial(self._take, card))

    def _take(self, card: Card, picture: ThumbnailData) -> None:
        _pictures[card.entry] = picture
        card.show_picture(picture)
        self._make_next_picture()

    def _open_tab(self, section: GallerySection | None) -> None:
        self.search.clear()
        self._show_section(section)
        self.grid.on_show[0].setFocus()

    def _show_section(self, only: GallerySection | None) -> None:
        """Shows what matches the search, in one section or in all of them."""
        self._section = only
        self.tabs.sync()
        self.grid.show_only({each: search(each, self.search.text()) for each in SECTIONS if only in (None, each)})
        cards = self.grid.on_show
        self._scroller.setVisible(bool(cards))
        self.nothing.setHidden(bool(cards))
        self._scroller.verticalScrollBar().setValue(0)
        if cards:
            self._make_tab_stop(cards[0])
            if self.search.text():  # Enter would open this one.
                announce(self, cards[0].entry.title)
        else:
            announce(self, self.nothing.text())

    def _make_tab_stop(self, card: Card) -> None:
        """Makes Tab stop at this card alone, since the arrows move between the cards."""
        for each in self.grid.cards.values():
            each.setFocusPolicy(Qt.FocusPolicy.StrongFocus if each is card else Qt.FocusPolicy.ClickFocus)

    def _go_to(self, card: Card) -> None:
        self._make_tab_stop(card)
        card.setFocus()
        room_for_heading = theme().px(44)
        self._scroller.ensureWidgetVisible(card, 0, room_for_heading)

    def _choose(self, entry: Entry) -> None:
        self.chosen = entry
        self.accept()

    def _card_for(self, key: Qt.Key, card: Card) -> Card | None:
        """Returns the card to which a key moves from that one, or None if the key does not move."""
        if key in _ROWS_MOVED:
            return self.grid.below(card, _ROWS_MOVED[key])
        far = len(self.grid.cards)
        steps = {_Key.Key_Left: -1, _Key.Key_Right: 1, _Key.Key_Home: -far, _Key.Key_End: far}
        return self.grid.beside(card, steps[key]) if key in steps else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, focused, cards = _Key(event.key()), self.focusWidget(), self.grid.on_show
        is_on_card = isinstance(focused, Card)
        if key in (_Key.Key_Return, _Key.Key_Enter) or (key == _Key.Key_Space and is_on_card):
            if isinstance(focused, Card | QPushButton):
                focused.click()
            elif cards:
                cards[0].click()
        elif isinstance(focused, Card) and (card := self._card_for(key, focused)):
            self._go_to(card)
        elif key in (_Key.Key_Down, _Key.Key_PageDown) and cards:
            self._go_to(cards[0])
        elif event.matches(QKeySequence.StandardKey.Find):
            self.search.setFocus()
            self.search.selectAll()
        elif focused is not self.search and (key == _Key.Key_Backspace or event.text().isalnum()):
            self.search.setFocus()
            self.search.deselect()
            self.search.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        self._worker.cancel()
        super().done(result)


def choose_from_gallery(window: QWidget) -> Entry | None:
    """Shows the gallery over the main window. Returns what was chosen, or None if it was only closed."""
    gallery = GalleryWindow(window)
    dialogs.run_over(window, gallery)
    return gallery.chosen
