"""What can flow down a page: headings, text, figures, tables and room to write."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from core.base.language import tr
from core.base.markup import NO_NUMBERS, Numbers
from core.base.progress import Progress
from gui.base.theme import theme, themed, tint
from gui.drawing.columns import Width, narrowed, widest_of, width_of, wrapped
from gui.drawing.formula import typeset
from gui.drawing.rich_text import RichText, formulas_to_typeset
from gui.drawing.text import lay_out_text
from gui.printing.figure_painting import FigureParts
from gui.printing.pages import PRINT, LaidOutBlock, PageBlock
from gui.widgets.text import fit_text

_IN_A_PAGE = replace(PRINT, scale=0.9)
_ROW, _CELL_GAP, _RULED, _APART = 17, 14, 28, 28
_LINE, _LONGEST_WORD = 14, 200


@dataclass(frozen=True)
class Text:
    """A block of text, written in the markup of core.base.markup."""

    source: str
    size: float = 1.05
    colour: str = ""
    bold: bool = False
    numbers: Numbers | None = None
    leads: bool = False

    def __call__(self, width: float) -> list[LaidOutBlock]:
        text = RichText(self.source, width, self.size, self.colour, self.bold, self.numbers or NO_NUMBERS)

        def paint(painter: QPainter, start: float, end: float) -> None:
            text.paint(painter, only=QRectF(0, start, width, end - start))

        return [LaidOutBlock(text.width, text.height, paint, text.line_ends, leads=self.leads)] if text.height else []


def heading(source: str, numbers: Numbers | None = None) -> Text:
    return Text(source, 1.55, PRINT.accent, bold=True, numbers=numbers, leads=True)


def question_markup(number: int, question: str) -> str:
    return tr("**Question {number}.** {question}", number=number, question=question)


@dataclass(frozen=True)
class Figure:
    """A block that shows a figure at the page's width."""

    parts: FigureParts

    def __call__(self, width: float) -> list[LaidOutBlock]:
        with themed(_IN_A_PAGE):
            head = sum(each.height(round(width)) for each in self.parts.head)
        place = QRect(0, 0, round(width), math.ceil(min(head, width / 3) + width / 2))

        def paint(painter: QPainter, *_: float) -> None:
            with themed(_IN_A_PAGE):
                self.parts.paint(painter, place)

        return [LaidOutBlock(width, place.height(), paint)]


@dataclass(frozen=True)
class PrintedTable:
    """A table of plain text, as wide as it needs to be. A short row's last cell runs on into the next columns."""

    title: str
    rows: Sequence[Sequence[str]]
    headed: bool = True
    """Whether the first row names the columns."""
    names: int = 1
    """The number of leading columns that are aligned left. The rest are aligned right."""

    def _needs(self) -> list[Width]:
        font, count = theme().font(0.88), max(map(len, self.rows))
        whole = [row for row in self.rows if len(row) == count]
        columns = (widest_of(width_of(cell, font) for cell in column) for column in zip(*whole, strict=True))
        needs = [each.padded(_CELL_GAP) for each in columns]
        widths = [each.whole for each in needs]
        lines = (
            sum(widths[: len(row) - 1]) + lay_out_text(row[-1], font).width + _CELL_GAP for row in self.rows if row
        )
        needed = max(*lines, lay_out_text(self.title, theme().font(0.88, bold=True)).width + _CELL_GAP)
        return [needs[0]._replace(whole=widths[0] + max(needed - sum(widths), 0)), *needs[1:]]

    def _cells(self, row: Sequence[str], widths: Sequence[float]) -> Iterator[tuple[list[str], float, float, bool]]:
        """Yields each cell's lines, left edge and room, and whether it is aligned left."""
        for place, cell in enumerate(row):
            left, runs_on = sum(widths[:place]), place == len(row) - 1 < len(widths) - 1
            room = (sum(widths) - left if runs_on else widths[place]) - _CELL_GAP
            yield wrapped(cell, theme().font(0.88), room + 1), left, room, runs_on or place < self.names

    def __call__(self, width: float) -> list[LaidOutBlock]:
        if not any(self.rows):
            return []
        colours, needs = theme(), self._needs()
        widths, bold = narrowed(needs, width + _CELL_GAP), colours.font(0.88, bold=True)
        wide, is_whole = sum(widths) - _CELL_GAP, widths == [each.whole for each in needs]
        title = wrapped(self.title, bold, wide + 1)
        counts = (
            1 if is_whole else max((len(lines) for lines, *_ in self._cells(row, widths)), default=1)
            for row in self.rows
        )
        tops = list(accumulate((_ROW + _LINE * (count - 1) for count in counts), initial=_ROW * len(title)))
        head = tops[self.headed]

        def paint(painter: QPainter, start: float, end: float) -> None:
            if not start:
                painter.setFont(bold)
                painter.setPen(tint(colours.ink))
                for number, line in enumerate(title):
                    lay_out_text(line, bold, wide + 1).draw(painter, 0, _ROW * number)
                painter.fillRect(QRectF(0, head - 1, wide, 0.7), tint(colours.grey))
            painter.setFont(font := colours.font(0.88))
            for index in range(bisect_left(tops, start - 1), bisect_left(tops, end - 1)):
                painter.setPen(tint(colours.muted if self.headed and not index else colours.ink))
                for lines, left, room, is_name in self._cells(self.rows[index], widths):
                    for number, text in enumerate(fit_text(line, font, room + 1) for line in lines):
                        text.draw(painter, left if is_name else left + room - text.width, tops[index] + _LINE * number)

        least = sum(min(each.wrapped, _LONGEST_WORD) for each in needs) - _CELL_GAP
        return [LaidOutBlock(wide, tops[-1], paint, tops[self.headed + 3 : -2], head, least_width=least)]


