"""Giving a column a role, as the toolbar's pickers and the Data topic both do."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.limits import RefusedError
from core.base.progress import CancelledError
from core.document.view import Side
from core.editing import columns
from core.tables.options import ReadOptions
from core.tables.scene import can_be_an_axis as can_be_an_axis
from core.tables.scene import with_values
from gui.session.session import Edit, Session
from gui.widgets import dialogs

USUAL_BINS = 4


def edit_as_values(session: Session, parent: QWidget, label: str, index: int, then: Edit = lambda s: s) -> bool:
    """One undo step: reads a text column as values, asking what its cells leave open, and then makes the edit."""
    try:
        scene = dialogs.settled(parent, partial(with_values, session.scene, index), ReadOptions())
    except RefusedError as refusal:
        session.notice.emit(str(refusal))
    except CancelledError:
        pass
    else:
        return session.edit(label, lambda _: then(scene))
    session.request_refresh()  # so that a picker goes back
    return False


def choose_axis(session: Session, parent: QWidget, side: Side, index: int) -> bool:
    return edit_as_values(session, parent, f"Change {side}", index, lambda s: columns.set_axis_column(s, side, index))


def choose_groups(session: Session, parent: QWidget, index: int | None, bins: int | None = None) -> bool:
    """Unless `bins` says otherwise, a column with many different values is cut into bins."""
    if index is not None and bins is None:
        column = session.scene.data.table.columns[index]
        bins = USUAL_BINS if can_be_an_axis(column) and columns.has_many_values(column) else 0
    if index is None or not bins:
        return session.edit("Change groups", lambda scene: columns.set_groups(scene, index))
    return edit_as_values(session, parent, "Change groups", index, lambda scene: columns.set_groups(scene, index, bins))
