"""The row of controls above the canvas."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QFontMetrics, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolButton, QWidget

from core.base.bidi import isolated
from core.document.recipe import Group
from gui.base.guard import guarded
from gui.base.theme import Theme, theme
from gui.drawing.markers import group_marker, marker_icon
from gui.session.session import Session
from gui.widgets.controls import Check, Tie
from gui.widgets.layout import fill, row, rule
from gui.widgets.text import CENTRE, Label, Readout, menu_text, tooltip

_CHIPS = 3


class Tool(QToolButton):
    """A button for an action, with a short text of its own."""

    def __init__(self, action: QAction, text: str) -> None:
        super().__init__()
        self._action = action
        self.setText(text)
        self.setCheckable(action.isCheckable())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        action = self._action
        name, keys = action.text().replace("&", ""), action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self.setEnabled(action.isEnabled())
        self.setChecked(action.isChecked())
        self.setAccessibleName(name)
        self.setToolTip(tooltip(f"{name} ({keys})" if keys else name))


class DegreeControl(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session = session
        self.value = Readout(CENTRE, 22)
        self.setToolTip(tooltip("The highest power of x: 0 fits a constant, 1 a line, 2 a parabola."))
        lower, higher = Tool(actions["lower"], " − "), Tool(actions["higher"], " + ")
        fill(QHBoxLayout(self), (Label("Degree "), lower, self.value, higher), spacing=2)

    def refresh(self) -> None:
        self.value.set_text(str(self._session.scene.model.degree))


class GroupChips(QWidget):
    """The group that new points join. A few are buttons; the rest are in a menu."""

    def __init__(self, session: Session, add: QAction) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[tuple[Group, ...], int, Theme, int] | None = None
        self._indexes: list[int] = []
        self._title = Label("New points ")
        self.chips = [QToolButton() for _ in range(_CHIPS)]
        self._more, self._add = QToolButton(), Tool(add, "+ Group")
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
        fill(QHBoxLayout(self), (self._title, *self.chips, self._more, self._add), spacing=3)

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
        self._title.setVisible(bool(groups))
        self._more.setVisible(len(groups) > count)
        for place, chip in enumerate(self.chips):
            chip.setVisible(place < count)
            if place < count:
                group = groups[self._indexes[place]]
                width = min(colours.px(110), max(colours.px(24), room // count - colours.px(36)))
                chip.setText(
                    menu_text(QFontMetrics(colours.font()).elidedText(group.name, Qt.TextElideMode.ElideMiddle, width))
                )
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
        history = row(Tool(actions["undo"], "Undo"), Tool(actions["redo"], "Redo"), spacing=3)
        self._left = row(history, rule(upright=True), self.degree, *self._checks, rule(upright=True), spacing=8)
        self._right = row(Tool(actions["fit_view"], "Fit view"), Tool(actions["present"], "Present"), spacing=3)
        fill(QHBoxLayout(self), (self._left, self.groups, None, self._right), spacing=8, margins=(8, 4))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def refresh(self) -> None:
        self.degree.refresh()
        for check in self._checks:
            check.sync()
        self._checks[0].setEnabled(self._actions["intercept"].isEnabled())
        # Both checks are in the menus too, so they give way first.
        for check in self._checks:
            check.setVisible(self.width() > theme().px(900))
        taken = self._left.sizeHint().width() + self._right.sizeHint().width() + theme().px(215)
        self.groups.refresh(self.width() - taken)
