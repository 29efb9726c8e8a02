"""Numbers in the type of the formulas. They are set at once, so they can follow a drag where typesetting could not."""

from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QGlyphRun, QPainter, QRawFont

from gui.drawing.formula import SIZE

# These are the measures of a displayed fraction in the font's MATH table, which ziamath follows too.
AXIS = 0.258 * SIZE
"""A fraction's bar is centred this far above the baseline."""
_BAR, _SHIFT = 0.068 * SIZE, 0.64 * SIZE


@cache
def _font() -> QRawFont:
    path = files("ziamath.fonts") / "STIXTwoMath-Regular.ttf"
    return QRawFont(str(path), SIZE, QFont.HintingPreference.PreferNoHinting)


class MathsText(NamedTuple):
    glyphs: QGlyphRun
    width: float

    def draw(self, painter: QPainter, left: float, baseline: float) -> None:
        painter.drawGlyphRun(QPointF(left, baseline), self.glyphs)


@lru_cache(maxsize=1024)
def maths_text(text: str) -> MathsText:
    """Sets a line of digits and signs, in the units of a formula's box."""
    font, run = _font(), QGlyphRun()
    indexes = font.glyphIndexesForString(text)
    advances = font.advancesForGlyphIndexes(indexes, QRawFont.LayoutFlag.UseDesignMetrics)
    *starts, width = accumulate((each.x() for each in advances), initial=0.0)
    run.setRawFont(font)
    run.setGlyphIndexes(indexes)
    run.setPositions([QPointF(start, 0) for start in starts])
    return MathsText(run, width)


def draw_fraction(painter: QPainter, above: MathsText, below: MathsText, left: float, baseline: float) -> None:
    """Draws a fraction in the pen's colour, with its bar where a typeset formula on that baseline has its own."""
    width = max(above.width, below.width)
    above.draw(painter, left + (width - above.width) / 2, baseline - _SHIFT)
    below.draw(painter, left + (width - below.width) / 2, baseline + _SHIFT)
    painter.fillRect(QRectF(left, baseline - AXIS - _BAR / 2, width, _BAR), painter.pen().color())
