"""From a table to a scene, asking the user only what the table leaves open."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.progress import CancelledError
from core.tables.options import ReadOptions
from core.tables.scene import ImportedScene, to_scene
from core.tables.table import SourceTable
from gui.files.import_dialog import ImportDialog, Reader
from gui.files.waiting import wait_for
from gui.session.session import Session
from gui.widgets import dialogs


def settle_and_import(parent: QWidget, table: SourceTable, options: ReadOptions) -> ImportedScene:
    def read(settled: ReadOptions) -> ImportedScene:
        return wait_for(parent, "Reading the rows…", partial(to_scene, table, settled))

    return dialogs.settled(parent, read, options)


def import_table(
    parent: QWidget, session: Session, table: SourceTable, read: Reader, preview: bool = False
) -> ImportedScene:
    if table.has_two_clear_columns and not preview:
        return settle_and_import(parent, table, ReadOptions())
    dialog = ImportDialog(parent, session, table, read)
    if not dialogs.run(dialog) or dialog.imported is None:
        raise CancelledError
    return dialog.imported