def _width_of(row: list[LaidOutBlock]) -> float:
    return sum(math.ceil(each.width) + _APART for each in row) - _APART


def _paint_row(row: list[LaidOutBlock], centred: bool, painter: QPainter, *_: float) -> None:
    tallest = max(each.height for each in row)
    for each in row:
        painter.save()
        painter.translate(0, round((tallest - each.height) / 2) if centred else 0)
        each.paint(painter, 0, each.height)
        painter.restore()
        painter.translate(math.ceil(each.width) + _APART, 0)


@dataclass(frozen=True)
class Row:
    """Small blocks, as many to a row as there is room for."""

    blocks: Sequence[PageBlock]
    centred: bool = False

    def __call__(self, width: float) -> list[LaidOutBlock]:
        rows: list[list[LaidOutBlock]] = []
        for laid in (each for block in self.blocks for each in block(width)):
            if not rows or _width_of([*rows[-1], laid]) > width:
                rows.append([])
            rows[-1].append(laid)
        return [
            LaidOutBlock(
                _width_of(row),
                max(each.height for each in row),
                partial(_paint_row, row, self.centred),
                least_width=max(each.least_width for each in row),
            )
            for row in rows
        ]


def typeset_ahead(blocks: Iterable[PageBlock], progress: Progress) -> Iterator[PageBlock]:
    """Yields the blocks, typesetting their formulas first.

    It reports progress after each formula so that the window can respond, because together they may take seconds.
    """
    for block in blocks:
        for part in block.blocks if isinstance(block, Row) else [block]:
            for wanted in (
                formulas_to_typeset(part.source, part.numbers or NO_NUMBERS) if isinstance(part, Text) else ()
            ):
                typeset(*wanted)
                progress(0.0)
        yield block
        progress(0.0)


@dataclass(frozen=True)
class WritingSpace:
    """A block of at least `lines` ruled lines. With `fills_page` they fill the rest of the page."""

    lines: int
    fills_page: bool = False

    def __call__(self, width: float) -> list[LaidOutBlock]:
        def paint(painter: QPainter, start: float, end: float) -> None:
            for line in range(int(start // _RULED) + 1, int(end // _RULED) + 1):
                painter.fillRect(QRectF(0, line * _RULED - 1, width, 0.7), tint(theme().border))

        return [LaidOutBlock(width, self.lines * _RULED, paint, fills=self.fills_page)]
