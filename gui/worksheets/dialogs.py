"""Asking whom a worksheet goes to."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QCompleter, QDialog, QFormLayout, QListWidget, QVBoxLayout, QWidget

from core.base.bidi import isolated
from core.base.language import listed, tr, trc, trn
from core.base.limits import RefusedError
from core.document.worksheet import Student
from core.saving import SUFFIX
from core.tables.parsing.options import ReadOptions
from core.tables.rows.decoding import EncodingError
from core.worksheets.class_list import TEST_STUDENT_LEFT_OUT, ClassList, read_class_list
from core.worksheets.hand_outs import HandOuts
from core.worksheets.handing_out import HOLDS_ITS_KEY, file_name
from gui.base.theme import theme
from gui.files.import_dialog import ENCODINGS
from gui.files.waiting import refusals_shown, wait_for
from gui.widgets import dialogs
from gui.widgets.controls import Binding, Choice
from gui.widgets.layout import button, fill, row
from gui.widgets.text import Label, Readout, tooltip
from gui.widgets.wrapping import fit_to_words

_NAMES_IN_SIGHT, _NAMES_ON_A_LOW_SCREEN, _LOW_SCREEN = 7, 3, 640
_LONGEST_CLASS_NAME = 60


class HandOutDialog(QDialog):
    def __init__(self, parent: QWidget, folder: Path, practice: bool, hand_outs: HandOuts) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Hand out"))
        self._usual_folder, self._hand_outs = folder, hand_outs
        self._chosen_folder: Path | None = None
        self.listed: list[Student] | None = None
        self._ids: int | None = None
        self._list: ClassList | None = None
        self._path = Path()
        self._encoding: str | None = None
        self._undecoded = ""
        """Why the chosen file gave no list."""
        self._column: int | None = None
        """The chosen column of names, or None for the columns that the list itself suggests."""
        self._list_name, self._folder_name = Readout(), Readout()
        self.column = Choice(tr("Column of names"), Binding(lambda: self._column, self._choose_column), {})
        tip = tr("With ids, two students may share a name, and each student's data follow the id.")
        self.id_column = Choice(tr("Column of ids"), Binding(lambda: self._ids, self._choose_ids), {}, tip)
        self.class_box = QComboBox()
        self.class_box.setEditable(True)
        self.class_box.setCompleter(QCompleter([], self))  # "Lab 1" must not be completed to "Lab 10".
        self.class_box.addItems(list(filter(None, hand_outs.classes)))
        self.class_box.setCurrentText("")
        self._class_is_typed = False
        name_box = self.class_box.lineEdit()
        assert name_box is not None
        name_box.setPlaceholderText(tr("A name, if you teach more than one"))
        name_box.setMaxLength(_LONGEST_CLASS_NAME)
        name_box.textEdited.connect(self._keep_class)
        self.class_box.activated.connect(self._keep_class)
        self.encoding = Choice(
            tr("Encoding"), Binding(lambda: self._encoding, lambda name: self._read(self._path, name)), ENCODINGS
        )
        self.about = Label(wrap=True)
        self.about.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + theme().px(4))
        self.students = QListWidget()
        self.students.setAccessibleName(tr("Students"))
        self.students.setUniformItemSizes(True)
        self.students.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        is_low = parent.screen().availableSize().height() < theme().px(_LOW_SCREEN)
        self.students.setFixedHeight(
            (_NAMES_ON_A_LOW_SCREEN if is_low else _NAMES_IN_SIGHT) * self.fontMetrics().lineSpacing()
        )
        self._form = form = QFormLayout()
        form.addRow(tr("Class list"), row((self._list_name, 1), button(tr("Choose a list…"), self._choose_list)))
        form.addRow(trc("label of a column of the class list", "Names in"), self.column)
        form.addRow(trc("label of a column of the class list", "Ids in"), self.id_column)
        form.addRow(tr("Encoding"), self.encoding)
        form.addRow(tr("Students"), self.students)
        form.addRow("", self.about)
        form.addRow(trc("of students", "Class"), self.class_box)
        form.addRow(tr("Folder"), row((self._folder_name, 1), button(tr("Choose a folder…"), self._choose_folder)))
        form.addRow("", Label(tr("Your key goes beside the folder, not into it."), "muted"))
        self._buttons = dialogs.ok_or_cancel(self, tr("Hand out"))
        (box := QVBoxLayout(self)).addLayout(form)
        warning = [Label(HOLDS_ITS_KEY, "alert", wrap=True)] if practice else []
        fill(box, (*warning, None, self._buttons), 8, (16, 14))
        self.setMinimumWidth(theme().px(600))
        self.resize(self.minimumSize())
        self._list_name.set_text(trc("class list", "None"))
        self._refresh()

    @property
    def class_name(self) -> str:
        return self._hand_outs.class_named(self.class_box.currentText())

    @property
    def folder(self) -> Path:
        """The chosen folder. Until one is chosen, each class gets its own."""
        usual = self._usual_folder
        if self.class_name:
            usual = usual.with_name(f"{usual.name}, {file_name(self.class_name).removesuffix(SUFFIX)}")
        return self._chosen_folder or usual

    def _keep_class(self) -> None:
        self._class_is_typed = True
        self._show_folder()

    def _choose_list(self) -> None:
        if path := dialogs.file_to_open(self):
            self._read(path, None)

    def _read(self, path: Path, encoding: str | None) -> None:
        with refusals_shown(self, tr("{file} was not read.", file=isolated(path.name))):
            options, found = ReadOptions(encoding=encoding), None
            try:
                found = wait_for(self, tr("Reading the list…"), lambda _: read_class_list(path, options))
            except EncodingError as error:
                self._undecoded = error.question
            columns, likely_columns = (found.columns, found.likely_columns) if found else ([], [])
            headings = {
                place: heading or tr("Column {number}", number=place + 1) for place, heading in enumerate(columns)
            }
            likely = listed(headings[place] for place in likely_columns)
            others = {place: text for place, text in headings.items() if [place] != likely_columns}
            self.column.offer({None: likely or tr("Choose a column")} | others)
            self.id_column.offer({None: tr("No ids")} | headings)
            if path != self._path or not self._list or self._ids not in headings:
                self._ids = found.likely_id_column if found else None
            self._list_name.set_text(path.name)
            self._column = self._column if path == self._path and self._column in others else None
            self._list, self._path, self._encoding = found, path, encoding
        self._refresh()

    def _choose_column(self, place: int | None) -> None:
        self._column = place
        self._refresh()

    def _choose_ids(self, place: int | None) -> None:
        self._ids = place
        self._refresh()

    def _choose_folder(self) -> None:
        self._chosen_folder = dialogs.folder_to_use(self, tr("Folder for the students' files")) or self._chosen_folder
        self._refresh()

    def _read_students(self, found: ClassList) -> list[Student]:
        if self._column is not None:
            return found.students_in([self._column], self._ids)
        if not found.likely_columns:
            raise RefusedError(tr("Which column holds the names?"))
        return found.students_in(found.likely_columns, self._ids)

    def _refresh(self) -> None:
        text, is_ready = tr("With no list there is one file, with the same data for all. It asks for a name."), True
        doubtful = bool(self._list.encoding or self._encoding if self._list else self._undecoded)
        self.students.clear()
        if not self._list and self._undecoded:
            text, is_ready = self._undecoded, False
        elif self._list:
            try:
                self.listed = self._read_students(self._list)
                names = [f"{isolated(each.name)}  ({each.id})" if each.id else each.name for each in self.listed]
                if not self._class_is_typed:
                    self.class_box.setCurrentText(self._hand_outs.class_of(self.listed) or "")
                self.students.addItems(sorted(names, key=str.isascii) if doubtful else names)
                sentences = [trn("A file each for {count} student.", "A file each for {count} students.", len(names))]
                if self._list.had_test_student:
                    sentences.append(TEST_STUDENT_LEFT_OUT)
                if doubtful:
                    sentences.append(tr("If a name is misspelt here, choose another encoding."))
                text = " ".join(sentences)
            except RefusedError as refusal:
                text, is_ready = str(refusal), False
        self.about.setText(text)
        self.about.set_role("muted" if is_ready else "alert")
        self._buttons.buttons()[0].setEnabled(is_ready)
        self._form.setRowVisible(self.column, self.column.count() > 1)
        self._form.setRowVisible(self.id_column, self.column.count() > 1)
        self._form.setRowVisible(self.encoding, doubtful)
        self._form.setRowVisible(self.students, self._list is not None)
        self.column.sync()
        self.id_column.sync()
        self.encoding.sync()
        self._show_folder()
        fit_to_words(self, self.width())

    def _show_folder(self) -> None:
        self._folder_name.set_text(str(Path(*self.folder.parts[-2:])))
        self._folder_name.setToolTip(tooltip(str(self.folder)))
