"""The results of a run of samples from the truth, which Repeat, Noise size and Coverage share."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import TypeVar

from core.base.limits import MAX_DEGREE, MAX_SIMULATED_POINTS
from core.base.numbers import DASH, SIGMA_HAT, show_level, show_percent
from core.base.undefined import Undefined, Value
from core.document.noise import NOISES
from core.document.notation import notation_of
from core.document.options import Option
from core.document.scene import Scene
from core.document.simulation import simulation_of
from core.document.truth import Truth
from core.fitting.batch import Resamples
from core.fitting.estimates import Estimates
from core.results.quantity import Outcome, Quantity, Words, as_count
from core.results.results import Procedure, Results
from core.results.table import ResultCell, ResultColumn, ResultItem, ResultRow, ResultTable, number, row_of
from core.results.work import LATE, Job, Run
from core.topics.fit.coefficients import power_key
from core.topics.fit.statistics import divisor_of
from core.topics.sampling.settings import samples_drawn
from core.topics.sampling.summary import Coverage, coefficient_estimates, coverage_of, variance_estimates
from core.topics.sampling.true_values import holds_truth, known_truth, target

T = TypeVar("T")

POWER = Option("sampling.power", 1, bounds=(0, MAX_DEGREE))
RUN_NAME = "sample"
DIVISORS = {"sigma2_unbiased": "accent", "sigma2_mle": "error"}
"""These are the keys of the two estimates of σ², with the tone of each."""
_TOO_LONG = Undefined(f"One run draws at most {MAX_SIMULATED_POINTS:,} points in all. Lower n, or start over.")
_FEWEST_TO_SETTLE = 100


def chosen_power(scene: Scene) -> int:
    """Returns the power of x whose coefficient the steps follow. It is always one that the model has."""
    return min(max(POWER.of(scene), int(not scene.model.intercept)), scene.model.degree)


def samples(results: Results) -> Outcome[Resamples[Truth]]:
    """In the window, these are the samples that have been fitted so far."""

    def so_far() -> Resamples[Truth] | Undefined:
        truth, wanted = results.of(known_truth).found, samples_drawn(results.scene)
        if isinstance(truth, Undefined):
            return truth
        if truth.n * wanted > MAX_SIMULATED_POINTS:
            return _TOO_LONG
        found = results.resamples(Run(RUN_NAME, truth, wanted))
        return LATE if isinstance(found, Resamples) and not found.drawn else found

    return results.outcome(so_far)


def _summary(results: Results, name: Hashable, summarise: Callable[[Resamples[Truth]], T | Undefined]) -> Outcome[T]:
    """A drag does not change the run, so a job keeps the summary from one frame to the next."""

    def compute() -> T | Undefined:
        if isinstance(run := results.of(samples).found, Undefined):
            return run
        return results.current(Job((RUN_NAME, name), (run, results.analysis.level), lambda _: summarise(run), False))

    return results.outcome(compute)


def estimates(results: Results, power: int) -> Outcome[Estimates]:
    return _summary(results, ("estimates", power), partial(coefficient_estimates, power=power))


def variances(results: Results, key: str) -> Outcome[Estimates]:
    """The key is one of `DIVISORS`."""
    return _summary(results, key, partial(variance_estimates, unbiased=key == "sigma2_unbiased"))


def coverage(results: Results, power: int) -> Outcome[Coverage]:
    return _summary(results, ("coverage", power), partial(coverage_of, power=power, level=results.analysis.level))


def _mean_and_sd(results: Results, power: int) -> tuple[Quantity, Quantity]:
    run, key = estimates(results, power), f"run.{power_key(power)}"
    symbol = notation_of(results.scene).estimate(power)
    settles = "If this settles on the true value, the estimate is unbiased."
    varies = "How much the estimate varies between samples. The standard error estimates this."
    return (
        run.quantity(f"{key}.mean", f"Mean of {symbol} over the samples", settles, lambda found: found.mean),
        run.quantity(f"{key}.sd", f"SD of {symbol} over the samples", varies, lambda found: found.deviation),
    )


def _covered(results: Results, power: int) -> Quantity:
    def as_percent(share: Value, _digits: int) -> str:
        return DASH if isinstance(share, Undefined) else show_percent(share)

    return coverage(results, power).quantity(
        f"run.{power_key(power)}.coverage",
        f"Coverage of {notation_of(results.scene).true(power)}",
        f"The share of all the {show_level(results.analysis.level)} intervals that hold the true value.",
        lambda found: found.share,
        formatter=as_percent,
    )


def _mean_variance(results: Results, key: str) -> Quantity:
    name = f"Mean of {divisor_of(results.scene.model, key)} over the samples"
    tip = f"The mean of this {SIGMA_HAT}² over all samples."
    return variances(results, key).quantity(f"run.{key}.mean", name, tip, lambda found: found.mean)


def _run_report(results: Results) -> Iterator[ResultItem]:
    """These tables hold what the samples gave, and none of the truth's own values."""
    scene = results.scene
    tip = "How many samples the run holds. The points on the plot are the last of them."
    count = results.of(known_truth).quantity("run.count", "Samples", tip, lambda _: samples_drawn(scene), "", as_count)
    without_fit = results.of(samples).quantity(
        "run.without_fit",
        "Samples that allowed no fit",
        "These are passed over.",
        lambda run: run.without_fit,
        formatter=as_count,
    )
    quantities = count, without_fit, *(_mean_variance(results, key) for key in DIVISORS)
    yield ResultTable("samples", "Repeated samples", list(map(row_of, quantities)))
    rows = []
    for power in scene.model.powers:
        mean, sd = _mean_and_sd(results, power)
        cells = [number(mean, error=sd), number(sd), number(_covered(results, power))]
        rows.append(ResultRow(power_key(power), notation_of(scene).estimate(power), cells))
    titles = "mean", "standard deviation", f"coverage at {show_level(results.analysis.level)}"
    yield ResultTable("estimates", "The estimates over all samples", rows, list(map(ResultColumn, titles)), "Term")


