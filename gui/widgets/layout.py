"""Shorthand for boxes, rules and scrolling."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gui.base.guard import guarded
from gui.widgets.speech import Readable
from gui.widgets.text import tooltip

_LEAST_FOR_A_LIST = 110
LayoutItem = QWidget | tuple[QWidget, int] | None
"""A widget, a widget with its stretch, or None for a spring."""


def fill(box: QBoxLayout, items: tuple[LayoutItem, ...], spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> None:
    box.setContentsMargins(*margins, *margins)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, tuple):
            box.addWidget(*item)
        else:
            box.addWidget(item)


def row(*items: LayoutItem, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QWidget:
    widget = QWidget()
    fill(QHBoxLayout(widget), items, spacing, margins)
    return widget


def column(*items: LayoutItem, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QWidget:
    widget = QWidget()
    fill(QVBoxLayout(widget), items, spacing, margins)
    return widget


def rule(upright: bool = False) -> QFrame:
    line = QFrame()
    line.setProperty("role", "rule")
    (line.setFixedWidth if upright else line.setFixedHeight)(1)
    return line


def button(text: str, clicked: Callable[[], object], tip: str = "", role: str = "") -> QPushButton:
    control = QPushButton(text)
    control.setToolTip(tooltip(tip))
    control.setAutoDefault(False)
    # A click must leave the keys with the canvas.
    control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if role:
        control.setProperty("role", role)
    control.clicked.connect(lambda: clicked())
    return control


@guarded
class Scroller(QScrollArea):
    """An area that scrolls only vertically, in whatever room it is given."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)


@guarded
class FittedScroller(Scroller):
    """A scrolling area that is as high as its content, up to a limit."""

    def __init__(self, content: QWidget) -> None:
        self._most, self._content = 0, content
        super().__init__(column(content, None, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_height_limit(self, most: int) -> None:
        if most != self._most:
            self._most = most
            self.updateGeometry()

    def height_at(self, width: int) -> int:
        height_at = getattr(self._content, "height_at", None)
        return min(self._most, int(height_at(width))) if height_at else self.sizeHint().height()

    def sizeHint(self) -> QSize:
        return QSize(0, min(self._most, max(self._content.sizeHint().height(), self._content.minimumHeight())))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)


def growing(widget: QWidget) -> QWidget:
    """Makes the widget take the spare height of a step's panel, and returns it.

    It asks for little, so that a list in it scrolls before the whole panel has to.
    """
    widget.setMinimumHeight(_LEAST_FOR_A_LIST)
    policy = widget.sizePolicy()
    policy.setVerticalPolicy(QSizePolicy.Policy.Ignored)
    policy.setVerticalStretch(1)
    widget.setSizePolicy(policy)
    return widget


def is_explicitly_hidden(widget: QWidget) -> bool:
    """Says whether the widget was hidden on purpose, rather than never shown."""
    return widget.isHidden() and widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)


def hidden_parent_for(owner: QObject) -> QWidget:
    """Returns a hidden parent for widgets that are out of use.

    If they stayed in the window, each would slow every change of theme or text size.
    """
    shelf = QWidget()
    owner.destroyed.connect(shelf.deleteLater)
    return shelf


def in_reading_order(widget: QWidget, with_texts: bool = False) -> list[QWidget]:
    """Returns the controls in a widget that take the focus, and its texts and tables if asked, in reading order.

    That is the order of its layouts or, where it has none, the order in which the children were added.
    """
    is_text = isinstance(widget, Readable)
    if with_texts if is_text else widget.focusPolicy().value & 1:
        return [widget]
    if isinstance(widget, QScrollArea) and (content := widget.widget()):
        return in_reading_order(content, with_texts)
    if isinstance(widget, QAbstractScrollArea):
        return []
    layout = widget.layout()
    children = [each for each in widget.children() if isinstance(each, QWidget) and not each.isWindow()]
    placed = _placed_in(layout, children) if layout else children
    return [found for child in placed for found in in_reading_order(child, with_texts)]


def _placed_in(layout: QLayout, widgets: list[QWidget]) -> list[QWidget]:
    # This avoids `itemAt`, since PySide keeps an item's wrapper after Qt frees it, and hands it out for the next object
    # at that address.
    inner = (each for each in layout.children() if isinstance(each, QLayout))
    places = {layout.indexOf(each): [each] for each in widgets}
    places |= {layout.indexOf(each): _placed_in(each, widgets) for each in inner}
    return [each for place in sorted(places) if place >= 0 for each in places[place]]
