"""Reading a table from a file or from pasted text, and making a scene of it."""

from core.tables.importing import Imported, Skipped, to_scene
from core.tables.options import AmbiguousError, Progress, ReadOptions
from core.tables.reading import read_table, table_from_text
from core.tables.table import Column, Table

__all__ = [
    "AmbiguousError",
    "Column",
    "Imported",
    "Progress",
    "ReadOptions",
    "Skipped",
    "Table",
    "read_table",
    "table_from_text",
    "to_scene",
]
