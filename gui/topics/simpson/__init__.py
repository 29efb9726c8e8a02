"""Simpson's paradox: build it, break it and see why."""

from gui.steps.step import Step
from gui.topics.simpson.explain import VerdictStep, WhyStep
from gui.topics.simpson.groups import GroupsStep
from gui.topics.simpson.maker import MakerStep

STEPS: dict[str, type[Step]] = {"verdict": VerdictStep, "why": WhyStep, "groups": GroupsStep, "make": MakerStep}
