"""The preview of a table: its first rows, a small plot, and the choices that decide how it is read."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QFormLayout,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from core.analysis.analysis import Analysis
from core.base.language import tr, trc, trn
from core.base.limits import RefusedError
from core.base.progress import Progress
from core.base.undefined import Undefined
from core.editing import edits
from core.tables.loading.scene import ImportedScene, to_scene
from core.tables.parsing.cells import SourceRow
from core.tables.parsing.notes import reading_notes
from core.tables.parsing.options import NO_HEADER, AmbiguousError, ReadOptions
from core.tables.rows import decoding
from core.tables.structure.grid import TooWideError
from core.tables.structure.headers import shown_row
from core.tables.structure.table import SourceTable
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.base.worker import Worker
from gui.canvas.picture import axis_spec_of
from gui.canvas.points_layer import PointStyle, draw_points
from gui.drawing.frame import Frame
from gui.drawing.markers import group_marker
from gui.files.kept_columns import KeptColumns
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.widgets.controls import Binding, Choice, Field
from gui.widgets.dialogs import ok_or_cancel
from gui.widgets.layout import Scroller, column, fill, row
from gui.widgets.text import Label

Reader = Callable[[ReadOptions, Progress], SourceTable]

ENCODINGS = {None: tr("As detected")} | decoding.ENCODINGS
_SETTLED = {
    "decimal": tr("Decimal mark"),
    "dates": tr("Dates"),
    "century": tr("Century"),
    "group_case": tr("Letter case"),
}
_NAMES = {
    "sheet": trc("of a workbook", "Sheet"),
    "encoding": tr("Encoding"),
    "header": trc("of a table", "Header"),
    "x": "x",
    "y": "y",
    "group": tr("Group"),
    **_SETTLED,
}
_BEFORE_COLUMNS = ("sheet", "encoding", "header")
"""These choices decide what the columns are called, so changing one clears the choices of columns."""
_MOST_COLUMNS_SHOWN, _SCROLL_BAR = 200, 9
_ROOM_FOR_THE_FRAME = QSize(16, 40)


@guarded
class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, name: str, table: SourceTable | None, read: Reader) -> None:
        """`table` is None if the file could not be decoded."""
        super().__init__(parent)
        self.setWindowTitle(tr("Open {file}", file=name[:60]))
        self._read, self.table = read, table
        self._shown_table: SourceTable | None = None
        self._options = self._read_with = ReadOptions()
        self.imported: ImportedScene | None = None
        self.worker = Worker(self)
        self.status = Label(wrap=True)
        self.status.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + theme().px(4))
        self.worker.progressed.connect(
            lambda share: self.status.setText(tr("Reading… {percent}", percent=f"{share:.0%}"))
        )
        self.rows = QTableWidget()
        self.rows.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.rows.setTabKeyNavigation(False)
        self.rows.verticalHeader().setDefaultSectionSize(theme().px(22))
        self.rows.setAccessibleName(tr("The table's first rows"))
        self._plot = Plot(session, tr("Preview"), self._chart)
        self.choices = {option: Choice(label, self._tie(option), {}) for option, label in _NAMES.items()}
        form = QWidget()
        self._form = QFormLayout(form)
        self._form.setContentsMargins(0, 0, 0, 0)
        for option, label in _NAMES.items():
            self._form.addRow(label, self.choices[option])
        tip = tr("Codes that stand for no value, with semicolons between them")
        codes = Binding(lambda: "; ".join(self._options.missing), self._set_missing)
        self.missing = Field(tr("Missing codes"), codes, self.status.setText, tip)
        self.missing.setPlaceholderText(tr("such as 999; -99"))
        self._form.addRow(tr("Missing codes"), self.missing)
        buttons = ok_or_cancel(self, trc("verb", "Open"))
        self._open = buttons.buttons()[0]
        self.kept = KeptColumns(self._keep)
        self._why_keep = Label(wrap=True)
        self._keeping = column(self._why_keep, (self.kept, 1))
        self._keeping.hide()
        preview = column((self.rows, 2), (self._plot, 3), spacing=10)
        self._settings = Scroller(column(form, None))
        upper = row((self._settings, 3), (self._keeping, 2), (preview, 5), spacing=12)
        fill(QVBoxLayout(self), ((upper, 1), row((self.status, 1), buttons, spacing=12)), 10, (12, 12))
        room = self.screen().availableGeometry().size() - _ROOM_FOR_THE_FRAME
        self.resize(QSize(theme().px(860), theme().px(560)).boundedTo(room))
        self.finished.connect(self.worker.cancel)
        self._start_reading()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in the box shows what the codes do, and opens nothing yet.
        if not (self.focusWidget() is self.missing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def _set_missing(self, text: str) -> None:
        # Spaces and commas part numbers too, but not the words of "no answer" or the digits of -99,9.
        codes = re.split(r";|,\s+|(?<=\d)[\s,]+(?=[-−])|(?<=\d)\s+(?=\d)", text)
        self._options = replace(self._options, missing=tuple(filter(None, map(str.strip, codes))))
        self._start_reading()

    def _keep(self, names: tuple[str, ...]) -> None:
        self._options = replace(self._options, keep=names)
        self._start_reading()

    def _tie(self, option: str) -> Binding[str | int | None]:
        def choose(value: Any) -> None:
            options = self._options
            if option in _BEFORE_COLUMNS:
                header = None if option == "sheet" else options.header
                options = ReadOptions(
                    sheet=options.sheet, header=header, encoding=options.encoding, missing=options.missing
                )
            self._options = replace(options, **{option: value})
            self._start_reading()

        def read() -> str | int | None:
            chosen: str | int | None = getattr(self._options, option)
            return self._default(option) if chosen is None else chosen

        return Binding(read, choose)

    def _default(self, option: str) -> str | int | None:
        table = self.table
        if table is None:
            return None
        if option == "header":
            return None if table.doubt else table.layout.header.line
        if option == "encoding":
            return table.encoding if table.encoding_is_assumed else None
        if option not in ("x", "y"):
            return table.sheet if option == "sheet" else None
        try:
            x, y, _ = table.choose(self._options)
        except RefusedError:
            return None
        return table.columns[x if option == "x" else y].name

    def _start_reading(self) -> None:
        options, table, read_with = self._options, self.table, self._read_with

        def work(progress: Progress) -> tuple[SourceTable, ImportedScene | RefusedError]:
            if table is None or (options.sheet, options.encoding) != (read_with.sheet, read_with.encoding):
                current = self._read(options, progress)
            else:
                current = table if options.header == read_with.header else table.with_header(options.header)
            try:
                return current, to_scene(current, options, progress)
            except RefusedError as refusal:
                return current, refusal

        def done(result: tuple[SourceTable, ImportedScene | RefusedError]) -> None:
            self.table, self._read_with = result[0], options
            if isinstance(result[1], TooWideError) and options.keep is None:
                self._why_keep.setText(f"{result[1]} " + tr("The ones for x, y and the group are kept anyway."))
                self.kept.offer([column.name for column in result[0].columns if not column.empty])
                self._keep(())
            else:
                self._show(result[1])

        self._show(None)
        self.worker.start(work, done, self._failed)
        self.worker.wait(0.05)

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, RefusedError):
            raise error
        self._show(error)

    def _show(self, outcome: ImportedScene | RefusedError | None) -> None:
        self.imported = outcome if isinstance(outcome, ImportedScene) else None
        self._open.setEnabled(self.imported is not None)
        self._keeping.setVisible(self._options.keep is not None)
        if self.table is not None and self.table is not self._shown_table:
            self._show_table(self.table)
        if isinstance(outcome, AmbiguousError) and outcome.option in _SETTLED:
            self.choices[outcome.option].offer({None: tr("Choose…"), **dict(outcome.choices)})
        if isinstance(outcome, decoding.EncodingError) and not self.choices["encoding"].count():
            self.choices["encoding"].offer({None: tr("Choose…"), **decoding.ENCODINGS})
        self.status.set_role("alert" if isinstance(outcome, RefusedError) else "")
        self.status.setText(self._status_text(outcome))
        has_columns = self.table is not None and not self.table.doubt
        for option, choice in self.choices.items():
            choice.sync()
            self._form.setRowVisible(choice, choice.count() > 1 and (has_columns or option in _BEFORE_COLUMNS))
        self._form.setRowVisible(self.missing, has_columns)
        self._settings.setMinimumWidth(self._form.minimumSize().width() + theme().px(_SCROLL_BAR))
        self.rows.setVisible(self.table is not None)
        if isinstance(outcome, AmbiguousError):
            self.choices[outcome.option].setFocus()
        self._plot.redraw()

    def _status_text(self, outcome: ImportedScene | RefusedError | None) -> str:
        if isinstance(outcome, AmbiguousError | decoding.EncodingError):
            return outcome.question
        if not isinstance(outcome, ImportedScene):
            return str(outcome or tr("Reading…"))
        sentences = [trn("{count} point.", "{count} points.", len(outcome.scene.points))]
        if skipped := outcome.skipped:
            sentences.append(
                trn(
                    "{count} row skipped, such as line {line}: {reason}.",
                    "{count} rows skipped, such as line {line}: {reason}.",
                    len(skipped),
                    line=skipped[0].line,
                    reason=skipped[0].reason,
                )
            )
        sentences += reading_notes(outcome.scene.data)[:1]
        if self.table and self.table.encoding_is_assumed:
            sentences.append(tr("The file does not say which encoding it has. If names look wrong, choose another."))
        return " ".join(sentences)

    def _show_table(self, table: SourceTable) -> None:
        self._shown_table = table
        columns: dict[str | None, str] = {column.name: column.name[:60] for column in table.columns if not column.empty}
        for side in ("x", "y"):
            self.choices[side].offer(columns if self._default(side) else {None: tr("Choose…"), **columns})
        self.choices["group"].offer({None: tr("No groups"), **columns})
        self.choices["sheet"].offer({name: name for name in table.sheets})
        lines = {NO_HEADER: trc("no header", "None")} | {top.line: self._line_label(top) for top in table.layout.top}
        self.choices["header"].offer({None: tr("Choose…"), **lines} if table.doubt else lines)
        if table.encoding and not self.choices["encoding"].count():
            assumed = {table.encoding: decoding.encoding_name(table.encoding)}
            self.choices["encoding"].offer(
                {**decoding.ENCODINGS, **assumed} if table.encoding_is_assumed else ENCODINGS
            )
        shown, rows = table.columns[:_MOST_COLUMNS_SHOWN], table.preview
        self.rows.clear()
        self.rows.setColumnCount(len(shown))
        self.rows.setRowCount(len(rows))
        self.rows.setHorizontalHeaderLabels([column.name[:40] for column in shown])
        self.rows.setVerticalHeaderLabels([str(each.line) for each in table.layout.rows[: len(rows)]])
        for line, cells in enumerate(rows):
            for place, text in enumerate(cells[: len(shown)]):
                self.rows.setItem(line, place, QTableWidgetItem(text[:40]))
        self.rows.resizeColumnsToContents()

    def _line_label(self, line: SourceRow) -> str:
        text = tr("Line {line}: {cells}", line=line.line, cells=shown_row(line))
        return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, theme().px(170))

    def _chart(self) -> Chart | Undefined:
        if self.imported is None:
            return Undefined(tr("No points to show yet."))
        scene = edits.framed(self.imported.scene)
        assert scene.look.view is not None
        legend = tuple((group.name, group_marker(group)) for group in scene.groups if scene.grouped)
        frame = Frame(scene.look.view, axis_spec_of(scene.x_axis), axis_spec_of(scene.y_axis), legend=legend)
        blocks = [(block, None) for block in scene.points.blocks]
        return Chart(frame, lambda sketch: draw_points(sketch, PointStyle(Analysis(scene)), blocks))
