"""Quiet buttons for toolbars: one that stands for an action, and one that opens a menu."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton

from core.base.language import labelled
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.drawing.icons import icon
from gui.widgets.menus import fill_on_opening
from gui.widgets.text import menu_text, tooltip


@guarded
class IconButton(QToolButton):
    def __init__(self, picture: str = "", text: str = "", role: str = "quiet") -> None:
        super().__init__()
        self._picture = picture
        self.setText(text)
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click must leave the keys with the canvas
        if picture and text:
            self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.set_picture(picture)

    def set_picture(self, picture: str) -> None:
        self._picture, colours = picture, theme()
        if picture:
            ink, side = colours.paper if self.property("role") == "primary" else colours.ink, colours.px(17)
            self.setIcon(icon(picture, ink, colours.border, side, self.devicePixelRatioF()))
            self.setIconSize(QSize(side, side))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.set_picture(self._picture)
        super().changeEvent(event)


class Tool(IconButton):
    """A button for an action, with a short text or a picture of its own."""

    def __init__(self, action: QAction, text: str = "", picture: str = "", role: str = "") -> None:
        super().__init__(picture, text, role or ("quiet" if picture else "plain"))
        self._action = action
        self.setCheckable(action.isCheckable())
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


class Picker(IconButton):
    """A button that shows the current choice, and opens a menu that is filled afresh each time."""

    def __init__(self, name: str, fill: Callable[[QMenu], None]) -> None:
        super().__init__(role="picker")
        self._name = name
        self.setMenu(fill_on_opening(QMenu(self), fill))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def show_choice(self, text: str, shortened: str = "") -> None:
        self.setText(menu_text(shortened or text, 200))
        self.setAccessibleName(labelled(self._name, text))
        self.setToolTip(tooltip(self.accessibleName()))
