"""Columns: what each holds, and renaming, using and dropping them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QMouseEvent

from core.base.language import tr, trc, trn
from core.base.undefined import Undefined
from core.document.column import Column
from core.document.computed import with_inputs
from core.editing import columns
from core.tables.loading.scene import can_be_an_axis
from core.topics.data.columns import SUMMARY_COLUMNS, rows_kept, summary_row
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.session.column_dialog import add_column, can_edit_formula, edit_formula
from gui.session.columns import choose_axis, choose_groups, edit_as_values
from gui.session.session import Session
from gui.session.shown_columns import ShownColumns
from gui.steps.parts import named
from gui.steps.step import Step
from gui.topics.data.model import roles_of
from gui.topics.data.more_columns import MoreColumns
from gui.widgets.controls import Binding, Check, Choice, Field
from gui.widgets.layout import Scroller, button, column, row, rule
from gui.widgets.result_views import lines_of
from gui.widgets.stat_table import PaintedCell, PaintedRow, StatTable
from gui.widgets.text import Label, Readout, menu_text, tooltip
from gui.widgets.wrapping import WrappingRow

_LONGEST_FORMULA = 28
_WEIGHTS = (3.2, 1.8, 2, 1.7, 1.5)
_HEADINGS = (
    PaintedCell(tr("Column"), tr("Click a column to rename, use or drop it."), muted=True),
    *(PaintedCell(each.title, each.tip, muted=True) for each in SUMMARY_COLUMNS),
)


@guarded
class _Listing(StatTable):
    def __init__(self, clicked: Callable[[int], None]) -> None:
        super().__init__(tr("The table's columns"), _WEIGHTS, names=2)
        self._clicked = clicked
        self.headings = ["", *(each.text for each in _HEADINGS[1:])]

    def open_row(self, index: int) -> bool:
        self._clicked(index)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._clicked(self.line_at(event.position().y()))

    def measured_rows(self) -> list[list[PaintedCell]]:
        return [list(_HEADINGS), *super().measured_rows()]


@guarded
class _Headings(StatTable):
    """The listing's headings, which stay in sight while it scrolls."""

    def __init__(self, listing: _Listing) -> None:
        super().__init__(tr("Headings"), _WEIGHTS, names=2)
        self._listing, self.is_tab_stop = listing, False

    def measured_rows(self) -> list[list[PaintedCell]]:
        return self._listing.measured_rows()


