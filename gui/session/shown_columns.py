"""Which of a table's columns may be on screen. A presentation keeps the unused ones off it, as they may be private."""

from collections.abc import Iterable

from core.document.data import Data
from gui.session.session import Session
from gui.session.shared import Shared


class ShownColumns(Shared):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._asked_for: set[str] = set()
        session.scene_entered.connect(self._asked_for.clear)

    @property
    def _data(self) -> Data:
        return self.session.analysis.scene.data

    @property
    def held_back(self) -> list[int]:
        """The columns that stay off screen until the lecturer asks for them."""
        if not self.session.presenting:
            return []
        data = self._data
        used, columns = data.columns_with_roles, data.table.columns
        return [at for at in data.shown_columns if at not in used and columns[at].name not in self._asked_for]

    @property
    def indexes(self) -> list[int]:
        held_back = set(self.held_back)
        return [index for index in self._data.shown_columns if index not in held_back]

    @property
    def filter_is_private(self) -> bool:
        """Says whether a condition, such as "Name is not Alice", would quote a cell of a column that is held back."""
        data, held_back = self._data, self.held_back
        quoting = (each.column for each in data.where if each.relation in ("=", "!="))
        return any(index in held_back and not data.is_public(index) for index in quoting)

    def show(self, indexes: Iterable[int]) -> None:
        """Puts these columns on show until the scene is left."""
        self._asked_for.update(self._data.table.columns[index].name for index in indexes)
        self.session.request_refresh()
