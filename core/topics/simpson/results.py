"""The results of the four steps about Simpson's paradox. Each has the table of groups, and some words of its own."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from core.analysis.analysis import Analysis, Needs
from core.base.language import tr, trc
from core.base.undefined import Undefined, Value
from core.fitting.fit import Fit
from core.fitting.model import LINE
from core.fitting.simpson import Simpson
from core.fitting.terms import slope_of
from core.results.quantity import Quantity, Sentence, Words
from core.results.results import Procedure, Results
from core.results.table import ResultColumn, ResultItem, ResultRow, ResultTable, number, row_of, words
from core.topics.fit.groups import NO_GROUPS, comparison, slope_quantity
from core.topics.fit.subject import Subject
from core.topics.simpson.adjusted_results import ADJUSTED, adjusted_panel, adjusted_words
from core.topics.simpson.adjusting import TAKEN_AWAY, adjusting_column, with_effect_taken_out
from core.topics.simpson.group_table import group_table, separate_quantities, slope_in
from core.topics.simpson.verdict import HEADLINES, noise_note, verdict_sentence

_MIX = {
    "pooled_slope": (trc("the slope of all groups together", "pooled"), "="),
    "within_share": ("w", "×"),
    "within_slope": (trc("the slope within groups", "within"), "+"),
    "between_share": ("(1 − w)", "×"),
    "between_slope": (trc("the slope between groups", "between"), ""),
}
"""Each term of the identity has a heading, and the sign that follows it."""


def _headline(results: Results) -> Sentence:
    analysis, compared = results.analysis, results.of(comparison)
    if analysis.groups_hidden:
        return Sentence(analysis, "verdict", lambda: tr("All points pooled"), Needs.NOTHING, tone="heading")
    found = compared.found
    headline = tr("No groups yet") if isinstance(found, Undefined) else HEADLINES[found.verdict]
    tone = "alert" if isinstance(found, Simpson) and found.verdict in ("reversal", "partial") else "heading"
    return Sentence(analysis, "verdict", lambda: headline, otherwise=tr("No verdict yet"), tone=tone)


def _verdict(results: Results, simpson: Simpson) -> Words:
    sentences = [verdict_sentence(simpson, results.scene), noise_note(simpson, results.analysis.level)]
    if results.scene.model != LINE:
        sentences.append(tr("This compares straight lines with an intercept."))
    return [each for each in sentences if each]


def _words(results: Results, explain: Callable[[Results, Simpson], Words]) -> Sentence:
    """While there are no groups to explain, the sentence says how to get some."""
    analysis, scene = results.analysis, results.scene
    if scene.grouped:
        return results.of(comparison).sentence("words", partial(explain, results))
    if analysis.groups_hidden:
        words = tr("One line through everything. Is that the whole story?")
    elif len(scene.data.table.columns) > 2:
        # Translators: “by” is the toolbar's label before the column that holds the groups.
        words = tr("Choose a column after “by” in the toolbar, to part the points into groups.")
    else:
        words = tr("Open an example, or press “+ Group” and click to add a second cloud of points.")
    return Sentence(analysis, "words", lambda: words, Needs.NOTHING)


def _verdict_finding(results: Results) -> Sentence:
    return results.of(comparison).sentence("finding", partial(_verdict, results), otherwise="")


def _verdict_or_adjusted_finding(results: Results) -> Sentence:
    return results.of(adjusted_words) if adjusting_column(results.scene) else _verdict_finding(results)


def aligned(results: Results) -> Analysis | None:
    """Returns the analysis of the points as the slider has moved them, or None if it has not."""
    analysis, share = results.analysis, TAKEN_AWAY.of(results.scene)
    if adjusting_column(results.scene):
        moved = results.of(with_effect_taken_out)
        return moved[0] if moved else None
    if not share or isinstance(simpson := results.of(comparison).found, Undefined):
        return None
    return analysis.cached(("aligned", share), lambda: analysis.with_groups_shifted(*simpson.shifts(share)))


def aligned_slope(results: Results) -> Quantity:
    def compute() -> Value:
        if adjusting_column(results.scene):
            line = (aligned(results) or results.analysis).line
            return slope_of(line).estimate if isinstance(line, Fit) else line
        if not results.scene.grouped:
            return NO_GROUPS
        if results.scene.model.degree != 1:
            return Undefined(tr("At this degree the curve has no single slope."))
        return slope_in(Subject(aligned(results) or results.analysis)).value

    tip = tr("The pooled slope after the groups have been slid towards their common centre.")
    return Quantity(results.analysis, "aligned.slope", tr("Slope with the centres aligned"), tip, compute)


def _of_aligning(results: Results) -> list[Quantity]:
    name, tip = tr("Share of the group differences taken away"), tr("At 1, every group has the same centre.")
    share = partial(TAKEN_AWAY.of, results.scene)
    return [Quantity(results.analysis, "aligned.share", name, tip, share, needs=Needs.NOTHING), aligned_slope(results)]


def _mix(results: Results) -> ResultTable:
    columns, cells = [], []
    for key, (title, sign) in _MIX.items():
        term = slope_quantity(results, key)
        columns += [ResultColumn(title, term.tip), ResultColumn(sign)]
        cells += [number(term, 3, strong=True), words(sign)]
    name = tr("The pooled slope as a mix")
    return ResultTable("mix", name, [ResultRow("slopes", "", cells[:-1], name)], columns[:-1])


def _reason(results: Results, simpson: Simpson) -> Words:
    sentences = [
        tr("The pooled slope is a weighted average of the slope within groups and the slope between their means.")
    ]
    if results.scene.model != LINE:
        sentences.insert(0, tr("These are straight lines with an intercept, whatever the model."))
    terms = (slope_quantity(results, key).value for key in _MIX)
    if missing := next((term for term in terms if isinstance(term, Undefined)), None):
        last = missing.reason
    elif isinstance(simpson.within_share, float) and simpson.within_share < 0.5:
        last = tr("Most of the spread of x lies between the groups, so the line through their means counts for more.")
    else:
        last = tr("Most of the spread of x lies within the groups, so the slope within them counts for more.")
    return [*sentences, last]


def _mix_finding(results: Results) -> Sentence:
    def identity(simpson: Simpson) -> Words:
        pooled, w, within, rest, between = (slope_quantity(results, key).text(3) for key in _MIX)
        is_defined = not isinstance(simpson.within_share, Undefined)
        return (
            tr(
                "pooled {pooled} = {w} × within {within} + {rest} × between {between}",
                pooled=pooled,
                w=w,
                within=within,
                rest=rest,
                between=between,
            )
            if is_defined
            else ""
        )

    return results.of(comparison).sentence("finding", identity, otherwise="")


def _why(results: Results) -> Iterator[ResultItem]:
    if results.scene.grouped:
        yield _mix(results)
    yield _words(results, _reason)


def _separate_report(results: Results) -> Iterator[ResultItem]:
    """Every report of a scene with groups holds their fits and the verdict already."""
    if results.scene.grouped:
        yield ResultTable(
            "separate", tr("A separate fit to each group"), list(map(row_of, separate_quantities(results)))
        )


def _verdict_report(results: Results) -> Iterator[ResultItem]:
    yield from _separate_report(results)
    if results.scene.grouped and TAKEN_AWAY.of(results.scene) and not adjusting_column(results.scene):
        yield ResultTable("aligned", tr("With the centres aligned"), list(map(row_of, _of_aligning(results))))


def _find(results: Results, key: str) -> Quantity | None:
    return next((each for each in (*results.of(separate_quantities), *_of_aligning(results)) if each.key == key), None)


def _step(
    name: str,
    title: str,
    own: Callable[[Results], Iterable[ResultItem]],
    report: Callable[[Results], Iterable[ResultItem]] = _separate_report,
    finding: Callable[[Results], Sentence] = _verdict_finding,
) -> Procedure:
    def panel(results: Results) -> Iterator[ResultItem]:
        if name == "verdict" and adjusting_column(results.scene):
            yield from adjusted_panel(results)
            return
        yield from own(results)
        if results.scene.grouped or results.analysis.groups_hidden:
            yield results.of(group_table)

    return Procedure(f"simpson/{name}", title, ("separate", "aligned"), panel, report, find=_find, finding=finding)


PROCEDURES = (
    _step(
        "verdict",
        tr("Verdict"),
        lambda results: (_headline(results), _words(results, _verdict)),
        _verdict_report,
        _verdict_or_adjusted_finding,
    ),
    _step("why", tr("Why the slopes differ"), _why, finding=_mix_finding),
    _step("groups", tr("Each group's fit"), lambda _: ()),
    _step("make", tr("Making groups"), lambda results: (_headline(results),)),
    ADJUSTED,
)
