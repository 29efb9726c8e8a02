"""Telling the user what became of the suffixes in a column's cells."""

from core.base.bidi import isolated
from core.base.language import tr
from core.document.column import Column
from core.document.data import Data


def column_notes(column: Column) -> list[str]:
    name, suffixes, notes = isolated(column.name), column.suffixes, []
    if suffixes.unit:
        notes.append(
            tr(
                "Every number in “{column}” ends in {unit}, which was dropped as its unit.",
                column=name,
                unit=suffixes.unit,
            )
        )
    if suffixes.multiplied:
        notes.append(tr("In “{column}”, k, M and B were read as thousands, millions and billions.", column=name))
    if suffixes.flags:
        notes.append(
            tr(
                "In “{column}”, the flags after some numbers were dropped: {flags}.",
                column=name,
                flags=", ".join(suffixes.flags),
            )
        )
    if suffixes.partly_percent:
        notes.append(tr("In “{column}”, only some numbers had a percent sign, which was dropped.", column=name))
    return notes


def reading_notes(data: Data, before: Data | None = None) -> list[str]:
    """Returns the notes on the columns in use, without those that already held for the data `before` an edit."""
    notes = (note for index in data.columns_in_use for note in column_notes(data.table.columns[index]))
    known = reading_notes(before) if before else []
    return [note for note in notes if note not in known]