class ColumnsStep(Step):
    title = tr("Columns")
    try_this = tr("Choose a column to name the points, then point at one.")
    tables_on_paper = False  # The listing tells of columns that are not in use.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chosen, self._shown = 0, ShownColumns.of(session)
        self.listing = _Listing(self._click)
        self._headings = head = _Headings(self.listing)
        self.about = Readout(muted=True)
        inset = (8, 0)
        rows = Scroller(column(self.listing, None, margins=inset))
        self.subject = column(
            column(head, margins=inset), rule(), (rows, 1), column(self.about, margins=inset), spacing=3, margins=(2, 6)
        )
        named("columns", self.subject).setAccessibleName(tr("Columns"))

        self.chooser = Choice(tr("Column"), Binding(lambda: self.current, self._choose), {})
        self.name = Field(
            tr("The column's name"), Binding(lambda: self._column.name, self._rename), session.notice.emit
        )
        self.axes = {
            "x": button("x", lambda: choose_axis(session, self, "x", self.current)),
            "y": button("y", lambda: choose_axis(session, self, "y", self.current)),
        }
        for side, control in self.axes.items():
            control.setAccessibleName(tr("Use this column as {axis}", axis=side))
        groups = Binding(self._makes_the_groups, lambda on: choose_groups(session, self, self.current if on else None))
        self.groups = self.synced(Check(tr("Groups"), groups, tr("Many different numbers are cut into bins.")))
        names = Binding(lambda: self.analysis.scene.data.roles.label == self.current, self._name_points)
        self.names = self.synced(Check(tr("Names"), names, tr("Name each point by this column.")))
        self.convert = button(
            tr("Read as values"),
            lambda: edit_as_values(session, self, tr("Read as values"), self.current),
            tr("This text could be numbers, dates or times. Cells that are none become blank."),
        )
        self.drop = button(
            trc("remove a column", "Drop"),
            lambda: self._drop([self.current]),
            tr(
                "Take this column out of the scene. "
                "One that is in use stays, and one computed from it keeps its values."
            ),
        )
        self.drop_unused = button(
            "", lambda: self._drop(self._unused), tr("Keep only the columns that this scene uses, and their inputs.")
        )
        self.add = button(tr("Add column…"), self._add, tr("Add an empty column, or one that a formula computes."))
        self.formula = button("", lambda: edit_formula(session, self, self.current))
        self.formula.setAccessibleName(tr("The column's formula"))
        self.formula.setMinimumWidth(1)
        labels = [Label(text, "muted") for text in (tr("Column"), tr("Name"), tr("Use as"), tr("Formula"))]
        for label in labels:
            label.setMinimumWidth(max(each.sizeHint().width() for each in labels) + 4)
        self.more = self.synced(MoreColumns(session))
        self._formula_row = row(labels[3], (self.formula, 1))
        self._tools = column(
            row(labels[0], (self.chooser, 1)),
            row(labels[1], (self.name, 1)),
            self._formula_row,
            WrappingRow(labels[2], *((control, 1) for control in self.axes.values()), self.groups, self.names),
            WrappingRow(self.add, self.drop, None),
            row(self.drop_unused, None),
            row(self.convert, None),
            self.more,
        )
        self.lay_out(tools=self._tools)
        session.scene_entered.connect(partial(self._choose, 0))

    @property
    def current(self) -> int:
        shown = self._shown.indexes
        return next((index for index in shown if index >= self._chosen), shown[-1])

    @property
    def _column(self) -> Column:
        return self.analysis.scene.data.table.columns[self.current]

    @property
    def _unused(self) -> list[int]:
        data = self.session.scene.data
        return sorted(set(range(len(data.table.columns))) - set(with_inputs(data.table.columns, data.columns_in_use)))

    def _choose(self, index: int) -> None:
        self._chosen = index
        self.session.request_refresh()

    def _click(self, place: int) -> None:
        if place < len(shown := self._shown.indexes):
            self._choose(shown[place])

    def _add(self) -> None:
        if add_column(self.session, self):
            self._choose(len(self.session.scene.data.table.columns) - 1)

    def _rename(self, name: str) -> None:
        self.session.edit(tr("Rename column"), lambda scene: columns.rename_column(scene, self.current, name))

    def _makes_the_groups(self) -> bool:
        return self.analysis.scene.grouped and self.analysis.scene.data.roles.group == self.current

    def _name_points(self, wanted: bool) -> None:
        index = self.current if wanted else None
        self.session.edit(tr("Change names"), lambda scene: columns.set_label_column(scene, index))

    def _drop(self, dropped: list[int]) -> None:
        names = {self.session.scene.data.table.columns[index].name for index in dropped}
        self.session.edit(
            trn("Drop {count} column", "Drop {count} columns", len(dropped)),
            lambda s: columns.without_columns(s, names),
        )

    def show_numbers(self) -> None:
        self._headings.set_rows([_HEADINGS])
        if not self.session.hold:
            self._show_listing()
            self._show_tools()

    def _show_listing(self) -> None:
        scene, current = self.analysis.scene, self.current
        results, shown = self.results, self._shown.indexes

        def row_at(place: int) -> PaintedRow:
            index, of = shown[place], scene.data.table.columns[shown[place]]
            roles = ", ".join(roles_of(scene, index))
            colour = theme().accent if index == current else ""
            name = f"{of.name[:200]} ({roles})" if roles and roles != of.name else of.name[:200]
            *cells, missing = lines_of(summary_row(results, index))[0][1:]
            missing = missing._replace(muted=True) if missing.text == "0" else missing
            return PaintedCell(name, name, bold=index == current, colour=colour), *cells, missing

        # The count is read first, so that the summaries' job starts here and not while the listing is painted.
        kept = rows_kept(results).value
        self.listing.set_source(len(shown), row_at)
        self.about.set_text(kept.reason if isinstance(kept, Undefined) else self._size_text(int(kept)))

    def _size_text(self, kept: int) -> str:
        if self.analysis.scene.data.where:
            rows = trn("{count} row that the filter keeps", "{count} rows that the filter keeps", kept)
        else:
            rows = trn("{count} row", "{count} rows", kept)
        return ", ".join((trn("{count} column", "{count} columns", len(self._shown.indexes)), rows))

    def _show_tools(self) -> None:
        scene, current, of = self.analysis.scene, self.current, self._column
        self.chooser.offer({index: scene.data.table.columns[index].name[:60] for index in self._shown.indexes})
        self.chooser.sync()
        self.name.sync()
        self._formula_row.setVisible(can_edit_formula(self.session, current))
        # Translators: This button starts a formula.
        self.formula.setText(menu_text(of.formula, _LONGEST_FORMULA) or tr("Write one…"))
        self.formula.setToolTip(tooltip(of.formula))
        for side, control in self.axes.items():
            control.setEnabled(can_be_an_axis(of) and getattr(scene.data.roles, side) != current)
        self.groups.setEnabled(not self.analysis.groups_hidden)
        self.convert.setVisible(of.kind == "text" and can_be_an_axis(of))
        unused = self._unused
        self.drop.setEnabled(current not in self.session.scene.data.columns_in_use)
        # Translators: This counts columns.
        self.drop_unused.setText(trn("Drop {count} unused", "Drop all {count} unused", len(unused)))
        self.drop_unused.setVisible(len(unused) > 1 and not self._shown.held_back)
