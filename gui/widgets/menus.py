"""Menus whose entries are made when they open."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from core.document.recipe import Group
from gui.drawing.markers import group_marker, marker_icon
from gui.widgets.text import menu_text


def temporary_menu(parent: QWidget) -> QMenu:
    """Returns a menu that deletes itself when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def fill_on_opening(menu: QMenu, fill: Callable[[QMenu], None]) -> QMenu:
    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def add_heading(menu: QMenu, text: str) -> None:
    menu.addSeparator()
    menu.addAction(menu_text(text)).setEnabled(False)


def add_choice(menu: QMenu, text: str, chosen: bool, choose: Callable[[], object]) -> QAction:
    action = menu.addAction(menu_text(text), lambda: choose())
    action.setCheckable(chosen)  # a row of empty boxes would read as "tick several"
    action.setChecked(chosen)
    return action


def add_groups(menu: QMenu, groups: Sequence[Group], choose: Callable[[int], object]) -> None:
    for index, group in enumerate(groups):
        menu.addAction(marker_icon(group_marker(group)), menu_text(group.name), partial(choose, index))
