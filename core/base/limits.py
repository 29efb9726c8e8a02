"""The stated limits, and the error for input that the app will not take."""

MAX_SCENE_POINTS = 1_000_000
MAX_DOCUMENT_CELLS = 30_000_000
MAX_DOCUMENT_BYTES = 400_000_000
MAX_SCENES = 200
MAX_DEGREE = 30
MAX_GROUPS = 100
MAX_TABLE_COLUMNS = 1_000
MAX_TABLE_CELLS = 20_000_000
MAX_VALUE = 1e100
MAX_FILE_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_COMPUTED_COLUMNS = 50
MAX_FORMULA_LENGTH = 1_000
MAX_FORMULA_DEPTH = 30
MAX_RESAMPLES = 100_000
MAX_SIMULATED_POINTS = 1_000_000_000
LEVELS = 0.01, 0.999999
"""The lowest and the highest level of an interval."""


class RefusedError(Exception):
    """An input or an edit that cannot be accepted. The message is one plain line for the user."""
