"""Sampling: set the truth, draw from it, and watch the estimates."""

from gui.topic import Topic
from gui.topics.sampling.model import TruthStep
from gui.topics.sampling.one_sample import MomentsStep, NoiseStep
from gui.topics.sampling.repeats import CoverageStep, DivisorStep, RepeatStep
from gui.topics.sampling.slice import SliceStep

STEPS: dict[str, type[Topic]] = {
    "truth": TruthStep,
    "noise": NoiseStep,
    "moments": MomentsStep,
    "slice": SliceStep,
    "repeat": RepeatStep,
    "divisor": DivisorStep,
    "coverage": CoverageStep,
}
