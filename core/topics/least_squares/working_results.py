"""These results hold the working: its sums, its formulas with their numbers, and its table of points."""

from collections.abc import Callable, Iterator
from functools import cache

from core.analysis.analysis import Analysis, Needs
from core.base.language import tr, trc
from core.base.numbers import SIGMA_HAT, show
from core.base.undefined import Undefined, Value
from core.document.notation import notation_of
from core.document.scene import Scene
from core.document.showing import is_shown
from core.fitting.fit import NoFit
from core.fitting.model import LINE
from core.results.quantity import Outcome, Quantity, Sentence
from core.results.results import Procedure, Results
from core.results.table import (
    LazyRows,
    ResultCell,
    ResultColumn,
    ResultItem,
    ResultRow,
    ResultTable,
    number,
    row_of,
    words,
)
from core.results.work import Job
from core.topics.fit.abbreviations import RSS
from core.topics.least_squares.working import DIGITS, MOST_PRINTED_ROWS, Line, Working

FORMULA_GROUPS = {
    "working/means": (tr("Formulas: the means"), "mean_x", "mean_y"),
    "working/sums": (tr("Formulas: Sxx and Sxy"), "sxx", "sxy"),
    "working/slope": (tr("Formula: the slope"), "slope"),
    "working/slope-from-sums": (tr("Formula: the slope from plain sums"), "slope_from_sums"),
    "working/slope-from-moments": (tr("Formula: the slope as Cov / Var"), "slope_from_moments"),
    "working/intercept": (tr("Formula: the intercept"), "intercept"),
    "working/rss": (tr("Formula: RSS"), "rss"),
    "working/variances": (tr("Formulas: both estimates of σ²"), "unbiased", "mle"),
}
"""A scene can leave each group off show by its key. Each has a title, and then the keys of its lines."""
POINTS_TITLE = tr("Each point's deviations")

_NUMBERS = {
    "sum_x": ("Σx", tr("The x of all the points, added up.")),
    "sum_y": ("Σy", tr("The y of all the points, added up.")),
    "sum_xx": ("Σx²", tr("The squares of x, added up.")),
    "sum_xy": ("Σxy", tr("The products of x and y, added up.")),
    "covariance": (
        tr("Cov(x, y), divided by n"),
        tr("Sxy over n. Dividing by n − 1 instead gives the usual covariance."),
    ),
    "variance_x": (tr("Var(x), divided by n"), tr("Sxx over n. Dividing by n − 1 instead gives the usual variance.")),
}
"""These are the attributes of `Working` that appear inside its formulas."""
_RESULTS = {
    "mean_x": ("mean_x", tr("Worked mean of x"), tr("The sum of x, over n.")),
    "mean_y": ("mean_y", tr("Worked mean of y"), tr("The sum of y, over n.")),
    "sxx": ("sxx", "Sxx", tr("The squared deviations of x from its mean, added up.")),  # not translated
    "sxy": ("sxy", "Sxy", tr("The products of the deviations of x and y, added up.")),  # not translated
    "slope": ("slope", tr("Worked slope"), tr("The slope of the straight line with an intercept, whatever the model.")),
    "intercept": ("intercept", tr("Worked intercept"), tr("It puts the worked line through the point of means.")),
    "rss": ("rss", tr("RSS of the worked line"), tr("The squared residuals from the worked line, added up.")),
    "unbiased": (
        "sigma2_unbiased",
        tr("{symbol} unbiased, of the worked line", symbol=f"{SIGMA_HAT}²"),
        tr("The RSS over n − 2."),
    ),
    "mle": (
        "sigma2_mle",
        tr("{symbol} maximum likelihood, of the worked line", symbol=f"{SIGMA_HAT}²"),
        tr("The RSS over n."),
    ),
}
"""The result of each line has this key after "working.", this name and this tooltip."""
_COLUMNS = (
    ResultColumn("x"),
    ResultColumn("y"),
    ResultColumn("x − x̄", tr("How far x is from its mean.")),
    ResultColumn("y − ȳ", tr("How far y is from its mean.")),
    ResultColumn("(x − x̄)²", tr("These add up to Sxx.")),
    ResultColumn(tr("product"), tr("(x − x̄)(y − ȳ). These add up to Sxy.")),
)
_MOST_LIVE_ROWS = 200


def _working_of(analysis: Analysis) -> Working | Undefined:
    return line if isinstance(line := analysis.line, NoFit) else Working(line)


def worked(results: Results) -> Outcome[Working]:
    return results.outcome(lambda: _working_of(results.analysis))


def lines_on_show(scene: Scene) -> list[str]:
    return [line for key, (_, *lines) in FORMULA_GROUPS.items() if is_shown(scene, key) for line in lines]


def _number(results: Results, key: str) -> Quantity:
    def read(found: Working) -> Value:
        value: Value = getattr(found, key)
        return value

    outcome, mean = results.of(worked), {"sum_x": "mean_x", "sum_y": "mean_y"}.get(key)

    def formatter(value: Value, digits: int) -> str:
        found = outcome.found
        return show(value, max(digits, found.lines[mean].digits if mean and isinstance(found, Working) else DIGITS))

    return outcome.quantity(f"working.{key}", *_NUMBERS[key], read, formatter=formatter)


