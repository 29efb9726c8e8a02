"""The working, typeset. The symbols are set once, off the main thread; the numbers beside them are live."""

from functools import cache

from PySide6.QtCore import QByteArray, QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QHelpEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolTip, QWidget

from core.base.undefined import Undefined
from core.document.notation import Notation
from core.topics.least_squares.working import Line, Working, formulas
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.base.worker import Worker
from gui.drawing.text import SetText, set_text
from gui.widgets.text import tooltip

_COLUMNS = (
    ("mean_x", "mean_y", "sxx", "sxy"),
    ("slope", "slope_from_sums", "slope_from_moments", "intercept"),
    ("rss", "unbiased", "mle"),
)
_SIZE = 15
_ROW, _GAP, _MARGIN = 46, 22, 10
_MATH_AXIS = 0.26 * _SIZE  # the height of a fraction's bar above the baseline


@cache
def _typeset(latex: str) -> bytes:
    import ziamath

    ziamath.config.svg2 = False  # Qt reads only SVG 1.2 Tiny
    # A full-size ∑ would make the fractions taller than their rows.
    return str(ziamath.Latex(latex.replace(r"\sum", r"\Sigma"), size=_SIZE).svg()).encode()


_Numbers = list[tuple[SetText, SetText]]


def _set_numbers(line: Line, font: QFont) -> _Numbers:
    """The parts of "= above / below = value", each with its denominator or an empty one."""
    parts = [(" = ", ""), (line.above, line.below)] if line.above else []
    return [(set_text(above, font), set_text(below, font)) for above, below in (*parts, (f" = {line.result}", ""))]


class _Formula:
    def __init__(self, svg: bytes) -> None:
        from PySide6.QtSvg import QSvgRenderer

        self._renderer = QSvgRenderer(QByteArray(svg))
        self.box = self._renderer.viewBoxF()
        """With its baseline at y = 0."""
        self._image: tuple[tuple[float, str], QPixmap] | None = None

    def paint(self, painter: QPainter, left: float, middle: float) -> None:
        zoom, ink = painter.deviceTransform().m11(), theme().ink
        if self._image is None or self._image[0] != (zoom, ink):
            pixmap = QPixmap(int(self.box.width() * zoom) + 2, int(self.box.height() * zoom) + 2)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as onto:
                self._renderer.render(onto, QRectF(0, 0, self.box.width() * zoom, self.box.height() * zoom))
                onto.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
                onto.fillRect(pixmap.rect(), tint(ink))
            pixmap.setDevicePixelRatio(zoom)
            self._image = (zoom, ink), pixmap
        painter.drawPixmap(QPointF(left, middle + _MATH_AXIS + self.box.top()), self._image[1])


@guarded
class FormulaSheet(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.working: Working | Undefined = Undefined("")
        self.typesetter = Worker(self)
        self._notation: Notation | None = None
        self._formulas: dict[str, _Formula] = {}
        self._widths = [0.0] * len(_COLUMNS)
        self.setAccessibleName("The working")

    def show_working(self, working: Working | Undefined, notation: Notation, steady: bool) -> None:
        """While `steady`, columns may widen but not narrow, so that they do not jitter."""
        self.working = working
        if not steady:
            self._widths = [0.0] * len(_COLUMNS)
            lines = working.lines.items() if isinstance(working, Working) else ()
            self.setAccessibleDescription("; ".join(f"{key.replace('_', ' ')} {line.result}" for key, line in lines))
        if notation != self._notation:
            self._notation = notation
            self.typesetter.start(
                lambda _: {key: _typeset(latex) for key, latex in formulas(notation).items()}, self._take
            )
        self.update()

    def _take(self, drawings: dict[str, bytes]) -> None:
        self._formulas = {key: _Formula(svg) for key, svg in drawings.items()}
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, working = theme(), self.working
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(colours.paper))
            if isinstance(working, Undefined) or not self._formulas:
                painter.setPen(tint(colours.muted))
                painter.drawText(
                    self.rect(),
                    Qt.AlignmentFlag.AlignCenter,
                    working.reason if isinstance(working, Undefined) else "Typesetting…",
                )
                return
            painter.setFont(font := colours.font(1 / colours.scale))
            numbers = {key: _set_numbers(line, font) for key, line in working.lines.items()}
            for place, keys in enumerate(_COLUMNS):
                needed = (
                    self._formulas[key].box.width() + sum(max(a.width, b.width) for a, b in numbers[key])
                    for key in keys
                )
                self._widths[place] = max(self._widths[place], *needed)
            wide, high = sum(self._widths) + _GAP * (len(_COLUMNS) - 1) + 2 * _MARGIN, _ROW * len(_COLUMNS[0]) + _MARGIN
            zoom = int(20 * min(self.width() / wide, self.height() / high)) / 20 or 0.05
            painter.scale(zoom, zoom)
            painter.setPen(tint(colours.accent))
            left, top = _MARGIN + (self.width() / zoom - wide) / 2, (self.height() / zoom - high + _MARGIN) / 2
            for keys, width in zip(_COLUMNS, self._widths, strict=True):
                for index, key in enumerate(keys):
                    formula, middle = self._formulas[key], top + (index + 0.5) * _ROW
                    formula.paint(painter, left, middle)
                    self._paint_numbers(painter, numbers[key], left + formula.box.width(), middle)
                left += width + _GAP

    def _paint_numbers(self, painter: QPainter, parts: _Numbers, left: float, middle: float) -> None:
        for above, below in parts:
            width = max(above.width, below.width)
            rise = above.height - 1 if below.width else above.height / 2
            above.draw(painter, left + (width - above.width) / 2, middle - rise)
            if below.width:
                below.draw(painter, left + (width - below.width) / 2, middle - 1)
                painter.fillRect(QRectF(left, middle - 0.5, width, 1), tint(theme().accent))
            left += width

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and isinstance(self.working, Working):
            reasons = {line.value.reason for line in self.working.lines.values() if isinstance(line.value, Undefined)}
            about = "Cov and Var divide by n here. Dividing both by n − 1 gives the same slope."
            QToolTip.showText(event.globalPos(), tooltip("\n".join([about, *reasons])), self)
            return True
        return super().event(event)
