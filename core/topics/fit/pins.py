"""The numbers of a pinned fit, such as "pin[1].slope". They are worked out from the curve that is drawn."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from core.analysis.analysis import Needs
from core.base.undefined import Value
from core.document.keys import pin_key
from core.document.marks import Pin
from core.fitting.fit import NoFit, fit_points
from core.fitting.model import Model
from core.fitting.terms import terms_of
from core.results.quantity import Quantity, as_count
from core.results.results import Procedure, Results
from core.topics.fit.coefficients import power_key

_TIP = "The pinned curve's coefficient, in powers of x."
_DEGREE_TIP = "The highest power of x in the pinned curve."


@lru_cache(maxsize=64)
def _coefficient(pin: Pin, power: int) -> Value:
    fit = fit_points(np.array(pin.x), np.array(pin.y), Model(pin.degree))
    return fit if isinstance(fit, NoFit) else terms_of(fit)[power].estimate


def _quantities(results: Results) -> Iterator[Quantity]:
    """Yields the pins' numbers, which need nothing of the present fit. While that is hidden, there are no pins."""
    make = partial(Quantity, results.analysis, needs=Needs.NOTHING)
    for number, pin in enumerate(results.scene.marks.pins, 1):
        for power in range(pin.degree + 1):
            name = "intercept" if power == 0 else "slope" if pin.degree == 1 else f"coefficient of power {power}"
            compute = partial(_coefficient, pin, power)
            yield make(pin_key(number, power_key(power)), f"Pin {number}: {name}", _TIP, compute)
        degree = partial(float, pin.degree)
        yield make(pin_key(number, "degree"), f"Pin {number}: degree", _DEGREE_TIP, degree, formatter=as_count)


def label_markup(pin: Pin, number: int) -> str:
    """Returns the author's label, or else the usual one."""
    if pin.label:
        return pin.label
    if pin.degree == 1:
        return f"Pin {number}: slope {{{pin_key(number, 'slope')}}}"
    return f"Pin {number}: degree {pin.degree}"


PINNED = Procedure("pins", "Pinned fits", ("pin",), more=_quantities, used=lambda scene: bool(scene.marks.pins))
