"""The row of controls above the canvas."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolButton, QWidget

from core.base.bidi import isolated
from core.document.recipe import Group
from gui.base.guard import guarded
from gui.base.theme import Theme, theme
from gui.drawing.markers import group_marker, marker_icon
from gui.panels.pickers import Pickers
from gui.session.session import Session
from gui.widgets.controls import Check, Tie
from gui.widgets.layout import fill, row, rule
from gui.widgets.text import CENTRE, Label, Readout, menu_text, shortened, tooltip
from gui.widgets.tools import Tool

_CHIPS = 3


class DegreeControl(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session = session
        self.value = Readout(CENTRE, 18)
        self.setToolTip(tooltip("The highest power of x: 0 fits a constant, 1 a line, 2 a parabola."))
        lower, higher = Tool(actions["lower"], picture="lower"), Tool(actions["higher"], picture="higher")
        fill(QHBoxLayout(self), (Label("Degree ", "muted"), lower, self.value, higher), spacing=0)

    def refresh(self) -> None:
        self.value.set_text(str(self._session.scene.model.degree))


class GroupChips(QWidget):
    """The group that new points join. A few are buttons; the rest are in a menu."""

    def __init__(self, session: Session, add: QAction) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[tuple[Group, ...], int, Theme, int] | None = None
        self._indexes: list[int] = []
        self._title = Label("New points ", "muted")
        self.chips = [QToolButton() for _ in range(_CHIPS)]
        self._more, self._add = QToolButton(), Tool(add, "+ Group", role="quiet")
        self._more.setText(" … ")
        self._more.setAccessibleName("All groups")
        self._more.setMenu(menu := QMenu(self._more))
        self._more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu.aboutToShow.connect(partial(self._list_groups, menu))
        for place, chip in enumerate(self.chips):
            chip.setCheckable(True)
            chip.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            chip.clicked.connect(partial(self._choose, place))
        for control in (*self.chips, self._more):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            control.setProperty("role", "quiet")
        fill(QHBoxLayout(self), (self._title, *self.chips, self._more, self._add), spacing=3)

    @property
    def has_chips(self) -> bool:
        return self._session.analysis.scene.grouped

    def _choose(self, place: int) -> None:
        self._shown = None
        self._session.set_current_group(self._indexes[place])

    def _list_groups(self, menu: QMenu) -> None:
        menu.clear()
        for index, group in enumerate(self._session.analysis.scene.groups):
            action = menu.addAction(marker_icon(group_marker(group)), menu_text(group.name))
            action.triggered.connect(lambda _=False, index=index: self._session.set_current_group(index))

    def refresh(self, room: int) -> None:
        """`room` is the width that the chips may share."""
        scene, current, colours = self._session.analysis.scene, self._session.current_group, theme()
        groups = scene.groups if scene.grouped else ()
        if (groups, current, colours, room) == self._shown:
            return
        self._shown = groups, current, colours, room
        count = min(len(groups), _CHIPS, max(1, room // colours.px(76)))
        self._indexes = [*range(count - 1), max(current, count - 1)] if count else []
        width = min(colours.px(110), max(colours.px(24), room // max(count, 1) - colours.px(36)))
        names = shortened([groups[index].name for index in self._indexes], colours.font(), width)
        self._title.setVisible(bool(groups))
        self._more.setVisible(len(groups) > count)
        for place, chip in enumerate(self.chips):
            chip.setVisible(place < count)
            if place < count:
                group = groups[self._indexes[place]]
                chip.setText(menu_text(names[place]))
                chip.setIcon(marker_icon(group_marker(group)))
                chip.setIconSize(QSize(colours.px(16), colours.px(16)))
                chip.setToolTip(tooltip(f"New points join {isolated(group.name)}."))
                chip.setChecked(self._indexes[place] == current)


@guarded
class Toolbar(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.degree, self.groups = DegreeControl(session, actions), GroupChips(session, actions["add_group"])
        self._checks = [
            Check(text, Tie(actions[key].isChecked, lambda _, key=key: actions[key].trigger()), tip)  # type: ignore[misc]
            for key, text, tip in (
                ("intercept", "Intercept", "Without an intercept the curve must pass through the origin."),
                ("residuals", "Residuals", "Draw each point's vertical distance from the curve."),
            )
        ]
        self._actions = actions
        self.pickers = Pickers(session, Tool(actions["swap"], picture="swap"))
        history = row(Tool(actions["undo"], picture="undo"), Tool(actions["redo"], picture="redo"), spacing=0)
        self._columns = row(self.pickers, rule(upright=True), spacing=10)
        self._left = row(history, rule(upright=True), self._columns, self.degree, *self._checks, spacing=10)
        self._worded = [Tool(actions["on_show"], "On show", "show"), Tool(actions["fit_view"], "Fit view", "fit_view")]
        self._right = row(*self._worded, Tool(actions["present"], "Present", "present", "primary"), spacing=6)
        self._groups = row(rule(upright=True), self.groups, spacing=10)
        fill(QHBoxLayout(self), (self._left, self._groups, None, self._right), spacing=10, margins=(8, 4))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def refresh(self) -> None:
        """What does not fit gives way in a fixed order, whatever the names. All of it is in the menus too."""
        px, has_columns = theme().px, self.pickers.have_a_use
        room = self.width() - px(440) * has_columns
        self.degree.refresh()
        self._columns.setVisible(has_columns)
        self.pickers.refresh(px(100 if self.width() < px(1200) else 135))
        for check in self._checks:
            check.sync()
            check.setVisible(room > px(900 if self.groups.has_chips else 760))
        self._checks[0].setEnabled(self._actions["intercept"].isEnabled())
        for tool in self._worded:
            beside = Qt.ToolButtonStyle.ToolButtonTextBesideIcon
            tool.setToolButtonStyle(beside if room > px(900) else Qt.ToolButtonStyle.ToolButtonIconOnly)
        for box in (self.pickers, self._columns, self._left, self._right):
            if layout := box.layout():
                layout.activate()
        spare = self.width() - self._left.sizeHint().width() - self._right.sizeHint().width() - px(130)
        self._groups.setVisible(spare > (px(200) if self.groups.has_chips else 0))
        self.groups.refresh(spare - px(100))
