"""The working derives the least-squares line step by step, as one would by hand."""

import math
from dataclasses import dataclass

from core.base.arrays import Floats
from core.base.language import tr
from core.base.latex import maths, tabular
from core.base.latex import text as latex_text
from core.base.numbers import digits_for, show
from core.base.undefined import Undefined, Value, representable, squared
from core.document.notation import Notation
from core.fitting.equation import equation_about, form_of
from core.fitting.fit import Fit
from core.fitting.simpson import spread_of
from core.fitting.terms import terms_of
from core.topics.fit.abbreviations import RSS

DIGITS = 6
_LATEX_COLUMNS = (  # not translated
    r"$x$ & $y$ & $x - \bar x$ & $y - \bar y$ & $(x - \bar x)^2$ & $(x - \bar x)(y - \bar y)$"
)
MOST_PRINTED_ROWS = 200


@dataclass(frozen=True)
class Line:
    """One line of the working reads "formula = above / below = value". `above` and `below` may be empty."""

    value: Value
    above: str = ""
    below: str = ""
    digits: int = DIGITS

    @property
    def result(self) -> str:
        return show(self.value, self.digits)


def formulas(notation: Notation) -> dict[str, str]:
    intercept, slope = (rf"\hat{{{notation.latex}}}_{power}" for power in (0, 1))
    rss = rf"\mathrm{{{maths(RSS)}}}"
    return {  # not translated
        "mean_x": r"\bar{x} = \frac{\sum x_i}{n}",
        "mean_y": r"\bar{y} = \frac{\sum y_i}{n}",
        "sxx": r"S_{xx} = {\textstyle\sum} (x_i - \bar{x})^2",
        "sxy": r"S_{xy} = {\textstyle\sum} (x_i - \bar{x})(y_i - \bar{y})",
        "slope": rf"{slope} = \frac{{S_{{xy}}}}{{S_{{xx}}}}",
        "slope_from_sums": rf"{slope} = \frac{{\sum x_i y_i - n \bar{{x}} \bar{{y}}}}{{\sum x_i^2 - n \bar{{x}}^2}}",
        "slope_from_moments": rf"{slope} = \frac{{\mathrm{{Cov}}(x, y)}}{{\mathrm{{Var}}(x)}}",
        "intercept": rf"{intercept} = \bar{{y}} - {slope} \bar{{x}}",
        "rss": rf"{rss} = {{\textstyle\sum}} (y_i - \hat{{y}}_i)^2",
        "unbiased": rf"\hat{{\sigma}}^2 = \frac{{{rss}}}{{n - 2}}",
        "mle": rf"\hat{{\sigma}}^2_{{\mathrm{{ML}}}} = \frac{{{rss}}}{{n}}",
    }


def _over(value: Value, divisor: int) -> Value:
    return value if isinstance(value, Undefined) else value / divisor


def _factor(value: Value, digits: int) -> str:
    text = show(value, digits)
    return f"({text})" if text.startswith("−") or "×" in text else text


def _digits_to_cancel(whole: float, left: Value) -> int:
    """A difference of two large numbers needs as many more digits as it loses."""
    if isinstance(left, Undefined) or not left or not math.isfinite(lost := abs(whole / left)):
        return DIGITS
    return min(DIGITS + int(math.log10(max(lost, 1.0))), 15)


