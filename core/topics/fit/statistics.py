"""The numbers that describe a fit as a whole, and the points in it."""

import math
from typing import NamedTuple

import numpy as np

from core.analysis.analysis import Needs
from core.base.arrays import norm
from core.base.language import tr
from core.base.numbers import SIGMA_HAT, show, show_on_axis, show_share
from core.base.undefined import Undefined, Value, representable
from core.document.view import Side
from core.fitting.fit import NoFit
from core.fitting.influence import influence_of
from core.fitting.model import LINE, Model
from core.fitting.rows import Rows
from core.fitting.simpson import spread_of
from core.results.quantity import Formatter, Quantity, as_count
from core.topics.fit.abbreviations import DF, RSS
from core.topics.fit.subject import Subject


class Statistic(NamedTuple):
    name: str
    symbol: str
    """It is empty for a number that is only ever shown by its name."""
    tip: str
    formatter: Formatter = show


_ROOT = tr("The square root: the typical size of the noise, in the units of y.")
STATISTICS = {
    "n": Statistic("n", "n", tr("The number of points in the fit."), as_count),
    "residual_df": Statistic(
        tr("Residual degrees of freedom"), DF, tr("The points, less one for each coefficient."), as_count
    ),
    "rss": Statistic(
        RSS,
        RSS,
        tr("Residual sum of squares: each point's vertical distance from the curve, squared and added up."),
    ),
    "sigma2_unbiased": Statistic(
        tr("{symbol} unbiased", symbol=f"{SIGMA_HAT}²"),
        f"{SIGMA_HAT}²",
        tr("The noise variance, estimated to be right on average. Each coefficient uses up one point."),
    ),
    "sigma": Statistic(tr("{symbol} from the unbiased {symbol}²", symbol=SIGMA_HAT), SIGMA_HAT, _ROOT),
    "sigma2_mle": Statistic(
        tr("{symbol} maximum likelihood", symbol=f"{SIGMA_HAT}²"),
        f"{SIGMA_HAT}²",
        tr("The noise variance that makes these data most likely. It is the mean squared residual, and runs low."),
    ),
    "sigma_mle": Statistic(tr("{symbol} maximum likelihood", symbol=SIGMA_HAT), SIGMA_HAT, _ROOT),
    "r_squared": Statistic(
        "R²", "R²", tr("The share of the variation in y that the curve accounts for, from 0 to 1."), show_share
    ),
    "adjusted_r_squared": Statistic(tr("Adjusted R²"), "", tr("R², lowered for each coefficient used."), show_share),
    "r": Statistic(
        tr("Pearson's r"),
        "r",
        tr("Pearson's correlation: how closely the points follow a straight line, from −1 to 1."),
        show_share,
    ),
    "f_statistic": Statistic("F", "F", tr("What the curve explains for each of its terms, over the noise variance.")),
    "log_likelihood": Statistic(
        tr("Log-likelihood"), "log L", tr("How likely the fit makes these data, with Gaussian noise.")
    ),
    "aic": Statistic("AIC", "AIC", tr("Misfit, plus 2 for each parameter. Lower is better.")),
    "bic": Statistic("BIC", "BIC", tr("Misfit, plus ln n for each parameter. Lower is better.")),
    "loocv_mse": Statistic(
        tr("Leave-one-out mean squared error"),
        "",
        tr("The mean squared miss when the others predict each point."),
    ),
}
_R_SQUARED_ABOUT_ZERO = Statistic(
    tr("R² about zero"),
    tr("R² about 0"),
    tr("With no intercept, R² is measured about zero instead of the mean. Do not compare it with the usual R²."),
    show_share,
)
MOMENTS = {
    "mean_x": Statistic(tr("Mean of x"), "x̄", tr("The average x of the points in the fit.")),
    "mean_y": Statistic(tr("Mean of y"), "ȳ", tr("The average y of the points in the fit.")),
    "sd_x": Statistic(tr("Standard deviation of x"), "", tr("The typical distance of x from its mean, with n − 1.")),
    "sd_y": Statistic(tr("Standard deviation of y"), "", tr("The typical distance of y from its mean, with n − 1.")),
    "covariance": Statistic(tr("Covariance"), "", tr("How x and y vary together: Σ(x − x̄)(y − ȳ) / (n − 1).")),
}
_ROUNDING = 1e-14
_NO_POINTS = Undefined(tr("There are no points in the fit."))
_ONE_POINT = Undefined(tr("A spread needs two points."))


def statistic(subject: Subject, key: str) -> Quantity:
    """Returns one of `STATISTICS`."""

    def compute() -> Value:
        if key == "n":
            return subject.rows.n
        if isinstance(fit := subject.fit, NoFit):
            return fit
        if key == "loocv_mse":
            points = subject.points
            return influence_of(fit, points.x, points.y).loocv_mse
        value: Value = getattr(fit, key)
        return value

    is_about_zero = key == "r_squared" and not subject.model.intercept
    name, symbol, tip, formatter = _R_SQUARED_ABOUT_ZERO if is_about_zero else STATISTICS[key]
    needs = Needs.POINTS if key == "n" else Needs.FIT
    return Quantity(subject.analysis, subject.key(key), subject.name(name), tip, compute, symbol, formatter, needs)


def statistic_keys(model: Model) -> list[str]:
    """Returns the keys of `STATISTICS` that apply to the model. Only a straight line with an intercept has an r."""
    return [key for key in STATISTICS if key != "r" or model == LINE]


def divisor_of(model: Model, key: str) -> str:
    """Says how an estimate of σ² is made from the RSS. It is empty for any other key."""
    return {"sigma2_unbiased": f"{RSS} / (n − {model.terms})", "sigma2_mle": f"{RSS} / n"}.get(key, "")


def _moment(rows: Rows, key: str) -> Value:
    if not rows.n:
        return _NO_POINTS
    spread = spread_of(rows)
    if key.startswith("mean"):
        # Values that cancel, such as an x from −5 to 5, have a mean of 0 and not one of rounding error.
        mean, values = (spread.mean_x, rows.x) if key == "mean_x" else (spread.mean_y, rows.y)
        return 0.0 if abs(mean) < _ROUNDING * np.abs(values).max() else mean
    if rows.n < 2:
        return _ONE_POINT
    root_df = math.sqrt(rows.n - 1)
    sd_x = spread.root_sxx / root_df
    if key == "sd_x":
        return representable(sd_x)
    if key == "sd_y":
        between = norm(np.sqrt(rows.count) * (rows.y - spread.mean_y))
        return representable(math.hypot(between, rows.root_rss_inside) / root_df)
    if not sd_x:
        return 0.0
    return spread.slope if isinstance(spread.slope, Undefined) else representable(spread.slope * sd_x * sd_x)


def moment(subject: Subject, key: str) -> Quantity:
    """Returns one of `MOMENTS`, on the scales of the fit."""
    name, symbol, tip, formatter = MOMENTS[key]
    if key.startswith("mean"):
        side: Side = "x" if key == "mean_x" else "y"
        axis = subject.analysis.scene.data.axes[side == "y"]

        def formatter(value: Value, digits: int) -> str:
            spread = value if isinstance(value, Undefined) else _moment(subject.rows, f"sd_{side}")
            return show_on_axis(value, axis, spread, digits)

    # The covariance over the variance of x is the slope.
    needs = Needs.FIT if key == "covariance" else Needs.MEAN_OF_Y if key.endswith("y") else Needs.POINTS
    return Quantity(
        subject.analysis,
        subject.key(key),
        subject.name(name),
        tip,
        lambda: _moment(subject.rows, key),
        symbol,
        formatter,
        needs,
    )
