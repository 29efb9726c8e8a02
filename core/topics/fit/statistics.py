"""The numbers that describe a fit as a whole, and the points in it."""

import math
from typing import NamedTuple

import numpy as np

from core.analysis.analysis import Needs
from core.base.arrays import norm
from core.base.numbers import SIGMA_HAT, show, show_on_axis, show_share
from core.base.undefined import Undefined, Value, representable
from core.document.view import Side
from core.fitting.fit import NoFit
from core.fitting.influence import influence_of
from core.fitting.model import LINE, Model
from core.fitting.rows import Rows
from core.fitting.simpson import spread_of
from core.results.quantity import Formatter, Quantity, as_count
from core.topics.fit.subject import Subject


class Statistic(NamedTuple):
    name: str
    symbol: str
    tip: str
    formatter: Formatter = show


_ROOT = "The square root: the typical size of the noise, in the units of y."
STATISTICS = {
    "n": Statistic("n", "n", "The number of points in the fit.", as_count),
    "residual_df": Statistic(
        "Residual degrees of freedom", "df", "The points, less one for each coefficient.", as_count
    ),
    "rss": Statistic(
        "RSS", "RSS", "Residual sum of squares: each point's vertical distance from the curve, squared and added up."
    ),
    "sigma2_unbiased": Statistic(
        f"{SIGMA_HAT}² unbiased",
        f"{SIGMA_HAT}²",
        "The noise variance, estimated to be right on average. Each coefficient uses up one point.",
    ),
    "sigma": Statistic(f"{SIGMA_HAT} from the unbiased {SIGMA_HAT}²", SIGMA_HAT, _ROOT),
    "sigma2_mle": Statistic(
        f"{SIGMA_HAT}² maximum likelihood",
        f"{SIGMA_HAT}²",
        "The noise variance that makes these data most likely. It is the mean squared residual, and runs low.",
    ),
    "sigma_mle": Statistic(f"{SIGMA_HAT} maximum likelihood", SIGMA_HAT, _ROOT),
    "r_squared": Statistic(
        "R²", "R²", "The share of the variation in y that the curve accounts for, from 0 to 1.", show_share
    ),
    "adjusted_r_squared": Statistic("Adjusted R²", "adj. R²", "R², lowered for each coefficient used.", show_share),
    "r": Statistic(
        "Pearson's r",
        "r",
        "Pearson's correlation: how closely the points follow a straight line, from −1 to 1.",
        show_share,
    ),
    "f_statistic": Statistic("F", "F", "What the curve explains for each of its terms, over the noise variance."),
    "log_likelihood": Statistic("Log-likelihood", "log L", "How likely the fit makes these data, with Gaussian noise."),
    "aic": Statistic("AIC", "AIC", "Misfit, plus 2 for each parameter. Lower is better."),
    "bic": Statistic("BIC", "BIC", "Misfit, plus ln n for each parameter. Lower is better."),
    "loocv_mse": Statistic(
        "Leave-one-out mean squared error", "LOO MSE", "The mean squared miss when the others predict each point."
    ),
}
_R_SQUARED_ABOUT_ZERO = Statistic(
    "R² about zero",
    "R² about 0",
    "With no intercept, R² is measured about zero instead of the mean. Do not compare it with the usual R².",
    show_share,
)
MOMENTS = {
    "mean_x": Statistic("Mean of x", "x̄", "The average x of the points in the fit."),
    "mean_y": Statistic("Mean of y", "ȳ", "The average y of the points in the fit."),
    "sd_x": Statistic("Standard deviation of x", "SD of x", "The typical distance of x from its mean, with n − 1."),
    "sd_y": Statistic("Standard deviation of y", "SD of y", "The typical distance of y from its mean, with n − 1."),
    "covariance": Statistic("Covariance", "Cov", "How x and y vary together: Σ(x − x̄)(y − ȳ) / (n − 1)."),
}
_ROUNDING = 1e-14
_NO_POINTS = Undefined("There are no points in the fit.")
_ONE_POINT = Undefined("A spread needs two points.")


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
    return {"sigma2_unbiased": f"RSS / (n − {model.terms})", "sigma2_mle": "RSS / n"}.get(key, "")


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
