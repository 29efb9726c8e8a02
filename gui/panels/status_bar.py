"""The bottom line, and the short messages that float over it."""

from collections.abc import Mapping, Sequence
from itertools import islice

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from core.analysis.notes import data_notes
from core.base.language import tr, trn
from core.tables.structure.data_rows import Skipped
from gui.base.theme import theme
from gui.drawing.text import widest
from gui.session.session import Session
from gui.widgets import dialogs
from gui.widgets.layout import button, fill
from gui.widgets.speech import announce
from gui.widgets.text import CENTRE, RIGHT, Label, Readout, tooltip

_MOST_LISTED = 10_000
_SPACING, _COORDINATES_WIDTH, _HINT_SHARE, _CREDIT_SHARE = 10, 230, 5, 6
_LIST_COMMAND = "regression-lab report --json"  # not translated


class StatusBar(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._restore = session, actions["restore"]
        self._skipped: Sequence[Skipped] = ()
        self.hint, self.source = Readout(muted=True), Readout(RIGHT, muted=True)
        self.coordinates = Readout(CENTRE, _COORDINATES_WIDTH)
        self.skipped = button("", self._list_skipped, role="link")
        self._pointed_hint = self._idle_hint = ""
        self.notes = Label()
        self.notes.is_tab_stop = True
        self.notes.setMinimumWidth(1)
        self.restore = button(
            tr("Restore"), self._restore.trigger, tr("Take back every move, addition and deletion."), "link"
        )
        parts = (
            self.notes,
            self.restore,
            self.skipped,
            (self.hint, _HINT_SHARE),
            self.coordinates,
            (self.source, _CREDIT_SHARE),
        )
        fill(QHBoxLayout(self), parts, _SPACING, (_SPACING, 1))

    def show_hint(self, hint: str, coordinates: str) -> None:
        self._pointed_hint = hint
        self.hint.set_text(hint or self._idle_hint)
        self.coordinates.set_text(coordinates)
        self._make_room_for_hint()

    def set_idle_hint(self, hint: str) -> None:
        """Sets the hint for when the pointer is over nothing that has one of its own."""
        self._idle_hint = hint
        self.hint.set_text(self._pointed_hint or hint)
        self._make_room_for_hint()

    def _make_room_for_hint(self) -> None:
        """Gives a hint that is too long for its share the room of the credit, and then that of the coordinates."""
        others = (each for each in (self.notes, self.restore, self.skipped) if not each.isHidden())
        room = self.width() - sum(each.sizeHint().width() + _SPACING for each in others) - 4 * _SPACING
        needed, usual = widest(self.hint.text()) + 1, theme().px(_COORDINATES_WIDTH)
        is_long = needed > (room - usual) * _HINT_SHARE / (_HINT_SHARE + _CREDIT_SHARE)
        self.hint.setMinimumWidth(max(min(needed, room), 0) if is_long else 0)
        self.coordinates.setFixedWidth(max(min(usual, room - needed), 0))

    def refresh(self, skipped: "Sequence[Skipped]") -> None:
        plotted = not self._session.scene.text_only
        self._skipped, source = skipped, self._session.scene.credit if plotted else ""
        # The button counts the rows with no value.
        notes = data_notes(self._session.analysis, on_screen=True, with_missing=not skipped) if plotted else []
        self.notes.setText(" · ".join(notes))
        self.notes.setVisible(bool(notes))
        self.hint.setVisible(plotted)
        if not plotted:
            self.coordinates.set_text("")
        self.restore.setVisible(plotted and self._restore.isEnabled())
        self.source.set_text(source)
        self.source.setMaximumWidth(widest(source) + 1)  # A short credit leaves its room to the hint.
        self.source.setToolTip(tooltip(source))
        self.skipped.setVisible(bool(skipped))
        self.skipped.setText(trn("{count} row skipped", "{count} rows skipped", len(skipped)))

    def _list_skipped(self) -> None:
        lines = list(map(str, islice(self._skipped, _MOST_LISTED)))
        if len(self._skipped) > _MOST_LISTED:
            lines.append(tr("“{command}” lists the rest.", command=_LIST_COMMAND))
        dialog, listing = QDialog(self), QPlainTextEdit()
        dialog.setWindowTitle(tr("Skipped rows"))
        listing.setPlainText("\n".join(lines))
        listing.setReadOnly(True)
        listing.setAccessibleName(tr("Skipped rows"))
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(dialog.reject)
        fill(QVBoxLayout(dialog), (listing, close), 8, (12, 12))
        dialog.resize(theme().px(560), theme().px(360))
        dialogs.run(dialog)


class Toast(Label):
    """A short message at the foot of the window, where it covers no plot.

    It takes no click and no focus, so a lecture never has to stop for it.
    """

    def __init__(self, over: QWidget) -> None:
        super().__init__(role="toast")
        self.setParent(over)
        self._over = over
        self.setWordWrap(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text[:400])
        self.ensurePolished()
        width = min(
            self.fontMetrics().horizontalAdvance(self.text()) + theme().px(32), self._over.width() - theme().px(16)
        )
        self.resize(width, self.heightForWidth(width))
        self.move((self._over.width() - width) // 2, self._over.height() - self.height() - 2)
        self.show()
        self.raise_()
        self._timer.start(1800 + 55 * len(self.text()))
        announce(self._over, text)
