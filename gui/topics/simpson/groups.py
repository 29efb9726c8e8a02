"""Managing the groups, and painting points into one."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from core.base.language import tr, trc
from core.base.limits import RefusedError
from core.document.recipe import Group
from core.editing import edits
from core.editing.groups import change_group, delete_group, rename_group
from core.topics.simpson.maker import sprayed
from gui.base.theme import COLOUR_NAMES, Theme, theme
from gui.canvas.selection import move_to_group
from gui.drawing.markers import Marker, group_marker, marker_icon
from gui.plots.gesture import Gesture, Pointer
from gui.session import commands
from gui.session.session import Session
from gui.topics.simpson.step import SimpsonStep
from gui.widgets.controls import Binding, Check
from gui.widgets.layout import button, column, growing
from gui.widgets.menus import temporary_menu
from gui.widgets.text import Label
from gui.widgets.wrapping import WrappingRow

_SPRAY_PIXELS = 16


class Spray(Gesture):
    cursor = Qt.CursorShape.CrossCursor
    hint = tr("Click or drag to paint points into the current group.")

    def __init__(self, session: Session, start: Pointer) -> None:
        self._session, self._scene, self._last = session, session.scene, start

    def press(self) -> None:
        self._puff(self._last, 6)

    def move(self, pointer: Pointer) -> None:
        if pointer.distance(*self._last.spot) >= _SPRAY_PIXELS / 2:
            self._puff(pointer, 2)

    def _puff(self, pointer: Pointer, count: int) -> None:
        self._last, area = pointer, pointer.area
        px, py = sprayed(pointer.px, pointer.py, (_SPRAY_PIXELS, _SPRAY_PIXELS), len(self._scene.points), count)
        x, y = zip(*(Pointer(*at, area).spot for at in zip(px, py, strict=True)), strict=True)
        try:
            self._scene = edits.add_points(self._scene, x, y, self._session.current_group)
        except RefusedError as refusal:
            self._session.notice.emit(str(refusal))
        self._session.preview(self._scene)

    def release(self) -> None:
        self._session.edit(tr("Paint points"), lambda _: self._scene)

    def click(self) -> None:
        self.release()

    def cancel(self) -> None:
        self._session.drop_preview()


class GroupsStep(SimpsonStep):
    title = tr("Groups")
    try_this = tr("Add a group, tick Paint points and draw a cloud.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.spraying = False
        session.scene_entered.connect(lambda: setattr(self, "spraying", False))
        self._listed: tuple[tuple[Group, ...], Theme] | None = None
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Groups"))
        self.list.setToolTip(tr("Untick a group to leave it out of the fit. Double-click to rename it."))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(lambda index: session.set_current_group(max(index, 0)))
        self.list.itemChanged.connect(self._item_edited)
        self.add = button(
            tr("Add"), partial(commands.add_group, session), tr("Add a group, which new points then join.")
        )
        self.rename = button(
            tr("Rename"), lambda: self.list.editItem(self.list.currentItem()), tr("Rename this group.")
        )
        self.recolour = button(
            trc("button that changes a group's colour", "Colour"),
            self._offer_colours,
            tr("Give this group another colour."),
        )
        self.delete = button(tr("Delete"), self._delete, tr("Delete this group with its points."))
        self.gather = button(
            tr("Move selection here"),
            lambda: move_to_group(session, session.current_group),
            tr("Put the selected points in this group."),
        )
        spraying = Binding(lambda: self.spraying, lambda on: setattr(self, "spraying", on))
        self.spray = self.synced(
            Check(tr("Paint points"), spraying, tr("While this is on, a drag on the plot adds points to this group."))
        )
        self.list.setMinimumHeight(1)  # The list gives way before the buttons do.
        above = WrappingRow(self.add, self.rename, self.recolour, self.delete, spacing=4)
        self._tools = column(above, (self.list, 1), WrappingRow(self.spray, None, self.gather), spacing=4)
        self._concealed = Label(tr("All points are pooled. Press G to show the rest."), wrap=True)
        self.lay_out(concealed=self._concealed, example=self.example, tools=growing(self._tools))

    def _item_edited(self, item: QListWidgetItem) -> None:
        index, name, included = self.list.row(item), item.text(), item.checkState() == Qt.CheckState.Checked
        self._listed = None
        if included != self.session.scene.groups[index].included:
            label = tr("Put back group") if included else tr("Leave out group")
            self.session.edit(label, lambda scene: change_group(scene, index, included=included))
        else:
            self.session.edit(tr("Rename group"), lambda scene: rename_group(scene, index, name))

    def _offer_colours(self) -> None:
        index, menu = self.session.current_group, temporary_menu(self)
        for colour, name in enumerate(COLOUR_NAMES):
            icon = marker_icon(Marker(theme().groups[colour], self.session.scene.groups[index].shape))
            recolour = partial(change_group, index=index, colour=colour)
            menu.addAction(icon, name, partial(self.session.edit, tr("Recolour group"), recolour))
        menu.popup(self.recolour.mapToGlobal(self.recolour.rect().bottomLeft()))

    def _delete(self) -> None:
        self.session.edit(tr("Delete group"), partial(delete_group, index=self.session.current_group))

    def show_numbers(self) -> None:
        hidden, scene = self.analysis.groups_hidden, self.analysis.scene
        self._concealed.setVisible(hidden)
        self._tools.setHidden(hidden)
        self.example.setVisible(self.is_empty)
        self.gather.setEnabled(len(self.session.selection) > 0)
        self.delete.setEnabled(scene.grouped)
        with QSignalBlocker(self.list):
            if self._listed != (scene.groups, theme()):
                self._listed = scene.groups, theme()
                self._list(scene.groups)
            self.list.setCurrentRow(self.session.current_group)

    def _list(self, groups: tuple[Group, ...]) -> None:
        while self.list.count() > len(groups):
            self.list.takeItem(len(groups))
        self.list.addItems([""] * (len(groups) - self.list.count()))
        for index, group in enumerate(groups):
            item = self.list.item(index)
            item.setText(group.name)
            item.setIcon(marker_icon(group_marker(group)))
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setCheckState(Qt.CheckState.Checked if group.included else Qt.CheckState.Unchecked)

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        sprays = self.spraying and self.session.pointing_edits and not self.analysis.groups_hidden
        return super().gesture_at(pointer) or (Spray(self.session, pointer) if sprays else None)
