"""The results of this topic's steps, each of which has a module of its own."""

from core.topics.diagnostics.bands import BANDS
from core.topics.diagnostics.compare import COMPARE
from core.topics.diagnostics.influence import INFLUENCE
from core.topics.diagnostics.r_squared import R_SQUARED
from core.topics.diagnostics.residuals import RESIDUALS

PROCEDURES = BANDS, RESIDUALS, R_SQUARED, INFLUENCE, COMPARE
