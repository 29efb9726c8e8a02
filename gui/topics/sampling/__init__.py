"""In the Sampling topic, the user sets a truth, draws from it, and watches the estimates."""

from gui.steps.step import Step
from gui.topics.sampling.model import SetTruthStep
from gui.topics.sampling.one_sample import MomentsStep, NoiseStep
from gui.topics.sampling.repeats import CoverageStep, DivisorStep, RepeatStep
from gui.topics.sampling.slice import SliceStep

STEPS: dict[str, type[Step]] = {
    "truth": SetTruthStep,
    "noise": NoiseStep,
    "moments": MomentsStep,
    "slice": SliceStep,
    "repeat": RepeatStep,
    "divisor": DivisorStep,
    "coverage": CoverageStep,
}
