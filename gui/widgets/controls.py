"""Controls tied to a scene's options. Each `sync`s from the session, and edits only when the user acts."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleEvent, QFocusEvent, QFontMetrics, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QSizePolicy,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from core.base.limits import RefusedError
from core.base.numbers import show
from core.base.spoken_symbols import as_sentences, in_words
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.widgets.accessible import SpokenTexts
from gui.widgets.layout import button, fill
from gui.widgets.speech import USES_AT_SPI, announce, is_listening
from gui.widgets.text import RIGHT, Readout, menu_text, tooltip
from gui.widgets.typing import typed_in

T = TypeVar("T")

_WIDEST_CHOICE, _AROUND_A_CHOICE = 170, 34


class Binding(Generic[T]):
    """The pair of functions with which a control reads and writes its value."""

    def __init__(self, read: Callable[[], T], write: Callable[[T], object]) -> None:
        self.read, self.write = read, write


class Check(QCheckBox):
    def __init__(self, text: str, binding: Binding[bool], tip: str = "") -> None:
        super().__init__(text)
        self._tie = binding
        self.setToolTip(tooltip(tip))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda checked: binding.write(checked))

    def sync(self) -> None:
        self.setChecked(self._tie.read())


@guarded
class Choice(QComboBox):
    def __init__(self, name: str, binding: Binding[Any], labels: Mapping[Any, str], tip: str = "") -> None:
        super().__init__()
        self._tie = binding
        self._labels: dict[Any, str] = {}
        self.offer(labels)
        self.setAccessibleName(name)
        self.setToolTip(tooltip(tip))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.textActivated.connect(self._speak_entry)
        self.activated.connect(lambda index: binding.write(list(self._labels)[index]))

    def offer(self, labels: Mapping[Any, str]) -> None:
        """Replaces the choices with these values and their labels."""
        if labels != self._labels:
            self._labels = dict(labels)
            self.clear()
            self.addItems(list(labels.values()))
            self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        """Asks for room for the longest choice, up to a limit, since a user's names may be of any length."""
        least, px = super().minimumSizeHint(), theme().px
        longest = max(map(self.fontMetrics().horizontalAdvance, self._labels.values()), default=0)
        return least.expandedTo(QSize(min(longest, px(_WIDEST_CHOICE)) + px(_AROUND_A_CHOICE), 0))

    def _speak_entry(self, text: str) -> None:
        """Orca is not told when an arrow key changes the entry, and other readers get its symbols as written."""
        if is_listening() and (USES_AT_SPI or in_words(text) != text):
            announce(self, text)

    def sync(self) -> None:
        value = self._tie.read()
        self.setCurrentIndex(list(self._labels).index(value) if value in self._labels else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change what passes under the pointer


@guarded
class ListButton(Choice):
    """It shows what is chosen, and leaves it to its owner to open the list."""

    def __init__(self, name: str, open_list: Callable[[], object]) -> None:
        super().__init__(name, Binding(lambda: None, lambda _: None), {None: ""})
        self._open_list = open_list

    def show_choice(self, text: str) -> None:
        self.offer({None: text})
        self.setToolTip(tooltip(text))

    def showPopup(self) -> None:
        self._open_list()


@guarded
class Tabs(QWidget):
    """A row of buttons of which one is chosen. That one is underlined if they are tabs, or shaded if segments."""

    def __init__(self, binding: Binding[Any], labels: Mapping[Any, str], role: str = "segment") -> None:
        super().__init__()
        self._tie = binding
        self.buttons = {
            key: button(menu_text(text), partial(binding.write, key), role=role) for key, text in labels.items()
        }
        group = QButtonGroup(self)
        for control in self.buttons.values():
            control.setCheckable(True)
            control.setMinimumWidth(1)
            group.addButton(control)
        self._lines, self._per_line = [QHBoxLayout() for _ in labels], 0
        fill(box := QVBoxLayout(self), (), spacing=0)
        for line in self._lines:
            box.addLayout(line)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._flow(len(labels))

    def _flow(self, per_line: int) -> None:
        if per_line != self._per_line:
            self._per_line = per_line
            for place, control in enumerate(self.buttons.values()):
                for line in self._lines:
                    line.removeWidget(control)
                self._lines[place // per_line].addWidget(control)

    def _widths_of_lines(self, per_line: int) -> list[int]:
        widths = [each.sizeHint().width() + theme().px(2) for each in self.buttons.values()]
        return [sum(widths[start : start + per_line]) for start in range(0, len(widths), per_line)]

    def _per_line_at(self, width: int) -> int:
        """Returns how many buttons go on a line, if they are shared evenly among the fewest lines that hold them."""
        counts = (ceil(len(self.buttons) / lines) for lines in range(1, len(self.buttons)))
        return next((count for count in counts if max(self._widths_of_lines(count)) <= width), 1)

    def height_at(self, width: int) -> int:
        line = max(each.sizeHint().height() for each in self.buttons.values())
        return line * ceil(len(self.buttons) / self._per_line_at(width))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Spaces the buttons evenly, in as many lines as they need."""
        self._flow(per_line := self._per_line_at(self.width()))
        needed = self._widths_of_lines(per_line)
        for place, control in enumerate(self.buttons.values()):
            gap = (self.width() - needed[place // per_line]) // per_line
            self._lines[place // per_line].setStretchFactor(control, control.sizeHint().width() + gap)

    def sync(self) -> None:
        self.buttons.get(self._tie.read(), next(iter(self.buttons.values()))).setChecked(True)


@guarded
class SpokenSlider(QSlider):
    """A slider that a screen reader reads by the words for its value. Qt's own gives the index of its stop."""

    def __init__(self, name: str, tip: str = "") -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._tip, self._value_words, self._was_moved = tip, "", False
        self._interface: SpokenTexts | None = None
        self.setAccessibleName(name)
        self.actionTriggered.connect(self._note_move)

    def _note_move(self) -> None:
        self._was_moved = not self.isSliderDown()

    def set_value_words(self, words: str) -> None:
        """Sets how the value is spoken, and speaks it if a key has just moved the slider."""
        if words != self._value_words:
            self._value_words = words
            self._refresh_speech()
        if self._was_moved:
            self._was_moved = False
            announce(self, words)

    def _refresh_speech(self) -> None:
        if is_listening():
            self._interface = self._interface or SpokenTexts(self, QAccessible.Role.Slider)
            name, value, tip = map(in_words, (self.accessibleName(), self._value_words, self._tip))
            # AT-SPI has no place for a value in words, so there it leads the description.
            description = as_sentences(value, tip) if USES_AT_SPI else tip
            kinds = QAccessible.Text.Name, QAccessible.Text.Value, QAccessible.Text.Description
            self._interface.texts = dict(zip(kinds, (name, value, description), strict=True))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._refresh_speech()
        if is_listening():  # Orca keeps a description until it is told of a change.
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.DescriptionChanged))
        super().focusInEvent(event)


