"""A scene's results as titled tables of text, which each export then marks up in its own way."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.analysis.analysis import Analysis
from core.analysis.notes import data_notes
from core.analysis.prediction import MEDIAN_NOTE
from core.analysis.quantities import coefficients, divisor_of, statistic, statistics
from core.analysis.wording import worded
from core.base.bidi import isolated
from core.base.numbers import SIGMA_HAT, digits_for, show_level
from core.base.progress import Progress, no_progress, part_of, reporting
from core.base.undefined import Undefined
from core.document.notation import notation_of, units_note
from core.document.scene import Scene
from core.exports.parts import PARTS
from core.exports.pieces import DIGITS, Dashes, Section, UserText
from core.fitting.equation import Equation, equation_of, form_of, written_about
from core.fitting.fit import Fit

_OF_EACH_GROUP = ("n", "sigma2_unbiased", "sigma2_mle", "r_squared")
_MOST_PLAIN = 15  # a page has room for long numbers, and plain powers are what other programs print


@dataclass(frozen=True)
class Results:
    title: UserText
    equation: Equation | None
    notes: list[str]
    sections: list[Section]


def title_of(scene: Scene) -> UserText:
    return UserText(f"{isolated(scene.y_axis.name)} on {isolated(scene.x_axis.name)}")


def data_note(analysis: Analysis) -> UserText:
    """What a reader who has only an export must know about the points behind it."""
    notes = ", ".join(data_notes(analysis))
    return UserText(f"{units_note(analysis.scene)} {notes and f'Points: {notes}.'}".strip())


def original_note(analysis: Analysis) -> UserText:
    equation = analysis.original_equation
    return UserText(f"In the columns' own units, {equation}. {MEDIAN_NOTE}" if equation else "")


def results_of(analysis: Analysis, progress: Progress = no_progress) -> Results:
    scene, fit = analysis.scene, analysis.fit
    equation = analysis.equation
    notes = [equation.reason if isinstance(equation, Undefined) else "", original_note(analysis), data_note(analysis)]
    sections = [_coefficients(analysis, fit), _summary(analysis)] if isinstance(fit, Fit) else []
    if scene.grouped and not analysis.unavailable:
        sections.append(_groups(analysis, part_of(progress, 0.0, 0.1)))
    sections += (section for part in PARTS for section in part.sections(analysis, progress))
    return Results(
        title_of(scene),
        None if isinstance(equation, Undefined) else equation,
        [note for note in (*notes, UserText(scene.credit)) if note],
        sections,
    )


def _coefficients(analysis: Analysis, fit: Fit) -> Section:
    dashes, form = Dashes(), _form([fit])
    rows: list[tuple[str, ...]] = []
    for term in coefficients(analysis, form):
        estimate = dashes.of(term.estimate, digits_for(term.estimate.value, term.se.value, _digits(fit, form)))
        tests = map(dashes.of, (term.se, term.t, term.p))
        rows.append((term.estimate.symbol, estimate, *tests, dashes.interval(term.interval)))
    header = ("Term", "Estimate", "SE", "t", "p", f"{show_level(analysis.level)} interval")
    return Section("Coefficients", header, rows, _centring_note(analysis, form) + dashes.notes)


def _form(fits: Iterable[Fit]) -> Equation:
    """One form for a table of these fits' coefficients: centred only if some fit needs it."""
    forms = (form_of(equation_of(fit, DIGITS, _MOST_PLAIN)) for fit in fits)
    return next((form for form in forms if form.origin), Equation(0.0, (), DIGITS))


def _digits(fit: Fit, form: Equation) -> int:
    return form_of(written_about(fit, form.origin, DIGITS), fewest=17).digits


def _centring_note(analysis: Analysis, form: Equation) -> list[str]:
    variable = worded(form, analysis.scene.data).variable
    return [UserText(f"These are the coefficients of powers of {variable}.")] if form.origin else []


def _summary(analysis: Analysis) -> Section:
    dashes = Dashes()
    rows: list[tuple[str, ...]] = [
        (", ".join(filter(None, (each.name, divisor_of(analysis, each.key)))), dashes.of(each))
        for each in statistics(analysis)
    ]
    return Section("The fit", ("Statistic", "Value"), rows, dashes.notes)


def _groups(analysis: Analysis, progress: Progress) -> Section:
    dashes, model, notation = Dashes(), analysis.scene.model, notation_of(analysis.scene)
    form = _form(fit for fit in reporting(analysis.group_fits, progress) if isinstance(fit, Fit))
    powers = range(model.degree + 1) if form.origin else model.powers
    rows: list[tuple[str, ...]] = []
    for index, (group, fit) in enumerate(
        zip(analysis.scene.groups, reporting(analysis.group_fits, progress), strict=True)
    ):
        digits = _digits(fit, form) if isinstance(fit, Fit) else DIGITS
        cells = [dashes.of(term.estimate, digits) for term in coefficients(analysis, form, index)]
        n, *rest = (dashes.of(statistic(analysis, key, index)) for key in _OF_EACH_GROUP)
        rows.append((UserText(isolated(group.name)), n, *cells, *rest))
    header = ("Group", "n", *map(notation.estimate, powers), f"{SIGMA_HAT}² unbiased", f"{SIGMA_HAT}² max. lik.", "R²")
    return Section("Groups", header, rows, _centring_note(analysis, form) + dashes.notes)
