"""The slope before and after adjusting for a column of numbers, and the verdict on the two."""

from collections.abc import Iterator

from core.base.bidi import isolated
from core.base.language import labelled, tr, trn
from core.base.numbers import show_level
from core.base.undefined import Undefined
from core.fitting.adjusting import Summary
from core.fitting.model import LINE
from core.fitting.simpson import sign
from core.fitting.terms import Term
from core.results.quantity import Outcome, Quantity, Sentence, Words, as_count, as_p, end_of
from core.results.results import Procedure, Results
from core.results.table import ResultColumn, ResultItem, ResultRow, ResultTable, interval, number
from core.topics.fit.abbreviations import SE
from core.topics.fit.coefficients import INTERVAL_TIP, P_TIP, SE_TIP, SLOPE_TIP
from core.topics.inference.slope import error_bar_notes
from core.topics.simpson.adjusting import adjusting_column, summary_of
from core.topics.simpson.verdict import HEADLINES, adjusted_sentence

_ADJUSTED_TIP = tr("How much y changes when x grows by 1 and the other column stays the same.")
_COUNT_TIP = tr("The points in the fit that have a value in the column that is adjusted for.")


def _outcome(results: Results) -> Outcome[Summary]:
    return results.outcome(lambda: results.of(summary_of))


def _terms(results: Results) -> tuple[Term, Term]:
    summary = results.of(summary_of)
    assert isinstance(summary, Summary)
    return summary.slope(adjusted=False), summary.slope(adjusted=True)


def _slope_terms(results: Results) -> tuple[Term, Term] | Undefined:
    """Returns the unadjusted and the adjusted slope, both of the same points."""
    found = results.of(_outcome).found
    return found if isinstance(found, Undefined) else results.of(_terms)


def _row(results: Results, adjusted: bool) -> ResultRow:
    outcome, level = results.outcome(lambda: _slope_terms(results)), results.analysis.level
    key, label, tip = (
        ("adjusted", tr("Adjusted"), _ADJUSTED_TIP) if adjusted else ("unadjusted", tr("Unadjusted"), SLOPE_TIP)
    )
    name, slope = tr("Adjusted slope") if adjusted else tr("Unadjusted slope"), f"{key}.slope"
    estimate = outcome.quantity(slope, name, tip, lambda both: both[adjusted].estimate)
    se = outcome.quantity(f"{slope}.se", labelled(name, SE), SE_TIP, lambda both: both[adjusted].standard_error)
    p = outcome.quantity(f"{slope}.p", labelled(name, "p"), P_TIP, lambda both: both[adjusted].p, formatter=as_p)
    low = outcome.quantity(
        f"{slope}.low",
        labelled(name, tr("lower end")),
        INTERVAL_TIP,
        lambda both: end_of(both[adjusted].interval(level), 0),
    )
    high = outcome.quantity(
        f"{slope}.high",
        labelled(name, tr("upper end")),
        INTERVAL_TIP,
        lambda both: end_of(both[adjusted].interval(level), 1),
    )
    return ResultRow(key, label, [number(estimate, strong=True), number(se, 3), number(p), interval(low, high)], tip)


def _count(results: Results) -> Quantity:
    name = tr("Points in the adjusted fit")
    return results.of(_outcome).quantity("adjusted.n", name, _COUNT_TIP, lambda found: found.n, formatter=as_count)


def _table(results: Results) -> ResultTable:
    column, level = adjusting_column(results.scene), show_level(results.analysis.level)
    headings = (tr("slope"), SLOPE_TIP), (SE, SE_TIP), ("p", P_TIP), (tr("{level} interval", level=level), INTERVAL_TIP)
    title = tr("Adjusting for {column}", column=isolated(column.name)) if column else tr("Adjusting for a number")
    rows = [_row(results, adjusted=False), _row(results, adjusted=True)]
    return ResultTable("adjusted", title, rows, [ResultColumn(*each) for each in headings])


def _headline(results: Results) -> Sentence:
    terms = _slope_terms(results)
    if isinstance(terms, Undefined) or isinstance(terms[1].estimate, Undefined):
        return Sentence(
            results.analysis, "verdict", lambda: Undefined(""), otherwise=tr("No verdict yet"), tone="heading"
        )
    if sign(terms[0].estimate) * sign(terms[1].estimate) < 0:
        return Sentence(results.analysis, "verdict", lambda: HEADLINES["reversal"], tone="alert")
    return Sentence(results.analysis, "verdict", lambda: HEADLINES["none"], tone="heading")


def adjusted_words(results: Results) -> Sentence:
    analysis, scene, column = results.analysis, results.scene, adjusting_column(results.scene)

    def words(summary: Summary) -> Words:
        plain, adjusted = results.of(_terms)
        assert column is not None
        if isinstance(adjusted.estimate, Undefined):
            return adjusted.estimate
        name, signs = isolated(column.name), (sign(adjusted.estimate), sign(plain.estimate))
        sentences = [adjusted_sentence(scene, column, signs)]
        if not summary.z_varies:
            sentences = [tr("Every point has the same {column}, so adjusting for it changes nothing.", column=name)]
        intervals = (each.interval(analysis.level) for each in (plain, adjusted))
        if signs[0] * signs[1] < 0 and any(isinstance(ends, tuple) and ends[0] <= 0 <= ends[1] for ends in intervals):
            sentences.append(
                tr("A slope's {level} interval includes 0, so this may be noise.", level=show_level(analysis.level))
            )
        if lacking := analysis.rows.n - summary.n:
            sentences.append(
                trn(
                    "Both slopes leave out {count} point that has no {column}.",
                    "Both slopes leave out {count} points that have no {column}.",
                    lacking,
                    column=name,
                )
            )
        if scene.model != LINE:
            sentences.append(tr("This compares straight lines with an intercept."))
        return [*sentences, *error_bar_notes(scene)]

    return results.of(_outcome).sentence("words", words)


def adjusted_panel(results: Results) -> Iterator[ResultItem]:
    yield from (_headline(results), results.of(adjusted_words), results.of(_table))


ADJUSTED = Procedure(
    "adjusted",
    tr("Adjusting for a number"),
    ("adjusted", "unadjusted"),
    report=lambda results: (results.of(_table), results.of(adjusted_words)),
    more=lambda results: (_count(results),),
    used=lambda scene: scene.data.roles.adjust is not None,
)
