"""The one list of named numbers, for the card, the report, the results, and whatever names a number by its key.

Keys are saved in documents, so none may change: "r_squared", "slope", "slope.se", "power_2.p", "group_1.slope",
"within_slope", "prediction@2.5".
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from core.analysis.analysis import Analysis
from core.analysis.prediction import prediction_of
from core.base.bidi import isolated
from core.base.lazy import cached_property
from core.base.numbers import SIGMA_HAT, show, show_exactly, show_p, show_share
from core.base.undefined import Undefined, Value
from core.document.notation import notation_of
from core.fitting.equation import Equation, form_of
from core.fitting.fit import Fit, NoFit
from core.fitting.influence import influence_of
from core.fitting.model import LINE
from core.fitting.terms import Term

Style = Callable[[Value, int], str]


def _count(value: Value, _digits: int) -> str:
    return show(value) if isinstance(value, Undefined) else f"{value:.0f}"


class Meaning(NamedTuple):
    name: str
    """Plain enough to stand alone in a list."""
    symbol: str
    tip: str
    style: Style = show


@dataclass(frozen=True)
class Quantity:
    key: str
    name: str
    symbol: str
    """In the scene's notation."""
    tip: str
    style: Style
    compute: Callable[[], Value]

    @staticmethod
    def of(key: str, meaning: Meaning, compute: Callable[[], Value]) -> "Quantity":
        return Quantity(key, *meaning, compute)

    @cached_property
    def value(self) -> Value:
        return self.compute()

    def text(self, digits: int = 4) -> str:
        return self.style(self.value, digits)


_ROOT = "The square root: the typical size of the noise, in the units of y."
OF_A_FIT = {
    "n": Meaning("n", "n", "The number of points in the fit.", _count),
    "residual_df": Meaning("Residual degrees of freedom", "df", "The points, less one for each coefficient.", _count),
    "rss": Meaning(
        "RSS", "RSS", "Residual sum of squares: each point's vertical distance from the curve, squared and added up."
    ),
    "sigma2_unbiased": Meaning(
        f"{SIGMA_HAT}² unbiased",
        f"{SIGMA_HAT}²",
        "The noise variance, estimated to be right on average. Each coefficient uses up one point.",
    ),
    "sigma": Meaning(f"{SIGMA_HAT} from the unbiased {SIGMA_HAT}²", SIGMA_HAT, _ROOT),
    "sigma2_mle": Meaning(
        f"{SIGMA_HAT}² maximum likelihood",
        f"{SIGMA_HAT}²",
        "The noise variance that makes these data most likely. It is the mean squared residual, and runs low.",
    ),
    "sigma_mle": Meaning(f"{SIGMA_HAT} maximum likelihood", SIGMA_HAT, _ROOT),
    "r_squared": Meaning(
        "R²", "R²", "The share of the variation in y that the curve accounts for, from 0 to 1.", show_share
    ),
    "adjusted_r_squared": Meaning("Adjusted R²", "adj. R²", "R², lowered for each coefficient used.", show_share),
    "r": Meaning(
        "Pearson's r",
        "r",
        "Pearson's correlation: how closely the points follow a straight line, from −1 to 1.",
        show_share,
    ),
    "f_statistic": Meaning("F", "F", "What the curve explains for each of its terms, over the noise variance."),
    "log_likelihood": Meaning("Log-likelihood", "log L", "How likely the fit makes these data, with Gaussian noise."),
    "aic": Meaning("AIC", "AIC", "Misfit, plus 2 for each parameter. Lower is better."),
    "bic": Meaning("BIC", "BIC", "Misfit, plus ln n for each parameter. Lower is better."),
    "loocv_mse": Meaning(
        "Leave-one-out mean squared error", "LOO MSE", "The mean squared miss when the others predict each point."
    ),
}
_ABOUT_ZERO = Meaning(
    "R² about zero",
    "R² about 0",
    "With no intercept, R² is measured about zero instead of the mean. Do not compare it with the usual R².",
    show_share,
)
_INTERVAL = "Intervals made this way hold the true value in the stated share of samples, if the model is right."
OF_A_COEFFICIENT = {
    "se": Meaning(
        "standard error",
        "SE",
        "Standard error: how much the estimate would typically vary from one sample to the next.",
    ),
    "t": Meaning("t", "t", "How many standard errors the estimate lies from 0."),
    "p": Meaning(
        "p-value",
        "p",
        "How often an estimate this far from 0 would turn up if the true value were 0.",
        lambda value, _: show_p(value),
    ),
    "low": Meaning("lower end of its interval", "from", _INTERVAL),
    "high": Meaning("upper end of its interval", "to", _INTERVAL),
}
OF_GROUPS = {
    "pooled_slope": Meaning("Pooled slope", "pooled", "The slope of all the points, with the groups ignored."),
    "within_slope": Meaning("Slope within groups", "within", "One slope for all groups, each at its own height."),
    "within_slope_se": Meaning("Standard error of the slope within groups", "SE", OF_A_COEFFICIENT["se"].tip),
    "between_slope": Meaning("Slope between groups", "between", "The slope through the groups' means."),
    "within_share": Meaning(
        "Share of the spread of x within groups", "share", "The weight of the within slope in the pooled.", show_share
    ),
}
TIPS = {key: meaning.tip for key, meaning in (OF_A_FIT | OF_A_COEFFICIENT | OF_GROUPS).items()} | {
    "equation": "The curve with the smallest sum of squared residuals. It shows enough digits to redraw it.",
    "intercept": "The fitted y where x is 0.",
    "centre": "The fitted y at the centre. Powers of x itself would need too many digits to redraw the curve.",
    "slope": "How much the fitted y changes when x grows by 1.",
    "power": "The multiplier of this power of x. On its own it says little: read the curve.",
    "interval": _INTERVAL,
    "prediction": "The height of the fitted curve at this x.",
}
_NO_GROUPS = Undefined("There are no groups to compare.")


