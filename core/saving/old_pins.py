"""Formats 1 and 2 stored a pin's label with its number written out. Today that number is worked out when drawn."""

import re

from core.base.markup import escaped
from core.document.keys import pin_key, with_pin_labels
from core.document.marks import Pin
from core.document.scene import Scene

_USUAL = re.compile(r"Pin \d: (slope \S+|degree \d+)")
_SLOPE = re.compile(r"(?<=\b[Ss]lope )[-−]?\d+(?:\.(\d+))?(?![\w×]|[.,]\d)")


def _label(pin: Pin, number: int) -> str:
    """Returns the pin's label as markup, or "" for the usual one. A number becomes live only if it is the pin's."""
    if _USUAL.fullmatch(pin.label):
        return ""

    def live(match: re.Match[str]) -> str:
        slope = (pin.y[1] - pin.y[0]) / (pin.x[1] - pin.x[0])
        is_its_own = round(slope, len(match[1] or "")) == float(match[0].replace("−", "-"))
        return f"{{{pin_key(number, 'slope')}}}" if is_its_own else match[0]

    label = re.sub(rf"(?<=\b[Dd]egree ){pin.degree}\b", f"{{{pin_key(number, 'degree')}}}", escaped(pin.label))
    return _SLOPE.sub(live, label) if pin.degree == 1 else label


def with_live_pin_labels(scene: Scene) -> Scene:
    return with_pin_labels(scene, _label)
