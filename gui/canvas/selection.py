"""Commands on the selected points, for the menus and keys."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QWidget

from core.base.language import tr, trn
from core.document.original import shown_axes, shown_places
from core.document.scene import Scene
from core.editing import edits, shown
from core.editing.columns import set_label_column, show_names
from core.editing.groups import add_group, group_members
from core.editing.measurements import edit_as_correction, edit_as_measurement
from gui.canvas.gestures import move_label
from gui.session.session import Session
from gui.widgets.menus import add_groups, add_heading, temporary_menu
from gui.widgets.searchable import add_searchable
from gui.widgets.values_dialog import ask_values


def select_all(session: Session) -> None:
    session.select(np.concatenate([np.empty(0, np.int32), *(block.ids for block in session.scene.points.blocks)]))


def select_group(session: Session, index: int) -> None:
    session.set_current_group(index)
    session.select(session.scene.points.take(group_members(session.scene, index)).ids)


def select_neighbour(session: Session, direction: int) -> None:
    """Selects the next point to the right or left, wrapping round at the ends."""
    points = session.scene.points.all
    if not len(points):
        return
    across, up = shown_places(session.scene, points)
    x, ids = direction * across, direction * points.ids
    beyond = np.ones(len(points), np.bool_)
    if len(rows := session.selected_rows):
        beyond = (x > x[rows[0]]) | ((x == x[rows[0]]) & (ids > ids[rows[0]]))
    candidates = np.flatnonzero(beyond if beyond.any() else ~beyond)
    nearest = candidates[x[candidates] == x[candidates].min()]
    row = nearest[ids[nearest].argmin()]
    session.select([points.ids[row]])
    view = session.shown_view
    if not view.contains(across[row], up[row]):
        session.set_view(view.panned(float(across[row]) - view.centre[0], float(up[row]) - view.centre[1]))


def _delete_label(count: int) -> str:
    return trn("Delete point", "Delete {count} points", count)


def delete_selected(session: Session) -> None:
    rows = session.selected_rows
    session.edit(_delete_label(len(rows)), lambda scene: edits.delete_points(scene, rows))


def all_left_out(session: Session) -> bool:
    if not len(session.selection):
        return False
    selected = session.scene.points.by_block(session.selected_rows)
    return not any(block.included[local].any() for block, local, _ in selected)


def toggle_left_out(session: Session) -> None:
    rows, include = session.selected_rows, all_left_out(session)
    if include:
        label = trn("Put back point", "Put back {count} points", len(rows))
    else:
        label = trn("Leave out point", "Leave out {count} points", len(rows))
    session.edit(label, lambda scene: edits.change_points(scene, rows, included=include))


def has_names(session: Session) -> bool:
    return session.scene.data.roles.label is not None


def all_named(session: Session) -> bool:
    named, selection = session.scene.data.named, session.selection
    return has_names(session) and 0 < len(selection) <= len(named) and set(named).issuperset(selection.tolist())


def naming_words(session: Session) -> str:
    count = len(session.selection)
    if not has_names(session):
        return trn("Show name…", "Show names…", count)
    return trn("Hide name", "Hide names", count) if all_named(session) else trn("Show name", "Show names", count)


def _name_from(session: Session, index: int) -> None:
    ids = session.selection
    session.edit(tr("Change names"), lambda scene: show_names(set_label_column(scene, index), ids, True))


def _offer_name_columns(session: Session, parent: QWidget) -> None:
    """Opens a menu of the columns that could name the points, with those that hold text first."""
    data, menu = session.scene.data, temporary_menu(parent)
    hidden = data.roles.group if session.analysis.groups_hidden else None
    columns = sorted(enumerate(data.table.columns), key=lambda each: each[1].kind != "text")
    add_heading(menu, tr("Which column holds the names?"))
    add_searchable(menu, {at: each.name for at, each in columns if at != hidden}, None, partial(_name_from, session))
    pointer = QCursor.pos()
    is_near = parent.rect().contains(parent.mapFromGlobal(pointer))
    menu.popup(pointer if is_near else parent.mapToGlobal(parent.rect().center()))


def toggle_names(session: Session, parent: QWidget) -> None:
    """Shows or hides the selected points' names. If no column holds the names yet, it asks which does."""
    if not has_names(session):
        _offer_name_columns(session, parent)
        return
    ids, wanted = session.selection, not all_named(session)
    session.edit(naming_words(session), lambda scene: show_names(scene, ids, wanted))


def move_to_group(session: Session, group: int | None) -> None:
    """Moves the selected points to that group, or to a new group if it is None."""
    rows = session.selected_rows

    def change(scene: Scene) -> Scene:
        grown = add_group(scene) if group is None else scene
        return edits.change_points(grown, rows, group=len(grown.groups) - 1 if group is None else group)

    label = trn("Regroup point", "Regroup {count} points", len(rows))
    session.edit(label, partial(edit_as_correction, edit=change))


def type_coordinates(session: Session, parent: QWidget) -> None:
    """Asks for the coordinates of the one selected point, or else of a new point."""
    rows, scene = session.selected_rows, session.scene
    point = scene.points.take(rows) if len(rows) == 1 else None
    current = [values.item() for values in shown_places(scene, point)] if point else None
    typed = ask_values(parent, tr("Coordinates"), shown_axes(scene), current)
    if not typed:
        return
    x, y = typed
    if point:
        # Typing one clicked point's place does not turn all the clicked points into measurements.
        label, edit = (
            move_label(1),
            partial(edit_as_correction, edit=lambda scene: shown.move_points(scene, rows, x, y)),
        )
    else:
        label, edit = (
            tr("Add point"),
            partial(edit_as_measurement, edit=lambda scene: shown.add_point(scene, x, y, session.current_group)),
        )
    session.edit(label, lambda scene: edits.reframed_after_typing(scene, edit(scene)))


def fill_group_menu(menu: QMenu, session: Session) -> None:
    scene = session.analysis.scene
    add_groups(menu, scene.groups if scene.grouped else (), partial(move_to_group, session))
    menu.addAction(tr("New group"), lambda: move_to_group(session, None))


def context_menu(session: Session, parent: QWidget, delete_rows: Callable[[], None] | None = None) -> QMenu:
    """Returns the menu for the selection. A table passes `delete_rows`, since its rows need not be points."""
    menu = temporary_menu(parent)
    count = len(session.selection)
    if delete_rows:
        menu.addAction(tr("Delete the selected rows"), delete_rows)
    elif count:
        menu.addAction(_delete_label(count), lambda: delete_selected(session))
    if count:
        leave = tr("Put back in the fit") if all_left_out(session) else tr("Leave out of the fit")
        menu.addAction(leave, lambda: toggle_left_out(session))
        menu.addAction(naming_words(session), lambda: toggle_names(session, parent))
        if not session.analysis.groups_hidden:
            fill_group_menu(menu.addMenu(tr("Move to group")), session)
    if count <= 1:
        menu.addAction(
            tr("Type coordinates…") if count else tr("Type a new point…"), lambda: type_coordinates(session, parent)
        )
    if not count:
        menu.addAction(tr("Select all"), lambda: select_all(session))
        menu.addAction(tr("Zoom to data"), lambda: session.look(edits.framed))
    return menu