class Coefficient(NamedTuple):
    estimate: Quantity
    se: Quantity
    t: Quantity
    p: Quantity
    low: Quantity
    high: Quantity

    @property
    def interval(self) -> tuple[float, float] | Undefined:
        low, high = self.low.value, self.high.value
        return low if isinstance(low, Undefined) else high if isinstance(high, Undefined) else (low, high)


def _fit_of(analysis: Analysis, group: int | None) -> Fit | NoFit:
    return analysis.fit if group is None else analysis.group_fits[group]


def _in_group(quantity: Quantity, analysis: Analysis, group: int | None) -> Quantity:
    if group is None:
        return quantity
    name = f"{quantity.name}, in {isolated(analysis.scene.groups[group].name)}"
    return replace(quantity, key=f"group_{group + 1}.{quantity.key}", name=name)


def statistic(analysis: Analysis, key: str, group: int | None = None) -> Quantity:
    """One of `OF_A_FIT`, for all the points or for one group."""

    def compute() -> Value:
        fit = _fit_of(analysis, group)
        if key == "n" and not analysis.pending:
            return (analysis.rows if group is None else analysis.group_rows[group]).n
        if isinstance(fit, NoFit):
            return fit
        if key == "loocv_mse":
            points = analysis.points_in_fit
            points = points if group is None else points.take(points.group == group)
            return influence_of(fit, points.x, points.y).loocv_mse
        value: Value = getattr(fit, key)
        return value

    meaning = _ABOUT_ZERO if key == "r_squared" and not analysis.scene.model.intercept else OF_A_FIT[key]
    return _in_group(Quantity.of(key, meaning, compute), analysis, group)


def statistics(analysis: Analysis, group: int | None = None) -> list[Quantity]:
    """Those that the scene's model has."""
    return [statistic(analysis, key, group) for key in OF_A_FIT if key != "r" or analysis.scene.model == LINE]


def divisor_of(analysis: Analysis, key: str) -> str:
    """How an estimate of σ² is made from the RSS, or nothing for any other quantity."""
    return {"sigma2_unbiased": f"RSS / (n − {analysis.scene.model.terms})", "sigma2_mle": "RSS / n"}.get(key, "")


def _short(form: Equation) -> Equation:
    """A long centre stands in the equation."""
    is_long = form.origin and len(form.variable) - len(form.predictor) > 13
    return replace(form, origin=0.0, predictor=f"{form.predictor} − centre") if is_long else form


