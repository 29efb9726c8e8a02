"""The boxes in which a derived number is written: its name, its formula and its unit."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from core.base.language import tr, trc
from core.base.limits import RefusedError
from core.document.derived import DerivedNumber
from core.topics.derived.defining import (
    check_new_name,
    keys_on_offer,
    name_and_unit,
    numbers_up_to,
    place_of,
    with_derived,
    without_derived,
)
from core.topics.derived.results import worked_out
from core.topics.other_fits.uncertainty import column_of
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.drawing.text import widest
from gui.session.background import results_of
from gui.session.session import Session
from gui.widgets.formula_box import FormulaBox
from gui.widgets.layout import button, fill, row
from gui.widgets.speech import USES_AT_SPI, announce
from gui.widgets.text import Label, tooltip

_HINT = tr(
    "For example, {formula}. In the formula, the Down key lists the numbers that you can use.",
    formula="g = 4pi^2/slope",
)
_HINT_WITH_BARS = tr(
    "For example, {formula}. A plain {key} ignores the error bars, and gives an unweighted result.",
    formula="g = 4pi^2/weighted.slope",
    key="slope",
)
_STAND_IN = trc("a number that has no name yet", "result")


def _box(name: str, placeholder: str, tip: str) -> QLineEdit:
    box = QLineEdit()
    box.setAccessibleName(name)
    box.setPlaceholderText(placeholder)
    box.setToolTip(tooltip(tip))
    box.setMinimumWidth(widest(placeholder) + theme().px(22))
    return box


@guarded
class DerivedEditor(QWidget):
    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._scene_id, self._keys = session, 0, list[str]()
        self.replacing: str | None = None
        """The name of the number that is being changed, or None for a new one."""
        self.name = _box(
            tr("Name of the derived number"),
            trc("an empty box", "name"),
            tr("One word, such as g. A caption shows it as {key}.", key="{g}"),
        )
        self.unit = _box(
            tr("Unit of the derived number"),
            trc("an empty box", "unit"),
            tr("It is only a label, such as m/s^2, and may be empty."),
        )
        self.formula = FormulaBox(tr("Formula of the derived number"), lambda: self._keys, self._preview)
        self.formula.setPlaceholderText(trc("an empty box", "formula"))
        self.remove = button(tr("Remove"), self._remove, role="link")
        self.name.textEdited.connect(self._move_on_at_equals)
        self.name.returnPressed.connect(lambda: self._take() if self.formula.text() else self.formula.setFocus())
        for box in (self.name, self.unit):
            box.textChanged.connect(self.formula.recheck)
        for box in (self.formula, self.unit):
            box.returnPressed.connect(self._take)
        boxes = row((self.name, 2), Label("="), (self.formula, 7), (self.unit, 2), spacing=4)
        buttons = row(self.remove, None, button(tr("Cancel"), self.closed.emit), button(tr("Done"), self._take))
        self.formula.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        fill(QVBoxLayout(self), (boxes, self.formula.message, buttons), 4)

    def begin(self, number: DerivedNumber | None) -> None:
        """Fills the boxes with that number, or empties them for a new one."""
        self._scene_id, self.replacing = self._session.scene.id, number.name if number else None
        self._keys = keys_on_offer(self._session.scene, self.replacing)
        texts = (number.name, number.formula, number.unit) if number else ("", "", "")
        for box, text in zip((self.name, self.formula, self.unit), texts, strict=True):
            box.setText(text)
        self.remove.setVisible(number is not None)
        self.formula.message.setMinimumHeight(2 * theme().px(18))
        self.refresh()
        box = self.formula if number else self.name
        box.setFocus()
        if USES_AT_SPI:  # Orca says nothing of a box that gets the focus as it appears.
            announce(box, tr("{name}, text box", name=box.accessibleName()), self.formula.message.text())

    @property
    def is_out_of_date(self) -> bool:
        """Says whether the scene has been left, or the number has gone from it, as it may by undo."""
        scene = self._session.scene
        is_gone = self.replacing is not None and place_of(scene, self.replacing) == len(scene.derived)
        return scene.id != self._scene_id or is_gone

    def refresh(self) -> None:
        self.formula.recheck()
        if not self.formula.text().strip():
            self.formula.message.setText(_HINT_WITH_BARS if column_of(self._session.scene) else _HINT)

    def _move_on_at_equals(self, text: str) -> None:
        """Lets "g = 4pi^2/slope" be typed or pasted in one go."""
        left, equals, formula = text.partition("=")
        if equals:
            name, unit = name_and_unit(left)
            self.name.setText(name)
            self.unit.setText(unit or self.unit.text())
            self.formula.setText(formula.strip() or self.formula.text())
            self.formula.setFocus()

    def _number(self, name: str, formula: str) -> DerivedNumber:
        return DerivedNumber(name, formula, self.unit.text().strip())

    def _preview(self, formula: str) -> str:
        scene, name = self._session.scene, self.name.text().strip()
        if name:
            check_new_name(scene, name, self.replacing)
        numbers = numbers_up_to(scene, self._number(name or _STAND_IN, formula), self.replacing, self._keys)
        return worked_out(results_of(self._session), numbers)[-1].sentence

    def _refuse(self, message: str) -> None:
        self.formula.message.setText(message)
        self.formula.message.set_role("mistake")
        announce(self, message)

    def _take(self) -> None:
        if (formula := self.formula.take()) is None:
            return
        if not (name := self.name.text().strip()):
            self.name.setFocus()
            self._refuse(tr("Give the number a name, such as g."))
            return
        try:
            changed = with_derived(self._session.scene, self._number(name, formula), self.replacing)
        except RefusedError as refusal:
            self._refuse(str(refusal))
            return
        announce(self.window(), self.formula.message.text(), replaces=False)
        if changed != self._session.scene:
            self._session.edit(
                tr("Change a derived number") if self.replacing else tr("Derive a number"), lambda _: changed
            )
        self.closed.emit()

    def _remove(self) -> None:
        try:
            changed = without_derived(self._session.scene, self.replacing or "")
        except RefusedError as refusal:
            self._refuse(str(refusal))
            return
        self._session.edit(tr("Remove a derived number"), lambda _: changed)
        self.closed.emit()

    def event(self, event: QEvent) -> bool:
        """Esc closes the editor, and does not also act as the window's shortcut."""
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self.closed.emit()
            return True
        return super().event(event)
