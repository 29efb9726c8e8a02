"""The numbers of a pinned fit, such as "pin[1].slope". They are worked out from the curve that is drawn."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from core.analysis.analysis import Needs
from core.base.language import labelled, tr
from core.base.undefined import Value
from core.document.keys import pin_key
from core.document.marks import Pin
from core.fitting.fit import NoFit, fit_points
from core.fitting.model import Model
from core.fitting.terms import terms_of
from core.results.quantity import Quantity, as_count
from core.results.results import Procedure, Results
from core.topics.fit.coefficients import power_key

_TIP = tr("The pinned curve's coefficient, in powers of x.")
_DEGREE_TIP = tr("The highest power of x in the pinned curve.")


@lru_cache(maxsize=64)
def _coefficient(pin: Pin, power: int) -> Value:
    fit = fit_points(np.array(pin.x), np.array(pin.y), Model(pin.degree))
    return fit if isinstance(fit, NoFit) else terms_of(fit)[power].estimate


def _coefficient_name(power: int, degree: int) -> str:
    if power == 0:
        return tr("intercept")
    return tr("slope") if degree == 1 else tr("coefficient of power {power}", power=power)


def _quantities(results: Results) -> Iterator[Quantity]:
    """Yields the pins' numbers, which need nothing of the present fit. While that is hidden, there are no pins."""
    make = partial(Quantity, results.analysis, needs=Needs.NOTHING)
    for number, pin in enumerate(results.scene.marks.pins, 1):
        # Translators: A pin is an earlier fit that stays on the plot.
        title = tr("Pin {number}", number=number)
        for power in range(pin.degree + 1):
            name = labelled(title, _coefficient_name(power, pin.degree))
            yield make(pin_key(number, power_key(power)), name, _TIP, partial(_coefficient, pin, power))
        name, degree = labelled(title, tr("degree")), partial(float, pin.degree)
        yield make(pin_key(number, "degree"), name, _DEGREE_TIP, degree, formatter=as_count)


def label_markup(pin: Pin, number: int) -> str:
    """Returns the author's label, or else the usual one."""
    if pin.label:
        return pin.label
    if pin.degree == 1:
        return tr("Pin {number}: slope {slope}", number=number, slope=f"{{{pin_key(number, 'slope')}}}")
    return tr("Pin {number}: degree {degree}", number=number, degree=pin.degree)


PINNED = Procedure("pins", tr("Pinned fits"), ("pin",), more=_quantities, used=lambda scene: bool(scene.marks.pins))
