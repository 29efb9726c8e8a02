"""The bar that takes the place of a scene's text during a detour, and offers any step, example or column."""

from collections.abc import Mapping
from functools import partial
from itertools import groupby

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from core.base.language import tr, trc
from core.document.showing import with_all_shown
from core.editing.scenes import inserted
from core.library.example_list import EXAMPLES, Example
from gui.base.guard import guarded
from gui.lectures.plot_choices import PlotChoices
from gui.panels.toolbar import intercept_check
from gui.session.session import Session
from gui.topics import with_named_topic
from gui.widgets.layout import fill
from gui.widgets.menus import add_choice
from gui.widgets.tools import Picker

_SPACING, _MARGIN = 10, 8


@guarded
class DetourBar(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._can_drop_intercept = session, actions["intercept"].isEnabled
        self.examples = Picker(trc("verb", "Open"), self._list_examples)
        self.examples.show_choice(tr("Example"))
        self.choices, self.intercept = PlotChoices(session, actions, self._open_step), intercept_check(actions)
        fill(QHBoxLayout(self), (self.examples, self.choices, self.intercept, None), _SPACING, (_MARGIN, 4))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def _open_step(self, key: str) -> None:
        """Opens the whole step, since what the scene left off show was chosen for another."""
        self._session.look(lambda scene: with_all_shown(with_named_topic(scene, key)))

    def _list_examples(self, menu: QMenu) -> None:
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        for title, examples in groupby(EXAMPLES, lambda example: example.section):
            section = menu.addMenu(title)
            for example in examples:
                add_choice(section, example.name, False, partial(self._open_example, example))

    def _open_example(self, example: Example) -> None:
        index, new = len(self._session.document.scenes), example.scenes()
        self._session.edit_document(tr("Add scene"), lambda document: inserted(document, index, *new), index)

    def refresh(self) -> None:
        self.setVisible(self._session.lecture is not None)
        if not self.isHidden():
            self.intercept.sync()
            self.intercept.setEnabled(self._can_drop_intercept())
            taken = sum(each.sizeHint().width() + _SPACING for each in (self.examples, self.intercept))
            self.choices.refresh(self.window().width() - taken - 2 * _MARGIN)
