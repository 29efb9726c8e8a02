"""Widgets that show a table of results or a sentence, whichever topic it comes from."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect

from core.base.language import labelled, tr
from core.base.numbers import DASH
from core.base.undefined import Undefined
from core.results.quantity import Sentence
from core.results.table import ResultCell, ResultColumn, ResultItem, ResultRow, ResultTable
from gui.base.theme import theme
from gui.drawing.markers import Marker
from gui.widgets.stat_table import PaintedCell, PaintedRow, StatTable, spoken_cells
from gui.widgets.text import Label, LiveParagraph, Readout

_LONGEST_LINE = 46
_MOST_BUILT_AT_ONCE = 12


def colour_of(tone: str | int) -> str:
    colours = theme()
    return colours.groups[tone] if isinstance(tone, int) else str(getattr(colours, tone)) if tone else ""


def no_value(reason: str) -> str:
    """Returns what a screen reader says for a dash."""
    return tr("no value. {reason}", reason=reason)


def painted_cell(cell: ResultCell, colour: str = "") -> PaintedCell:
    """Returns the table cell for a result. An undefined result is a muted dash whose tooltip gives the reason."""
    reason = cell.reason
    if reason:
        return PaintedCell(cell.write(0), f"{reason}\n{cell.tip}".strip(), muted=True, speech=no_value(reason))
    strong, muted = (wins := cell.wins(), not wins) if cell.wins else (cell.strong, cell.muted)
    return PaintedCell(cell.write(0), cell.tip, muted, strong, (colour_of(cell.tone) or colour) if strong else "")


def _heading(column: ResultColumn) -> PaintedCell:
    colour = colour_of(column.tone)
    return PaintedCell(column.title, column.tip, muted=not colour, bold=bool(colour), colour=colour)


def _equation_lines(sentence: Sentence) -> list[str]:
    """Returns an equation's lines, with two terms on each so that the table keeps its height in a drag.

    Long terms get a line each.
    """
    pieces = list(sentence.pieces)
    pairs = [" ".join(pieces[start : start + 2]) for start in range(0, len(pieces), 2)]
    return pairs if max(map(len, pairs), default=0) <= _LONGEST_LINE else pieces


def lines_of(row: ResultRow, marker: Marker | None = None) -> list[list[PaintedCell]]:
    """Lays out one row, which takes several lines if it holds a long equation."""
    colour, cells = colour_of(row.tone), row.cells
    label = PaintedCell(row.label, row.tip or row.label, bold=row.strong, colour=colour, marker=marker)
    if len(cells) == 1 and cells[0].sources and isinstance(sentence := cells[0].sources[0], Sentence):
        if isinstance(sentence.words, Undefined):
            return [[label, PaintedCell(f"{DASH} {sentence.text}", sentence.text, muted=True)]]
        lines = _equation_lines(sentence)
        return [[PaintedCell() if at else label, PaintedCell(line, sentence.text)] for at, line in enumerate(lines)]
    return [[label, *(painted_cell(cell, colour) for cell in cells)]]


class TableView(StatTable):
    def __init__(self, widths: Sequence[float] = (), names: int = 1, shrink_all: bool = False) -> None:
        """`widths` are the columns' shares, with the labels' first. The first `names` columns are left-aligned.

        If the labels' share is 0 they are left out, and do not count among the names.
        """
        super().__init__("", (1,), names, shrink_all)
        self.widths = widths
        self._table = ResultTable("", "", ())
        self.marker_of: Callable[[int], Marker] | None = None

    def show_table(self, table: ResultTable) -> None:
        self._table = table
        if table.title != self.title:
            self.title = table.title
            self.setAccessibleName(table.title)
        rows = table.rows
        headings = list(map(_heading, table.columns))
        head: list[PaintedRow] = [[PaintedCell(), *headings][self._first :]] if headings and rows else []
        widths = self.widths[self._first :] or (1.7, *[1.0] * (len(headings) or 1))
        if len(rows) <= _MOST_BUILT_AT_ONCE:
            self.set_rows([*head, *(line for row in rows for line in self._lines(row))], widths)
        else:
            count = len(head)
            self.set_source(
                count + len(rows), lambda at: head[0] if at < count else self._lines(rows[at - count])[0], widths
            )

    def row_count(self) -> int:
        return len(self._table.rows)

    def spoken_cells_of(self, index: int) -> list[PaintedCell]:
        row = self._table.rows[index]
        return [PaintedCell(row.label, row.tip), *map(painted_cell, row.cells)]

    def spoken_row(self, index: int) -> str:
        row, (label, *cells) = self._table.rows[index], self.spoken_cells_of(index)
        first = row.quantities[0] if row.quantities else None
        # A bare symbol, such as a coefficient's, is followed by what it stands for.
        name = label.text
        if first and name and first.symbol == name != first.name:
            name = first.name if name in first.name else f"{name}, {first.name}"
        for at, cell in enumerate(row.cells):
            if cell.wins and cells[at].bold:  # The best value in a comparison is only shown in bold.
                cells[at] = cells[at]._replace(speech=tr("{value}, the best", value=cells[at].text))
        if not self._table.columns:
            return labelled(name, spoken_cells(cells)) if name else spoken_cells(cells)
        return spoken_cells([PaintedCell(name), *cells], ["", *(column.title for column in self._table.columns)])

    def row_area(self, index: int) -> QRect:
        rows, top = self._table.rows, int(bool(self._table.columns))
        if len(rows) > _MOST_BUILT_AT_ONCE:
            return super().row_area(top + index)
        top += sum(len(self._lines(row)) for row in rows[:index])
        return super().row_area(top).united(super().row_area(top + len(self._lines(rows[index])) - 1))

    @property
    def _first(self) -> int:
        return 1 if self.widths and not self.widths[0] else 0

    def _lines(self, row: ResultRow) -> Sequence[PaintedRow]:
        marker = self.marker_of(row.group) if self.marker_of and row.group is not None else None
        return [line[self._first :] for line in lines_of(row, marker)]


def show_item(view: TableView | Label | LiveParagraph | Readout, item: ResultItem | None) -> None:
    """Shows a table or a sentence in its view, or empties the view if `item` is None."""
    sentence = item if isinstance(item, Sentence) else None
    if isinstance(view, TableView):
        view.show_table(item if isinstance(item, ResultTable) else ResultTable("", view.title, ()))
    elif isinstance(view, LiveParagraph | Readout):
        view.set_text(sentence.text if sentence else "")
    else:
        view.setText(sentence.text if sentence else "")
        view.set_role(sentence.tone if sentence else "")
