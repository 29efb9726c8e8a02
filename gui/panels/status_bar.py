"""The bottom line, and the short messages that float over the canvas."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from core.base.numbers import counted
from gui.base.theme import theme
from gui.canvas.canvas import DEFAULT_HINT
from gui.widgets import dialogs
from gui.widgets.layout import button, fill
from gui.widgets.text import RIGHT, Label, Readout, announce, tooltip

if TYPE_CHECKING:
    from core.tables import Skipped

_MOST_LISTED = 10_000


class StatusBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._skipped: Sequence[Skipped] = ()
        self.hint, self.source = Readout(), Readout(RIGHT, muted=True)
        self.coordinates = Readout(RIGHT, 290)
        self.skipped = button("", self._list_skipped, role="link")
        self.hint.set_text(DEFAULT_HINT)
        fill(QHBoxLayout(self), ((self.hint, 5), self.skipped, (self.source, 6), self.coordinates), 12, (10, 1))

    def point_out(self, hint: str, coordinates: str) -> None:
        self.hint.set_text(hint)
        self.coordinates.set_text(coordinates)

    def refresh(self, source: str, skipped: "Sequence[Skipped]") -> None:
        self._skipped = skipped
        self.source.set_text(source)
        self.source.setToolTip(tooltip(source))
        self.skipped.setVisible(bool(skipped))
        self.skipped.setText(f"{counted(len(skipped), 'row')} skipped")

    def _list_skipped(self) -> None:
        lines = [f"Line {row.line}: {row.reason}" for row in islice(self._skipped, _MOST_LISTED)]
        if len(self._skipped) > _MOST_LISTED:
            lines.append("“regression-lab report --json” lists the rest.")
        dialog, listing = QDialog(self), QPlainTextEdit()
        dialog.setWindowTitle("Skipped rows")
        listing.setPlainText("\n".join(lines))
        listing.setReadOnly(True)
        listing.setAccessibleName("Skipped rows")
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(dialog.reject)
        fill(QVBoxLayout(dialog), (listing, close), 8, (12, 12))
        dialog.resize(theme().px(560), theme().px(360))
        dialogs.run(dialog)


class Toast(Label):
    """It takes no click and no focus, so a lecture never has to stop for it."""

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
        width = min(self.fontMetrics().horizontalAdvance(self.text()) + theme().px(32), self._over.width() * 4 // 5)
        self.resize(width, self.heightForWidth(width))
        self.move((self._over.width() - width) // 2, 2)
        self.show()
        self._timer.start(1800 + 55 * len(self.text()))
        announce(self._over, text)
