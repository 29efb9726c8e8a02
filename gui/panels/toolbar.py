"""The row of controls above the canvas."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QFontMetrics
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolButton, QWidget

from core.base.bidi import isolated
from core.base.language import tr, trc
from core.document.recipe import Group
from core.document.showing import TOOLS, is_shown
from gui.base.guard import guarded
from gui.base.theme import Theme, theme
from gui.drawing.markers import group_marker, marker_icon
from gui.drawing.text import widest
from gui.panels.pickers import Pickers
from gui.session.session import Session
from gui.widgets.controls import Binding, Check
from gui.widgets.layout import fill, row, rule
from gui.widgets.menus import add_groups, fill_on_opening
from gui.widgets.text import CENTRE, Label, Readout, menu_text, shortened, tooltip
from gui.widgets.tools import IconButton, Tool

_CHIPS = 3
_DEGREE, _INTERCEPT, _RESIDUALS = trc("of a polynomial", "Degree") + " ", tr("Intercept"), tr("Residuals")
_PRESENT, _NEW_POINTS, _ADD_GROUP = trc("verb", "Present"), tr("New points") + " ", tr("+ Group")
_ALWAYS_THERE = 361
"""The width of the controls that never give way, without their words."""


def _check_for(action: QAction, text: str, tip: str) -> Check:
    return Check(text, Binding(action.isChecked, lambda _: action.trigger()), tip)


def intercept_check(actions: Mapping[str, QAction]) -> Check:
    return _check_for(
        actions["intercept"], _INTERCEPT, tr("Without an intercept the curve must pass through the origin.")
    )


class DegreeControl(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session = session
        self.value = Readout(CENTRE, 18)
        self.setToolTip(tooltip(tr("The highest power of x: 0 fits a constant, 1 a line, 2 a parabola.")))
        lower, higher = Tool(actions["lower"], picture="lower"), Tool(actions["higher"], picture="higher")
        fill(QHBoxLayout(self), (Label(_DEGREE, "muted"), lower, self.value, higher), spacing=0)

    def refresh(self) -> None:
        self.value.set_text(str(self._session.scene.model.degree))


class GroupChips(QWidget):
    """The control for the group that new points join. A few groups are buttons, and the rest are in a menu."""

    def __init__(self, session: Session, add: QAction) -> None:
        super().__init__()
        self._session, self._add_action = session, add
        self._shown: tuple[tuple[Group, ...], int, Theme, int] | None = None
        self._indexes: list[int] = []
        self._title = Label(_NEW_POINTS, "muted")
        self.chips = [IconButton() for _ in range(_CHIPS)]
        self._more, self._add = IconButton(text=" … "), Tool(add, _ADD_GROUP, role="quiet")
        self._more.setAccessibleName(tr("All groups"))
        self._more.setMenu(fill_on_opening(QMenu(self._more), self._list_groups))
        self._more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        for place, chip in enumerate(self.chips):
            chip.setCheckable(True)
            chip.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            chip.clicked.connect(partial(self._choose, place))
        fill(QHBoxLayout(self), (self._title, *self.chips, self._more, self._add), spacing=3)

    @property
    def has_chips(self) -> bool:
        return self._session.analysis.scene.grouped

    @property
    def add_width(self) -> int:
        return widest(_ADD_GROUP) + theme().px(20)

    def _choose(self, place: int) -> None:
        self._shown = None
        self._session.set_current_group(self._indexes[place])

    def _list_groups(self, menu: QMenu) -> None:
        add_groups(menu, self._session.analysis.scene.groups, self._session.set_current_group)
        menu.addSeparator()
        menu.addAction(self._add_action)

    def refresh(self, room: int) -> None:
        """Fits the control to that width. The title goes first, then "+ Group" and the chips, which the menu has."""
        scene, current, colours = self._session.analysis.scene, self._session.current_group, theme()
        groups = scene.groups if scene.grouped else ()
        if (groups, current, colours, room) == self._shown:
            return
        self._shown = groups, current, colours, room
        for_title, for_add = widest(_NEW_POINTS) + colours.px(2), self.add_width
        has_title = bool(groups) and room - for_title - for_add > colours.px(275)
        can_add = not groups or room - for_add > colours.px(230)
        room -= colours.px(30) + (for_title if has_title else 0) + (for_add if can_add else 0)
        self._add.setVisible(can_add)
        # Where room is short, it shows fewer chips rather than shorter names.
        longest = max((QFontMetrics(colours.font()).horizontalAdvance(group.name) for group in groups), default=0)
        count = min(
            len(groups),
            _CHIPS,
            max(int(room > colours.px(60)), room // (min(longest, colours.px(130)) + colours.px(37))),
        )
        self._indexes = [*range(count - 1), max(current, count - 1)] if count else []
        width = min(colours.px(131), max(colours.px(24), room // max(count, 1) - colours.px(36)))
        names = shortened([groups[index].name for index in self._indexes], colours.font(), width)
        self._title.setVisible(has_title)
        self._more.setVisible(len(groups) > count or not can_add)
        for place, chip in enumerate(self.chips):
            chip.setVisible(place < count)
            if place < count:
                group = groups[self._indexes[place]]
                chip.setText(menu_text(names[place]))
                chip.setIcon(marker_icon(group_marker(group)))
                chip.setIconSize(QSize(colours.px(16), colours.px(16)))
                chip.setToolTip(tooltip(tr("New points join {group}.", group=isolated(group.name))))
                chip.setChecked(self._indexes[place] == current)


@guarded
class Toolbar(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.degree, self.groups = DegreeControl(session, actions), GroupChips(session, actions["add_group"])
        tip = tr("Draw each point's vertical distance from the curve.")
        self._checks = [intercept_check(actions), _check_for(actions["residuals"], _RESIDUALS, tip)]
        self._session, self._actions = session, actions
        self.pickers = Pickers(session, Tool(actions["swap"], picture="swap"))
        history = row(Tool(actions["undo"], picture="undo"), Tool(actions["redo"], picture="redo"), spacing=0)
        self._columns = row(self.pickers, rule(upright=True), spacing=10)
        self._gallery = Tool(actions["gallery"], tr("Gallery"), "gallery")
        self._left = row(
            history, rule(upright=True), self._gallery, self._columns, self.degree, *self._checks, spacing=10
        )
        self._worded = [
            Tool(actions["on_show"], tr("Show/hide"), "show"),
            Tool(actions["fit_view"], tr("Zoom to data"), "fit_view"),
        ]
        self._worded[0].setObjectName("on_show")
        self._present = Tool(actions["present"], _PRESENT, "present", "primary")
        self._right = row(*self._worded, self._present, spacing=6)
        self._groups = row(rule(upright=True), self.groups, spacing=10)
        fill(QHBoxLayout(self), (self._left, self._groups, None, self._right), spacing=10, margins=(8, 4))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def refresh(self) -> None:
        """Updates the controls. Where room is short, the buttons lose their words and the groups fold into a menu."""
        px, style = theme().px, Qt.ToolButtonStyle
        plotted, has_pickers = not self._session.scene.text_only, self.pickers.are_useful
        self.degree.refresh()
        for check in self._checks:
            check.sync()
        self._checks[0].setEnabled(self._actions["intercept"].isEnabled())
        has_tools = plotted and is_shown(self._session.scene, TOOLS)
        self._gallery.setVisible(not has_tools)  # The rail, which has the usual button, goes with the tools.
        for control in (self.degree, *self._checks):
            control.setVisible(has_tools)
        for tool in self._worded:
            tool.setVisible(plotted)
        self._columns.setVisible(has_tools and has_pickers)
        spare = self.width() - px(_ALWAYS_THERE) - sum(map(widest, (_DEGREE, _INTERCEPT, _RESIDUALS, _PRESENT)))
        self.pickers.refresh(min(max((spare - px(260)) // 3, px(36)), px(135)))
        spare -= self.pickers.width_wanted if has_pickers else 0
        for_words, for_add = sum(widest(tool.text()) for tool in self._worded) + px(13), self.groups.add_width
        with_words = not has_tools or spare - for_words > (px(440) if self.groups.has_chips else for_add + px(30))
        worded = dict.fromkeys(self._worded, with_words) | {self._present: not has_tools or spare > -px(20)}
        for tool, has_words in worded.items():
            tool.setToolButtonStyle(style.ToolButtonTextBesideIcon if has_words else style.ToolButtonIconOnly)
        spare -= for_words if with_words else 0
        self._groups.setVisible(has_tools and spare > (px(35) if self.groups.has_chips else for_add + px(20)))
        self.groups.refresh(spare)
