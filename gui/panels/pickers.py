"""Choosing the columns for x, y and the groups, with their scales and bins."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from core.base.bidi import isolated
from core.base.language import tr, trc, trn
from core.base.numbers import DASH
from core.document.options import OWN_TICKS
from core.document.origin import Typed
from core.document.original import is_logged
from core.document.scales import FUNCTIONS, Scale
from core.document.scene import Scene
from core.document.view import Side
from core.editing import columns
from core.library.examples import opened_at
from core.tables.loading.scene import can_be_an_axis
from core.topics.simpson.adjusting import with_adjusting_column
from gui.base.theme import theme
from gui.session.column_dialog import add_column
from gui.session.columns import choose_axis, choose_groups
from gui.session.session import Session
from gui.widgets.layout import fill
from gui.widgets.menus import add_choice, add_heading
from gui.widgets.searchable import add_searchable
from gui.widgets.text import Label, shortened
from gui.widgets.tools import Picker

_BINS = (2, 3, 4, 5, 6, 8, 10)


def fill_axis_menu(menu: QMenu, session: Session, side: Side) -> None:
    data = session.scene.data
    now, index = data.scale(side), getattr(data.roles, side)

    def rescale(scale: Scale) -> None:
        session.edit(tr("Change scale"), lambda scene: columns.set_scale(scene, side, scale))

    def toggle_centre(scene: Scene) -> Scene:
        return columns.set_scale(scene, side, replace(now, centre=0.0)) if now.centre else columns.centred(scene, side)

    add_heading(menu, trc("of an axis, such as ln", "Scale"))
    for kind in FUNCTIONS if data.column(side).kind != "date" else ():
        text = trc("an axis with no scale", "As it is") if kind == "none" else Scale(kind).written_around(side)
        add_choice(menu, text, now.kind == kind, partial(rescale, Scale(kind)))
    add_choice(
        menu, tr("Centred"), bool(now.centre), partial(session.edit, tr("Centre {axis}", axis=side), toggle_centre)
    )
    if is_logged(session.scene, side):
        own = session.get(OWN_TICKS)
        add_choice(menu, tr("Ticks in the column's own units"), own, partial(session.set, OWN_TICKS, not own))
    add_heading(menu, tr("Column"))
    names = {place: column.name for place, column in enumerate(data.table.columns) if can_be_an_axis(column)}
    add_searchable(menu, names, index, partial(choose_axis, session, menu.parentWidget() or menu, side))
    menu.addSeparator()
    menu.addAction(tr("New column…"), lambda: add_column(session, menu.parentWidget() or menu, side))


def _adjust_for(session: Session, index: int) -> None:
    """Adjusts for the column that made the groups, and opens the step that shows the result."""
    if session.edit(
        tr("Adjust for a column"), lambda scene: with_adjusting_column(columns.set_groups(scene, None), index)
    ):
        session.look(lambda scene: opened_at(scene, "simpson", "verdict"))


def fill_groups_menu(menu: QMenu, session: Session) -> None:
    data = session.scene.data

    def group_by(index: int | None, bins: int | None = None) -> None:
        choose_groups(session, menu.parentWidget() or menu, index, bins)

    add_choice(menu, tr("No groups"), data.roles.group is None, partial(group_by, None))
    if (now := data.roles.group) is not None and data.table.columns[now].kind != "text":
        add_heading(menu, trc("heading over numbers of bins", "Cut into"))
        add_choice(menu, tr("A group for each value"), not data.bins, partial(group_by, now, 0))
        for count in sorted({*_BINS, data.bins} - {0}):
            add_choice(
                menu, trn("{count} bin", "{count} bins", count), data.bins == count, partial(group_by, now, count)
            )
        if now not in (data.roles.x, data.roles.y):
            add_choice(menu, tr("No groups: adjust for it"), False, partial(_adjust_for, session, now))
    add_heading(menu, tr("Column"))
    add_searchable(menu, {place: column.name for place, column in enumerate(data.table.columns)}, now, group_by)


def _longest_allowed(names: tuple[str, ...], share: int) -> int:
    """Returns the width to which long names are cut, if each name has that share and short ones pass on the rest."""
    widths = sorted(map(QFontMetrics(theme().font()).horizontalAdvance, names))
    return max((share * len(names) - sum(widths[:whole])) // (len(names) - whole) for whole in range(len(names)))


class Pickers(QWidget):
    def __init__(self, session: Session, swap: QWidget | None = None) -> None:
        super().__init__()
        self._session = session
        self.y_picker = Picker("y", lambda menu: fill_axis_menu(menu, session, "y"))
        self.x_picker = Picker("x", lambda menu: fill_axis_menu(menu, session, "x"))
        self.groups = Picker(tr("Groups"), lambda menu: fill_groups_menu(menu, session))
        self._groups_label = Label("  " + trc("grouped by a column", "by"), "muted")
        between = swap or Label(" ")
        fill(
            QHBoxLayout(self),
            (
                Label("y", "muted"),
                self.y_picker,
                between,
                Label("x", "muted"),
                self.x_picker,
                self._groups_label,
                self.groups,
            ),
            4,
        )

    @property
    def are_useful(self) -> bool:
        """Says whether the pickers are worth showing.

        Points that were clicked in have no columns to choose from, and their scales are in the Edit menu.
        """
        data = self._session.scene.data
        names = [column.name for column in data.table.columns]
        is_plain = not data.table.tracks_changes or names == ["x", "y"]
        return isinstance(data.table.origin, Typed) or not is_plain or any((data.scale("x"), data.scale("y")))

    @property
    def offers_groups(self) -> bool:
        analysis = self._session.analysis
        data = analysis.scene.data
        return (len(data.table.columns) > 2 or data.roles.group is not None) and not analysis.groups_hidden

    @property
    def width_wanted(self) -> int:
        shown = (each for each in self.children() if isinstance(each, QWidget) and each.isVisibleTo(self))
        return sum(each.sizeHint().width() + 4 for each in shown) + theme().px(20)

    def refresh(self, share: int) -> None:
        """`share` is the width that a name may take on average."""
        scene = self._session.analysis.scene
        data, hidden = scene.data, self._session.analysis.groups_hidden
        offered = self.offers_groups
        name = tr("no groups") if data.roles.group is None or hidden else data.table.columns[data.roles.group].name
        by = (
            trn("{column}, {count} bin", "{column}, {count} bins", data.bins, column=isolated(name))
            if data.bins and offered
            else name
        )
        names = scene.y_axis.name, scene.x_axis.name, by
        shown = shortened(names, theme().font(), _longest_allowed(names if offered else names[:2], share))
        if (data.roles.group is None or hidden) and shown[2] != by:  # Only a user's own names are cut short.
            shown[2] = DASH
        for picker, whole, short in zip((self.y_picker, self.x_picker, self.groups), names, shown, strict=True):
            picker.show_choice(whole, short)
        for widget in (self._groups_label, self.groups):
            widget.setVisible(offered)
