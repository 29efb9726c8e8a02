"""Shorthand for boxes, rules and scrolling."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gui.base.guard import guarded
from gui.base.theme import theme
from gui.widgets.text import tooltip

Item = QWidget | tuple[QWidget, int] | None
"""A widget, a widget with its stretch, or None for a spring."""


def fill(box: QBoxLayout, items: tuple[Item, ...], spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> None:
    box.setContentsMargins(*margins, *margins)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, tuple):
            box.addWidget(*item)
        else:
            box.addWidget(item)


def row(*items: Item, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QWidget:
    widget = QWidget()
    fill(QHBoxLayout(widget), items, spacing, margins)
    return widget


def column(*items: Item, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QWidget:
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
    """Scrolls up and down only. With `pixels` it keeps that height whatever it holds."""

    def __init__(self, content: QWidget, pixels: int = 0) -> None:
        super().__init__()
        self._pixels = pixels
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(
            QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed if pixels else QSizePolicy.Policy.Ignored
        )

    def keep_height(self, pixels: int) -> None:
        self._pixels = pixels
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, theme().px(self._pixels))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
