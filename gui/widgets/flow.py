"""A column of widgets that can be spread over several columns, and the measuring that decides when."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from PySide6.QtWidgets import QHBoxLayout, QLayout, QVBoxLayout, QWidget

from gui.base.theme import theme
from gui.widgets.layout import is_explicitly_hidden

MOST_COLUMNS = 3
GUTTER = 24
_SPACING = 7


def height_of(widget: QWidget, width: int, columns: int = 1) -> int:
    """Returns the height that a widget needs in so many columns of that width.

    Qt's own hints lag behind a change until its events have run, and know only the present arrangement. A widget
    whose height depends on its width in another way than Qt's can say so in a method `height_at`.
    """
    if isinstance(widget, ColumnFlow):
        return widget.split(width, columns)[0]
    if height_at := getattr(widget, "height_at", None):
        return int(height_at(width))
    if widget.sizePolicy().verticalStretch():
        return widget.minimumHeight()
    box = widget.layout()
    if isinstance(box, QVBoxLayout) and not box.children():
        heights = [height_of(each, width, columns) for each in _shown_in(widget, box)]
        margins = box.contentsMargins()
        return _stacked(heights, box.spacing()) + margins.top() + margins.bottom()
    if isinstance(box, QHBoxLayout) and not box.hasHeightForWidth():
        return max((height_of(each, width) for each in _shown_in(widget, box)), default=0)
    wanted = widget.heightForWidth(width) if widget.hasHeightForWidth() else widget.sizeHint().height()
    return min(max(wanted, widget.minimumHeight()), widget.maximumHeight())


def _shown_in(widget: QWidget, box: QLayout) -> list[QWidget]:
    children = (each for each in widget.children() if isinstance(each, QWidget))
    return [each for each in children if box.indexOf(each) >= 0 and not is_explicitly_hidden(each)]


def _stacked(heights: Sequence[int], spacing: int) -> int:
    return sum(heights) + spacing * max(len(heights) - 1, 0)


class ColumnFlow(QWidget):
    """Widgets in reading order, in one column or in several of equal width and about equal height."""

    def __init__(self, *parts: QWidget) -> None:
        super().__init__()
        self._parts, self._places = parts, [0] * len(parts)
        self._row, self._columns = QHBoxLayout(self), [QVBoxLayout() for _ in range(MOST_COLUMNS)]
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(0)
        for box in self._columns:
            box.setSpacing(_SPACING)
            self._row.addLayout(box)
            box.addStretch(0)
        self._row.setStretch(0, 1)
        for part in parts:
            self._append(part, 0)

    def _append(self, part: QWidget, place: int) -> None:
        box = self._columns[place]
        box.insertWidget(box.count() - 1, part, part.sizePolicy().verticalStretch())

    def split(self, width: int, columns: int) -> tuple[int, list[int]]:
        """Returns the least height in at most so many columns, and each part's column."""
        shown = [at for at, part in enumerate(self._parts) if not is_explicitly_hidden(part)]
        heights = [height_of(self._parts[at], width) for at in shown]

        def tallest(breaks: tuple[int, ...]) -> int:
            return max(_stacked(heights[a:b], _SPACING) for a, b in pairwise((0, *breaks, len(shown))))

        # A part with nothing in it must not start a column, which would then stand empty.
        starts = [start for start in range(1, len(shown)) if heights[start]]
        best = min((each for count in range(columns) for each in combinations(starts, count)), key=tallest)
        return tallest(best), [sum(at >= shown[start] for start in best) for at in range(len(self._parts))]

    def spread(self, width: int, columns: int) -> None:
        """Spreads the parts over so many columns of that width."""
        places = self.split(width, columns)[1] if columns > 1 else [0] * len(self._parts)
        if places != self._places:
            for part, place in zip(self._parts, self._places, strict=True):
                self._columns[place].removeWidget(part)
            for part, place in zip(self._parts, places, strict=True):
                self._append(part, place)
            self._places = places
        for place, box in enumerate(self._columns):
            gutter = theme().px(GUTTER) if 0 < place < columns else 0
            self._row.setStretch(place, (width + gutter) if place < columns else 0)
            if box.contentsMargins().left() != gutter:
                box.setContentsMargins(gutter, 0, 0, 0)