class Working:
    def __init__(self, line: Fit) -> None:
        spread, n = spread_of(line.rows), line.n
        self.mean_x, self.mean_y = mean_x, mean_y = spread.mean_x, spread.mean_y
        intercept, slope = (term.estimate for term in terms_of(line))
        self.sxx = sxx = squared(spread.root_sxx)
        self.sxy = sxy = representable(spread.root_sxx * float(line.effects[1]), nonzero=True) if slope else 0.0
        cross, square = n * mean_x * mean_y, n * mean_x * mean_x
        fine = max(_digits_to_cancel(cross, sxy), _digits_to_cancel(square, sxx))
        sum_xy, sum_xx = (
            part if isinstance(part, Undefined) else part + whole for part, whole in ((sxy, cross), (sxx, square))
        )
        self.sum_xy, self.sum_xx = sum_xy, sum_xx
        self.sum_x, self.sum_y = representable(n * mean_x), representable(n * mean_y)
        self.covariance, self.variance_x = _over(sxy, n), _over(sxx, n)
        last = _digits_to_cancel(mean_y, intercept)
        rss = show(line.rss, DIGITS)
        self._x_spread, self._y_spread = (root / math.sqrt(n) for root in (spread.root_sxx, line.root_tss))
        # The means must be fine enough to give the deviations in the table.
        of_x, of_y = digits_for(mean_x, self._x_spread / 100, DIGITS), digits_for(mean_y, self._y_spread / 100, DIGITS)
        of_line = form_of(equation_about(line, 0.0, DIGITS), DIGITS).digits
        last = max(last, of_line)
        self.lines = {
            "mean_x": Line(mean_x, show(self.sum_x, of_x), str(n), of_x),
            "mean_y": Line(mean_y, show(self.sum_y, of_y), str(n), of_y),
            "sxx": Line(sxx),
            "sxy": Line(sxy),
            "slope": Line(slope, show(sxy, DIGITS), show(sxx, DIGITS)),
            "slope_from_sums": Line(
                slope,
                f"{show(sum_xy, fine)} − {n} · {_factor(mean_x, fine)} · {_factor(mean_y, fine)}",
                f"{show(sum_xx, fine)} − {n} · {_factor(mean_x, fine)}²",
            ),
            "slope_from_moments": Line(slope, show(self.covariance, DIGITS), show(self.variance_x, DIGITS)),
            "intercept": Line(
                intercept, f"{show(mean_y, last)} − {_factor(slope, last)} · {_factor(mean_x, last)}", digits=of_line
            ),
            "rss": Line(line.rss),
            "unbiased": Line(line.sigma2_unbiased, rss, str(n - 2)),
            "mle": Line(line.sigma2_mle, rss, str(n)),
        }

    def point_row(self, x: float, y: float) -> tuple[str, ...]:
        dx, dy = (0.0 if abs(a - b) <= 1e-15 * abs(b) else a - b for a, b in ((x, self.mean_x), (y, self.mean_y)))
        point = show(x, digits_for(x, self._x_spread / 100, 8)), show(y, digits_for(y, self._y_spread / 100, 8))
        return *point, *(show(value, 5) for value in (dx, dy, squared(dx), dx * dy))

    @property
    def sums_row(self) -> tuple[str, ...]:
        return (
            self.lines["mean_x"].above,
            self.lines["mean_y"].above,
            "0",
            "0",
            show(self.sxx, DIGITS),
            show(self.sxy, DIGITS),
        )

    def in_latex(self, notation: Notation) -> list[str]:
        """Returns each formula with its numbers put in, and its value."""
        steps, undefined = [], rf"\mbox{{{latex_text(tr('undefined'))}}}"
        for key, formula in formulas(notation).items():
            line = self.lines[key]
            numbers = rf"\frac{{{maths(line.above)}}}{{{maths(line.below)}}}" if line.below else maths(line.above)
            value = undefined if isinstance(line.value, Undefined) else maths(line.result)
            steps.append(" = ".join(filter(None, (formula, numbers, value))))
        return steps

    def as_latex(self, notation: Notation, x: Floats, y: Floats, note: str = "") -> str:
        """Returns the note, the formulas and the table of points. A table of many pages is left out."""
        steps = [note] if note else []
        steps += [rf"\[ {step} \]" for step in self.in_latex(notation)]
        if len(x) <= MOST_PRINTED_ROWS:
            rows = [*map(self.point_row, x.tolist(), y.tolist()), tuple(f"Σ {total}" for total in self.sums_row)]
            steps.append(tabular(_LATEX_COLUMNS, rows))
        return "\n".join(steps) + "\n"
