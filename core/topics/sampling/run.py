"""The results of a run of samples from the truth, which Repeat, Noise size and Coverage share."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import TypeVar

from core.base.language import tr, trc, trn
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
_TOO_LONG = Undefined(
    trn(
        "One run draws at most {count} point in all. Lower n, or start over.",
        "One run draws at most {count} points in all. Lower n, or start over.",
        MAX_SIMULATED_POINTS,
    )
)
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
    settles = tr("If this settles on the true value, the estimate is unbiased.")
    varies = tr("How much the estimate varies between samples. The standard error estimates this.")
    return (
        run.quantity(
            f"{key}.mean", tr("Mean of {symbol} over the samples", symbol=symbol), settles, lambda found: found.mean
        ),
        run.quantity(
            f"{key}.sd", tr("SD of {symbol} over the samples", symbol=symbol), varies, lambda found: found.deviation
        ),
    )


def _covered(results: Results, power: int) -> Quantity:
    def as_percent(share: Value, _digits: int) -> str:
        return DASH if isinstance(share, Undefined) else show_percent(share)

    return coverage(results, power).quantity(
        f"run.{power_key(power)}.coverage",
        tr("Coverage of {symbol}", symbol=notation_of(results.scene).true(power)),
        tr(
            "The share of all the {level} intervals that hold the true value.", level=show_level(results.analysis.level)
        ),
        lambda found: found.share,
        formatter=as_percent,
    )


def _mean_variance(results: Results, key: str) -> Quantity:
    name = tr("Mean of {symbol} over the samples", symbol=divisor_of(results.scene.model, key))
    tip = tr("The mean of this {symbol} over all samples.", symbol=f"{SIGMA_HAT}²")
    return variances(results, key).quantity(f"run.{key}.mean", name, tip, lambda found: found.mean)


def _run_report(results: Results) -> Iterator[ResultItem]:
    """These tables hold what the samples gave, and none of the truth's own values."""
    scene = results.scene
    tip = tr("How many samples the run holds. The points on the plot are the last of them.")
    count = results.of(known_truth).quantity(
        "run.count", tr("Samples"), tip, lambda _: samples_drawn(scene), "", as_count
    )
    without_fit = results.of(samples).quantity(
        "run.without_fit",
        tr("Samples that allowed no fit"),
        tr("These are passed over."),
        lambda run: run.without_fit,
        formatter=as_count,
    )
    quantities = count, without_fit, *(_mean_variance(results, key) for key in DIVISORS)
    yield ResultTable("samples", tr("Repeated samples"), list(map(row_of, quantities)))
    rows = []
    for power in scene.model.powers:
        mean, sd = _mean_and_sd(results, power)
        cells = [number(mean, error=sd), number(sd), number(_covered(results, power))]
        rows.append(ResultRow(power_key(power), notation_of(scene).estimate(power), cells))
    titles = tr("mean"), tr("standard deviation"), tr("coverage at {level}", level=show_level(results.analysis.level))
    yield ResultTable(
        "estimates", tr("The estimates over all samples"), rows, list(map(ResultColumn, titles)), tr("Term")
    )


def _repeat_panel(results: Results) -> Iterator[ResultItem]:
    power, holds = chosen_power(results.scene), holds_truth(results)
    quantities = target(results, power), *_mean_and_sd(results, power)
    titles = tr("true value") if holds else trc("value", "aimed at"), tr("mean"), tr("standard deviation")
    columns = [ResultColumn(title, each.tip) for title, each in zip(titles, quantities, strict=True)]
    cells = [number(each, error=quantities[-1], strong=True) for each in quantities]
    row = ResultRow("estimate", notation_of(results.scene).estimate(power), cells)
    yield ResultTable("numbers", tr("The estimate over all samples"), [row], columns)

    def verdict(found: Estimates) -> Words:
        if not holds:
            return tr("This model cannot hold the truth, so the estimates aim at its best approximation.")
        settles = tr("The mean settles on the truth with any noise.")
        return settles if found.theory else [settles, tr("The exact bell needs Gaussian noise and fixed x.")]

    yield estimates(results, power).sentence("words", verdict)


