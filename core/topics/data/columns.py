"""Each column's numbers as quantities, such as "column[Age].mean" and "predictor[Age].r"."""

from dataclasses import replace
from functools import partial

from core.analysis.analysis import HIDDEN, Needs
from core.base.bidi import isolated
from core.base.language import tr, trc
from core.base.numbers import rounded, show_on_axis, show_share
from core.base.undefined import Undefined, Value
from core.document.keys import owner_key
from core.results.quantity import Outcome, Quantity, Sentence, as_count
from core.results.results import Results
from core.results.table import ResultColumn, ResultRow, number, words
from core.results.work import LATE, Job
from core.topics.data.predictors import Predictor, candidates_of, predictors_of
from core.topics.data.summary import ColumnSummary, is_slow, summaries_of
from core.topics.fit.abbreviations import SD

_MEAN_TIP = tr(
    "The mean in the column's own units, over the rows that the filter keeps, whether they are fitted or not."
)
_SD_TIP = tr("The standard deviation, with n − 1. For dates it is in days, and for times in seconds.")
_MISSING_TIP = tr("How many of the rows that the filter keeps have no value here.")
_KINDS = {
    "number": trc("kind of column", "number"),
    "date": trc("kind of column", "date"),
    "time": trc("kind of column", "time"),
    "text": trc("kind of column", "text"),
}
SUMMARY_COLUMNS = (
    ResultColumn(trc("of a column's values", "Kind"), tr("Numbers, dates, times of day or durations, or text.")),
    ResultColumn(trc("average", "Mean"), _MEAN_TIP),
    ResultColumn(SD, _SD_TIP),
    ResultColumn(trc("count of blank cells", "Missing"), _MISSING_TIP),
)


def _summaries(results: Results) -> tuple[int, list[ColumnSummary]] | Undefined:
    data = results.scene.data
    inputs = tuple(each.cells for each in data.table.columns), data.table.rows, data.table.deleted, data.where
    return results.current(Job("summaries", inputs, partial(summaries_of, data), is_slow(data), Needs.POINTS))


def rows_kept(results: Results) -> Quantity:
    name, tip = tr("Rows that the filter keeps"), tr("The columns' means and standard deviations are of these rows.")
    summaries = results.outcome(lambda: results.of(_summaries), Needs.POINTS)
    return summaries.quantity("rows.kept", name, tip, lambda found: found[0], formatter=as_count)


def summary_quantities(results: Results, index: int) -> tuple[Quantity, Quantity, Quantity]:
    """Returns the column's mean, its standard deviation and its count of blanks."""
    data = results.scene.data
    column = data.table.columns[index]

    def compute() -> ColumnSummary | Undefined:
        if results.analysis.moving and index in (data.roles.x, data.roles.y):
            return LATE  # The table changes only when a drag ends.
        found = results.of(_summaries)
        return found if isinstance(found, Undefined) else found[1][index]

    def as_cell(value: Value, digits: int) -> str:
        if column.kind == "time" and not isinstance(value, Undefined):
            return column.text(rounded(value, 5))
        return show_on_axis(value, column.axis, sd.value, digits)

    summary = results.outcome(compute, Needs.MEAN_OF_Y if index == data.roles.y else Needs.POINTS)
    key, name = owner_key("column", column.name), isolated(column.name)
    sd = summary.quantity(
        f"{key}.sd", tr("Standard deviation of {column}", column=name), _SD_TIP, lambda found: found.deviation
    )
    return (
        summary.quantity(
            f"{key}.mean", tr("Mean of {column}", column=name), _MEAN_TIP, lambda found: found.mean, "", as_cell
        ),
        sd,
        summary.quantity(
            f"{key}.missing",
            tr("Blanks in {column}", column=name),
            _MISSING_TIP,
            lambda found: found.missing,
            "",
            as_count,
        ),
    )


def summary_row(results: Results, index: int) -> ResultRow:
    column = results.scene.data.table.columns[index]
    cells = [words(_KINDS[column.kind], muted=True), *map(number, summary_quantities(results, index))]
    return ResultRow(owner_key("column", column.name), isolated(column.name), cells)


def _predictors(results: Results) -> dict[int, Predictor] | Undefined:
    """The choice of x is no input of the job, so the small plots stay while the user tries one after another."""
    scene = results.scene
    whatever_x = replace(scene.data, roles=replace(scene.data.roles, x=0, label=None), named=())
    inputs = whatever_x, tuple(candidates_of(scene))
    found = results.current(
        Job("predictors", inputs, partial(predictors_of, scene), is_slow(scene.data), Needs.NOTHING)
    )
    return found if isinstance(found, Undefined) else {each.column: each for each in found}


def predictor_quantities(results: Results, index: int) -> tuple[Quantity, Quantity]:
    """Returns y's correlation with that column, and the number of points behind it."""

    def compute() -> Predictor | Undefined:
        found = LATE if results.analysis.moving else results.of(_predictors)
        return found if isinstance(found, Undefined) else found[index]

    name = results.scene.data.table.columns[index].name
    key, name = owner_key("predictor", name), isolated(name)
    fitted, counted = (Outcome(results.analysis, compute, needs) for needs in (Needs.FIT, Needs.POINTS))
    r_tip = tr("Pearson's correlation of y with this column, as it would be if the column were x.")
    n_tip = tr("How many points would be in the fit if this column were x.")
    return (
        fitted.quantity(
            f"{key}.r", tr("r of y with {column}", column=name), r_tip, lambda found: found.r, "r", show_share
        ),
        counted.quantity(
            f"{key}.n", tr("Points with {column} as x", column=name), n_tip, lambda found: found.n, "n", as_count
        ),
    )


def predictors_to_show(results: Results, among: list[int]) -> list[Predictor]:
    """Returns those columns' small plots, the strongest first. Hiding r also hides that order."""
    if isinstance(found := results.of(_predictors), Undefined):
        return []
    wanted = set(among)
    shown = [each for index, each in found.items() if index in wanted]
    if reason := results.analysis.withheld(Needs.FIT):
        shown = [replace(each, r=reason) for each in shown]
    return sorted(shown, key=lambda each: each.column) if reason is HIDDEN else shown


def predictors_sentence(results: Results) -> Sentence:
    y = isolated(results.scene.y_axis.name[:80])
    ranked = tr(
        "{column} against each column, the strongest straight-line relation first. Click a plot to use it as x.",
        column=y,
    )
    unranked = tr("{column} against each column. Click a plot to use it as x.", column=y)
    return Sentence(results.analysis, "words", lambda: ranked, otherwise=unranked)
