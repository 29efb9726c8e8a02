"""Other fits: why least squares, and what else one might do."""

from gui.steps.step import Step
from gui.topics.other_fits.distance import DistanceStep
from gui.topics.other_fits.error_bars import ErrorBarsStep
from gui.topics.other_fits.nearby import NearbyStep
from gui.topics.other_fits.two_regressions import TwoRegressionsStep

STEPS: dict[str, type[Step]] = {
    "distance": DistanceStep,
    "two-regressions": TwoRegressionsStep,
    "error-bars": ErrorBarsStep,
    "nearby": NearbyStep,
}