def _divisor_panel(results: Results) -> Iterator[ResultItem]:
    rows, tip = [], tr("The estimate's mean over all samples, divided by the true σ².")
    for key, tone in DIVISORS.items():
        mean, divisor = _mean_variance(results, key), divisor_of(results.scene.model, key)
        name = tr("Mean of {symbol}, as a share of σ²", symbol=divisor)
        share = variances(results, key).quantity(f"run.{key}.share", name, tip, lambda found: found.mean_over_target)
        rows.append(ResultRow(key, divisor, [number(mean, strong=True), number(share, strong=True)], mean.tip, tone))
    columns = ResultColumn(tr("mean")), ResultColumn(tr("share of σ²"))
    yield ResultTable("numbers", tr("The mean of each estimate of σ²"), rows, columns)

    def verdict(run: Resamples[Truth]) -> str:
        if not holds_truth(results):
            return tr("This model cannot hold the truth, so both include the lack of fit.")
        if run.df <= 0:
            return tr("No point is left over to measure the noise.")
        if NOISES[run.source.noise].fans:
            return tr("The noise fans out, so σ² is only its average.")
        if len(run) < _FEWEST_TO_SETTLE:
            return tr("Draw more samples to see where each settles.")
        return tr("In the long run RSS / n gives {df} / {n} of σ².", df=run.df, n=run.source.n)

    yield results.of(samples).sentence("words", verdict)


def _coverage_verdict(results: Results, found: Coverage) -> Words:
    level, truth = show_level(found.level), results.of(known_truth).found
    if len(found.covered) < found.fewest_to_judge:
        return trn(
            "It takes at least {count} sample to compare this with {level}.",
            "It takes at least {count} samples to compare this with {level}.",
            found.fewest_to_judge,
            level=level,
        )
    if abs(found.share - found.level) <= found.chance:
        return tr("With this many samples, that is within chance of {level}.", level=level)
    verdict = tr("That is further from {level} than chance usually puts it.", level=level)
    if not holds_truth(results):
        return [verdict, tr("This model cannot hold the truth.")]
    if isinstance(truth, Truth) and NOISES[truth.noise].fans:
        return [verdict, tr("The intervals assume even spread.")]
    return verdict


def _coverage_panel(results: Results) -> Iterator[ResultItem]:
    power = chosen_power(results.scene)
    (mean, sd), true = _mean_and_sd(results, power), target(results, power)
    covered = _covered(results, power)

    def beside_target(fewest: int) -> str:
        if isinstance(mean.value, Undefined):
            return DASH
        mean_text, target_text = (number(each, error=sd).write(fewest) for each in (mean, true))
        if holds_truth(results):
            return tr("{mean} (true: {target})", mean=mean_text, target=target_text)
        return tr("{mean} (aimed at: {target})", mean=mean_text, target=target_text)

    rows = [
        ResultRow("covered", tr("Covered the truth"), [number(covered, strong=True)], covered.tip),
        ResultRow("mean", tr("Mean estimate"), [ResultCell((mean, true), beside_target, strong=True)], mean.tip),
    ]
    yield ResultTable("numbers", tr("Coverage"), rows)
    yield coverage(results, power).sentence("words", partial(_coverage_verdict, results))


def _has_a_run(scene: Scene) -> bool:
    simulation = simulation_of(scene)
    return simulation is not None and simulation.drawn > 1


RUN = Procedure("run", tr("Repeated samples"), ("run",), report=_run_report, used=_has_a_run)
REPEAT = Procedure("sampling/repeat", tr("Repeat"), (), _repeat_panel)
DIVISOR = Procedure("sampling/divisor", tr("The two estimates of σ²"), ("run",), _divisor_panel)
COVERAGE = Procedure("sampling/coverage", tr("Coverage"), (), _coverage_panel)
