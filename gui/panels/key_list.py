"""The searchable list of a scene's keys, and the line that flags a key that the scene does not have."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QObject, QPersistentModelIndex, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QPushButton, QTableView, QTextEdit, QVBoxLayout, QWidget

from core.base.language import tr
from core.base.markup import braced_words
from core.topics.offers import Offer, OfferSearch, best_match, first_unknown_key, offers_of
from gui.base.guard import guarded
from gui.base.keys import CTRL
from gui.base.theme import theme, tint
from gui.session.session import Session
from gui.widgets.layout import button, fill
from gui.widgets.speech import announce
from gui.widgets.text import Label, tooltip

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_NO_PARENT = QModelIndex()
_PAGE = 12
_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_PageDown: _PAGE, Qt.Key.Key_PageUp: -_PAGE}


@guarded
class _OfferRows(QAbstractTableModel):
    """Each row is a heading, or an offer's name and key."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[str | Offer] = []

    def show(self, offers: list[Offer]) -> None:
        self.beginResetModel()
        self.rows = [row for heading, those in groupby(offers, lambda each: each.heading) for row in (heading, *those)]
        self.endResetModel()

    def rowCount(self, parent: _Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else 2

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        row, is_key, colours = self.rows[index.row()], index.column() == 1, theme()
        if role == _Role.DisplayRole:
            return ("" if is_key else row) if isinstance(row, str) else row.key if is_key else row.name
        if isinstance(row, str):
            looks = {_Role.FontRole: colours.font(bold=True), _Role.BackgroundRole: tint(colours.ink, 0.07)}
            return looks.get(_Role(role))
        if role == _Role.ToolTipRole:
            return tooltip(f"{row.name}\n{row.key}")
        return tint(colours.muted) if is_key and role == _Role.ForegroundRole else None


@guarded
class KeyList(QFrame):
    """A popup list of keys. Its search box keeps the focus, and the arrow keys move through the list."""

    def __init__(
        self, anchor: QWidget, offers: Iterable[Offer], choose: Callable[[str], object], chosen: str | None = None
    ) -> None:
        super().__init__(anchor, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popup")
        self._search, self._choose, self._chosen, px = OfferSearch(offers), choose, chosen, theme().px
        self.box, self.table, self.model = QLineEdit(), QTableView(), _OfferRows(self)
        self.box.setPlaceholderText(tr("Type to search"))
        self.box.setAccessibleName(tr("Search the numbers"))
        self.box.installEventFilter(self)
        self.box.textChanged.connect(self._show)
        self._set_up_table()
        self.tip = Label(role="muted", wrap=True)
        self.tip.setFixedHeight(2 * self.tip.fontMetrics().lineSpacing() + px(2))
        fill(QVBoxLayout(self), (self.box, (self.table, 1), self.tip), px(6), (px(8), px(8)))
        self.resize(px(600), px(410))
        self._open_at(anchor)
        self._show("")

    def _set_up_table(self) -> None:
        table = self.table
        table.setModel(self.model)
        table.setAccessibleName(tr("Numbers"))
        table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for header in (table.horizontalHeader(), table.verticalHeader()):
            header.hide()
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        table.verticalHeader().setDefaultSectionSize(theme().px(22))
        table.horizontalHeader().setStretchLastSection(True)
        table.setColumnWidth(0, theme().px(335))
        table.clicked.connect(lambda index: self._take(index.row()))

    def _open_at(self, anchor: QWidget) -> None:
        """Opens the list below the anchor, or above it if there is no room, and keeps it on the screen."""
        window = anchor.window().geometry()
        room = window if window.width() > self.width() else anchor.screen().availableGeometry()
        corner = anchor.mapToGlobal(QPoint(0, anchor.height() + 2))
        if (below := room.bottom() - corner.y()) > self.height() / 2:
            self.resize(self.width(), min(self.height(), below))
        above = corner.y() - anchor.height() - self.height() - 4
        top = corner.y() if corner.y() + self.height() <= room.bottom() else max(above, room.top())
        self.move(max(min(corner.x(), room.right() - self.width() - 4), room.left()), top)
        self.box.setFocus()  # Set before the list shows, the focus is only lent, and the text stays open for writing.
        self.show()

    def _show(self, query: str) -> None:
        offers = self._search.matching(query)
        self.model.show(offers)
        first = None if query else next((each for each in offers if each.key == self._chosen), None)
        if first := first or best_match(offers, query):
            self._go_to(self.model.rows.index(first))
        else:
            self.tip.setText(tr("No number matches."))

    def _go_to(self, row: int) -> None:
        offer = self.model.rows[row]
        assert isinstance(offer, Offer)
        self.table.scrollTo(self.model.index(row - 1, 0))
        self.table.setCurrentIndex(self.model.index(row, 0))
        self.tip.setText(offer.tip)
        announce(self.box, f"{offer.name}, {offer.heading}")

    def _step(self, step: int) -> None:
        if rows := self.model.rows:
            row = min(max(self.table.currentIndex().row() + step, 1), len(rows) - 1)
            self._go_to(row if isinstance(rows[row], Offer) else row + (1 if step > 0 else -1))

    def _take(self, row: int) -> None:
        if row >= 0 and isinstance(offer := self.model.rows[row], Offer):
            self.close()
            self._choose(offer.key)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # No key is a command of the window's while the list is open.
        elif event.key() in _STEPS:
            self._step(_STEPS[event.key()])
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._take(self.table.currentIndex().row())
        else:
            return False
        return True


def insert_key(session: Session, box: QTextEdit) -> None:
    """Opens the list, and writes the chosen key at the box's cursor."""

    def insert(key: str) -> None:
        box.setFocus()
        box.insertPlainText(f"{{{key}}}")

    KeyList(box, offers_of(session.scene, session.document), insert)


def add_key_shortcut(session: Session, box: QTextEdit) -> None:
    shortcut = QShortcut(QKeySequence("Ctrl+K"), box, context=Qt.ShortcutContext.WidgetShortcut)
    shortcut.activated.connect(lambda: insert_key(session, box))


def insert_button(clicked: Callable[[], object], role: str = "") -> QPushButton:
    return button(
        tr("Insert number"),
        clicked,
        tr("Choose a number that follows the points ({shortcut})", shortcut=f"{CTRL}+K"),
        role,
    )


class KeyFlag(Label):
    """A line for authors that names the first unknown key in some texts. It is hidden while there is none."""

    def __init__(self, session: Session) -> None:
        super().__init__(role="alert", wrap=True)
        self._session = session
        self._checked: object = None
        self.hide()

    def check(self, *texts: str) -> None:
        scene, document = self._session.scene, self._session.document
        words = [] if self._session.presenting else list(map(braced_words, texts))
        state = words, scene.data, scene.model, scene.marks, scene.settings, scene.look.display, scene.other
        if state != self._checked:
            self._checked = state
            unknown = first_unknown_key(scene, *texts, document=document) if any(words) else None
            if (sentence := unknown.sentence if unknown else "") not in ("", self.text()):
                announce(self, sentence)
            self.setText(sentence)
        self.setVisible(bool(self.text()))
