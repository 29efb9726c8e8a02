"""The steps of Diagnostics ask whether the fit is any good."""

from gui.steps.step import Step
from gui.topics.diagnostics.bands import BandsStep
from gui.topics.diagnostics.compare import CompareStep
from gui.topics.diagnostics.influence import InfluenceStep
from gui.topics.diagnostics.r_squared import RSquaredStep
from gui.topics.diagnostics.residuals import ResidualsStep

STEPS: dict[str, type[Step]] = {
    "bands": BandsStep,
    "residuals": ResidualsStep,
    "r-squared": RSquaredStep,
    "influence": InfluenceStep,
    "compare": CompareStep,
}
