"""An estimator's curve looks the same in every step."""

from core.topics.other_fits.estimator import Estimator
from gui.base.theme import theme
from gui.drawing.sketch import Stroke


def colour_of(estimator: Estimator) -> str:
    return theme().groups[estimator.colour]


def stroke_of(estimator: Estimator) -> Stroke:
    return Stroke(colour_of(estimator), 2.6, estimator.dashed)
