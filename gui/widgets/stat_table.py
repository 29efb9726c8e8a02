"""A table of live numbers. It is painted directly, since labels would lay out again on every frame."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, zip_longest
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QSize, QTimer
from PySide6.QtGui import QFont, QHelpEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip

from core.base.language import labelled
from core.base.numbers import DASH, abridged
from core.base.spoken_symbols import NO_VALUE, as_sentences
from gui.base.guard import guarded
from gui.base.theme import Theme, theme, tint
from gui.drawing.columns import MOST_LINES, Width, has_words, shared_out, widest_of, width_of, wrapped
from gui.drawing.markers import Marker, draw_marker
from gui.drawing.text import LaidOutText, lay_out_text
from gui.widgets.live import LiveWidget
from gui.widgets.speech import Readable, announce
from gui.widgets.text import fit_text, tooltip

ROW_PIXELS = 20
_LINE_PIXELS, _GAP, _MARKER = 16, 5, 18
_SIZE_OF_WORDS = 0.92
"""Words take this size before their column widens or they wrap."""
_SHORT_NUMBER, _SHORT_NAME, _LONG_NAME = 54, 90, 140
"""The widths that a number and a group's name may claim, even from a column with a smaller share."""
_MOST_MEASURED, _WIDTH_STEP = 13, 8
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
        texts.append(NO_VALUE if is_repeated and cell.text.endswith(DASH) else cell.speech or cell.text)
    headed = zip_longest(headings[: len(cells)], texts)
    return as_sentences(
        *(labelled(name, text) if name and name != text else text for name, text in headed if text.strip())
    )


class _Plan(NamedTuple):
    """Where the columns and the measured rows start, and where the last of each ends."""

    needs: list[Width]
    edges: list[float]
    tops: list[int]
    lengths: set[tuple[int, ...]]
    """The lengths of the cells' texts, for each state of the table that the plan has room for."""


def _top_of(index: int, tops: Sequence[int]) -> int:
    measured = min(index, len(tops) - 1)
    return tops[measured] + (index - measured) * theme().px(ROW_PIXELS)


def _at_most(need: Width, least: float, most: float) -> Width:
    return Width(min(need.whole, least), min(need.whole, most))


def _lines_of(cell: PaintedCell, room: int, most: int = MOST_LINES) -> list[str]:
    if cell.marker:
        return [cell.text]
    return wrapped(cell.text, theme().font(_SIZE_OF_WORDS, cell.bold), room, most)


@lru_cache(maxsize=2048)
def _fitted(
    text: str, bold: bool, room: int, is_name: bool, colours: Theme, largest: float
) -> tuple[LaidOutText, QFont]:
    """Returns the text laid out to fit, and its font. Numbers shrink to fit, but names shrink only a little."""
    for size in (largest, _SIZE_OF_WORDS, 0.84) if is_name else (largest, 0.92, 0.84, 0.76, 0.68):
        font = colours.font(size, bold)
        if (whole := lay_out_text(text, font)).width <= room:
            return whole, font
    return fit_text(text, font, room, keep_end=len(text) < 45 and is_name), font


