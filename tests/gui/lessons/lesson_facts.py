"""What each scene's reveal must keep back, and where the numbers typed into its question and answer come from."""

import numpy as np

from core.analysis.analysis import Analysis
from core.document.conceal import as_author_sees, as_class_first_sees
from core.topics.catalogue import quantity_of
from core.topics.other_fits.nearby import width_of
from core.topics.overfitting.errors import interpolating_degree
from core.topics.overfitting.results import penalty_job
from core.topics.sampling.summary import variance_estimates

SECRETS = {
    "The regression function": ["wave", "Truth, r", "x = 3"],
    "How well does X predict Y?": ["spike"],
    "With only the data": ["Means of slices", "join the dots"],
    "The best constant": ["ŷ = 7", "64", "Their mean"],
    "The best line": ["least possible", "Least-squares line"],
    "The line by hand": ["Least-squares line", "Σxy − n x̄ ȳ"],
    "Larger families": ["Degree 7", "through them all"],
    "New data": ["fitted the noise", "fresh draws", "noise σ²"],
    "The linear model": ["17"],
    "Does a line suit?": ["form a U", "y − ŷ"],
    "Noise and residuals": ["beats even the truth", "to the truth: Σ"],
    "Estimating the noise": ["unbiased", "share of σ²"],
    "The squares": ["least possible", "Least-squares line"],
    "The bottom of the bowl": ["zero", "β₀\t0\n", "β₁\t0\n"],
    "Gaussian likelihood": ["less RSS", "Least-squares line"],
    "The most likely σ": ["Peak", "RSS / n"],
    "Two estimates of σ²": ["Hardly"],
    "Without Gaussian noise": ["least-squares line", "Cov / Var"],
    "Shifting X": ["slope stays", "Before the shift"],
    "Study time and grades": ["Easy class", "Hard class", "Pooled"],
    "The penguins": ["Species", "Gentoo", "Pooled"],
    "Anscombe I": ["shapeless", "y − ŷ"],
    "Anscombe II": ["wrong shape", "degree 2", "0.9999"],
    "Anscombe III": ["0.345", "0.9999"],
    "Anscombe IV": ["Follow it"],
    "All four together": ["1.53", "0.500"],
    "Leverage": ["1.74", "With it"],
    "Beyond the data": ["1101", "double"],
    "Squared or absolute?": ["which side"],
    "Which distance?": ["own column", "24.06"],
    "Guessing backwards": ["x on y", "scissors"],
    "The top scorers": ["regression to the mean", "kept their lead", "Lead, in SDs"],
    "Unequal error bars": ["2.039", "trusts the short bars"],
    "Average nearby": ["in between", "copies the noise"],
    "A penalty on wiggles": ["calms", "fresh draws"],
    "Could it be chance?": ["0.15", "p-value"],
    "The t test": ["1.53", "both tails"],
    "The bootstrap": ["3.66", "95% interval"],
    "From y back to x": ["6.806", "7.179"],
}
"""On screen after the reveal and not before. So is each decimal number in the answer, but for those that it repeats."""
REPEATED = {"Shifting X": {"2.4"}}


def _before(step):
    return Analysis(as_author_sees(as_class_first_sees(step.session.scene)))


def _live(step, *keys):
    return [quantity_of(step.results, key).value for key in keys]


def _slope(analysis):
    return analysis.terms(analysis.fit)[1].estimate


def _highest(step):
    x = np.linspace(step.truth.low, step.truth.high, 101)
    return [x[step.truth.mean(x).argmax()]]


def _interpolation(step):
    points = step.analysis.points_in_fit
    return [step.errors.training[7], interpolating_degree(points.x, points.y, True)]


def _new_data(step):
    errors = step.errors
    assert all(errors.unseen[degree] > errors.training[degree] for degree in range(8))
    return [errors.best[0], errors.unseen[7], *errors.best[::-1]]


def _model(step):
    truth, x = step.truth, np.array([step.probe.x])
    return [*truth.parameters, truth.sigma, x[0], truth.mean(x)[0], truth.deviation(x)[0]]


def _divisor(step):
    pile = step.pile.current()
    unbiased, mle = (variance_estimates(pile, each).mean for each in (True, False))
    return [step.truth.sigma**2, len(pile), step.truth.n, pile.model.terms, unbiased, mle]


def _two_estimates(step):
    few, many = _before(step).fit, step.analysis.fit
    assert np.isclose(few.sigma2_unbiased, 2 * few.sigma2_mle)
    return [few.n, many.n, 2, many.sigma2_unbiased / many.sigma2_mle]


def _forecast(step):
    second, fifth = _before(step).fit, step.analysis.fit
    assert fifth.rss < second.rss
    assert fifth.at(2050) > 2 * second.at(2050)
    return [fifth.model.degree, second.model.degree]


def _outlier(step):
    tidy = _before(step)
    assert _slope(step.analysis) > 1.5 * _slope(tidy)
    assert np.allclose(step.shapes["absolute"].curve(np.array([1.0, 5.0])), [2.4, 4.5])
    return [step.analysis.points_in_fit.y.max()]


def _each_wins(step):
    losses = [[each.value for each in row.quantities] for row in step.results.panel(step.procedure)[0].rows]
    assert np.argmin(losses, axis=0).tolist() == [0, 1, 2]
    return []


def _top_scorers(step):
    picked, every = step.picked, step.moments
    kept = (picked.mean_y - every.mean_y) / every.sd_y / ((picked.mean_x - every.mean_x) / every.sd_x)
    assert abs(kept - every.r) < 0.1
    return [step.probe.x]


def _flatter(step):
    assert step.found.coefficients[1] < _slope(step.analysis)
    return []


def _in_between(step):
    assert quantity_of(step.results, "nearby.best_width").value == width_of(step.analysis)
    return []


def _penalty(step):
    outcomes = step.results.current(penalty_job(step.analysis)).scores
    assert all(each.unseen > each.training for each in outcomes.values())
    assert 3 * outcomes[0.05].unseen < min(outcomes[0.0].unseen, outcomes[max(outcomes)].unseen)
    return [0]


TYPED = {
    "The regression function": _highest,
    "How well does X predict Y?": lambda step: [step.truth.sigma],
    "The best constant": lambda step: step.analysis.points_in_fit.y,
    "The best line": lambda step: _live(step, "own.rss"),
    "Larger families": _interpolation,
    "New data": _new_data,
    "The linear model": _model,
    "Estimating the noise": _divisor,
    "Two estimates of σ²": _two_estimates,
    "Anscombe IV": lambda step: [step.analysis.points_in_fit.y.min()],
    "Leverage": lambda step: [_slope(_before(step))],
    "Beyond the data": _forecast,
    "Squared or absolute?": _outlier,
    "Which distance?": _each_wins,
    "Guessing backwards": lambda step: [1],
    "The top scorers": _top_scorers,
    "Unequal error bars": _flatter,
    "Average nearby": _in_between,
    "A penalty on wiggles": _penalty,
    "Could it be chance?": lambda step: [100 * _live(step, "shuffle.p")[0], 100],
    "The t test": lambda step: [step.test.null],
    "The bootstrap": lambda step: [100 * step.analysis.level, *_live(step, "bootstrap.low", "bootstrap.high"), 0],
    "From y back to x": lambda step: [
        step.reading.y,
        *_live(step, "calibration.x"),
        100 * step.analysis.level,
        *_live(step, "calibration.low", "calibration.high"),
    ],
}
"""From the open step after the reveal, in the order of the text. Claims in words are asserted on the way."""
