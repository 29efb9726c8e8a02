"""The Data topic: the whole table, its columns, and the choice of a predictor."""

from gui.steps.step import Step
from gui.topics.data.columns import ColumnsStep
from gui.topics.data.predictors import PredictorsStep
from gui.topics.data.rows import TableStep

STEPS: dict[str, type[Step]] = {"table": TableStep, "columns": ColumnsStep, "predictors": PredictorsStep}