@guarded
class StatTable(LiveWidget, Readable):
    """A table whose columns share the width by weight, as far as their words allow.

    The first `names` columns are left-aligned, and the last cell of a short row spans the remaining columns.
    """

    def __init__(self, name: str, weights: Sequence[float], names: int = 1, shrink_all: bool = False) -> None:
        super().__init__()
        self.title, self.count = name, 0
        self.headings: Sequence[str] = ()
        """The names by which a screen reader introduces the columns."""
        self._row_at: Callable[[int], PaintedRow] = lambda _: ()
        self._weights, self.names, self._shrink_all = tuple(weights), names, shrink_all
        self._plans: dict[tuple[int, Theme], _Plan] = {}
        self._held: _Plan | None = None
        self._held_shape: object = None
        self._after_drag = QTimer(self, singleShot=True, interval=100)
        self._after_drag.timeout.connect(self._plan_afresh)
        self._hinted_height = 0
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
        self._plans.clear()
        self.__dict__.pop("_first_rows", None)
        if resized or not self.isVisible():
            self.updateGeometry()
        else:
            self._fit_size()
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
        tops = self._plan_at(self.width()).tops
        return QRect(0, top := _top_of(index, tops), self.width(), _top_of(index + 1, tops) - top)

    def line_at(self, y: float) -> int:
        """Returns the index of the painted row at that height, or of the last if it is below them all."""
        tops = self._plan_at(self.width()).tops
        beyond = max(int(y) - tops[-1], 0) // theme().px(ROW_PIXELS)
        return min(max(bisect(tops, y) - 1, 0) + beyond, self.count - 1)

    def open_row(self, index: int) -> bool:
        """Speaks the row's tooltips, which say what its numbers mean."""
        announce(self, *(cell.tip for cell in self.spoken_cells_of(index)))
        return True

    def spoken_cells_of(self, index: int) -> list[PaintedCell]:
        return self.cells(index)

    def measured_rows(self) -> list[list[PaintedCell]]:
        """Returns the rows whose words decide the columns' widths. A subclass may override it."""
        return self._first_rows

    @cached_property
    def _first_rows(self) -> list[list[PaintedCell]]:
        return [self.cells(index) for index in range(min(self.count, _MOST_MEASURED))]

    def _needs(self, width: int) -> list[Width]:
        """Returns what each column needs. Only words ask for more than their share, since numbers can be rounded."""
        colours, columns = theme(), len(self._weights)
        cells: list[list[Width]] = [[] for _ in self._weights]
        for row in self.measured_rows():
            for column, cell in enumerate(row[:-1] if len(row) < columns else row[:columns]):
                share = width * self._weights[column] / sum(self._weights)
                size = _SIZE_OF_WORDS if has_words(cell.text) else 1.0
                need = width_of(cell.text, colours.font(size, cell.bold))
                need = need.padded(colours.px(_GAP) + 2 + (colours.px(_MARKER) if cell.marker else 0))
                if not has_words(cell.text):
                    need = _at_most(need, colours.px(_SHORT_NUMBER), max(share, colours.px(_SHORT_NUMBER)))
                elif cell.marker:  # A group's name is cut short rather than wrapped.
                    need = _at_most(need, colours.px(_SHORT_NAME), max(share, colours.px(_LONG_NAME)))
                cells[column].append(need)
        return list(map(widest_of, cells))

    @property
    def least_width(self) -> int:
        """The width below which words or short numbers would be cut. It is rounded up, so that it seldom changes."""
        return _WIDTH_STEP * ceil((sum(each.wrapped for each in self._needs(0)) + 1) / _WIDTH_STEP)

    def _places(self, row: Sequence[PaintedCell], edges: Sequence[float]) -> Iterator[tuple[float, int, bool]]:
        """Yields where each cell's text may start, its room, and whether it is aligned left."""
        px, columns = theme().px, len(self._weights)
        for column, cell in enumerate(row):
            runs_on = column == len(row) - 1 < columns - 1
            left, right = edges[column], edges[-1 if runs_on else column + 1]
            left += (px(_MARKER) if cell.marker else 0) + (px(14) if runs_on and column >= self.names else 0)
            yield left, int(right - left) - px(_GAP), column < self.names or runs_on

    def _plan_at(self, width: int) -> _Plan:
        if (key := (width, theme())) not in self._plans:
            shape = key, self.count, len(self._weights)
            lengths = tuple(len(cell.text) for row in self.measured_rows() for cell in row)
            held = self._held if QApplication.mouseButtons() and self._held_shape == shape else None
            if held:
                self._after_drag.start()
                if lengths in held.lengths:  # Digits are equally wide, and measuring would cost a tenth of a frame.
                    self._plans[key] = held
                    return held
            needs, all_lengths = self._needs(width), {lengths}
            if held:  # Columns must not jitter in a drag, and rows must not move what is below them.
                needs, all_lengths = list(map(widest_of, zip(needs, held.needs, strict=True))), {lengths, *held.lengths}
            edges = list(accumulate(shared_out(needs, self._weights, width - 1), initial=0.0))
            heights = (
                theme().px(ROW_PIXELS) + theme().px(_LINE_PIXELS) * (self._line_count(row, edges) - 1)
                for row in self._first_rows
            )
            tops = held.tops if held else list(accumulate(heights, initial=0))
            self._plans[key] = _Plan(needs, edges, tops, all_lengths)
            if width == self.width():
                self._held, self._held_shape = self._plans[key], shape
        return self._plans[key]

    def _plan_afresh(self) -> None:
        if QApplication.mouseButtons():
            self._after_drag.start()
        else:
            self._plans.clear()
            self._fit_size()
            self.update()

    def _line_count(self, row: Sequence[PaintedCell], edges: Sequence[float]) -> int:
        placed = zip(row, self._places(row, edges), strict=True)
        return max((len(_lines_of(cell, room)) for cell, (_, room, _) in placed), default=1)

    def height_at(self, width: int) -> int:
        return _top_of(self.count, self._plan_at(width).tops)

    def sizeHint(self) -> QSize:
        self._hinted_height = self.height_at(self.width())
        return QSize(0, self._hinted_height)

    def minimumSizeHint(self) -> QSize:
        """Its width counts only if the table's owner changes its size policy."""
        return QSize(self.least_width if self._heeds_width else 0, 0)

    @property
    def _heeds_width(self) -> bool:
        return self.sizePolicy().horizontalPolicy() != QSizePolicy.Policy.Ignored

    def _fit_size(self) -> None:
        is_narrow = self._heeds_width and self.least_width > self.width()
        if is_narrow or self.height_at(self.width()) != self._hinted_height:
            self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_size()

    def paint(self, painter: QPainter, area: QRect) -> None:
        colours, (_, edges, tops, _) = theme(), self._plan_at(self.width())
        used_font, used_colour, pitch = None, None, colours.px(_LINE_PIXELS)
        for index in range(max(self.line_at(area.top()), 0), self.line_at(area.bottom()) + 1):
            start, end = _top_of(index, tops), _top_of(index + 1, tops)
            middle, most = (start + end) / 2, 1 + (end - start - colours.px(ROW_PIXELS)) // pitch
            row = self._first_rows[index] if index < len(self._first_rows) else self.cells(index)
            for cell, (left, room, is_name) in zip(row, self._places(row, edges), strict=True):
                if cell.marker:
                    draw_marker(painter, left - colours.px(_MARKER) + colours.px(7), middle, cell.marker)
                colour = cell.colour or (colours.muted if cell.muted else colours.ink)
                if colour != used_colour:
                    painter.setPen(tint(used_colour := colour))
                lines = _lines_of(cell, room, most) if most > 1 else [cell.text]
                for number, line in enumerate(lines):
                    largest = 1.0 if len(lines) == 1 else _SIZE_OF_WORDS
                    text, font = _fitted(line, cell.bold, room, is_name and not self._shrink_all, colours, largest)
                    if font is not used_font:
                        painter.setFont(used_font := font)
                    top = middle + (number - (len(lines) - 1) / 2) * pitch - text.height / 2
                    text.draw(painter, left if is_name else edges[bisect(edges, left)] - text.width, top)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or not self.count:
            return super().event(event)
        row = self.cells(self.line_at(event.y()))
        if row:
            cell = row[min(bisect(self._plan_at(self.width()).edges[1:], event.x()), len(row) - 1)]
            in_full = cell.text if len(cell.text) > _SHORT and any(abridged(cell.text)) else ""
            QToolTip.showText(event.globalPos(), tooltip(f"{in_full}\n{cell.tip or row[0].tip}".strip()), self)
        return True
