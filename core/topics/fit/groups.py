"""Each group's own fit, and the slopes within and between the groups."""

from collections.abc import Iterator
from functools import partial

from core.analysis.prediction import predicted_at
from core.analysis.wording import with_variable_names
from core.base.bidi import isolated
from core.base.language import labelled, tr
from core.base.numbers import SIGMA_HAT, show, show_coordinate, show_share
from core.base.undefined import Undefined, Value
from core.document.keys import group_keys, split_owner
from core.document.notation import notation_of
from core.document.showing import PREDICTION, is_shown
from core.fitting.equation import Equation, equation_of
from core.fitting.fit import Fit, NoFit
from core.fitting.simpson import Simpson
from core.results.quantity import Outcome, Quantity, Sentence, Words
from core.results.results import Procedure, Results
from core.results.table import ResultCell, ResultColumn, ResultItem, ResultRow, ResultTable, number, row_of, words
from core.topics.fit import whole_fit
from core.topics.fit.coefficients import SE_TIP, coefficients, prefix_for
from core.topics.fit.prediction import PREDICTION_TIP, predicted
from core.topics.fit.statistics import STATISTICS, statistic
from core.topics.fit.subject import Subject, groups_of
from core.topics.simpson.verdict import HEADLINES, noise_note, verdict_sentence

NO_GROUPS = Undefined(tr("There are no groups to compare."))
SLOPES = {
    "pooled_slope": (tr("Pooled slope"), tr("The slope of one line through all the points.")),
    "within_slope": (
        tr("Slope within groups"),
        tr("The common slope of parallel lines, one for each group."),
    ),
    "within_slope_se": (tr("Standard error of the slope within groups"), SE_TIP),
    "between_slope": (
        tr("Slope between groups"),
        tr("The slope through the group means, weighted by group size."),
    ),
    "within_share": (
        tr("Share of the spread of x within groups"),
        tr(
            "The share of the spread of x that lies within the groups: "
            "the weight of the within slope in the pooled one."
        ),
    ),
    "between_share": (
        tr("Share of the spread of x between groups"),
        tr(
            "The share of the spread of x that lies between the groups: "
            "the weight of the between slope in the pooled one."
        ),
    ),
}
_OF_EACH_GROUP = {
    "sigma2_unbiased": STATISTICS["sigma2_unbiased"].name,
    # Translators: This is short for “maximum likelihood”, to head a narrow column.
    "sigma2_mle": tr("{symbol} max. lik.", symbol=f"{SIGMA_HAT}²"),
    "r_squared": "R²",
}


def comparison(results: Results) -> Outcome[Simpson]:
    return results.outcome(lambda: results.analysis.simpson or NO_GROUPS)


def _attribute(key: str, simpson: Simpson) -> Value:
    value: Value = getattr(simpson, key)
    return value


def slope_quantity(results: Results, key: str) -> Quantity:
    """Returns one of `SLOPES`."""
    name, tip = SLOPES[key]
    formatter = show_share if key.endswith("share") else show
    return results.of(comparison).quantity(key, name, tip, partial(_attribute, key), formatter=formatter)


def _equation(subject: Subject) -> Words:
    """Writes x and ŷ, since the columns' names would not fit beside the group's."""
    scene = subject.analysis.scene
    if subject.group is not None and not scene.groups[subject.group].included:
        return Undefined(tr("Left out of the fit."))
    equation = fit if isinstance(fit := subject.fit, NoFit) else equation_of(fit)
    return (
        equation if isinstance(equation, Undefined) else with_variable_names(equation, scene.data, named=False).pieces
    )


def _prediction_cell(subject: Subject, x: float) -> ResultCell:
    found = predicted(subject, x)
    cell = number(found.y, strong=True)
    if found.extrapolating:
        return cell._replace(
            strong=False, muted=True, about=lambda: tr("This lies outside the range of the group's data.")
        )
    return cell


