"""The true model's own parameters as quantities, and the values that a fit aims at."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb

from core.analysis.analysis import Needs
from core.base.language import tr
from core.base.numbers import digits_for, show
from core.base.undefined import OUT_OF_RANGE, Undefined, Value, squared
from core.document.notation import notation_of
from core.document.simulation import simulation_of
from core.document.truth import Truth
from core.results.quantity import Formatter, Outcome, Quantity, as_count, as_typed
from core.results.results import Results
from core.topics.fit.coefficients import CENTRED, power_key
from core.topics.sampling.population import target_of

NO_TRUTH = Undefined(tr("Nobody knows the truth behind these points. Draw a sample from a model that you set."))
_PARAMETERS = {
    "sine": (
        ("level", tr("Level of the true sine"), tr("The height about which the sine swings.")),
        ("height", tr("Height of the true sine"), tr("How far the sine swings above and below its level.")),
        ("period", tr("Period of the true sine"), tr("The length of x that one whole swing takes.")),
    ),
    "step": (
        ("before", tr("Level before the true step"), tr("The height of the true curve to the left of the step.")),
        ("after", tr("Level after the true step"), tr("The height of the true curve to the right of the step.")),
        ("at", tr("x of the true step"), tr("The x at which the true curve jumps.")),
    ),
}


def known_truth(results: Results) -> Outcome[Truth]:
    """All that follows from the truth is read from this. A truth that was copied from a fit is hidden with the fit."""
    simulation = simulation_of(results.scene)
    needs = Needs.FIT if simulation and simulation.from_fit else Needs.NOTHING
    return results.outcome(lambda: simulation.truth if simulation else NO_TRUTH, needs)


def holds_truth(results: Results) -> bool:
    """Says whether the scene's model can take the truth's shape. It is assumed to while no truth is known."""
    truth = results.of(known_truth).found
    return isinstance(truth, Undefined) or target_of(truth, results.scene.model).holds_truth


def as_height(results: Results) -> Formatter:
    """Writes a value of y with enough digits to tell apart the heights in view."""
    return lambda value, digits: show(value, digits_for(value, results.view.height / 10, digits))


def noise_variance(results: Results) -> Quantity:
    tip = tr("The variance of the noise, averaged over the x range. No fit can predict it.")
    return results.of(known_truth).quantity(
        "truth.sigma2", tr("True σ²"), tip, lambda truth: squared(truth.sigma), "σ²"
    )


def target(results: Results, power: int) -> Quantity:
    symbol, model = notation_of(results.scene).true(power), results.scene.model
    return results.of(known_truth).quantity(
        f"target.{power_key(power)}",
        tr("{symbol} that the fit aims at", symbol=symbol),
        tr("What the estimate aims at: the true value or, if the model cannot hold the truth, its best approximation."),
        lambda truth: target_of(truth, model).coefficients[power],
        symbol,
    )


def _coefficient_of_x(truth: Truth, power: int) -> Value:
    """Multiplies out the powers of (x − origin). Fractions keep the digits that would cancel."""
    terms = list(enumerate(truth.parameters))[power:]
    total = sum(Fraction(value) * comb(at, power) * Fraction(-truth.origin) ** (at - power) for at, value in terms)
    try:
        return float(total)
    except OverflowError:
        return OUT_OF_RANGE


def _curve_parameters(results: Results) -> Iterator[Quantity]:
    """Yields those of the truth's shape, or those of a line where there is no truth."""
    known, simulation = results.of(known_truth), simulation_of(results.scene)
    outline, notation = simulation.truth if simulation else Truth(), notation_of(results.scene)

    def parameter(at: int, key: str, name: str, tip: str) -> Quantity:
        return known.quantity(f"truth.{key}", name, tip, lambda truth: truth.parameters[at], formatter=as_typed)

    def coefficient(power: int) -> Quantity:
        key, symbol = f"truth.{power_key(power)}", notation.true(power)
        tip = tr("The true curve's coefficient of this power of x.")
        return known.quantity(
            key, tr("True {symbol}", symbol=symbol), tip, lambda at: _coefficient_of_x(at, power), symbol, as_typed
        )

    if not outline.is_polynomial:
        yield from (parameter(at, *each) for at, each in enumerate(_PARAMETERS[outline.shape]))
        return
    powers = range(len(outline.parameters))
    yield from map(coefficient, powers)
    if outline.origin:
        tip = tr("The true polynomial was set in powers of x less this centre.")
        yield known.quantity(
            "truth.centre", tr("Centre of the truth"), tip, lambda truth: truth.origin, formatter=as_typed
        )
        tip = tr("The true curve's coefficient of this power of (x − centre).")
        for power in powers:
            yield parameter(
                power,
                CENTRED + power_key(power),
                tr("True {symbol}, about the centre", symbol=notation.true(power)),
                tip,
            )


def truth_parameters(results: Results) -> Iterator[Quantity]:
    """Yields every number that the user sets in the Truth step."""
    known = results.of(known_truth)
    yield from _curve_parameters(results)
    tip = tr("The noise's standard deviation.")
    yield known.quantity("truth.sigma", tr("True σ"), tip, lambda truth: truth.sigma, "σ", as_typed)
    tip = tr("The number of points that each sample draws.")
    yield known.quantity("truth.n", tr("Points in a sample"), tip, lambda truth: truth.n, "n", as_count)
    tip = tr("The samples' x lie between the lowest and the highest.")
    yield known.quantity("truth.low", tr("Lowest x of the truth"), tip, lambda truth: truth.low, formatter=as_typed)
    yield known.quantity("truth.high", tr("Highest x of the truth"), tip, lambda truth: truth.high, formatter=as_typed)
    tip = tr("The same seed gives the same sample.")
    yield known.quantity("truth.seed", tr("Seed of the samples"), tip, lambda truth: truth.seed, formatter=as_typed)
