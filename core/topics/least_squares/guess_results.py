"""These results describe the user's own line: its coefficients, and its RSS beside the least possible."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.analysis.analysis import Needs
from core.base.language import labelled, tr
from core.base.numbers import digits_for, show, show_on_axis
from core.base.undefined import Undefined, Value, representable, squared
from core.document.notation import notation_of
from core.fitting.fit import Fit
from core.results.quantity import Outcome, Quantity
from core.results.results import Procedure, Results
from core.results.table import ResultItem, ResultRow, ResultTable, row_of
from core.topics.fit.abbreviations import RSS
from core.topics.fit.coefficients import POWERS_OF_X, meaning_of, power_key
from core.topics.fit.statistics import statistic
from core.topics.fit.subject import Subject
from core.topics.least_squares.guesses import shown_guesses
from core.topics.least_squares.own_curve import NO_POINTS, OwnCurve, own_curve
from core.topics.least_squares.praise import is_near_best
from core.topics.least_squares.wording import wording_of

_SQUARES = tr("Each square's side is a residual, so RSS is their total area.")


def shown_curve(results: Results) -> OwnCurve:
    return own_curve(results.of(shown_guesses), results.view)


def own_root_rss(results: Results) -> Outcome[float]:
    rows = results.analysis.rows
    return results.outcome(lambda: results.of(shown_curve).root_rss(rows) if rows.n else NO_POINTS, Needs.POINTS)


def coefficient_digits(results: Results, power: int) -> int:
    """Returns enough digits for the coefficient, as shown, to put the curve where it is in the view."""
    view = results.view
    with np.errstate(all="ignore"):
        spread = view.height / 10 / np.float64(max(-view.left, view.right)) ** power
    return digits_for(results.of(shown_curve).coefficients().get(power, 0.0), float(spread))


def own_coefficient(results: Results, power: int) -> Quantity:
    scene = results.scene
    meaning = meaning_of(results.analysis, POWERS_OF_X, power, scene.model.degree).name
    return Quantity(
        results.analysis,
        f"own.{power_key(power)}",
        labelled(wording_of(scene).title, meaning),
        tr("You choose this coefficient by dragging or typing."),
        lambda: results.of(shown_curve).coefficients().get(power, 0.0),
        notation_of(scene).true(power),
        lambda value, digits: show(value, max(digits, coefficient_digits(results, power))),
        Needs.NOTHING,
    )


def own_height(results: Results) -> Quantity:
    view, scene = results.view, results.scene
    return Quantity(
        results.analysis,
        "own.height",
        labelled(wording_of(scene).title, tr("height in the middle of the view")),
        tr("The plot gives this height when what you drew lies above or below the view."),
        lambda: representable(results.of(shown_curve).at(np.array([view.centre[0]]))[0]),
        formatter=lambda value, digits: show_on_axis(value, scene.y_axis, view.height, digits),
        needs=Needs.NOTHING,
    )


def rss_rows(results: Results) -> list[ResultRow]:
    name, tip = wording_of(results.scene).rss, tr("The areas of your squares, added up.")
    own = results.of(own_root_rss).quantity("own.rss", name, tip, squared, RSS)
    least = row_of(statistic(Subject(results.analysis), "rss"), tr("The least possible"))
    return [row_of(own, tone="own"), replace(least, tip=tr("No curve of this degree has less."))]


def _verdict(results: Results, fit: Fit) -> list[str] | Undefined:
    own: Value = results.of(own_root_rss).found
    if isinstance(own, Undefined):
        return own
    if not is_near_best(own, fit):
        return [_SQUARES, tr("Yours can still shrink.")]
    verdict = tr("That is the least there is.") if own == fit.root_rss else tr("That is very close to the least.")
    if fit.model.degree > 0:
        return [verdict]
    mean = show(fit.level, Subject(results.analysis).form.digits)
    return [verdict, tr("The best constant is the mean, ȳ = {mean}.", mean=mean)]


def _panel(results: Results) -> Iterator[ResultItem]:
    yield ResultTable("numbers", tr("Your RSS and the least"), rss_rows(results))
    fit: Outcome[Fit] = results.outcome(lambda: results.analysis.fit)
    yield fit.sentence("words", lambda found: _verdict(results, found), otherwise=_SQUARES)


def _report(results: Results) -> Iterator[ResultItem]:
    rows = [row_of(own_coefficient(results, power)) for power in results.scene.model.powers]
    yield ResultTable("numbers", wording_of(results.scene).title, [*rows, *rss_rows(results)])


GUESS = Procedure(
    "least-squares/guess",
    tr("Your line"),
    ("own",),
    _panel,
    _report,
    more=lambda results: [own_height(results)],
    used=lambda scene: scene.marks.own_line is not None,
)
