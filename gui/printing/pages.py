"""Blocks that flow down the numbered pages of a PDF. The kinds of block are in gui.printing.blocks."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QRectF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from core.saving.atomic import write_atomically
from gui.base.theme import LIGHT, themed, tint
from gui.drawing.text import lay_out_text
from gui.printing.figure import pdf_writer

Paper = Literal["a4", "letter"]

PRINT = replace(LIGHT, scale=1.0)
GAP = 10
_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_LETTER_LANDS = ("US", "CA", "MX", "PR", "PH", "BZ", "CL", "CO", "CR", "GT", "NI", "PA", "SV", "VE")
_MARGIN = 56


def usual_paper(locale: QLocale) -> Paper:
    return "letter" if QLocale.territoryToCode(locale.territory()) in _LETTER_LANDS else "a4"


@dataclass(frozen=True)
class LaidOutBlock:
    """A block, or a row of one, at a known size."""

    width: float
    height: float
    paint: Callable[[QPainter, float, float], None]
    """Paints at least what lies between two heights, with its top left corner at the origin."""
    cuts: Sequence[float] = ()
    """The heights at which it may go on to the next page."""
    head: float = 0.0
    """The height of its top part, which is repeated on each further page."""
    leads: bool = False
    """Whether it must be on the same page as the start of what follows."""
    fills: bool = False
    """Whether it also takes the rest of its page."""
    least_width: float = 0.0
    """The width below which some of its words are cut short."""


PageBlock = Callable[[float], list[LaidOutBlock]]
"""A function that lays a block out to a width."""


def _pieces(draw: Callable[[QPdfWriter], Generator[None, None, None]]) -> Generator[bytes, None, None]:
    """Yields the bytes written each time that `draw` yields, so that a long PDF is never held whole."""
    buffer = QBuffer()

    def drained() -> bytes:
        written = bytes(buffer.data().data())
        buffer.close()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly | QIODevice.OpenModeFlag.Truncate)
        return written

    drained()
    with closing(draw(pdf_writer(buffer))) as steps:
        yield from (drained() for _ in steps)
    yield drained()


def write_pdf(path: Path, draw: Callable[[QPdfWriter], Generator[None, None, None]]) -> None:
    with closing(_pieces(draw)) as pieces:
        write_atomically(path, pieces)


class _Flow:
    def __init__(self, writer: QPdfWriter, painter: QPainter, footer: str) -> None:
        self._writer, self._painter, self._footer = writer, painter, footer
        self.width, self._height = writer.width() - 2 * _MARGIN, writer.height() - 2 * _MARGIN
        self._page, self._used = 0, float(self._height)
        self._leading: list[LaidOutBlock] = []

    @property
    def _room(self) -> float:
        return self._height - self._used

    def _new_page(self) -> None:
        """Starts a page and paints its footer. It is called only when there is something to put on the page."""
        if self._page:
            self._writer.newPage()
        self._page, self._used = self._page + 1, 0.0
        font, top = PRINT.font(0.8), _MARGIN + self._height + GAP
        number = lay_out_text(str(self._page), font)
        self._painter.setFont(font)
        self._painter.setPen(tint(PRINT.muted))
        lay_out_text(self._footer, font, self.width - 60).draw(self._painter, _MARGIN, top)
        number.draw(self._painter, _MARGIN + self.width - number.width, top)

    def add(self, laid: LaidOutBlock) -> None:
        self._leading.append(laid)
        if not laid.leads:
            self.flush()

    def flush(self) -> None:
        group, self._leading = self._leading, []
        if not group:
            return
        start = sum(each.height + GAP for each in group[:-1]) + min([*group[-1].cuts, group[-1].height])
        if 0 < start <= self._height and start > self._room:
            self._new_page()
        for laid in group:
            self._place(laid)

    def _place(self, laid: LaidOutBlock) -> None:
        done = 0.0
        while done < laid.height:
            ends = [cut for cut in (*laid.cuts, laid.height) if done < cut <= done + self._room]
            if not ends and self._used > laid.head:
                self._new_page()
                self._paint(laid, 0.0, laid.head if done else 0.0)
                continue
            end = max(ends, default=done + self._room)  # what no page can hold is cut where the page ends
            self._paint(laid, done, end)
            done = end
        if laid.fills:
            self._paint(laid, done, done + self._room)
        self._used = min(self._used + GAP, self._height)

    def _paint(self, laid: LaidOutBlock, start: float, end: float) -> None:
        if end > start:
            painter = self._painter
            painter.save()
            painter.translate(_MARGIN, round(_MARGIN + self._used - start))
            if (start, end) != (0, laid.height):
                painter.setClipRect(QRectF(-GAP, start, self.width + 2 * GAP, end - start))
            laid.paint(painter, start, end)
            painter.restore()
            self._used += end - start


def write_pages(path: Path, blocks: Iterable[PageBlock], paper: Paper, footer: str = "") -> None:
    """Writes the blocks to a PDF. Each block is painted before the next is asked for, unless it leads.

    So `blocks` may report progress, raise CancelledError, and show one scene after another.
    """

    def draw(writer: QPdfWriter) -> Generator[None, None, None]:
        writer.setPageSize(QPageSize(_SIZES[paper]))
        writer.setTitle(footer)
        with QPainter(writer) as painter:
            flow = _Flow(writer, painter, footer)
            for block in blocks:
                with themed(PRINT):  # The theme is set only here, because the window may repaint between blocks.
                    for laid in block(flow.width):
                        flow.add(laid)
                yield
            with themed(PRINT):
                flow.flush()

    write_pdf(path, draw)
