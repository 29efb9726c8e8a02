"""The table that sets each group's fit beside the pooled one, and beside all the groups' fits taken together."""

from functools import partial

from core.base.language import tr, trc
from core.base.numbers import SIGMA_HAT
from core.base.undefined import Undefined, Value
from core.fitting.equation import equation_about, form_of
from core.fitting.fit import Fit, NoFit
from core.fitting.simpson import SeparateFits, separate_fits
from core.results.quantity import Quantity, Sentence
from core.results.results import Results
from core.results.table import ResultCell, ResultColumn, ResultRow, ResultTable, number, words
from core.topics.fit.coefficients import INTERCEPT_TIP, POWERS_OF_X, SLOPE_TIP, Coefficient
from core.topics.fit.groups import NO_GROUPS
from core.topics.fit.statistics import STATISTICS, statistic
from core.topics.fit.subject import Subject, groups_of

_SEPARATE = tr(
    "Every group with its own curve, taken together. What σ̂² loses against the pooled fit was grouping, not noise."
)
_NO_SLOPE = Undefined(tr("At this degree the curve has no single slope. The plot and the verdict use straight lines."))
_NO_INTERCEPT = Undefined(tr("The intercept is fixed at 0."))
_NOISE = {
    "sigma2_unbiased": trc("short for unbiased", "{symbol} unb.", symbol=f"{SIGMA_HAT}²"),
    "sigma2_mle": trc("short for maximum likelihood", "{symbol} ML", symbol=f"{SIGMA_HAT}²"),
    "r_squared": "R²",
}
_COLUMNS = (
    ResultColumn("n", STATISTICS["n"].tip),
    ResultColumn(tr("slope"), SLOPE_TIP),
    ResultColumn(trc("the heading of a narrow column", "intercept"), INTERCEPT_TIP),
    *(ResultColumn(title, STATISTICS[key].tip) for key, title in _NOISE.items()),
)


def slope_in(subject: Subject) -> Quantity:
    """Returns the slope of a fit whose degree is 1."""
    return Coefficient(subject, POWERS_OF_X, 1, "").estimate


def separate_quantities(results: Results) -> list[Quantity]:
    """Returns n, the two estimates of σ² and R² of the model in which every group has its own curve."""
    analysis = results.analysis

    def compute() -> SeparateFits | Undefined:
        if not results.scene.grouped:
            return NO_GROUPS
        pooled = analysis.fit
        return pooled if isinstance(pooled, NoFit) else separate_fits(analysis.group_rows, analysis.group_fits, pooled)

    def quantity(key: str) -> Quantity:
        def read(found: SeparateFits) -> Value:
            value: Value = getattr(found, key)
            return value

        name, symbol, _, formatter = STATISTICS[key]
        name = tr("Separate fits: {statistic}", statistic=name)
        return together.quantity(f"separate.{key}", name, _SEPARATE, read, symbol, formatter)

    together = results.outcome(compute)
    return [quantity(key) for key in ("n", *_NOISE)]


def _dash(subject: Subject, why: Undefined) -> ResultCell:
    return words(Sentence(subject.analysis, "reason", lambda: why))


def _why_not_fitted(subject: Subject, fit: NoFit) -> str:
    if subject.group is not None and not subject.analysis.scene.groups[subject.group].included:
        return tr("Left out of the fit.")
    return tr("No points in the fit.") if statistic(subject, "n").value == 0 else fit.reason


def _cells(subject: Subject) -> list[ResultCell]:
    """Where there is no fit, the reason takes the place of its numbers."""
    count, model = number(statistic(subject, "n")), subject.model
    if not isinstance(fit := subject.fit, Fit):
        return [count, words(f"— {_why_not_fitted(subject, fit)}", muted=True)]
    # A line's two numbers must redraw it, but a curve's intercept need only reach its standard error.
    digits = form_of(equation_about(fit, 0.0)).digits if model.degree <= 1 else 4
    slope = number(slope_in(subject), digits, strong=True) if model.degree == 1 else _dash(subject, _NO_SLOPE)
    intercept = _dash(subject, _NO_INTERCEPT)
    if model.intercept:
        constant = Coefficient(subject, POWERS_OF_X, 0, "")
        intercept = number(constant.estimate, digits, constant.se if model.degree > 1 else None)
    return [count, slope, intercept, *(number(statistic(subject, key), 3) for key in _NOISE)]


def _separate_cells(results: Results) -> list[ResultCell]:
    count, *noise = results.of(separate_quantities)
    return [number(count), ResultCell(), ResultCell(), *(number(each, 3) for each in noise)]


def group_table(results: Results) -> ResultTable:
    """A row's cells are built when it is read, since only a few of many groups are on screen."""
    analysis, scene = results.analysis, results.scene
    rows = [
        ResultRow(
            "pooled", tr("Pooled"), partial(_cells, Subject(analysis)), tr("One fit to all the points."), strong=True
        )
    ]
    if scene.grouped:
        name = tr("Separate lines") if scene.model.degree == 1 else tr("Separate curves")
        rows.append(ResultRow("separate", name, partial(_separate_cells, results), _SEPARATE, strong=True))
    for subject, group in zip(groups_of(analysis), scene.groups, strict=False):
        rows.append(ResultRow(subject.key("fit"), group.name, partial(_cells, subject), group=subject.group))
    return ResultTable("groups", tr("Each group's fit"), rows, _COLUMNS, tr("Group"))