def _prediction_column(results: Results, x: float) -> ResultColumn:
    return ResultColumn(tr("At x = {x}", x=show_coordinate(x, results.scene.data.column("x").axis)), PREDICTION_TIP)


def _equations(results: Results) -> Iterator[ResultTable]:
    """Yields the card's table of each group's equation and prediction. A row is worked out only when it is read."""
    analysis, scene = results.analysis, results.scene
    if not scene.grouped or analysis.fit_hidden:
        return
    x = predicted_at(scene) if is_shown(scene, PREDICTION) else None

    def cells(subject: Subject) -> list[ResultCell]:
        equation = words(Sentence(analysis, "equation", partial(_equation, subject)))
        return [equation] if x is None else [equation, _prediction_cell(subject, x)]

    rows = [
        ResultRow(subject.key("equation"), isolated(group.name), partial(cells, subject), group=subject.group)
        for subject, group in zip(groups_of(analysis), scene.groups, strict=True)
    ]
    columns = [ResultColumn(tr("Equation")), *(() if x is None else [_prediction_column(results, x)])]
    yield ResultTable("equations", tr("Each group's fit"), rows, columns, tr("Group"))


def _group_row(subject: Subject, form: Equation) -> ResultRow:
    assert subject.group is not None
    digits = whole_fit.digits_to_redraw(fit, form) if isinstance(fit := subject.fit, Fit) else form.digits
    estimates = [number(each.estimate, digits) for each in coefficients(subject, form, prefix_for(subject, form))]
    cells = [number(statistic(subject, "n")), *estimates, *(number(statistic(subject, key)) for key in _OF_EACH_GROUP)]
    if (x := predicted_at(subject.analysis.scene)) is not None:
        cells.append(_prediction_cell(subject, x))
    name = isolated(subject.analysis.scene.groups[subject.group].name)
    return ResultRow(subject.key("fit"), name, cells, group=subject.group)


def _report(results: Results) -> Iterator[ResultItem]:
    subjects, scene = groups_of(results.analysis), results.scene
    if not subjects:
        return
    form = whole_fit.report_form([fit for fit in results.analysis.group_fits if isinstance(fit, Fit)])
    powers = range(scene.model.degree + 1) if form.origin else scene.model.powers
    titles = ("n", *map(notation_of(scene).estimate, powers), *_OF_EACH_GROUP.values())
    rows = [_group_row(subject, form) for subject in subjects]
    columns = list(map(ResultColumn, titles))
    if (x := predicted_at(scene)) is not None:
        columns.append(_prediction_column(results, x))
    yield ResultTable("groups", tr("Groups"), rows, columns, tr("Group"))
    yield whole_fit.centring_note(results, form)
    slopes = [row_of(slope_quantity(results, key)) for key in SLOPES]
    yield ResultTable("slopes", tr("Straight lines, within and pooled"), slopes)

    def verdict(simpson: Simpson) -> str:
        sentence, note = verdict_sentence(simpson, scene), noise_note(simpson, results.analysis.level)
        return f"{labelled(HEADLINES[simpson.verdict], sentence)} {note}".strip()

    yield results.of(comparison).sentence("verdict", verdict, otherwise="")


def _quantities(results: Results) -> Iterator[Quantity]:
    subjects = groups_of(results.analysis)
    yield from (slope_quantity(results, key) for key in (SLOPES if subjects else ()))
    for subject in subjects:
        yield from whole_fit.quantities_of(subject)


def _find(results: Results, key: str) -> Quantity | None:
    owners = group_keys(results.scene.data)
    if key in SLOPES:
        return slope_quantity(results, key) if owners else None
    owner, rest = split_owner(key)
    return whole_fit.quantity_of(Subject(results.analysis, owners.index(owner)), rest) if owner in owners else None


GROUPS = Procedure(
    "groups",
    tr("Groups"),
    ("group", "bin", *SLOPES),
    panel=_equations,
    report=_report,
    more=_quantities,
    find=_find,
    used=lambda scene: scene.grouped,
)
