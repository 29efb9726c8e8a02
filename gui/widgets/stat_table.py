"""A table of live numbers. It is painted directly, since labels would lay out again on every frame."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, zip_longest
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QFont, QHelpEvent, QPainter
from PySide6.QtWidgets import QSizePolicy, QToolTip

from core.base.language import labelled
from core.base.numbers import DASH, abridged
from core.base.spoken_symbols import NO_VALUE, as_sentences
from gui.base.guard import guarded
from gui.base.theme import Theme, theme, tint
from gui.drawing.markers import Marker, draw_marker
from gui.drawing.text import LaidOutText, lay_out_text
from gui.widgets.live import LiveWidget
from gui.widgets.speech import Readable, announce
from gui.widgets.text import fit_text, tooltip

ROW_PIXELS = 20
_SHORT = 6  # a longer number may have been rounded to fit, so its tooltip repeats it


class PaintedCell(NamedTuple):
    text: str = ""
    tip: str = ""
    muted: bool = False
    bold: bool = False
    colour: str = ""
    marker: Marker | None = None
    speech: str = ""
    """What a screen reader says in place of the text, such as the reason for a dash."""


PaintedRow = Sequence[PaintedCell | str]


def spoken_cells(cells: Sequence[PaintedCell], headings: Sequence[str] = ()) -> str:
    """Returns a row as speech, with each value after its column's heading if there are headings.

    Dashes that share a reason give it once.
    """
    texts: list[str] = []
    for at, cell in enumerate(cells):
        is_repeated = cell.speech and any(cell.speech == earlier.speech for earlier in cells[:at])
        texts.append(NO_VALUE if is_repeated and cell.text == DASH else cell.speech or cell.text)
    headed = zip_longest(headings[: len(cells)], texts)
    return as_sentences(
        *(labelled(name, text) if name and name != text else text for name, text in headed if text.strip())
    )


@lru_cache(maxsize=2048)
def _fitted(text: str, bold: bool, room: int, is_name: bool, colours: Theme) -> tuple[LaidOutText, QFont]:
    """Returns the text laid out to fit, and its font. Numbers shrink to fit, but names shrink only a little."""
    for size in (1.0, 0.92) if is_name else (1.0, 0.92, 0.84, 0.76, 0.68):
        font = colours.font(size, bold)
        if (whole := lay_out_text(text, font)).width <= room:
            return whole, font
    return fit_text(text, font, room, keep_end=len(text) < 45 and is_name), font


@guarded
class StatTable(LiveWidget, Readable):
    """A table whose columns share the width by weight.

    The first `names` columns are left-aligned, and the last cell of a short row spans the remaining columns.
    """

    def __init__(self, name: str, weights: Sequence[float], names: int = 1, shrink_all: bool = False) -> None:
        super().__init__()
        self.title, self.count = name, 0
        self.headings: Sequence[str] = ()
        """The names by which a screen reader introduces the columns."""
        self._row_at: Callable[[int], PaintedRow] = lambda _: ()
        self._weights, self.names, self._shrink_all = tuple(weights), names, shrink_all
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_rows(self, rows: Sequence[PaintedRow], weights: Sequence[float] | None = None) -> None:
        self.set_source(len(rows), rows.__getitem__, weights)

    def set_source(
        self, count: int, row_at: Callable[[int], PaintedRow], weights: Sequence[float] | None = None
    ) -> None:
        """Shows a long table. `row_at` is called only for the rows that are on screen."""
        self._weights = tuple(weights or self._weights)
        resized, self.count, self._row_at = count != self.count, count, row_at
        if resized:
            self.updateGeometry()
        self.refresh_speech()
        self.update()

    def cells(self, index: int) -> list[PaintedCell]:
        return [PaintedCell(cell) if isinstance(cell, str) else cell for cell in self._row_at(index)]

    def text(self) -> str:
        return "\n".join("\t".join(cell.text for cell in self.cells(index)) for index in range(self.count))

    def spoken_text(self) -> str:
        return self.title

    def row_count(self) -> int:
        return self.count

    def spoken_row(self, index: int) -> str:
        return spoken_cells(self.cells(index), self.headings)

    def row_area(self, index: int) -> QRect:
        return QRect(0, index * theme().px(ROW_PIXELS), self.width(), theme().px(ROW_PIXELS))

    def open_row(self, index: int) -> bool:
        """Speaks the row's tooltips, which say what its numbers mean."""
        announce(self, *(cell.tip for cell in self.spoken_cells_of(index)))
        return True

    def spoken_cells_of(self, index: int) -> list[PaintedCell]:
        return self.cells(index)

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
