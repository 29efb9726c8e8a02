"""The topic chooser, the open topic's panel, and the strip that holds its plots."""

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from core import edits
from gui.session import Session
from gui.topic import Topic, TopicEntry
from gui.topics import TOPICS, open_entry, open_step
from gui.widgets.controls import Tabs, Tie
from gui.widgets.layout import Scroller, column, fill
from gui.widgets.text import Label


class TopicPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._built: dict[type[Topic], Topic] = {}
        self._step_tabs: dict[str, Tabs] = {}
        self._shown: Topic | None = None
        self.strip = QWidget()
        """Placed under the canvas by the window."""
        self.strip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._strip_box = QHBoxLayout(self.strip)
        self._strip_box.setContentsMargins(0, 1, 0, 0)
        self._strip_box.setSpacing(1)
        chosen = Tie(
            lambda: open_entry(session.scene).key, lambda key: session.look(lambda s: edits.with_topic(s, key))
        )
        self.chooser = Tabs(chosen, {entry.key: entry.title for entry in TOPICS}, role="topic", columns=3)
        self._try_this = Label(role="muted", wrap=True)
        self._steps, self._body = column(), column(spacing=0)
        self._scroller = Scroller(self._body)
        session.looked.connect(lambda: self.topic().refresh() if self.topic().follows_view else None)
        fill(QVBoxLayout(self), (self.chooser, self._steps, (self._scroller, 1), self._try_this), 5, (12, 8))

    def topic(self) -> Topic:
        """The open step of the open topic, built on first use."""
        kind = open_step(self._session.scene)
        if kind not in self._built:
            self._built[kind] = topic = kind(self._session)
            for widget, box in ((topic, self._body.layout()), *((plot, self._strip_box) for plot in topic.plots)):
                assert isinstance(box, QHBoxLayout | QVBoxLayout)
                box.addWidget(widget, widget.sizePolicy().horizontalStretch() or 10)
                widget.hide()
        return self._built[kind]

    def refresh(self) -> None:
        topic, entry = self.topic(), open_entry(self._session.scene)
        if topic is not self._shown:
            for widget in [self._shown, *self._shown.plots] if self._shown else []:
                widget.hide()
            self._shown = topic
            for widget in (topic, *topic.plots):
                widget.show()
            self._try_this.setText(f"Try this: {topic.try_this}")
            self._show_steps(entry)
            self._scroller.verticalScrollBar().setValue(0)
            self._order_focus(entry, topic)
        if self._session.hold:
            topic.refresh()
            return
        presenting = self._session.presenting
        self.chooser.setHidden(presenting)
        self._steps.setHidden(presenting or len(entry.steps) == 1)
        self._try_this.setHidden(
            presenting or bool(self._session.scene.caption) or self._session.analysis.groups_hidden
        )
        self.chooser.sync()
        topic.refresh()
        self.strip.setHidden(all(plot.isHidden() for plot in topic.plots))

    def _show_steps(self, entry: TopicEntry) -> None:
        if entry.key not in self._step_tabs:
            option, session = entry.step_option, self._session
            tie = Tie(lambda: option.of(session.scene), lambda step: session.set(option, step))
            self._step_tabs[entry.key] = Tabs(tie, {key: step.title for key, step in entry.steps.items()})
            if box := self._steps.layout():
                box.addWidget(self._step_tabs[entry.key])
        for key, tabs in self._step_tabs.items():
            tabs.setVisible(key == entry.key)
        self._step_tabs[entry.key].sync()

    def _order_focus(self, entry: TopicEntry, topic: Topic) -> None:
        """Tab follows the eye, not the order in which things were built."""
        previous: QWidget = list(self.chooser.buttons.values())[-1]
        for widget in (*self._step_tabs[entry.key].buttons.values(), *in_reading_order(topic)):
            QWidget.setTabOrder(previous, widget)
            previous = widget


def in_reading_order(widget: QWidget) -> list[QWidget]:
    """The controls in a widget that take the focus, as its layouts place them."""
    if widget.focusPolicy().value & 1:
        return [widget]
    if isinstance(widget, Scroller) and (content := widget.widget()):
        return in_reading_order(content)
    layout = widget.layout()
    items = [layout.itemAt(index) for index in range(layout.count())] if layout else []
    return [found for item in items if item and (child := item.widget()) for found in in_reading_order(child)]
