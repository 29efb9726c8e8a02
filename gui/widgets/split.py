"""Two widgets with a divider that can be dragged, and is remembered."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from gui.base.guard import guarded
from gui.base.preferences import preferences

_SMALLEST_SHARE = 0.15


@guarded
class Splitter(QSplitter):
    """A splitter whose sizes follow only the window and the divider, and never the widgets' contents."""

    def __init__(
        self, way: Qt.Orientation, first: QWidget, second: QWidget, usual: Callable[[], tuple[str, float]]
    ) -> None:
        """`usual` returns the name under which the divider is remembered, and the second widget's default share."""
        super().__init__(way)
        self._usual, self._chosen = usual, dict[str, float | None]()
        self._both, self._away = (first, second), [False, False]
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        for widget in (first, second):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            widget.setMinimumSize(60, 60)
            self.addWidget(widget)
        self.splitterMoved.connect(self._remember)

    def _remember(self) -> None:
        name, sizes = self._usual()[0], self.sizes()
        self._chosen[name] = min(max(sizes[1] / sum(sizes), _SMALLEST_SHARE), 1 - _SMALLEST_SHARE)
        preferences().setValue(f"divider/{name}", round(1000 * sizes[1] / sum(sizes)))
        self.apply_sizes()

    def apply_sizes(self) -> None:
        name, usual = self._usual()
        if name not in self._chosen:
            stored = str(preferences().value(f"divider/{name}", ""))
            self._chosen[name] = (
                min(max(int(stored) / 1000, _SMALLEST_SHARE), 1 - _SMALLEST_SHARE) if stored.isdecimal() else None
            )
        whole = (self.width() if self.orientation() == Qt.Orientation.Horizontal else self.height()) - 1
        second = round(whole * (self._chosen[name] or usual))
        if self.sizes() != [whole - second, second]:
            self.setSizes([whole - second, second])
        if self._away != (away := [each.isHidden() for each in self._both]):
            self._away = away
            self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.apply_sizes()