def _result(results: Results, line: str) -> Quantity:
    """All three formulas for the slope have the same result."""
    outcome, (key, name, tip) = results.of(worked), _RESULTS["slope" if line.startswith("slope") else line]

    def formatter(value: Value, digits: int) -> str:
        found = outcome.found
        return show(value, digits if isinstance(found, Undefined) else max(digits, found.lines[line].digits))

    return outcome.quantity(f"working.{key}", name, tip, lambda found: found.lines[line].value, formatter=formatter)


def _put_in(line: Line) -> str:
    """Writes the numbers that go into a formula on one line."""
    if not line.below:
        return line.above
    return " / ".join(f"({part})" if " " in part or "×" in part else part for part in (line.above, line.below))


def formula_table(results: Results) -> ResultTable:
    """The window typesets these same lines."""
    intercept, slope = map(notation_of(results.scene).estimate, (0, 1))
    formulas = {  # not translated
        "mean_x": "x̄ = Σx / n",
        "mean_y": "ȳ = Σy / n",
        "sxx": "Sxx = Σ(x − x̄)²",
        "sxy": "Sxy = Σ(x − x̄)(y − ȳ)",
        "slope": f"{slope} = Sxy / Sxx",
        "slope_from_sums": f"{slope} = (Σxy − n x̄ ȳ) / (Σx² − n x̄²)",
        "slope_from_moments": f"{slope} = Cov(x, y) / Var(x)",
        "intercept": f"{intercept} = ȳ − {slope} x̄",
        "rss": f"{RSS} = Σ(y − ŷ)²",
        "unbiased": f"{SIGMA_HAT}² = {RSS} / (n − 2)",
        "mle": f"{SIGMA_HAT}² = {RSS} / n",
    }

    def row(key: str) -> ResultRow:
        numbers = results.of(worked).sentence(key, lambda found: _put_in(found.lines[key]))
        return ResultRow(key, formulas[key], [words(numbers), number(_result(results, key))])

    columns = ResultColumn(tr("With the numbers")), ResultColumn(tr("Value"))
    return ResultTable("formulas", tr("The working"), list(map(row, formulas)), columns, tr("Formula"))


def _point_texts(analysis: Analysis) -> Callable[[int], tuple[str, ...]] | Undefined:
    """Returns a function from a place in the sample to that point's row."""
    if isinstance(working := _working_of(analysis), Undefined):
        return working
    sample = analysis.sample
    return cache(lambda at: working.point_row(float(sample.x[at]), float(sample.y[at])))


def _point_table(results: Results) -> ResultTable:
    """In a drag every row of a long table would change on every frame, so they wait, dimmed, for its end."""
    analysis, working = results.analysis, results.of(worked).found
    if isinstance(working, Undefined):
        return ResultTable("table", POINTS_TITLE, (), _COLUMNS)
    sample, resting = analysis.sample, analysis.at_rest
    before = None
    if analysis.moving and len(sample) > _MOST_LIVE_ROWS:
        before = results.current(Job("working_at_rest", resting.rows, lambda _: _point_texts(resting), slow=False))

    def row(index: int) -> ResultRow:
        if index == 0:
            sums = [ResultCell(write=words(text).write, strong=True) for text in working.sums_row]
            return ResultRow("sums", "Σ", sums, tr("The column's sum."), strong=True)
        if callable(before):
            return ResultRow("", "", [words(text, muted=True) for text in before(index - 1)])
        texts = working.point_row(float(sample.x[index - 1]), float(sample.y[index - 1]))
        return ResultRow("", "", list(map(words, texts)))

    return ResultTable("table", POINTS_TITLE, LazyRows(len(sample) + 1, row), _COLUMNS)


def _model_notes(scene: Scene) -> list[str]:
    return [] if scene.model == LINE else [tr("The working is for the straight line with an intercept.")]


def _panel(results: Results) -> Iterator[ResultItem]:
    def notes() -> list[str]:
        thinned = [tr("The table lists some of the points; its sums use all.")] if results.analysis.large else []
        return [*_model_notes(results.scene), *thinned]

    yield Sentence(results.analysis, "note", notes, Needs.NOTHING, tone="muted")
    yield _point_table(results)


def _report(results: Results) -> Iterator[ResultItem]:
    yield formula_table(results)
    yield Sentence(results.analysis, "note", lambda: _model_notes(results.scene), Needs.NOTHING)
    yield ResultTable("sums", tr("The sums in the working"), [row_of(_number(results, key)) for key in _NUMBERS])
    if results.analysis.rows.n <= MOST_PRINTED_ROWS:
        yield _point_table(results)


WORKING = Procedure(
    "least-squares/working", trc("a calculation shown step by step", "Working"), ("working",), _panel, _report
)
