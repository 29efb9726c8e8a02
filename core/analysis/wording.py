"""An equation in the user's terms: on the scales that were fitted, and solved for y in its own units."""

import math
from dataclasses import dataclass, replace

from core.base.numbers import HAT, digits_for, show
from core.document.data import Data
from core.document.notation import LETTERS, symbols_of
from core.document.scales import Scale
from core.fitting.equation import Equation
from core.fitting.fit import Fit

_LOG_BASES = {"ln": ("e", 1.0), "log10": ("10", math.log(10))}
_SOLVED = {"ln": "e^({})", "log10": "10^({})", "sqrt": "({})²", "reciprocal": "1/({})", "square": "√({})"}


@dataclass(frozen=True)
class SolvedEquation:
    pieces: list[str]
    """The formula's text in pieces, between which a line may break."""

    def __str__(self) -> str:
        return " ".join(self.pieces)


def _estimated(symbol: str) -> str:
    if symbol == "y":
        return "ŷ"
    return symbol + HAT if len(symbol) == 1 else symbol


def with_variable_names(equation: Equation, data: Data, named: bool = True) -> Equation:
    """Returns the equation with the scales written around the columns' names or, unless `named`, around x and ŷ."""
    x, y = symbols_of(data) if named else LETTERS
    # A centred date is a count of days from the centre, as its axis says.
    x_scale, y_scale = (Scale() if column.epoch else column.scale for column in (data.column("x"), data.column("y")))
    return replace(equation, predictor=x_scale.written_around(x), response=y_scale.written_around(_estimated(y)))


def original_equation(equation: Equation, fit: Fit, data: Data) -> SolvedEquation | None:
    """Solves the equation for y in its own units.

    Returns None if y has no scale to undo, or is a square of values of both signs.
    """
    x_scale, y_scale = data.scale("x"), data.signed_scale("y")
    if y_scale.kind == "none" or y_scale.is_ambiguous:
        return None
    x, y = symbols_of(data)
    constant, *rest = equation.coefficients
    constant += y_scale.centre
    spread = fit.root_tss / math.sqrt(fit.n) / 100
    if y_scale.kind in _LOG_BASES and len(rest) == 1 and rest[0]:
        (base, unit), slope, origin = _LOG_BASES[y_scale.kind], rest[0], equation.origin
        growth = f"{base}^({show(slope, equation.digits)} {equation.term(1)})"
        digits = equation.digits
        if x_scale.kind in _LOG_BASES:
            shift = origin + x_scale.centre
            constant, power = constant - slope * shift, slope * unit / _LOG_BASES[x_scale.kind][1]
            digits = digits_for(power, spread / max(abs(end + x_scale.centre) for end in fit.reach), digits)
            growth = f"{x if x.isidentifier() else f'({x})'}^{show(power, digits)}"
        if abs(constant * unit) < 700:
            factor = math.exp(constant * unit)
            return SolvedEquation(
                [f"{_estimated(y)} =", f"{show(factor, digits_for(factor, factor * spread, digits))}·{growth}"]
            )
        constant = equation.coefficients[0] + y_scale.centre
    digits = digits_for(constant, spread, equation.digits) if y_scale.centre else equation.digits
    first, *others = replace(equation, coefficients=(constant, *rest), digits=digits).terms
    opening, closing = ("−√({})" if y_scale.sign < 0 else _SOLVED[y_scale.kind]).split("{}")
    *pieces, last = f"{_estimated(y)} = {opening}{first}", *others
    return SolvedEquation([*pieces, last + closing])
