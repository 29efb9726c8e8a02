"""The preview of a table: its first rows, a small plot, and the choices that decide how it is read."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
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
from core.base.limits import RefusedError
from core.base.numbers import counted
from core.base.progress import Progress
from core.base.undefined import Undefined
from core.editing import edits
from core.tables.grid import TooWideError
from core.tables.options import AmbiguousError, ReadOptions
from core.tables.scene import ImportedScene, to_scene
from core.tables.table import SourceTable
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.base.worker import Worker
from gui.canvas.picture import ruler_of
from gui.canvas.points_layer import PointStyle, draw_points
from gui.drawing.frame import Frame
from gui.drawing.markers import group_marker
from gui.files.kept_columns import KeptColumns
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.widgets.controls import Choice, Field, Tie
from gui.widgets.dialogs import ok_or_cancel
from gui.widgets.layout import column, fill, row
from gui.widgets.text import Label

Reader = Callable[[ReadOptions, Progress], SourceTable]

ENCODINGS: dict[str | None, str] = {
    None: "As detected",
    **{"utf-8": "UTF-8", "utf-16": "UTF-16", "cp1252": "Western", "cp1250": "Central European", "cp1251": "Cyrillic"},
    **{"cp1253": "Greek", "cp1254": "Turkish", "mac_roman": "Old Mac", "cp932": "Japanese", "gb18030": "Chinese"},
}
_SETTLED = {"decimal": "Decimal mark", "dates": "Dates", "century": "Century", "group_case": "Letter case"}
_MOST_COLUMNS_SHOWN = 200


@guarded
class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, table: SourceTable, read: Reader) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Open {table.name[:60]}")
        self._read, self._table = read, table
        self._shown_table: SourceTable | None = None
        self._options = self._read_with = ReadOptions()
        self.imported: ImportedScene | None = None
        self.worker = Worker(self)
        self.status = Label(wrap=True)
        self.worker.progressed.connect(lambda share: self.status.setText(f"Reading… {share:.0%}"))
        self._rows = QTableWidget()
        self._rows.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self._rows.setTabKeyNavigation(False)
        self._rows.verticalHeader().hide()
        self._rows.setAccessibleName("The table's first rows")
        self._plot = Plot(session, "Preview", self._chart)
        names = {"sheet": "Sheet", "x": "x", "y": "y", "group": "Group", "encoding": "Encoding", **_SETTLED}
        self.choices = {option: Choice(name, self._tie(option), {}) for option, name in names.items()}
        form = QWidget()
        self._form = QFormLayout(form)
        self._form.setContentsMargins(0, 0, 0, 0)
        for option, name in names.items():
            self._form.addRow(name, self.choices[option])
        tip = "Codes that stand for no value, with semicolons between them"
        codes = Tie(lambda: "; ".join(self._options.missing), self._set_missing)
        self.missing = Field("Missing codes", codes, self.status.setText, tip)
        self.missing.setPlaceholderText("such as 999; -99")
        self._form.addRow("Missing codes", self.missing)
        buttons = ok_or_cancel(self, "Open")
        self._open = buttons.buttons()[0]
        self.kept = KeptColumns(self._keep)
        self._why_keep = Label(wrap=True)
        self._keeping = column(self._why_keep, (self.kept, 1))
        self._keeping.hide()
        lower = row((column(form, self.status, None), 2), (self._keeping, 2), (self._plot, 3), spacing=12)
        fill(QVBoxLayout(self), ((self._rows, 2), (lower, 3), buttons), 10, (12, 12))
        self.resize(theme().px(820), theme().px(560))
        self.finished.connect(self.worker.cancel)
        self._try()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in the box shows what the codes do, and opens nothing yet.
        if not (self.focusWidget() is self.missing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def _set_missing(self, text: str) -> None:
        # Spaces and commas part numbers too, but not the words of "no answer" or the digits of -99,9.
        codes = re.split(r";|,\s+|(?<=\d)[\s,]+(?=[-−])|(?<=\d)\s+(?=\d)", text)
        self._options = replace(self._options, missing=tuple(filter(None, map(str.strip, codes))))
        self._try()

    def _keep(self, names: tuple[str, ...]) -> None:
        self._options = replace(self._options, keep=names)
        self._try()

    def _tie(self, option: str) -> Tie[str | None]:
        def choose(value: Any) -> None:
            # Another sheet or encoding has other column names.
            base = ReadOptions(missing=self._options.missing) if option in ("sheet", "encoding") else self._options
            self._options = replace(base, **{option: value})
            self._try()

        return Tie(lambda: getattr(self._options, option) or self._default(option), choose)

    def _default(self, option: str) -> str | None:
        if option not in ("x", "y"):
            return self._table.sheet if option == "sheet" else None
        try:
            x, y, _ = self._table.choose(self._options)
        except RefusedError:
            return None
        return self._table.columns[x if option == "x" else y].name

    def _try(self) -> None:
        options, table, read_with = self._options, self._table, self._read_with

        def work(progress: Progress) -> tuple[SourceTable, ImportedScene | RefusedError]:
            same = (options.sheet, options.encoding) == (read_with.sheet, read_with.encoding)
            current = table if same else self._read(options, progress)
            try:
                return current, to_scene(current, options, progress)
            except RefusedError as refusal:
                return current, refusal

        def done(result: tuple[SourceTable, ImportedScene | RefusedError]) -> None:
            self._table, self._read_with = result[0], options
            if isinstance(result[1], TooWideError) and options.keep is None:
                self._why_keep.setText(f"{result[1]} The ones for x, y and the group are kept anyway.")
                self.kept.offer([column.name for column in self._table.columns if not column.empty])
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
        self.status.set_role("alert" if isinstance(outcome, RefusedError) else "")
        if isinstance(outcome, AmbiguousError):
            self.choices[outcome.option].offer({None: "Choose…", **dict(outcome.choices)})
            self.status.setText(outcome.question)
        elif isinstance(outcome, ImportedScene):
            skipped = outcome.skipped
            about = (
                f" {counted(len(skipped), 'row')} skipped, such as line {skipped[0].line}: {skipped[0].reason}"
                if skipped
                else ""
            )
            self.status.setText(f"{counted(len(outcome.scene.points), 'point')}.{about}")
        else:
            self.status.setText(str(outcome or "Reading…"))
        if self._table is not self._shown_table:
            self._show_table(self._table)
        for choice in self.choices.values():
            choice.sync()
            self._form.setRowVisible(choice, choice.count() > 1)
        self._plot.redraw()

    def _show_table(self, table: SourceTable) -> None:
        self._shown_table = table
        columns: dict[str | None, str] = {column.name: column.name[:60] for column in table.columns if not column.empty}
        for side in ("x", "y"):
            self.choices[side].offer(columns if self._default(side) else {None: "Choose…", **columns})
        self.choices["group"].offer({None: "No groups", **columns})
        self.choices["sheet"].offer({name: name for name in table.sheets})
        if table.encoding and not self.choices["encoding"].count():
            self.choices["encoding"].offer(ENCODINGS)
        shown, rows = table.columns[:_MOST_COLUMNS_SHOWN], table.preview
        self._rows.clear()
        self._rows.setColumnCount(len(shown))
        self._rows.setRowCount(len(rows))
        self._rows.setHorizontalHeaderLabels([column.name[:40] for column in shown])
        self._rows.verticalHeader().setDefaultSectionSize(theme().px(22))
        for line, cells in enumerate(rows):
            for place, text in enumerate(cells[: len(shown)]):
                self._rows.setItem(line, place, QTableWidgetItem(text[:40]))
        self._rows.resizeColumnsToContents()

    def _chart(self) -> Chart | Undefined:
        if self.imported is None:
            return Undefined("No points to show yet.")
        scene = edits.framed(self.imported.scene)
        assert scene.look.view is not None
        legend = tuple((group.name, group_marker(group)) for group in scene.groups if scene.grouped)
        frame = Frame(scene.look.view, ruler_of(scene.x_axis), ruler_of(scene.y_axis), legend=legend)
        blocks = [(block, None) for block in scene.points.blocks]
        return Chart(frame, lambda sketch: draw_points(sketch, PointStyle(Analysis(scene)), blocks))
