"""The step, the columns and the degree, which a presentation offers in place of the rail and the toolbar."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from core.base.language import trc
from gui.base.theme import theme
from gui.panels.pickers import Pickers
from gui.panels.toolbar import DegreeControl
from gui.session.session import Session
from gui.topics import TOPICS, open_step
from gui.widgets.layout import fill
from gui.widgets.menus import add_choice
from gui.widgets.tools import Picker

_SPACING, _AROUND_A_NAME = 10, 52
_LEAST_NAME, _READABLE_NAME = 36, 56


class PlotChoices(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction], choose_step: Callable[[str], None]) -> None:
        """`choose_step` is called with the key of the step to open."""
        super().__init__()
        self._session, self._choose_step = session, choose_step
        self.step, self.pickers = Picker(trc("a tab of a topic", "Step"), self._list_steps), Pickers(session)
        self.degree = DegreeControl(session, actions)
        fill(QHBoxLayout(self), (self.step, self.pickers, self.degree), _SPACING)

    def _list_steps(self, menu: QMenu) -> None:
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        for topic in TOPICS:
            steps = menu.addMenu(topic.title)
            for step in topic.steps.values():
                is_open = step is open_step(self._session.scene)
                add_choice(steps, step.title, is_open, partial(self._choose_step, step.key))

    def refresh(self, room: int, spare: int = 0) -> int:
        """Shortens the columns' names to suit that width, and returns how much of it is left.

        It leaves `spare` pixels free, unless the names would then be too short to read.
        """
        self.step.show_choice(open_step(self._session.scene).title)
        self.degree.refresh()
        room -= self.step.sizeHint().width() + self.degree.sizeHint().width() + 2 * _SPACING
        px, count = theme().px, 3 if self.pickers.offers_groups else 2
        share = room // count - px(_AROUND_A_NAME)
        self.pickers.refresh(max(share - spare // count, min(share, px(_READABLE_NAME)), px(_LEAST_NAME)))
        return room - self.pickers.width_wanted
