"""Reading a table from a file or from pasted text."""

from core.base.progress import Progress
from core.tables.columns import ReadColumn, as_values, could_be_values
from core.tables.data_rows import Skipped
from core.tables.grid import TooWideError
from core.tables.importing import Imported, read_columns
from core.tables.options import AmbiguousError, ReadOptions
from core.tables.reading import read_table, table_from_text
from core.tables.scene import ImportedScene, to_scene
from core.tables.table import SourceColumn, SourceTable

__all__ = [
    "AmbiguousError",
    "Imported",
    "ImportedScene",
    "Progress",
    "ReadColumn",
    "ReadOptions",
    "Skipped",
    "SourceColumn",
    "SourceTable",
    "TooWideError",
    "as_values",
    "could_be_values",
    "read_columns",
    "read_table",
    "table_from_text",
    "to_scene",
]
