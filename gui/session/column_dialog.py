"""Adding a column, or changing one's formula."""

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from core.base.language import listed, tr
from core.base.limits import RefusedError
from core.base.progress import CancelledError
from core.document.computed import inputs_of
from core.document.scene import Scene
from core.document.view import Side
from core.editing.columns import set_axis_column
from core.formulas.names import written_name
from core.tables.parsing.options import AmbiguousError, ReadOptions
from core.topics.data import formulas
from gui.base.theme import theme
from gui.session.session import Session
from gui.session.shown_columns import ShownColumns
from gui.widgets import dialogs
from gui.widgets.formula_box import FormulaBox
from gui.widgets.text import Label
from gui.widgets.wrapping import fit_to_words

_FUNCTIONS = "pi", "ln", "log10", "exp", "sqrt", "abs", "sin", "cos", "tan", "radians"
_LANGUAGE = tr("You can use + - * / ^, parentheses, {functions}.", functions=listed(_FUNCTIONS))
_MESSAGE_LINES = 3


class ColumnDialog(QDialog):
    """It stays open until the column is made, so that a mistake loses nothing that was typed."""

    def __init__(self, session: Session, parent: QWidget, index: int | None, side: Side | None = None) -> None:
        super().__init__(parent.window())
        self._session, self._side, table = session, side, session.scene.data.table
        self._is_new, self._index = index is None, len(table.columns) if index is None else index
        self._shown = ShownColumns.of(session).indexes
        self._read: Scene = session.scene
        """The scene, in which each text column that the formula has named so far has been read as values."""
        offered = formulas.names_to_offer(table, self._index, self._shown)
        self.setWindowTitle(tr("Add a column") if self._is_new else tr("A column's formula"))
        self.name = QLineEdit(table.unused_name(tr("Column {number}", number=self._index + 1)))
        self.name.setAccessibleName(tr("The column's name"))
        self.name.setMaxLength(200)
        self.formula = FormulaBox(tr("The column's formula"), lambda: offered, self._preview)
        self.formula.setPlaceholderText(
            tr("For example, {formula}", formula=f"{written_name(offered[0])}/100") if offered else ""
        )
        self.formula.setMinimumWidth(theme().px(420))
        self.formula.message.setMinimumHeight(_MESSAGE_LINES * self.fontMetrics().lineSpacing())
        if self._is_new:
            about = tr("With no formula, you get an empty column to type in. Press ↓ for the columns' names.")
        else:
            about = tr("With no formula, the column keeps its values. Press ↓ for the columns' names.")
        form = QFormLayout(self)
        form.addRow(tr("Name"), self.name if self._is_new else Label(table.columns[self._index].name[:60]))
        form.addRow(tr("Formula"), self.formula)
        form.addRow(" ", self.formula.message)
        form.addRow(" ", Label(f"{about} {_LANGUAGE}", "muted", wrap=True))
        form.addRow(dialogs.ok_or_cancel(self, tr("Add") if self._is_new else tr("OK"), self._take))
        self.name.textEdited.connect(self.formula.recheck)
        self.name.selectAll()
        if not self._is_new:
            self.formula.setText(table.columns[self._index].formula)
        fit_to_words(self, self.sizeHint().width())

    def _preview(self, text: str) -> str:
        try:
            self._read = formulas.with_inputs_as_values(self._read, text)
        except AmbiguousError:
            return tr("A column in this formula can be read in two ways. You will be asked which is meant.")
        return formulas.preview(self._read.data.table, self._index, text, self._shown)

    def _edited(self, text: str, options: ReadOptions) -> Scene:
        scene = formulas.with_inputs_as_values(self._session.scene, text, options)
        if not self._is_new:
            return formulas.set_formula(scene, self._index, text)
        scene = formulas.add_column(scene, self.name.text(), text)
        return set_axis_column(scene, self._side, self._index) if self._side else scene

    def _take(self) -> None:
        if (text := self.formula.take()) is None:
            self.formula.setFocus()
            return
        try:
            scene = dialogs.read_with_questions(self, lambda options: self._edited(text, options), ReadOptions())
        except RefusedError as refusal:
            self.formula.complain(refusal)
        except CancelledError:
            pass
        else:
            if self._session.edit(tr("Add column") if self._is_new else tr("Change formula"), lambda _: scene):
                ShownColumns.of(self._session).show([self._index])
                if note := formulas.blank_note(scene.data.table, self._index):
                    self._session.notice.emit(note)
                self.accept()


def add_column(session: Session, parent: QWidget, side: Side | None = None) -> bool:
    """Asks for a new column, and says whether one was added. Given a `side`, it goes on that axis."""
    return dialogs.run(ColumnDialog(session, parent, None, side))


def can_edit_formula(session: Session, index: int) -> bool:
    """Says whether the column can take a formula, and whether the one that it has may be shown."""
    table, shown = session.scene.data.table, ShownColumns.of(session).indexes
    inputs = inputs_of(table.columns, index).values()
    return formulas.takes_a_formula(table.columns[index]) and all(at in shown for at in inputs)


def edit_formula(session: Session, parent: QWidget, index: int) -> None:
    dialogs.run(ColumnDialog(session, parent, index))
