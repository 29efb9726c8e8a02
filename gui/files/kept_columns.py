"""The list in which columns of a table that is too wide are ticked to be kept."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from core.base.language import tr


class KeptColumns(QListWidget):
    """A list of columns to tick. Ticking one of several selected names ticks them all."""

    def __init__(self, chosen: Callable[[tuple[str, ...]], None]) -> None:
        super().__init__()
        self._chosen = chosen
        self._names: Sequence[str] = ()
        self.setAccessibleName(tr("Columns to keep"))
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setUniformItemSizes(True)
        self.itemChanged.connect(self._ticked)

    def offer(self, names: Sequence[str]) -> None:
        self._names = names
        self.clear()
        for name in names:
            item = QListWidgetItem(name[:60])
            item.setCheckState(Qt.CheckState.Unchecked)
            self.addItem(item)

    def _ticked(self, item: QListWidgetItem) -> None:
        with QSignalBlocker(self):
            for other in self.selectedItems() if item.isSelected() else ():
                other.setCheckState(item.checkState())
        ticks = (self.item(place).checkState() == Qt.CheckState.Checked for place in range(self.count()))
        self._chosen(tuple(name for name, ticked in zip(self._names, ticks, strict=True) if ticked))
