"""The button with which a lecturer asks for a column that the presentation holds back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from core.base.language import tr, trn
from core.document.column import Column
from gui.session.session import Session
from gui.session.shown_columns import ShownColumns
from gui.widgets.layout import button, fill
from gui.widgets.menus import fill_on_opening
from gui.widgets.searchable import add_searchable


class MoreColumns(QWidget):
    def __init__(self, session: Session, suits: Callable[[Column], bool] = lambda _: True) -> None:
        super().__init__()
        self._session, self._suits, self._shown = session, suits, ShownColumns.of(session)
        self.button = button(tr("Show a column…"), lambda: None, tr("A presentation shows only the columns in use."))
        self.button.setMenu(fill_on_opening(QMenu(self), self._list))
        self.setAccessibleName(tr("Show a column"))
        fill(QHBoxLayout(self), (self.button, None))
        self.hide()

    @property
    def offered(self) -> dict[int, str]:
        columns = self._session.analysis.scene.data.table.columns
        return {index: columns[index].name for index in self._shown.held_back if self._suits(columns[index])}

    def _list(self, menu: QMenu) -> None:
        offered = self.offered
        add_searchable(menu, offered, None, lambda index: self._shown.show([index]))
        if len(offered) > 1:
            menu.addSeparator()
            menu.addAction(
                trn("This {count} column", "All {count} of these", len(offered)), partial(self._shown.show, offered)
            )

    def sync(self) -> None:
        self.setVisible(bool(self.offered))