def short_variable(form: Equation) -> str:
    return _short(form).variable


def _coefficient_meaning(analysis: Analysis, form: Equation, power: int) -> Meaning:
    scene = analysis.scene
    if power == 0:
        name, tip = ("ŷ at the centre", "centre") if form.origin else ("intercept", "intercept")
    elif scene.model.degree == 1:
        name, tip = "slope, per day" if scene.x_axis.epoch else "slope", "slope"
    else:
        name, tip = f"times {_short(form).term(power)}", "power"
    return Meaning(name, notation_of(scene).estimate(power), TIPS[tip])


def _part_of(term: Term, level: float, part: str) -> Value:
    if part in ("low", "high"):
        return ends if isinstance(ends := term.interval(level), Undefined) else ends[part == "high"]
    value: Value = term.standard_error if part == "se" else getattr(term, part)
    return value


def coefficients(analysis: Analysis, form: Equation | None = None, group: int | None = None) -> list[Coefficient]:
    """In rising powers of the form's variable: by default, that of the scene's equation."""
    fit, form = _fit_of(analysis, group), form or form_of(analysis.equation)
    if isinstance(fit, Fit):
        terms = analysis.terms(fit, form.origin)
    else:
        powers = range(analysis.scene.model.degree + 1) if form.origin else analysis.scene.model.powers
        terms = tuple(Term(power, fit, fit, 0, fit) for power in powers)
    found = []
    for term in terms:
        key = {0: "intercept", 1: "slope"}.get(term.power, f"power_{term.power}")
        whole = _coefficient_meaning(analysis, form, term.power)
        parts = [Quantity.of(key, whole, partial(_part_of, term, analysis.level, "estimate"))]
        for part, meaning in OF_A_COEFFICIENT.items():
            named = meaning._replace(name=f"{whole.name}: {meaning.name}")
            parts.append(Quantity.of(f"{key}.{part}", named, partial(_part_of, term, analysis.level, part)))
        found.append(Coefficient(*(_in_group(each, analysis, group) for each in parts)))
    return found


def of_groups(analysis: Analysis, key: str) -> Quantity:
    """One of `OF_GROUPS`."""

    def compute() -> Value:
        return getattr(analysis.simpson, key) if analysis.simpson else analysis.unavailable or _NO_GROUPS

    return Quantity.of(key, OF_GROUPS[key], compute)


def prediction_at(analysis: Analysis, x: float) -> Quantity:
    """x and the answer are in the columns' own units."""
    meaning = Meaning(f"prediction at x = {show_exactly(x)}", "ŷ", TIPS["prediction"])
    return Quantity.of(f"prediction@{x!r}", meaning, lambda: prediction_of(analysis, x).y)


def _of_one_fit(analysis: Analysis, group: int | None) -> Iterator[Quantity]:
    for coefficient in coefficients(analysis, group=group):
        yield from coefficient
    yield from statistics(analysis, group)


def _of_all_points(analysis: Analysis) -> Iterator[Quantity]:
    yield from _of_one_fit(analysis, None)
    yield from (of_groups(analysis, key) for key in OF_GROUPS if analysis.scene.grouped)


def quantities_of(analysis: Analysis) -> Iterator[Quantity]:
    """All that this scene has, but for predictions. A value is computed only when it is read."""
    yield from _of_all_points(analysis)
    for group in range(len(analysis.scene.groups) * analysis.scene.grouped):
        yield from _of_one_fit(analysis, group)


def quantity_of(analysis: Analysis, key: str) -> Quantity | None:
    """None if the scene has nothing by that key, as a line has no "power_2"."""
    kind, _, x = key.partition("@")
    if key in OF_A_FIT:  # without first working out every coefficient
        return next((quantity for quantity in statistics(analysis) if quantity.key == key), None)
    if kind != "prediction":
        groups = range(len(analysis.scene.groups) * analysis.scene.grouped)
        group = next((each for each in groups if key.startswith(f"group_{each + 1}.")), None)
        candidates = _of_all_points(analysis) if group is None else _of_one_fit(analysis, group)
        return next((quantity for quantity in candidates if quantity.key == key), None)
    try:
        return prediction_at(analysis, float(x)) if math.isfinite(float(x)) else None
    except ValueError:
        return None
