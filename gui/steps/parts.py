"""The pieces of a step's panel that a scene can leave off show."""

from typing import NamedTuple, TypeVar

from PySide6.QtWidgets import QAbstractButton, QLabel, QVBoxLayout, QWidget

from core.base.language import tr
from core.document.scene import Scene
from core.document.showing import is_shown
from core.results.quantity import Sentence
from core.results.results import Procedure
from core.results.table import ResultItem
from gui.widgets.layout import fill, in_reading_order, is_explicitly_hidden
from gui.widgets.result_views import TableView
from gui.widgets.stat_table import StatTable
from gui.widgets.text import Label, LiveParagraph

_MOST_LISTED_ROWS = 8
W = TypeVar("W", bound=QWidget)


class Showable(NamedTuple):
    """An entry in the list of what a scene can leave off show."""

    key: str
    title: str
    also: tuple[str, ...] = ()
    """Other keys that are shown and hidden together with this one."""
    is_quoted: bool = False
    """Whether the title is the sentence itself."""


def named(name: str, plot: W) -> W:
    """Gives a plot the name by which a scene leaves it off show. Names are saved in documents, so none may change."""
    plot.setObjectName(name)
    return plot


def _quoted(key: str, sentence: str) -> Showable:
    return Showable(key, tr("“{sentence}”", sentence=sentence), is_quoted=True)


def showables_of(procedure: Procedure, item: ResultItem) -> list[Showable]:
    """Returns the entries for a sentence or a table. A short table has one for each row, and a long one has one."""
    key = procedure.show_key(item.key)
    if isinstance(item, Sentence):
        return [_quoted(key, item.text)] if item.text else []
    if len(item.rows) > _MOST_LISTED_ROWS:
        return [Showable(key, item.title)]
    return [Showable(procedure.row_prefix(item.key) + row.key, row.label or row.tip) for row in item.rows]


class PanelPart(QWidget):
    """A wrapper that hides a widget when the scene leaves it off show.

    The step remains free to show and hide the widget itself.
    """

    def __init__(self, key: str, content: QWidget) -> None:
        super().__init__()
        self.key, self.content = key, content
        fill(QVBoxLayout(self), (content,))

    @property
    def showables(self) -> list[Showable]:
        content = self.content
        if is_explicitly_hidden(content) or (isinstance(content, QLabel | LiveParagraph) and not content.text()):
            return []
        if isinstance(content, QLabel | LiveParagraph):
            return [_quoted(self.key, content.text())]
        if table := content if isinstance(content, StatTable) else content.findChild(StatTable):
            return [Showable(self.key, table.title)]
        controls = (each for each in in_reading_order(content) if each is content or each.isVisibleTo(content))
        names_of_controls = (
            each.text() if isinstance(each, QAbstractButton) else each.accessibleName() for each in controls
        )
        title = content.accessibleName() or ", ".join(names_of_controls).replace("&&", "&")
        return [Showable(self.key, title)] if title else []

    def holds_back(self, scene: Scene) -> bool:
        """Says whether the scene leaves any of this part's numbers or sentences off show."""
        tells = (
            isinstance(self.content, QLabel | LiveParagraph | StatTable) or self.content.findChild(Label) is not None
        )
        return tells and not is_shown(scene, self.key)

    def follow(self, scene: Scene) -> None:
        """Shows or hides the part, as the scene asks."""
        content = self.content
        shown = is_shown(scene, self.key) and not is_explicitly_hidden(content)
        if isinstance(content, TableView):
            shown = shown and content.count > 0
        self.setVisible(shown and not (isinstance(content, QLabel | LiveParagraph) and not content.text()))
