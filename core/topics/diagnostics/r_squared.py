"""R² as an area: the squares about the mean shrink as a level line turns into the fit."""

from collections.abc import Callable, Iterator

from core.base.arrays import Floats
from core.base.language import tr
from core.base.undefined import Undefined, Value
from core.document.options import Option
from core.fitting.fit import Fit
from core.fitting.simpson import spread_of
from core.results.quantity import Outcome
from core.results.results import Procedure, Results
from core.results.table import ResultItem, ResultTable, row_of
from core.topics.diagnostics.residuals import total_sum_of_squares

TURNED = Option("diagnostics.turned", 0.0, bounds=(0, 1))
"""How far the level line has turned into the fit, from 0 to 1."""


def level_of(fit: Fit) -> float:
    """Returns the height from which R² measures. As in R, that is 0 for a model without an intercept."""
    return spread_of(fit.rows).mean_y if fit.model.intercept else 0.0


def turning_curve(fit: Fit, turned: float) -> Callable[[Floats], Floats]:
    level = level_of(fit)
    return lambda x: (1 - turned) * level + turned * fit.curve(x)


def _panel(results: Results) -> Iterator[ResultItem]:
    fit: Outcome[Fit] = results.outcome(lambda: results.analysis.fit)
    # The residuals are at right angles to the fit, so this share of the explained sum is still in the squares.
    left = (1 - TURNED.of(results.scene)) ** 2

    def area(found: Fit) -> Value:
        rss, explained = found.rss, found.explained
        if isinstance(rss, Undefined):
            return rss
        return explained if isinstance(explained, Undefined) else rss + left * explained

    def share_gone(found: Fit) -> Value:
        return found.r_squared if isinstance(found.r_squared, Undefined) else (1 - left) * found.r_squared

    tip = tr("The total area of the coloured squares. At the fit, it is RSS.")
    now = fit.quantity("squares.area", tr("Area of the squares"), tip, area)
    tip = tr("The share of the grey squares' area that has gone. At the fit, it is R².")
    gone = fit.quantity("squares.share_gone", tr("Share of the area that has gone"), tip, share_gone)
    rows = [
        row_of(total_sum_of_squares(results), tr("Area at the start, TSS")),
        row_of(now, tr("Area now") if left else tr("Area now, RSS"), "error"),
        row_of(gone, tr("Share gone") if left else tr("Share gone, R²"), "accent"),
    ]
    yield ResultTable("numbers", tr("The area of the squares"), rows)


R_SQUARED = Procedure("diagnostics/r-squared", "R²", ("squares", "sums"), _panel)
