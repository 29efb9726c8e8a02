"""Rows of controls and dialogs that take more lines where their words are too long for one."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QHBoxLayout, QLayout, QVBoxLayout, QWidget

from gui.base.guard import guarded
from gui.widgets.flow import height_of
from gui.widgets.layout import LayoutItem, fill, is_explicitly_hidden

_LINE_SPACING = 4


def _widget_of(item: LayoutItem) -> QWidget | None:
    return item[0] if isinstance(item, tuple) else item


def _least_width(widget: QWidget) -> int:
    return widget.minimumWidth() if widget.minimumWidth() > 1 else widget.minimumSizeHint().width()


def fit_to_words(dialog: QWidget, width: int) -> None:
    """Gives a dialog that width and the height that its wrapped labels then need, which Qt does not see to."""
    width = max(width, dialog.minimumWidth())
    dialog.resize(width, dialog.heightForWidth(width))


@guarded
class WrappingRow(QWidget):
    """It is laid out as `row` would do it for as long as that fits. Put a label and its control in a `row` together."""

    def __init__(self, *items: LayoutItem, spacing: int = 6) -> None:
        super().__init__()
        self._items, self._spacing = items, spacing
        self._lines: list[list[LayoutItem]] = []
        self._boxes = [QHBoxLayout() for _ in items]
        fill(box := QVBoxLayout(self), (), _LINE_SPACING)
        box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        for line in self._boxes:
            box.addLayout(line)
        self._place([list(items)])

    def _shown(self, items: Sequence[LayoutItem]) -> list[QWidget]:
        return [each for each in map(_widget_of, items) if each and not is_explicitly_hidden(each)]

    def _width_of(self, items: Sequence[LayoutItem]) -> int:
        return sum(_least_width(each) + self._spacing for each in self._shown(items)) - self._spacing

    @property
    def width_in_one_line(self) -> int:
        return self._width_of(self._items)

    def _lines_at(self, width: int) -> list[list[LayoutItem]]:
        lines: list[list[LayoutItem]] = [[]]
        for item in self._items:
            if self._shown(lines[-1]) and self._shown([item]) and self._width_of([*lines[-1], item]) > width:
                lines.append([])
            lines[-1].append(item)
        return lines

    def _place(self, lines: list[list[LayoutItem]]) -> None:
        if lines == self._lines:
            return
        self._lines = lines
        for box in self._boxes:
            while box.count():
                box.takeAt(0)
        for box, line in zip(self._boxes, lines, strict=False):
            # A button that is left alone on a line keeps its own width.
            is_rigid = len(lines) > 1 and all(isinstance(item, QWidget) for item in line)
            fill(box, (*line, None) if is_rigid else tuple(line), self._spacing)
        self.updateGeometry()

    def height_at(self, width: int) -> int:
        lines = filter(None, map(self._shown, self._lines_at(width)))
        heights = [
            max(height_of(each, width - self._width_of(line) + _least_width(each)) for each in line) for line in lines
        ]
        return sum(heights) + _LINE_SPACING * max(len(heights) - 1, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(map(_least_width, self._shown(self._items)), default=0), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place(self._lines_at(self.width()))
        return super().event(event)
