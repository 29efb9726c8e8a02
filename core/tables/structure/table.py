"""A table that has been read, before any column is chosen."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from core.base.language import tr
from core.base.limits import RefusedError
from core.tables.parsing.cells import READERS, CellKind, SourceCell, SourceRow, ValueKind, column_kind, kind_of, text_of
from core.tables.parsing.options import AmbiguousError, ReadOptions, position_of
from core.tables.parsing.suffixes import mixed_units_message, rows_without_suffixes, suffixes_in
from core.tables.rows.source import RowSource, sample_of
from core.tables.structure.layout import Layout, find_layout

PREVIEW_ROWS = 100
_NO_NAME = re.compile(r"|#|Unnamed: \d+|\.\.\.\d+|(?i:row[ ._]?(?:names?|id))")


@dataclass(frozen=True)
class SourceColumn:
    name: str
    """The column's name. It is unique and never empty, so that it can go into ReadOptions."""
    kind: CellKind
    is_row_numbers: bool = False
    """Whether the column only numbers the rows, as R and pandas write them."""
    empty: bool = False
    sample: tuple[SourceCell, ...] = field(default=(), repr=False)
    """The filled cells of the first rows, without the suffixes that will be dropped."""


@dataclass(frozen=True, eq=False)
class SourceTable:
    name: str
    columns: tuple[SourceColumn, ...]
    source: RowSource = field(repr=False)
    layout: Layout = field(repr=False)
    encoding: str | None = None
    """The text's encoding, or None for a workbook and for pasted text."""
    encoding_is_assumed: bool = False
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    @staticmethod
    def of(name: str, source: RowSource, header_line: int | None = None) -> "SourceTable":
        sample = sample_of(source, header_line=header_line or 0)
        if not sample:
            raise RefusedError(tr("The table is empty."))
        layout = find_layout(sample, source.separator, header_line)
        return SourceTable(name, _columns(layout), source, layout)

    def with_header(self, line: int | None) -> "SourceTable":
        table = SourceTable.of(self.name, self.source, line)
        return replace(self, columns=table.columns, layout=table.layout)

    def with_english_names(self) -> "SourceTable":
        """Returns the table with its unnamed columns called "Column 1" and so on, whatever the language."""
        names = _names(self.layout, "Column {}".format)  # not translated
        columns = tuple(replace(column, name=name) for column, name in zip(self.columns, names, strict=True))
        return replace(self, columns=columns)

    @property
    def doubt(self) -> AmbiguousError | None:
        """The question about the header, if there is one. Until it is answered, the columns are only a guess."""
        return self.layout.header.doubt

    @property
    def preview(self) -> tuple[tuple[str, ...], ...]:
        """The first rows of data as text, a cell for each column."""
        rows = self.layout.rows[:PREVIEW_ROWS]
        return tuple(tuple(map(text_of, _padded(row, len(self.columns)))) for row in rows)

    @property
    def has_header(self) -> bool:
        return self.layout.names is not None

    @property
    def default_x(self) -> str | None:
        return self.columns[self._usable[0]].name if self._usable else None

    @property
    def default_y(self) -> str | None:
        return self.columns[self._usable[1]].name if len(self._usable) > 1 else None

    @property
    def has_two_clear_columns(self) -> bool:
        """Whether there is nothing to choose: one sheet, and two columns of values with no other."""
        filled = [column for column in self.columns if not column.empty and not column.is_row_numbers]
        return len(filled) == len(self._usable) == 2 and len(self.sheets) <= 1

    @property
    def _usable(self) -> list[int]:
        """The indexes of the columns that can be x or y, best first.

        A time goes last unless it is the first of them, because it may belong to a date before it.
        """
        found = [
            index for index, column in enumerate(self.columns) if column.kind != "text" and not column.is_row_numbers
        ]
        return found[:1] + sorted(found[1:], key=lambda index: self.columns[index].kind == "time")

    def positions(self, wanted: Sequence[str]) -> list[int]:
        names = [column.name for column in self.columns]
        exact = {name: index for index, name in enumerate(names)}
        return [exact[name] if name in exact else position_of(name, names, "column") for name in wanted]

    def proven(self, kind: ValueKind) -> set[int]:
        """Returns each convention that some cell in the first rows fits while it does not fit the other."""
        cells = {cell for column in self.columns if column.kind == kind for cell in column.sample}
        found = (READERS[kind](cell) for cell in cells if isinstance(cell, str))
        return {int(math.isnan(pair[0])) for pair in found if pair and math.isnan(pair[0]) != math.isnan(pair[1])}

    def choose(self, options: ReadOptions) -> tuple[int, int, int | None]:
        """Returns the indexes of the x, y and group columns."""
        if doubt := self.doubt:
            raise doubt
        wanted = (options.x, options.y, options.group)
        x, y, group = (None if name is None else self.positions([name])[0] for name in wanted)
        if x is None and y is None and self._is_transposed():
            raise RefusedError(
                tr("The values seem to run along the rows. Put x and y in columns, or choose two columns.")
            )
        free = [index for index in self._usable if index not in (x, y, group)]
        aside = self.positions(options.aside)
        if len(spare := [index for index in free if index not in aside]) >= (x is None) + (y is None):
            free = spare
        x = free.pop(0) if x is None and free else x
        y = min(free, key=lambda index: self.columns[index].kind == "time", default=None) if y is None else y
        if x is None or y is None:
            raise RefusedError(" ".join([self._too_few_columns(), *self._mixed_units()[:1]]))
        return x, y, group

    def _too_few_columns(self) -> str:
        if self.default_x is None:
            return tr("Two columns of numbers, dates or times are needed for x and y, and the table has none.")
        if self.default_y is None:
            return tr(
                'Two columns of numbers, dates or times are needed for x and y, and the table has only "{column}".',
                column=self.default_x,
            )
        return tr(
            "Two columns of numbers, dates or times are needed for x and y besides the group, and the table has 2."
        )

    def _mixed_units(self) -> list[str]:
        """Returns a sentence for each column that is text because its numbers have different units."""
        found = {each.name: suffixes_in(each.sample) - {""} for each in self.columns if each.kind == "text"}
        return [mixed_units_message(name, suffixes) for name, suffixes in found.items() if len(suffixes) > 1]

    def _is_transposed(self) -> bool:
        labelled = self.columns[0].kind == "text" and not self.columns[0].empty
        return labelled and not self.has_header and 2 <= len(self.layout.rows) < min(len(self._usable), 4)


