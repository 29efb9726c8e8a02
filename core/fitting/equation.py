"""An equation that reproduces the drawn curve from the digits that it shows."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from core.base.arrays import Floats
from core.base.language import tr
from core.base.numbers import rounded, show, show_exactly, superscript
from core.base.undefined import OUT_OF_RANGE, Undefined
from core.fitting.fit import Fit
from core.fitting.terms import terms_of

TOLERANCE = 1e-3
"""How far the printed curve may lie from the fit, as a share of the spread of y: under a pixel."""
IMPRECISE = Undefined(tr("No equation in powers of x is precise enough to reproduce this curve."))
_FEWEST_DIGITS = 4
_PLAIN_DIGITS = 7  # Beyond this, powers of (x − x₀) are easier to read than powers of x.


@dataclass(frozen=True)
class Equation:
    origin: float
    coefficients: tuple[float, ...]
    """The coefficients of rising powers of (x − origin)."""
    digits: int
    """The number of significant digits to print."""
    predictor: str = "x"
    response: str = "ŷ"

    @property
    def variable(self) -> str:
        """The variable as it is written after a coefficient, such as "x" or "(x − 5)"."""
        if self.origin:
            return f"({self.predictor} {'−' if self.origin > 0 else '+'} {show_exactly(abs(self.origin))})"
        return f"({self.predictor})" if any(sign in self.predictor for sign in "+−/") else self.predictor

    def term(self, power: int) -> str:
        """Returns what the coefficient of a power above 0 multiplies, such as "x²"."""
        if power == 1:
            return self.variable
        is_whole = self.variable.isidentifier() or self.variable != self.predictor
        return f"{self.variable if is_whole else f'({self.variable})'}{superscript(power)}"

    @property
    def terms(self) -> list[str]:
        """The signed terms of the right-hand side."""
        terms: list[str] = []
        for power, value in enumerate(self.coefficients):
            if value:
                sign = ("− " if value < 0 else "+ ") if terms else ("−" if value < 0 else "")
                terms.append(f"{sign}{show(abs(value), self.digits)}{f' {self.term(power)}' if power else ''}")
        return terms or ["0"]

    @property
    def pieces(self) -> list[str]:
        """The whole equation in pieces, between which a line may break."""
        first, *others = self.terms
        return [f"{self.response} = {first}", *others]

    def __str__(self) -> str:
        return " ".join(self.pieces)


def round_centre(fit: Fit) -> float:
    """Returns the roundest number near the middle of x."""
    low, high = fit.reach
    middle = low + (high - low) / 2
    if high == low:
        return middle
    first = -math.ceil(math.log10(max(abs(low), abs(high)))) - 1
    # High powers magnify any distance from the middle.
    leeway = (high - low) / (2 + fit.model.degree)
    near = (round(middle, places) + 0.0 for places in range(first, first + 20))
    return next((centre for centre in near if abs(centre - middle) <= leeway), middle)


def equation_of(fit: Fit, fewest: int = _FEWEST_DIGITS, most_plain: int = _PLAIN_DIGITS) -> Equation | Undefined:
    """Writes the fit in powers of x if `most_plain` digits will do, and otherwise about a round centre."""
    found = equation_about(fit, 0.0, fewest, most_plain)
    for origin in (round_centre(fit), 0.0) if isinstance(found, Undefined) else ():
        if isinstance(other := equation_about(fit, origin, fewest), Equation):
            return other
        found = found if found is OUT_OF_RANGE else other
    return found


def equation_about(fit: Fit, origin: float, fewest: int = _FEWEST_DIGITS, most: int = 17) -> Equation | Undefined:
    """Writes the fit in powers of (x − origin), with the fewest digits that redraw the curve."""
    # A group that is not being dragged keeps its fit, and so its equation, from frame to frame.
    if (key := ("equation", origin, fewest, most)) not in fit.rows.memo:
        fit.rows.memo[key] = _shortest_equation(fit, origin, fewest, most)
    equation: Equation | Undefined = fit.rows.memo[key]
    return equation


def _shortest_equation(fit: Fit, origin: float, fewest: int, most: int) -> Equation | Undefined:
    estimates = [term.estimate for term in terms_of(fit, origin)]
    exact = [0.0] * (fit.model.degree + 1 - len(estimates)) + [each for each in estimates if isinstance(each, float)]
    if len(exact) <= fit.model.degree:
        return OUT_OF_RANGE
    if "checks" not in fit.rows.memo:
        fit.rows.memo["checks"] = _checks(fit)
    checks = fit.rows.memo["checks"]
    for digits in range(fewest, most + 1):
        shown = [rounded(value, digits) for value in reversed(exact)]
        if all(abs(_horner(shown, at - origin) - wanted) <= leeway for at, wanted, leeway in checks):
            return Equation(origin, tuple(exact), digits)
    return IMPRECISE


def _checks(fit: Fit) -> list[tuple[float, float, float]]:
    """Returns some x, each with the curve's height there and how far from it the printed curve may be."""
    low, high = fit.reach
    x = np.concatenate([low + (high - low) * _check_points(fit.model.terms), fit.nodes])
    curve = fit.curve(x)
    spread = 3 * fit.root_tss / math.sqrt(fit.n) or abs(fit.level)
    middle = fit.level
    if not fit.model.intercept:
        spread, middle = min(spread, float(np.ptp(fit.rows.y)) or spread), float(np.median(fit.rows.y))
    # Where the curve swings far outside the data, it is enough to follow the swing.
    allowed = np.maximum(TOLERANCE * spread + 4 * fit.rounding, TOLERANCE / 4 * np.abs(curve - middle))
    return list(zip(x.tolist(), curve.tolist(), allowed.tolist(), strict=True))[::-1]


@cache
def _check_points(terms: int) -> Floats:
    """Returns places from 0 to 1 in Chebyshev's spacing, between which a polynomial's error cannot be much larger."""
    shares: Floats = np.sin(np.linspace(0, np.pi / 2, 2 * terms + 1)) ** 2
    return shares


def _horner(falling_coefficients: list[float], x: float) -> float:
    total = 0.0
    for coefficient in falling_coefficients:
        total = total * x + coefficient
    return total


def form_of(equation: Equation | Undefined, fewest: int = _FEWEST_DIGITS) -> Equation:
    """Returns the origin and digits for a table of coefficients, even where no equation can be written."""
    return equation if isinstance(equation, Equation) else Equation(0.0, (), fewest)
