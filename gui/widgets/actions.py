"""Menus and their actions, built from a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from core.base.language import tr
from gui.widgets.menus import add_heading, fill_on_opening
from gui.widgets.speech import announce


@dataclass(frozen=True)
class Command:
    text: str | Callable[[], str]
    run: Callable[[], object]
    keys: str = ""
    """Shortcuts, with "; " between them."""
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    name: str = ""
    """The key by which a toolbar finds the command's action, if one offers it."""
    listed: bool = True
    """Whether the command appears in its menu. If not, only its shortcut or a toolbar runs it."""
    offered: Callable[[], object] | None = None
    """Says whether the command applies to this document at all. If not, it is in no menu and its shortcut is off."""


@dataclass(frozen=True)
class Menu:
    title: str
    entries: "Sequence[MenuEntry]" = ()
    fill: Callable[[QMenu], None] | None = None
    """A function that fills the menu each time that it opens, if its entries change."""
    enabled: Callable[[], object] | None = None
    offered: Callable[[], object] | None = None
    """Says whether the menu is shown. The shortcuts of its commands work either way."""


MenuEntry = Command | Menu | str | None
"""None is a separator, and a string a heading."""


class Actions(dict[str, QAction]):
    """The window's actions, by name. It builds the menus, and calls `before` ahead of every command."""

    def __init__(self, window: QMainWindow, menus: Sequence[Menu], before: Callable[[], None]) -> None:
        super().__init__()
        self._window, self._before = window, before
        self.made: list[tuple[Command | Menu, QAction]] = []
        for menu in menus:
            self._add_all(window.menuBar().addMenu(menu.title), menu)

    def _add_all(self, target: QMenu, menu: Menu) -> None:
        self.made.append((menu, target.menuAction()))
        if menu.fill:
            fill_on_opening(target, menu.fill)
        for entry in menu.entries:
            if isinstance(entry, Menu):
                self._add_all(target.addMenu(entry.title), entry)
            elif isinstance(entry, Command):
                self._add(target, entry)
            elif entry:
                add_heading(target, entry)
            else:
                target.addSeparator()

    def _add(self, target: QMenu, command: Command) -> None:
        action = QAction(command.text if isinstance(command.text, str) else command.text(), self._window)
        action.setCheckable(command.checked is not None)
        action.triggered.connect(lambda: self._run(command, action))
        if command.keys:
            action.setShortcuts([QKeySequence(keys) for keys in command.keys.split("; ")])
            self._window.addAction(action)  # This makes the shortcuts work while the menu bar is hidden.
        if command.listed:
            target.addAction(action)
        if command.name:
            self[command.name] = action
        self.made.append((command, action))

    def _run(self, command: Command, action: QAction) -> None:
        self._before()
        # Keys can arrive faster than the refresh that would have disabled the action.
        if command.enabled is None or command.enabled():
            command.run()
            # A letter is easily pressed by mistake, and what it switches may only be painted.
            if command.checked and len(command.keys) == 1:
                self._speak_switch(action, command.checked())
        self.refresh()

    def _speak_switch(self, action: QAction, is_on: bool) -> None:
        if self._window.focusWidget() not in action.associatedObjects():  # A screen reader speaks its own button.
            name = action.iconText()
            # Translators: {switch} is the name of something that is switched on or off, such as "Residuals".
            words = tr("{switch}: on", switch=name) if is_on else tr("{switch}: off", switch=name)
            announce(self._window, words, replaces=False)

    def refresh(self) -> None:
        for entry, action in self.made:
            if entry.offered:
                action.setVisible(bool(entry.offered()))
            if entry.enabled:
                action.setEnabled(bool(entry.enabled()))
            if isinstance(entry, Command):
                if entry.checked:
                    action.setChecked(entry.checked())
                if not isinstance(entry.text, str):
                    action.setText(entry.text())
