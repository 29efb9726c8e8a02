"""Inference: could the slope be chance, how sure is it, and what x gave this y."""

from gui.steps.step import Step
from gui.topics.inference.bootstrap import BootstrapStep
from gui.topics.inference.calibration import CalibrationStep
from gui.topics.inference.shuffle import ShuffleStep
from gui.topics.inference.slope import SlopeTestStep

STEPS: dict[str, type[Step]] = {
    "test": SlopeTestStep,
    "shuffle": ShuffleStep,
    "bootstrap": BootstrapStep,
    "from-y": CalibrationStep,
}
