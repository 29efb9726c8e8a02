"""A menu's list of names, with a box to search it by when it is long."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidgetAction

from core.base.language import show_count, tr
from gui.base.guard import guarded
from gui.widgets.menus import add_choice
from gui.widgets.text import menu_text

MOST_LISTED = 12


def add_searchable(menu: QMenu, names: Mapping[int, str], chosen: int | None, choose: Callable[[int], object]) -> None:
    if len(names) > MOST_LISTED:
        SearchBox(menu, names, chosen, choose)
    else:
        for key, name in names.items():
            add_choice(menu, name, key == chosen, partial(choose, key))


@guarded
class SearchBox(QLineEdit):
    """A menu's search box. It shows the matches a page at a time, so that the menu keeps its size."""

    def __init__(
        self, menu: QMenu, names: Mapping[int, str], chosen: int | None, choose: Callable[[int], object]
    ) -> None:
        super().__init__()
        self._menu, self._names, self._chosen, self._choose = menu, names, chosen, choose
        self._matches: list[int] = []
        self._first = 0
        self.setPlaceholderText(tr("Type to search"))
        self.setAccessibleName(tr("Search the columns"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the menu keeps the keys, and passes on what is typed
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(self)
        menu.addAction(holder)
        self._entries = [add_choice(menu, "", False, partial(self._take, place)) for place in range(MOST_LISTED)]
        self._count = menu.addAction("")
        self._count.setEnabled(False)
        menu.installEventFilter(self)
        self.textChanged.connect(self._search)
        self._search("")

    def _take(self, place: int) -> None:
        self._choose(self._matches[self._first + place])

    def _search(self, text: str) -> None:
        words = text.casefold().split()
        self._matches = [key for key, name in self._names.items() if all(word in name.casefold() for word in words)]
        # A name that is typed in full must come first, though longer ones hold it too.
        self._matches.sort(key=lambda key: self._names[key].casefold().split() != words)
        chosen = self._matches.index(self._chosen) if self._chosen in self._matches and not words else 0
        self._show_from(chosen - MOST_LISTED + 1)
        if words and self._matches:
            self._menu.setActiveAction(self._entries[0])

    def _show_from(self, first: int) -> None:
        count = len(self._matches)
        self._first = first = max(min(first, count - MOST_LISTED), 0)
        for place, entry in enumerate(self._entries, first):
            key = self._matches[place] if place < count else None
            entry.setText("" if key is None else menu_text(self._names[key]))
            entry.setEnabled(key is not None)
            entry.setCheckable(is_chosen := key is not None and key == self._chosen)
            entry.setChecked(is_chosen)
        last = min(first + MOST_LISTED, count)
        self._count.setText(
            tr(
                "{first} to {last} of {count}",
                first=show_count(first + 1),
                last=show_count(last),
                count=show_count(count),
            )
            if count
            else tr("No name matches")
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Typing goes to the box. The wheel, and an arrow key at either end of the page, scroll the names."""
        before = self._first
        if isinstance(event, QWheelEvent):
            self._show_from(before - round(event.angleDelta().y() / 40))
            return True
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() == Qt.Key.Key_Backspace:
            self.backspace()
            return True
        if event.text() and event.text().isprintable():
            self.insert(event.text())
            return True
        if event.key() == Qt.Key.Key_Down and self._menu.activeAction() is self._entries[-1]:
            self._show_from(before + 1)
        elif event.key() == Qt.Key.Key_Up and self._menu.activeAction() is self._entries[0]:
            self._show_from(before - 1)
        return self._first != before
