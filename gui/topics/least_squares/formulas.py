"""This sheet typesets the working. Its symbols are set once, off the main thread, and its numbers are live."""

import math

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from core.base.language import labelled, tr
from core.base.progress import Progress, with_progress
from core.base.spoken_formula import formula_in_words
from core.base.undefined import Undefined
from core.document.notation import Notation
from core.topics.least_squares.working import Line, Working, formulas
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.base.worker import Worker
from gui.drawing.formula import TypesetFormula, typeset
from gui.drawing.maths_text import AXIS, MathsText, draw_fraction, maths_text
from gui.widgets.result_views import no_value
from gui.widgets.speech import Readable
from gui.widgets.text import tooltip

_ROW, _GAP, _MARGIN = 46, 22, 10


_Numbers = list[tuple[MathsText, MathsText]]


def _set_numbers(line: Line) -> _Numbers:
    """Returns the parts of "= above / below = value", each with its denominator or an empty one."""
    gap = "\u2009" if line.below else ""  # A typeset fraction has this thin space on either side.
    parts = [(f" = {gap}", ""), (line.above, line.below)] if line.above else []
    return [(maths_text(above), maths_text(below)) for above, below in (*parts, (f"{gap} = {line.result}", ""))]


def _typeset(notation: Notation, progress: Progress) -> dict[str, TypesetFormula]:
    # A full-size ∑ would make the fractions taller than their rows.
    wanted = with_progress(list(formulas(notation).items()), progress)
    made = {key: typeset(latex.replace(r"\sum", r"\Sigma")) for key, latex in wanted}
    return {key: formula for key, formula in made.items() if formula}


@guarded
class FormulaSheet(QWidget, Readable):
    def __init__(self) -> None:
        super().__init__()
        self.working: Working | Undefined = Undefined("")
        self.typesetter = Worker(self)
        self._notation: Notation | None = None
        self._formulas: dict[str, TypesetFormula] = {}
        self._keys: list[str] = []
        self._widths: dict[str, float] = {}
        self.setAccessibleName(tr("The working"))

    def show_working(self, working: Working | Undefined, keys: list[str], notation: Notation, steady: bool) -> None:
        """While `steady`, columns may widen but not narrow, so that they do not jitter."""
        self.working, self._keys = working, keys
        if not steady:
            self._widths = {}
        if notation != self._notation:
            self._notation = notation
            self.typesetter.start(lambda progress: _typeset(notation, progress), self._take)
        self.refresh_speech()
        self.update()

    def spoken_text(self) -> str:
        return tr("The working")

    def row_count(self) -> int:
        return 1 if isinstance(self.working, Undefined) else len(self._keys)

    def spoken_row(self, index: int) -> str:
        if isinstance(self.working, Undefined):
            return self.working.reason
        assert self._notation is not None
        key, lines = self._keys[index], self.working.in_latex(self._notation)
        words = formula_in_words(dict(zip(formulas(self._notation), lines, strict=True))[key])
        value = self.working.lines[key].value
        return labelled(words, no_value(value.reason)) if isinstance(value, Undefined) else words

    def _take(self, made: dict[str, TypesetFormula]) -> None:
        self._formulas = made
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, working = theme(), self.working
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(colours.paper))
            if isinstance(working, Undefined) or not self._formulas:
                painter.setPen(tint(colours.muted))
                painter.drawText(
                    self.rect().adjusted(_MARGIN, 0, -_MARGIN, 0),
                    Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                    working.reason if isinstance(working, Undefined) else tr("Typesetting…"),
                )
                return
            numbers = {key: _set_numbers(working.lines[key]) for key in self._keys}
            for key, parts in numbers.items():
                needed = self._formulas[key].box.width() + sum(max(a.width, b.width) for a, b in parts)
                self._widths[key] = max(self._widths.get(key, 0.0), needed)
            if not numbers:
                return
            zoom, columns = max(map(self._in_columns, (1, 2, 3)), key=lambda each: each[0])
            painter.scale(zoom, zoom)
            painter.setPen(tint(colours.accent))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ratio = painter.deviceTransform().m11()
            left = (self.width() / zoom - self._width_of(columns)) / 2
            top = (self.height() / zoom - _ROW * len(columns[0])) / 2
            for keys in columns:
                for index, key in enumerate(keys):
                    # A formula's baseline falls between two rows of pixels, and so must that of its numbers.
                    formula, baseline = self._formulas[key], round((top + (index + 0.5) * _ROW + AXIS) * ratio) / ratio
                    formula.paint(painter, left, baseline, colours.ink)
                    self._paint_numbers(painter, numbers[key], left + formula.box.width(), baseline)
                left += self._width_of([keys]) + _GAP

    def _width_of(self, columns: list[list[str]]) -> float:
        return sum(max(self._widths[key] for key in keys) + _GAP for keys in columns) - _GAP

    def _in_columns(self, count: int) -> tuple[float, list[list[str]]]:
        """Returns how far the lines can be enlarged in that many columns, and the keys in each column."""
        rows = math.ceil(len(self._keys) / count)
        columns = [self._keys[first : first + rows] for first in range(0, len(self._keys), rows)]
        across, down = self.width() / (self._width_of(columns) + 2 * _MARGIN), self.height() / (_ROW * rows + _MARGIN)
        return int(20 * min(across, down, 1.6 * theme().scale)) / 20 or 0.05, columns

    def _paint_numbers(self, painter: QPainter, parts: _Numbers, left: float, baseline: float) -> None:
        for above, below in parts:
            if below.width:
                draw_fraction(painter, above, below, left, baseline)
            else:
                above.draw(painter, left, baseline)
            left += max(above.width, below.width)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and isinstance(self.working, Working):
            reasons = {line.value.reason for line in self.working.lines.values() if isinstance(line.value, Undefined)}
            about = tr("Cov and Var divide by n here. Dividing both by n − 1 gives the same slope.")
            QToolTip.showText(event.globalPos(), tooltip("\n".join([about, *reasons])), self)
            return True
        return super().event(event)