def _repeat_panel(results: Results) -> Iterator[ResultItem]:
    power, holds = chosen_power(results.scene), holds_truth(results)
    quantities = target(results, power), *_mean_and_sd(results, power)
    titles = "true value" if holds else "aimed at", "mean", "standard deviation"
    columns = [ResultColumn(title, each.tip) for title, each in zip(titles, quantities, strict=True)]
    cells = [number(each, error=quantities[-1], strong=True) for each in quantities]
    row = ResultRow("estimate", notation_of(results.scene).estimate(power), cells)
    yield ResultTable("numbers", "The estimate over all samples", [row], columns)

    def verdict(found: Estimates) -> Words:
        if not holds:
            return "This model cannot hold the truth, so the estimates aim at its best approximation."
        settles = "The mean settles on the truth with any noise."
        return settles if found.theory else [settles, "The exact bell needs Gaussian noise and fixed x."]

    yield estimates(results, power).sentence("words", verdict)


def _divisor_panel(results: Results) -> Iterator[ResultItem]:
    rows, tip = [], "The estimate's mean over all samples, divided by the true σ²."
    for key, tone in DIVISORS.items():
        mean, divisor = _mean_variance(results, key), divisor_of(results.scene.model, key)
        name = f"Mean of {divisor}, as a share of σ²"
        share = variances(results, key).quantity(f"run.{key}.share", name, tip, lambda found: found.mean_over_target)
        rows.append(ResultRow(key, divisor, [number(mean, strong=True), number(share, strong=True)], mean.tip, tone))
    columns = ResultColumn("mean"), ResultColumn("share of σ²")
    yield ResultTable("numbers", "The mean of each estimate of σ²", rows, columns)

    def verdict(run: Resamples[Truth]) -> str:
        if not holds_truth(results):
            return "This model cannot hold the truth, so both include the lack of fit."
        if run.df <= 0:
            return "No point is left over to measure the noise."
        if NOISES[run.source.noise].fans:
            return "The noise fans out, so σ² is only its average."
        if len(run) < _FEWEST_TO_SETTLE:
            return "Draw more samples to see where each settles."
        return f"In the long run RSS / n gives {run.df} / {run.source.n} of σ²."

    yield results.of(samples).sentence("words", verdict)


def _coverage_verdict(results: Results, found: Coverage) -> Words:
    level, truth = show_level(found.level), results.of(known_truth).found
    if len(found.covered) < found.fewest_to_judge:
        return f"It takes at least {found.fewest_to_judge:,} samples to compare this with {level}."
    if abs(found.share - found.level) <= found.chance:
        return f"With this many samples, that is within chance of {level}."
    verdict = f"That is further from {level} than chance usually puts it."
    if not holds_truth(results):
        return [verdict, "This model cannot hold the truth."]
    if isinstance(truth, Truth) and NOISES[truth.noise].fans:
        return [verdict, "The intervals assume even spread."]
    return verdict


def _coverage_panel(results: Results) -> Iterator[ResultItem]:
    power = chosen_power(results.scene)
    (mean, sd), true = _mean_and_sd(results, power), target(results, power)
    covered = _covered(results, power)
    template = "{mean} (true: {true})" if holds_truth(results) else "{mean} (aimed at: {true})"

    def beside_target(fewest: int) -> str:
        if isinstance(mean.value, Undefined):
            return DASH
        return template.format(mean=number(mean, error=sd).write(fewest), true=number(true, error=sd).write(fewest))

    rows = [
        ResultRow("covered", "Covered the truth", [number(covered, strong=True)], covered.tip),
        ResultRow("mean", "Mean estimate", [ResultCell((mean, true), beside_target, strong=True)], mean.tip),
    ]
    yield ResultTable("numbers", "Coverage", rows)
    yield coverage(results, power).sentence("words", partial(_coverage_verdict, results))


def _has_a_run(scene: Scene) -> bool:
    simulation = simulation_of(scene)
    return simulation is not None and simulation.drawn > 1


RUN = Procedure("run", "Repeated samples", ("run",), report=_run_report, used=_has_a_run)
REPEAT = Procedure("sampling/repeat", "Repeat", (), _repeat_panel)
DIVISOR = Procedure("sampling/divisor", "The two estimates of σ²", ("run",), _divisor_panel)
COVERAGE = Procedure("sampling/coverage", "Coverage", (), _coverage_panel)
