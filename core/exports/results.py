"""A scene's results as titled tables of text, which each export then marks up in its own way."""

from collections.abc import Callable
from dataclasses import dataclass

from core.analysis.analysis import Analysis
from core.base.bidi import isolated
from core.base.numbers import DASH, SIGMA_HAT, counted, digits_for, show, show_interval, show_p, show_share
from core.base.undefined import Undefined, Value
from core.document.notation import notation_of, units_note
from core.document.scene import Scene
from core.fitting.equation import Equation, equation_of, form_of, written_about
from core.fitting.fit import Fit, NoFit
from core.fitting.influence import influence_of
from core.topics.simpson.verdict import HEADLINES, noise_note, verdict_sentence

DIGITS = 6
_MOST_PLAIN = 15  # a page has room for long numbers, and plain powers are what other programs print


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

    def to(self, digits: int, value: Value) -> str:
        return self(value, lambda value: show(value, digits))

    def share(self, value: Value) -> str:
        return self(value, lambda value: show_share(value, DIGITS))

    @property
    def notes(self) -> list[str]:
        return [f"{DASH} {reason}" for reason in self._reasons]


def title_of(scene: Scene) -> UserText:
    return UserText(f"{isolated(scene.y_axis.name)} on {isolated(scene.x_axis.name)}")


def left_out_note(analysis: Analysis) -> str:
    count = analysis.left_out
    return f"{counted(count, 'point')} {'is' if count == 1 else 'are'} left out of the fit." if count else ""


def data_note(analysis: Analysis) -> str:
    """What a reader who has only an export must know about the points behind it."""
    return f"{units_note(analysis.scene)} {left_out_note(analysis)}".strip()


def results_of(analysis: Analysis) -> Results:
    scene, fit = analysis.scene, analysis.fit
    equation = analysis.equation
    notes = [equation.reason if isinstance(equation, Undefined) else "", data_note(analysis)]
    sections = [_coefficients(analysis, fit), _summary(analysis, fit)] if isinstance(fit, Fit) else []
    if scene.grouped and not analysis.unavailable:
        sections += [_groups(analysis), _simpson(analysis)]
    return Results(
        title_of(scene),
        None if isinstance(equation, Undefined) else equation,
        [note for note in (*notes, UserText(scene.credit)) if note],
        sections,
    )


def _coefficients(analysis: Analysis, fit: Fit) -> Section:
    dashes, notation, form = _Dashes(), notation_of(analysis.scene), _form([fit])
    rows: list[tuple[str, ...]] = []
    for term in analysis.terms(fit, form.origin):
        interval = dashes(ends) if isinstance(ends := term.interval, Undefined) else show_interval(ends, DIGITS)
        estimate = dashes.to(digits_for(term.estimate, term.standard_error, _digits(fit, form)), term.estimate)
        numbers = estimate, dashes(term.standard_error), dashes(term.t), dashes(term.p, show_p), interval
        rows.append((notation.estimate(term.power), *numbers))
    header = ("Term", "Estimate", "SE", "t", "p", "95% interval")
    return Section("Coefficients", header, rows, _centring_note(form) + dashes.notes)


def _form(fits: list[Fit]) -> Equation:
    """One form for a table of these fits' coefficients: centred only if some fit needs it."""
    forms = (form_of(equation_of(fit, DIGITS, _MOST_PLAIN)) for fit in fits)
    return next((form for form in forms if form.origin), Equation(0.0, (), DIGITS))


def _digits(fit: Fit, form: Equation) -> int:
    return form_of(written_about(fit, form.origin, DIGITS), fewest=17).digits


def _centring_note(form: Equation) -> list[str]:
    return [f"These are the coefficients of powers of {form.variable}."] if form.origin else []


def _summary(analysis: Analysis, fit: Fit) -> Section:
    dashes, points = _Dashes(), analysis.points_in_fit
    noise = {
        "RSS": fit.rss,
        f"{SIGMA_HAT}² unbiased, RSS / (n − {fit.model.terms})": fit.sigma2_unbiased,
        f"{SIGMA_HAT} from it": fit.sigma,
        f"{SIGMA_HAT}² maximum likelihood, RSS / n": fit.sigma2_mle,
        f"{SIGMA_HAT} from that": fit.sigma_mle,
    }
    shares = {
        "R²" if fit.model.intercept else "R² about zero": fit.r_squared,
        "Adjusted R²": fit.adjusted_r_squared,
        **({"Pearson's r": fit.r} if fit.model.degree == 1 and fit.model.intercept else {}),
    }
    comparisons = {
        "F": fit.f_statistic,
        "Log-likelihood": fit.log_likelihood,
        "AIC": fit.aic,
        "BIC": fit.bic,
        "Leave-one-out mean squared error": influence_of(fit, points.x, points.y).loocv_mse,
    }
    rows: list[tuple[str, ...]] = [("n", str(fit.n))]
    for values, shown in ((noise, dashes), (shares, dashes.share), (comparisons, dashes)):
        rows += [(name, shown(value)) for name, value in values.items()]
    return Section("The fit", ("Statistic", "Value"), rows, dashes.notes)


def _groups(analysis: Analysis) -> Section:
    dashes, model, notation = _Dashes(), analysis.scene.model, notation_of(analysis.scene)
    form = _form([fit for fit in analysis.group_fits if isinstance(fit, Fit)])
    powers = range(model.degree + 1) if form.origin else model.powers
    rows: list[tuple[str, ...]] = []
    for group, points, fit in zip(analysis.scene.groups, analysis.group_rows, analysis.group_fits, strict=True):
        if isinstance(fit, NoFit):
            cells = [dashes(fit)] * (len(powers) + 3)
        else:
            digits = _digits(fit, form)
            cells = [dashes.to(digits, term.estimate) for term in analysis.terms(fit, form.origin)]
            cells += [dashes(fit.sigma2_unbiased), dashes(fit.sigma2_mle), dashes.share(fit.r_squared)]
        rows.append((UserText(isolated(group.name)), str(points.n), *cells))
    header = ("Group", "n", *map(notation.estimate, powers), f"{SIGMA_HAT}² unbiased", f"{SIGMA_HAT}² max. lik.", "R²")
    return Section("Groups", header, rows, _centring_note(form) + dashes.notes)


def _simpson(analysis: Analysis) -> Section:
    dashes, simpson = _Dashes(), analysis.simpson
    assert simpson is not None
    values = {
        "Pooled slope": simpson.pooled_slope,
        "Slope within groups": simpson.within_slope,
        "Its standard error": simpson.within_slope_se,
        "Slope between groups": simpson.between_slope,
    }
    rows: list[tuple[str, ...]] = [(name, dashes(value)) for name, value in values.items()]
    rows.append(("Share of the spread of x within groups", dashes.share(simpson.within_share)))
    verdict = f"{HEADLINES[simpson.verdict]}: {verdict_sentence(simpson, analysis.scene)} {noise_note(simpson)}"
    return Section(
        "Straight lines, within and pooled", ("Statistic", "Value"), rows, [UserText(verdict.strip()), *dashes.notes]
    )
