"""Controls tied to a scene's options. Each `sync`s from the session, and edits only when the user acts."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QComboBox, QGridLayout, QHBoxLayout, QLineEdit, QSlider, QWidget

from core.base.limits import RefusedError
from core.base.numbers import show
from gui.base.guard import guarded
from gui.widgets.layout import button, fill
from gui.widgets.text import RIGHT, Readout, menu_text, tooltip
from gui.widgets.typing import typed_in

T = TypeVar("T")


class Tie(Generic[T]):
    """How a control reads and writes its value."""

    def __init__(self, read: Callable[[], T], write: Callable[[T], object]) -> None:
        self.read, self.write = read, write


class Check(QCheckBox):
    def __init__(self, text: str, tie: Tie[bool], tip: str = "") -> None:
        super().__init__(text)
        self._tie = tie
        self.setToolTip(tooltip(tip))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda checked: tie.write(checked))

    def sync(self) -> None:
        self.setChecked(self._tie.read())


@guarded
class Choice(QComboBox):
    def __init__(self, name: str, tie: Tie[Any], labels: Mapping[Any, str], tip: str = "") -> None:
        super().__init__()
        self._tie = tie
        self._labels: dict[Any, str] = {}
        self.offer(labels)
        self.setAccessibleName(name)
        self.setToolTip(tooltip(tip))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.activated.connect(lambda index: tie.write(list(self._labels)[index]))

    def offer(self, labels: Mapping[Any, str]) -> None:
        if labels != self._labels:
            self._labels = dict(labels)
            self.clear()
            self.addItems(list(labels.values()))

    def sync(self) -> None:
        value = self._tie.read()
        self.setCurrentIndex(list(self._labels).index(value) if value in self._labels else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change what passes under the pointer


class Tabs(QWidget):
    """Buttons of which one is down."""

    def __init__(self, tie: Tie[Any], labels: Mapping[Any, str], role: str = "tab", columns: int = 0) -> None:
        super().__init__()
        self._tie = tie
        self.buttons = {
            key: button(menu_text(text), partial(tie.write, key), role=role) for key, text in labels.items()
        }
        grid, group = QGridLayout(self), QButtonGroup(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4 if columns else 0)
        for index, control in enumerate(self.buttons.values()):
            control.setCheckable(True)
            group.addButton(control)
            grid.addWidget(control, *divmod(index, columns or len(labels)))

    def sync(self) -> None:
        self.buttons.get(self._tie.read(), next(iter(self.buttons.values()))).setChecked(True)


@guarded
class _Track(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Slider(QWidget):
    """A name, a track and the value. `values` lists the stops, so that each can be a round number."""

    def __init__(
        self,
        name: str,
        tie: Tie[Any],
        values: Callable[[], list[Any]] | list[Any],
        tip: str = "",
        words: Callable[[Any], str] = lambda value: show(float(value), 3),
        name_width: int = 96,
    ) -> None:
        super().__init__()
        self._tie, self._values, self._words = tie, values, words
        self._stops: list[Any] = []
        self.track = _Track(Qt.Orientation.Horizontal)
        self.track.setAccessibleName(name)
        self.track.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.track.valueChanged.connect(lambda index: tie.write(self._stops[index]))
        label, self._readout = Readout(width=name_width), Readout(RIGHT, 52)
        label.set_text(name)
        self.setToolTip(tooltip(tip))
        fill(QHBoxLayout(self), (label, (self.track, 1), self._readout))

    def sync(self) -> None:
        value = self._tie.read()
        self._readout.set_text(self._words(value))
        if not self.track.isSliderDown():
            self._stops = self._values() if callable(self._values) else self._values
            self.track.blockSignals(True)
            self.track.setRange(0, len(self._stops) - 1)
            self.track.setValue(min(range(len(self._stops)), key=lambda index: abs(self._stops[index] - value)))
            self.track.blockSignals(False)


class Field(QLineEdit):
    """Typed text, taken on Enter or on leaving. A RefusedError from the tie goes to `complain`."""

    def __init__(self, name: str, tie: Tie[str], complain: Callable[[str], object], tip: str = "") -> None:
        super().__init__()
        self._tie, self._complain = tie, complain
        self.setAccessibleName(name)
        self.setToolTip(tooltip(tip))
        self.setMinimumWidth(30)
        self.editingFinished.connect(self._take)

    def _take(self) -> None:
        if self.isModified():
            self.setModified(False)
            try:
                self._tie.write(self.text())
            except RefusedError as refusal:
                self._complain(str(refusal))
            self.sync()

    def sync(self) -> None:
        if not self.isModified() and self.text() != (text := self._tie.read()):
            self.setText(text)
            self.setCursorPosition(0)


class NumberField(Field):
    def __init__(
        self, name: str, tie: Tie[Any], complain: Callable[[str], object], tip: str = "", digits: int = 15
    ) -> None:
        self.digits = digits
        as_text = Tie(lambda: show(tie.read(), self.digits), lambda text: tie.write(typed_in(self, text)))
        super().__init__(name, as_text, complain, tip)
