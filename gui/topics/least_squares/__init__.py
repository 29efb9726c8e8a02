"""The steps of Least squares show why the fitted line is the best one."""

from gui.steps.step import Step
from gui.topics.least_squares.guess import GuessStep
from gui.topics.least_squares.likelihood import LikelihoodStep
from gui.topics.least_squares.surface import SurfaceStep
from gui.topics.least_squares.working import WorkingStep

STEPS: dict[str, type[Step]] = {
    "guess": GuessStep,
    "surface": SurfaceStep,
    "likelihood": LikelihoodStep,
    "working": WorkingStep,
}
