"""The Overfitting topic shows that a curve can fit the seen points well and still predict new ones badly."""

from gui.steps.step import Step
from gui.topics.overfitting.bias_variance import BiasVarianceStep
from gui.topics.overfitting.errors import ErrorsStep
from gui.topics.overfitting.penalty import PenaltyStep

STEPS: dict[str, type[Step]] = {"errors": ErrorsStep, "bias-variance": BiasVarianceStep, "penalty": PenaltyStep}
