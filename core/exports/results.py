"""A scene's results as titled tables of text, which each export then marks up in its own way."""

from collections.abc import Callable
from dataclasses import dataclass

from core.analysis import Analysis
from core.equation import Equation, units_note
from core.fitting.fit import Fit, NoFit
from core.fitting.influence import influence_of
from core.notation import SIGMA_HAT, notation_of
from core.numbers import DASH, show, show_interval, show_p
from core.undefined import Undefined, Value
from core.verdict import HEADLINES, noise_note, verdict_sentence

DIGITS = 6


class UserText(str):
    """Text that holds something a user wrote, and so may hold anything."""


@dataclass(frozen=True)
class Section:
    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    notes: list[str]


@dataclass(frozen=True)
class Results:
    title: UserText
    equation: Equation | None
    notes: list[str]
    sections: list[Section]


class _Dashes:
    """Shows values, and remembers why each dash is one."""

    def __init__(self) -> None:
        self._reasons: dict[str, None] = {}

    def __call__(self, value: Value, shown: Callable[[float], str] = lambda value: show(value, DIGITS)) -> str:
        if isinstance(value, Undefined):
            self._reasons[value.reason] = None
            return DASH
        return shown(value)

    @property
    def notes(self) -> list[str]:
        return [f"{DASH} {reason}" for reason in self._reasons]


def results_of(analysis: Analysis) -> Results:
    scene, fit = analysis.scene, analysis.fit
    equation = analysis.equation
    notes = [equation.reason] if isinstance(equation, Undefined) else [units_note(scene)]
    sections = [coefficient_section(analysis, fit), _summary(analysis, fit)] if isinstance(fit, Fit) else []
    if scene.grouped and not analysis.unavailable:
        sections += [_groups(analysis), _simpson(analysis)]
    return Results(
        UserText(f"{scene.y_axis.name} on {scene.x_axis.name}"),
        None if isinstance(equation, Undefined) else equation,
        [note for note in (*notes, UserText(scene.source)) if note],
        sections,
    )


def coefficient_section(analysis: Analysis, fit: Fit) -> Section:
    dashes, notation = _Dashes(), notation_of(analysis.scene)
    rows: list[tuple[str, ...]] = []
    for term in analysis.terms(fit):
        interval = dashes(ends) if isinstance(ends := term.interval, Undefined) else show_interval(ends, DIGITS)
        numbers = map(dashes, (term.estimate, term.standard_error, term.t))
        rows.append((notation.estimate(term.power), *numbers, dashes(term.p, show_p), interval))
    notes = dashes.notes
    if isinstance(equation := analysis.equation, Equation) and (equation.origin or equation.digits > DIGITS):
        notes.append("These are rounded. To redraw the curve, use the equation.")
    return Section("Coefficients", ("Term", "Estimate", "SE", "t", "p", "95% interval"), rows, notes)


def _summary(analysis: Analysis, fit: Fit) -> Section:
    dashes, points = _Dashes(), analysis.fitted
    values = {
        "RSS": fit.rss,
        f"{SIGMA_HAT}² unbiased, RSS / (n − {fit.model.terms})": fit.sigma2_unbiased,
        f"{SIGMA_HAT} from it": fit.sigma,
        f"{SIGMA_HAT}² maximum likelihood, RSS / n": fit.sigma2_mle,
        f"{SIGMA_HAT} from that": fit.sigma_mle,
        "R²" if fit.model.intercept else "R² about zero": fit.r_squared,
        "Adjusted R²": fit.adjusted_r_squared,
        **({"Pearson's r": fit.r} if fit.model.degree == 1 and fit.model.intercept else {}),
        "F": fit.f_statistic,
        "Log-likelihood": fit.log_likelihood,
        "AIC": fit.aic,
        "BIC": fit.bic,
        "Leave-one-out mean squared error": influence_of(fit, points.x, points.y).loocv_mse,
    }
    rows: list[tuple[str, ...]] = [("n", str(fit.n)), *((name, dashes(value)) for name, value in values.items())]
    return Section("The fit", ("Statistic", "Value"), rows, dashes.notes)


def _groups(analysis: Analysis) -> Section:
    dashes, model, notation = _Dashes(), analysis.scene.model, notation_of(analysis.scene)
    powers = model.powers
    rows: list[tuple[str, ...]] = []
    for group, points, fit in zip(analysis.scene.groups, analysis.group_rows, analysis.group_fits, strict=True):
        values: list[Value] = [fit] * (model.terms + 3) if isinstance(fit, NoFit) else []
        if isinstance(fit, Fit):
            values = [
                *(term.estimate for term in analysis.terms(fit)),
                fit.sigma2_unbiased,
                fit.sigma2_mle,
                fit.r_squared,
            ]
        rows.append((UserText(group.name), str(points.n), *map(dashes, values)))
    header = ("Group", "n", *map(notation.estimate, powers), f"{SIGMA_HAT}² unbiased", f"{SIGMA_HAT}² max. lik.", "R²")
    return Section("Groups", header, rows, dashes.notes)


def _simpson(analysis: Analysis) -> Section:
    dashes, simpson = _Dashes(), analysis.simpson
    assert simpson is not None
    values = {
        "Pooled slope": simpson.pooled_slope,
        "Slope within groups": simpson.within_slope,
        "Its standard error": simpson.within_slope_se,
        "Slope between groups": simpson.between_slope,
        "Share of the spread of x within groups": simpson.within_share,
    }
    rows: list[tuple[str, ...]] = [(name, dashes(value)) for name, value in values.items()]
    verdict = f"{HEADLINES[simpson.verdict]}: {verdict_sentence(simpson, analysis.scene)} {noise_note(simpson)}"
    return Section(
        "Straight lines, within and pooled", ("Statistic", "Value"), rows, [UserText(verdict.strip()), *dashes.notes]
    )
