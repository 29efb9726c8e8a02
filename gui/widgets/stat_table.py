"""A table of live numbers. It is painted directly, since labels would lay out again on every frame."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QAccessible, QFont, QHelpEvent, QPainter
from PySide6.QtWidgets import QSizePolicy, QToolTip

from core.base.numbers import abridged, digits_for, show, show_share
from core.base.undefined import Undefined, Value
from gui.base.guard import guarded
from gui.base.theme import Theme, theme, tint
from gui.drawing.markers import Marker, draw_marker
from gui.drawing.text import SetText, set_text
from gui.widgets.live import LiveWidget
from gui.widgets.text import set_whole, tooltip

ROW_PIXELS = 20
MOST_NAMED_ROWS = 8
_MOST_SPOKEN = 35
_SHORT = 6  # a longer number may have been rounded to fit, so its tooltip repeats it


class Cell(NamedTuple):
    text: str = ""
    tip: str = ""
    muted: bool = False
    bold: bool = False
    colour: str = ""
    marker: Marker | None = None


Row = Sequence[Cell | str]
CONTINUED = Cell()
"""The first cell of a further line of the row above, with which it is named and hidden."""


def number(value: Value, tip: str = "", digits: int = 4, bold: bool = False, colour: str = "") -> Cell:
    """Returns the cell for a number. An undefined value is a dash whose tooltip gives the reason."""
    if isinstance(value, Undefined):
        return Cell(show(value), f"{value.reason}\n{tip}".strip(), muted=True)
    return Cell(show(value, digits), tip, bold=bold, colour=colour)


def share(value: Value, tip: str = "") -> Cell:
    return number(value, tip)._replace(text=show_share(value))


def heading(text: str, tip: str = "") -> Cell:
    return Cell(text, tip, muted=True)


@lru_cache(maxsize=2048)
def _fitted(text: str, bold: bool, room: int, is_name: bool, colours: Theme) -> tuple[SetText, QFont]:
    """Returns the text laid out to fit, and its font. Numbers shrink to fit, but names shrink only a little."""
    for size in (1.0, 0.92) if is_name else (1.0, 0.92, 0.84, 0.76, 0.68):
        font = colours.font(size, bold)
        if (whole := set_text(text, font)).width <= room:
            return whole, font
    return set_whole(text, font, room, keep_end=len(text) < 45 and is_name), font


@guarded
class StatTable(LiveWidget):
    """A table whose columns share the width by weight.

    The first `names` columns are left-aligned, and the last cell of a short row spans the remaining columns.
    """

    def __init__(self, name: str, weights: Sequence[float], names: int = 1, shrink_all: bool = False) -> None:
        super().__init__()
        self.count = 0
        self._hidden: frozenset[int] = frozenset()
        self._source: tuple[int, Callable[[int], Row]] = 0, lambda _: ()
        self._starts: Sequence[int] = ()
        """The line at which each row starts."""
        self._row_at: Callable[[int], Row] = lambda _: ()
        self._weights, self.names, self._shrink_all = tuple(weights), names, shrink_all
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_rows(self, rows: Sequence[Row], weights: Sequence[float] | None = None) -> None:
        self._starts = [line for line, row in enumerate(rows) if not row or row[0] is not CONTINUED]
        self._show(len(rows), rows.__getitem__, weights)

    def set_source(self, count: int, row_at: Callable[[int], Row], weights: Sequence[float] | None = None) -> None:
        """Shows a long table. `row_at` is called only for the rows that are on screen."""
        self._starts = range(count)
        self._show(count, row_at, weights)

    def _show(self, count: int, row_at: Callable[[int], Row], weights: Sequence[float] | None = None) -> None:
        self._weights = tuple(weights or self._weights)
        self._source = count, row_at
        if self._hidden and len(self._starts) <= MOST_NAMED_ROWS:
            kept = [row_at(line) for line in range(count) if bisect(self._starts, line) - 1 not in self._hidden]
            count, row_at = len(kept), kept.__getitem__
        resized, self.count, self._row_at = count != self.count, count, row_at
        if resized:
            self.updateGeometry()
        if QAccessible.isActive():
            self.setAccessibleDescription(self.text(_MOST_SPOKEN))
        self.update()

    def row_names(self) -> dict[int, str]:
        """Returns the names of a short table's rows by index, including hidden rows but not the headings."""
        _, row_at = self._source
        firsts = enumerate(row_at(line)[0] for line in (self._starts if len(self._starts) <= MOST_NAMED_ROWS else ()))
        return {index: name for index, cell in firsts if (name := cell if isinstance(cell, str) else cell.text)}

    def hide_rows(self, hidden: frozenset[int]) -> None:
        if hidden != self._hidden:
            self._hidden = hidden
            self._show(*self._source)

    @property
    def has_values_on_show(self) -> bool:
        return self.count > 0 and not (self._hidden and (names := self.row_names()) and self._hidden >= names.keys())

    def cells(self, index: int) -> list[Cell]:
        return [Cell(cell) if isinstance(cell, str) else cell for cell in self._row_at(index)]

    def text(self, most_rows: int | None = None) -> str:
        return "\n".join("\t".join(cell.text for cell in self.cells(index)) for index in range(self.count)[:most_rows])

    def sizeHint(self) -> QSize:
        return QSize(0, theme().px(ROW_PIXELS) * self.count)

    def _edges(self) -> list[float]:
        unit = (self.width() - 1) / sum(self._weights)
        return [unit * edge for edge in accumulate(self._weights, initial=0.0)]

    def paint(self, painter: QPainter, area: QRect) -> None:
        colours, edges, columns = theme(), self._edges(), len(self._weights)
        height, gap = colours.px(ROW_PIXELS), colours.px(5)
        used_font, used_colour = None, None
        for index in range(area.top() // height, min(area.bottom() // height + 1, self.count)):
            row, middle = self.cells(index), (index + 0.5) * height
            for column, cell in enumerate(row):
                runs_on = column == len(row) - 1 < columns - 1
                left, right = edges[column], edges[-1 if runs_on else column + 1]
                if cell.marker:
                    draw_marker(painter, left + colours.px(7), middle, cell.marker)
                    left += colours.px(18)
                is_name = column < self.names or runs_on
                if runs_on and column >= self.names:
                    left += colours.px(14)
                text, font = _fitted(
                    cell.text, cell.bold, int(right - left) - gap, is_name and not self._shrink_all, colours
                )
                colour = cell.colour or (colours.muted if cell.muted else colours.ink)
                if font is not used_font:
                    painter.setFont(used_font := font)
                if colour != used_colour:
                    painter.setPen(tint(used_colour := colour))
                text.draw(painter, left if is_name else right - text.width, middle - text.height / 2)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or not self.count:
            return super().event(event)
        row = self.cells(min(event.y() // theme().px(ROW_PIXELS), self.count - 1))
        if row:
            cell = row[min(bisect(self._edges()[1:], event.x()), len(row) - 1)]
            in_full = cell.text if len(cell.text) > _SHORT and any(abridged(cell.text)) else ""
            QToolTip.showText(event.globalPos(), tooltip(f"{in_full}\n{cell.tip or row[0].tip}".strip()), self)
        return True


def stat_row(name: str, tip: str, *values: Value, colour: str = "", spread: Value = 0.0) -> Row:
    """Returns a row with a name and its values, which have the digits that `spread` calls for."""
    numbers = (number(value, tip, digits_for(value, spread), bold=True, colour=colour) for value in values)
    return [Cell(name, tip, colour=colour), *numbers]
