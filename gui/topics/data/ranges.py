"""Copying, pasting and deleting a range of a table's cells."""

import csv
import io
from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from typing import Literal

import numpy as np
from PySide6.QtCore import QItemSelectionRange, QLocale

from core.base.arrays import Ints
from core.base.language import tr, trn
from core.base.limits import RefusedError
from core.document.column import Column
from core.document.origin import Demo
from core.document.scene import Scene
from core.editing.cells import CellEntry, add_columns, clear_cells, delete_rows, set_block
from core.editing.measurements import edit_as_correction
from core.exports.spreadsheet import copied_cells
from gui.session.commands import copy_text
from gui.session.session import Session
from gui.topics.data.model import PointsModel, is_readable

MOST_CELLS = 5_000
"""A larger range is left to the window's Copy and Paste, which work in the background."""
_LONGEST_TEXT = 100_000


def rows_in(span: QItemSelectionRange) -> Ints:
    return np.arange(span.top(), span.bottom() + 1)


def remove_rows(session: Session, model: PointsModel, rows: Ints) -> None:
    ids = np.sort(model.ids_at(rows))
    session.select([])
    session.edit(
        trn("Delete {count} row", "Delete {count} rows", len(ids)),
        partial(edit_as_correction, edit=partial(delete_rows, ids=ids)),
    )


def clear(session: Session, model: PointsModel, spans: Sequence[QItemSelectionRange]) -> None:
    ranges = [(np.sort(model.ids_at(rows_in(span))), model.columns[span.left() : span.right() + 1]) for span in spans]
    session.edit(tr("Clear cells"), partial(edit_as_correction, edit=partial(clear_cells, ranges=ranges)))


def copy(session: Session, model: PointsModel, span: QItemSelectionRange) -> None:
    ids, columns = model.ids_at(rows_in(span)), [model.column(at) for at in range(span.left(), span.right() + 1)]
    if len(ids):
        text = copied_cells(columns, ids, "," if QLocale().decimalPoint() == "," else ".")
        copy_text(session, text, trn("Copied {count} cell.", "Copied {count} cells.", len(ids) * len(columns)))


def _columns_under(block: list[list[str]], model: PointsModel, place: int) -> list[Column]:
    """Returns the columns that a block pasted at that place would cover, as they will take its texts."""
    return list(map(model.column_for, range(place, model.columnCount()), zip(*block, strict=True)))


def block_in(text: str, model: PointsModel, place: int) -> list[list[str]]:
    """Returns the rows of copied cells, if they suit the columns from that place on.

    There are none for what the window's Paste should read as a whole table: text with a header or with other
    separators, a long text, or several cells that would take the place of the points that the app starts with.
    """
    if len(text) > _LONGEST_TEXT:
        return []
    rows = list(csv.reader(io.StringIO(text.rstrip("\r\n"), newline=None), delimiter="\t"))
    if (size := len(rows) * max(map(len, rows), default=0)) > MOST_CELLS or not size:
        return []
    block = [list(map(str.strip, row)) for row in zip(*zip_longest(*rows, fillvalue=""), strict=True)]
    columns = _columns_under(block, model, place)
    replaces_the_demo = isinstance(model.scene.data.table.origin, Demo) and len(block) > 1 and len(block[0]) > 1
    return block if size == 1 or (all(map(is_readable, block[0], columns)) and not replaces_the_demo) else []


def paste(session: Session, model: PointsModel, block: list[list[str]], span: QItemSelectionRange) -> None:
    """Pastes from the range's first cell on, adding rows and columns as needed. A single cell fills the range."""
    if len(block) == len(block[0]) == 1:
        if span.width() * span.height() > MOST_CELLS:
            session.notice.emit(
                trn(
                    "Nothing was pasted. One cell can fill at most {count} other.",
                    "Nothing was pasted. One cell can fill at most {count} others.",
                    MOST_CELLS,
                )
            )
            return
        block = [block[0] * span.width()] * max(len(model.ids_at(rows_in(span))), 1)
    table, indexes = model.scene.data.table, model.columns[span.left() :][: len(block[0])]
    kinds: list[Literal["number", "text"]] = [
        "number" if all(is_readable(row[at], Column("")) for row in block) else "text"
        for at in range(len(indexes), len(block[0]))
    ]
    columns = _columns_under(block, model, span.left()) + [Column("", kind=kind) for kind in kinds]
    indexes += range(len(table.columns), len(table.columns) + len(kinds))
    try:
        entries: list[list[CellEntry]] = [list(map(model.read, row, columns)) for row in block]
    except RefusedError as refusal:
        session.notice.emit(tr("Nothing was pasted. {reason}", reason=refusal))
        return
    end = model.blank_row if span.top() <= model.blank_row else model.rowCount()
    ids = model.ids_at(np.arange(span.top(), min(span.top() + len(block), end)))

    def pasted(scene: Scene) -> Scene:
        return set_block(add_columns(scene, kinds), ids, indexes, entries, session.current_group)

    model.type_in(tr("Paste"), pasted)
