"""Giving a column a role, as the toolbar's pickers and the Data topic both do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.language import tr, trc
from core.base.limits import RefusedError
from core.base.progress import CancelledError
from core.document.scene import Scene
from core.document.view import Side
from core.editing import columns
from core.tables.loading.scene import suits_bins, with_merged_groups, with_values
from core.tables.parsing.notes import reading_notes
from core.tables.parsing.options import ReadOptions
from core.topics.other_fits.uncertainty import percent_notes, with_uncertainty_column
from gui.session.session import Edit, Session
from gui.widgets import dialogs

USUAL_BINS = 4


ColumnReader = Callable[[Scene, ReadOptions], Scene]


def _edit_after_asking(
    session: Session, parent: QWidget, label: str, read: ColumnReader, then: Edit = lambda s: s
) -> bool:
    """Reads a column's cells, asks about any that are ambiguous, and then makes the edit, all as one undo step."""
    before = session.scene
    try:
        scene = dialogs.read_with_questions(parent, partial(read, before), ReadOptions())
    except RefusedError as refusal:
        session.notice.emit(str(refusal))
    except CancelledError:
        pass
    else:
        if (edited := session.edit(label, lambda _: then(scene))) and (
            notes := reading_notes(session.scene.data, before.data)
        ):
            session.notice.emit(" ".join(notes))
        return edited
    session.request_refresh()  # The refresh puts a picker back to its old choice.
    return False


def edit_as_values(session: Session, parent: QWidget, label: str, index: int, then: Edit = lambda s: s) -> bool:
    """Reads a text column as values, and then makes the edit."""
    return _edit_after_asking(session, parent, label, lambda scene, options: with_values(scene, index, options), then)


def choose_axis(session: Session, parent: QWidget, side: Side, index: int) -> bool:
    return edit_as_values(
        session,
        parent,
        trc("choose another column", "Change {axis}", axis=side),
        index,
        lambda s: columns.set_axis_column(s, side, index),
    )


def choose_groups(session: Session, parent: QWidget, index: int | None, bins: int | None = None) -> bool:
    """Groups the points by a column. Unless `bins` says otherwise, one with many values is cut into bins."""
    if index is None:
        return session.edit(tr("Change groups"), lambda scene: columns.set_groups(scene, None))
    count = bins if bins is not None else USUAL_BINS if suits_bins(session.scene.data.table.columns[index]) else 0

    def read(scene: Scene, options: ReadOptions) -> Scene:
        return (with_values if count else with_merged_groups)(scene, index, options)

    return _edit_after_asking(session, parent, tr("Change groups"), read, lambda s: columns.set_groups(s, index, count))


def choose_uncertainty(session: Session, parent: QWidget, index: int | None) -> bool:
    def read(scene: Scene, options: ReadOptions) -> Scene:
        return with_uncertainty_column(scene, index, options)

    if (edited := _edit_after_asking(session, parent, tr("Set uncertainty"), read)) and (
        notes := percent_notes(session.scene, index)
    ):
        session.notice.emit(" ".join(notes))
    return edited
