"""The first step with a command's FILE, which needs only the reader of tables."""

from argparse import Namespace
from dataclasses import fields
from typing import Any

from core.base.language import tr
from core.base.limits import RefusedError
from core.saving import is_document
from core.tables.loading.reading import read_table
from core.tables.parsing.options import ReadOptions
from core.tables.structure.table import SourceTable


def given_options(arguments: Namespace) -> dict[str, Any]:
    """Returns the fields of ReadOptions that the command line has set."""
    values = {field.name: getattr(arguments, field.name, None) for field in fields(ReadOptions)}
    return {
        name: tuple(value) if isinstance(value, list) else value for name, value in values.items() if value is not None
    }


def table_of(arguments: Namespace) -> SourceTable | None:
    """Returns the table in FILE, or None if FILE is a document."""
    if is_document(arguments.file):
        return None
    if arguments.scene is not None:
        raise RefusedError(tr("--scene is for .reglab documents. A table has no scenes."))
    options = ReadOptions(**given_options(arguments))
    table = read_table(arguments.file, options)
    if table.doubt and _names_a_column(options, table):
        table = table.with_header(table.layout.header.line)
    elif table.doubt:
        raise table.doubt
    # Options, formulas and JSON refer to columns by name, so a command must find the same names in every language.
    return table.with_english_names()


def _names_a_column(options: ReadOptions, table: SourceTable) -> bool:
    """Says whether x or y is given by a name in the doubtful header, and not by what could be a position."""
    positions = {str(index + 1) for index in range(len(table.columns))}
    return bool({options.x, options.y} & set(table.layout.names or ()) - positions)
