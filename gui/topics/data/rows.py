"""Table: every row, and the filter."""

from dataclasses import astuple

from PySide6.QtCore import Qt

from core.base.language import tr
from core.document.origin import Demo, Typed
from gui.session.column_dialog import add_column
from gui.session.first_steps import FirstSteps
from gui.session.session import Session
from gui.session.shown_columns import ShownColumns
from gui.steps.parts import named
from gui.steps.step import Step
from gui.topics.data.filter import Filter
from gui.topics.data.more_columns import MoreColumns
from gui.topics.data.table import MOST_STRETCHED, PointsTable
from gui.widgets.layout import button, column, growing


class TableStep(Step):
    title = tr("Table")
    try_this = tr("Drag one point far away, and watch the typical miss grow.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._in_panel, self._below = PointsTable(session), PointsTable(session)
        self.below = [named("rows", self._below)]
        self.filter, self.counts = Filter(session), self.sentence_view("counts")
        self.more = self.synced(MoreColumns(session))
        tip = tr("Add an empty column, or one that a formula computes.")
        self.add = button(tr("Add column…"), self._add_column, tip, role="link")
        for table in (self._in_panel, self._below):
            table.column_wanted.connect(self._add_column)
        self._room = column((self._in_panel, 1), self.add, self.more, spacing=3)
        if box := self._room.layout():
            box.setAlignment(self.add, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.lay_out(filter=self.filter, counts=self.counts, table=growing(self._room))

    def _add_column(self) -> None:
        if add_column(self.session, self):
            self.refresh()  # The wider table may have moved below the canvas.
            self.table.go_to_last_column()

    @property
    def tip(self) -> str:
        """The app opens at this step, so a new user's hints come first."""
        return FirstSteps.of(self.session).tip or super().tip

    @property
    def table(self) -> PointsTable:
        """A wide table goes below the canvas, unless a worksheet's questions leave it little more width there.

        Every column counts, so that hiding the groups does not move it. It goes one column sooner where derived numbers
        lengthen the card.
        """
        is_wide = len(self.analysis.scene.data.table.columns) > MOST_STRETCHED - bool(self.session.scene.derived)
        stays = self.session.presenting or self.session.scene.questions
        return self._below if is_wide and not stays else self._in_panel

    def show_numbers(self) -> None:
        table = self.table
        table.refresh()
        if self.session.hold:
            return
        for each in (self._in_panel, self._below):
            each.setVisible(each is table)
        data = self.analysis.scene.data
        # The starting points are only there to be played with, and the first screen stays calm.
        self.add.setVisible(not (self.session.presenting or isinstance(data.table.origin, Demo)))
        # Points that were clicked or typed in have nothing to filter by, until they have a third column.
        is_typed = isinstance(data.table.origin, Typed)
        is_bare = not data.table.tracks_changes or (is_typed and len(data.table.columns) < 3)
        has_a_use = bool(data.where) or not (is_bare or self.session.presenting)
        self.filter.setVisible(has_a_use and not ShownColumns.of(self.session).filter_is_private)
        self.filter.sync()
        # The counts must not come and go with each half-typed row, which would shift the table.
        self.counts.setVisible(has_a_use or table is self._below or (any(astuple(data.unplotted)) and not is_typed))