def _padded(row: SourceRow, width: int) -> list[SourceCell]:
    return [*row.cells[:width], *[""] * (width - len(row.cells))]


def _names(layout: Layout, default: Callable[[int], str]) -> list[str]:
    """Returns a different name for each column. `default` makes one from a position, where the header gives none."""
    names: dict[str, None] = {}
    for number, given in enumerate(layout.names or [""] * layout.width, 1):
        name = given or default(number)
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def _columns(layout: Layout) -> tuple[SourceColumn, ...]:
    columns: list[SourceColumn] = []
    leading = True
    # The first row is taken for a header and has no say about suffixes, so a stand-in goes above the data.
    rows = rows_without_suffixes([SourceRow(0, ["name"] * layout.width), *layout.rows])[1:]
    for index, name in enumerate(_names(layout, lambda number: tr("Column {number}", number=number))):
        cells = tuple(row.cells[index] for row in rows if index < len(row.cells) and row.cells[index] != "")
        kind = column_kind(cells)
        given = layout.names[index] if layout.names else ""
        unnamed = leading and layout.names is not None and bool(_NO_NAME.fullmatch(given))
        whole = all(text_of(cell).isdecimal() for cell in cells if kind_of(cell) == "number")
        is_row_numbers = unnamed and kind == "number" and whole
        leading = leading and (is_row_numbers or not cells)
        columns.append(SourceColumn(name, kind, is_row_numbers, not cells, cells))
    return tuple(columns)
