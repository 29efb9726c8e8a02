"""What each scene's reveal must keep back, and why its question and answer are true."""

import numpy as np

from core.analysis.analysis import Analysis
from core.document.conceal import as_author_sees, as_class_first_sees
from core.topics.catalogue import quantity_of
from core.topics.other_fits.nearby import width_of
from core.topics.overfitting.errors import interpolating_degree
from core.topics.overfitting.results import penalty_job
from core.topics.sampling.summary import variance_estimates

SECRETS = {
    "The regression function": ["wave", "Truth, r"],
    "How well does X predict Y?": ["spike"],
    "With only the data": ["Means of slices", "join the dots"],
    "The best constant": ["ŷ = 7", "64", "Their mean"],
    "The best line": ["least possible", "Least-squares line"],
    "The line by hand": ["Least-squares line", "the sum of x sub i y sub i minus n x bar y bar"],
    "Larger families": ["through them all"],
    "New data": ["fitted the noise", "fresh draws", "noise σ²"],
    "The linear model": ["17", "as at every"],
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
    "What R² means": ["Share gone", "Area now, RSS"],
    "Anscombe I": ["shapeless", "y − ŷ"],
    "Anscombe II": ["wrong shape", "degree 2", "0.9999"],
    "Anscombe III": ["0.345", "0.9999"],
    "Anscombe IV": ["Follow it"],
    "All four together": ["1.53", "0.500"],
    "Leverage": ["1.74", "With it"],
    "Beyond the data": ["1101", "no warning"],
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
REPEATED = {"Shifting X": {"2.4"}, "Unequal error bars": {"2.367"}}


def _before(step):
    return Analysis(as_author_sees(as_class_first_sees(step.session.scene)))


def _live(step, *keys):
    return [quantity_of(step.results, key).value for key in keys]


def _slope(analysis):
    return analysis.terms(analysis.fit)[1].estimate


def _a_wave(step):
    assert step.truth.shape == "sine"
    return []


def _interpolation(step):
    points = step.analysis.points_in_fit
    assert interpolating_degree(points.x, points.y, True) == len(points.x) - 1 == step.analysis.scene.model.degree
    return [step.errors.training[7], 1]


def _new_data(step):
    errors = step.errors
    assert all(errors.unseen[degree] > errors.training[degree] for degree in range(8))
    return [errors.best[0]]


def _model(step):
    assert step.truth.deviation(np.array([step.probe.x]))[0] == step.truth.sigma
    return [8]


def _divisor(step):
    pile = step.pile.current()
    unbiased, mle = (variance_estimates(pile, each).mean for each in (True, False))
    assert mle < 0.7 * step.truth.sigma**2
    assert np.isclose(unbiased, step.truth.sigma**2, rtol=0.02)
    return [pile.model.terms]


def _two_estimates(step):
    few, many = _before(step).fit, step.analysis.fit
    assert np.isclose(few.sigma2_unbiased, 2 * few.sigma2_mle)
    return [few.n, many.n, 2]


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
    assert abs(kept - every.r) < 0.15
    return [70]


def _both_ends(step):
    low, high = _live(step, "bootstrap.low", "bootstrap.high")
    assert low < 0 < 1.5 * _slope(step.analysis) < high
    return [100 * step.analysis.level]


def _paradox(step):
    assert _slope(step.analysis) < 0 < min(_live(step, "within_slope"))
    return []


def _by_chance(step):
    assert _live(step, "slope.p")[0] > 0.1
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
    "The regression function": _a_wave,
    "How well does X predict Y?": lambda step: [step.truth.sigma],
    "The best constant": lambda step: step.analysis.points_in_fit.y,
    "The best line": lambda step: _live(step, "sums.total"),
    "Larger families": _interpolation,
    "New data": _new_data,
    "The linear model": _model,
    "Estimating the noise": _divisor,
    "Two estimates of σ²": _two_estimates,
    "Anscombe IV": lambda step: [step.analysis.points_in_fit.y.min()],
    "Beyond the data": _forecast,
    "Squared or absolute?": _outlier,
    "Which distance?": _each_wins,
    "Guessing backwards": lambda step: [1],
    "The top scorers": _top_scorers,
    "Study time and grades": _paradox,
    "The penguins": _paradox,
    "Average nearby": _in_between,
    "A penalty on wiggles": _penalty,
    "Could it be chance?": _by_chance,
    "The t test": lambda step: [*_by_chance(step), step.test.null],
    "The bootstrap": _both_ends,
}
"""From the open step after the reveal, in the order of the text. Claims in words are asserted on the way."""
