"""From a table to a scene, asking the user only what the table leaves open."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.base.language import tr
from core.base.progress import CancelledError
from core.tables.loading.reading import read_table
from core.tables.loading.scene import ImportedScene, to_scene
from core.tables.parsing.cells import tidy
from core.tables.parsing.options import NO_OPTIONS, ReadOptions
from core.tables.rows.decoding import EncodingError
from core.tables.structure.table import SourceTable
from gui.files.import_dialog import ImportDialog, Reader
from gui.files.waiting import wait_for
from gui.session.session import Session
from gui.widgets import dialogs


def settle_and_import(parent: QWidget, table: SourceTable, options: ReadOptions) -> ImportedScene:
    """Returns the table as a scene, after asking the user about anything in it that is ambiguous."""

    def read(settled: ReadOptions) -> ImportedScene:
        return wait_for(parent, tr("Reading the rows…"), partial(to_scene, table, settled))

    return dialogs.read_with_questions(parent, read, options)


def import_file(parent: QWidget, session: Session, path: Path, preview: bool = False) -> ImportedScene:
    read = partial(read_table, path)
    try:
        table = wait_for(parent, tr("Reading the file…"), partial(read, NO_OPTIONS))
    except EncodingError:
        table = None
    return _import(parent, session, tidy(path.stem), table, read, preview)[1]


def import_pasted(parent: QWidget, session: Session, table: SourceTable) -> tuple[SourceTable, ImportedScene]:
    """Returns the table with the header that the user settled on, and the scene that was read from it."""
    return _import(parent, session, table.name, table, lambda *_: table, preview=False)


def _import(
    parent: QWidget, session: Session, name: str, table: SourceTable | None, read: Reader, preview: bool
) -> tuple[SourceTable, ImportedScene]:
    if table and table.has_two_clear_columns and not (preview or table.doubt or table.encoding_is_assumed):
        return table, settle_and_import(parent, table, NO_OPTIONS)
    dialog = ImportDialog(parent, session, name, table, read)
    if not dialogs.run(dialog) or dialog.table is None or dialog.imported is None:
        raise CancelledError
    return dialog.table, dialog.imported