@guarded
class _Track(SpokenSlider):
    def __init__(self, name: str, tip: str) -> None:
        super().__init__(name, tip)
        self._held_still: list[QLayout] = []
        self.sliderPressed.connect(self._hold_still)
        self.sliderReleased.connect(self._let_move)

    def _hold_still(self) -> None:
        """Stops the layouts around the slider, so that no text that it changes can push it from under the pointer."""
        around = self.parentWidget()
        while around is not None and (box := around.layout()) is not None:
            box.setEnabled(False)
            self._held_still.append(box)
            around = around.parentWidget()

    def _let_move(self) -> None:
        while self._held_still:
            box = self._held_still.pop()
            box.setEnabled(True)
            box.invalidate()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Slider(QWidget):
    """A slider with its name and value. `values` lists the stops, so that each can be a round number."""

    def __init__(
        self,
        name: str,
        binding: Binding[Any],
        values: Callable[[], list[Any]] | list[Any],
        tip: str = "",
        words: Callable[[Any], str] = lambda value: show(float(value), 3),
        name_width: int = 96,
    ) -> None:
        super().__init__()
        self._tie, self._values, self._words = binding, values, words
        self._stops: list[Any] = []
        self.track = _Track(name, tip)
        self.track.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.track.valueChanged.connect(lambda index: binding.write(self._stops[index]))
        name_width = max(name_width, ceil(QFontMetrics(theme().font()).horizontalAdvance(name) / theme().scale) + 4)
        label, self._readout = Readout(width=name_width), Readout(RIGHT, 52)
        label.set_text(name)
        self.setToolTip(tooltip(tip))
        fill(QHBoxLayout(self), (label, (self.track, 1), self._readout))

    def sync(self) -> None:
        value = self._tie.read()
        self._readout.set_text(words := self._words(value))
        self.track.set_value_words(words)
        if not self.track.isSliderDown():
            self._stops = self._values() if callable(self._values) else self._values
            nearest = min(range(len(self._stops)), key=lambda index: abs(self._stops[index] - value))
            with QSignalBlocker(self.track):
                self.track.setRange(0, len(self._stops) - 1)
                self.track.setValue(nearest)


class Field(QLineEdit):
    """A text box that writes its value on Enter or on losing the focus. A refusal is passed to `complain`."""

    def __init__(self, name: str, binding: Binding[str], complain: Callable[[str], object], tip: str = "") -> None:
        super().__init__()
        self._tie, self._complain = binding, complain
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
                self._refuse(refusal)
            self.sync()

    def _refuse(self, refusal: RefusedError) -> None:
        self._complain(str(refusal))

    def sync(self) -> None:
        if not self.isModified() and self.text() != (text := self._tie.read()):
            self.setText(text)
            if not self.hasFocus():  # a long text shows its start, unless more may be typed
                self.setCursorPosition(0)


@guarded
class ListField(Field):
    """A box for several values. A refused list stays while the box has the focus, so a slip is quick to mend."""

    def _refuse(self, refusal: RefusedError) -> None:
        super()._refuse(refusal)
        self.setModified(self.hasFocus())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._take()  # Qt reports the end of editing only once for each edit


class NumberField(Field):
    def __init__(
        self, name: str, binding: Binding[Any], complain: Callable[[str], object], tip: str = "", digits: int = 15
    ) -> None:
        self.digits = digits
        as_text = Binding(lambda: show(binding.read(), self.digits), lambda text: binding.write(typed_in(self, text)))
        super().__init__(name, as_text, complain, tip)
