"""The topic chooser, the open topic's panel, and the strip that holds its plots."""

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from core.editing import edits
from gui.session.session import Session
from gui.steps.step import Step, Topic
from gui.topics import TOPICS, open_step, open_topic
from gui.widgets.controls import Tabs, Tie
from gui.widgets.layout import Scroller, column, fill
from gui.widgets.text import Label


class TopicPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._built: dict[type[Step], Step] = {}
        self._step_tabs: dict[str, Tabs] = {}
        self._shown: Step | None = None
        self.strip = QWidget()
        """Placed under the canvas by the window."""
        self.strip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._strip_box = QHBoxLayout(self.strip)
        self._strip_box.setContentsMargins(0, 1, 0, 0)
        self._strip_box.setSpacing(1)
        chosen = Tie(
            lambda: open_topic(session.scene).key, lambda key: session.look(lambda s: edits.with_topic(s, key))
        )
        self.chooser = Tabs(chosen, {topic.key: topic.title for topic in TOPICS}, role="topic", columns=3)
        self._try_this = Label(role="muted", wrap=True)
        self._steps, self._body = column(), column(spacing=0)
        self._scroller = Scroller(self._body)
        session.view_changed.connect(lambda: self.step().refresh() if self.step().follows_view else None)
        fill(QVBoxLayout(self), (self.chooser, self._steps, (self._scroller, 1), self._try_this), 5, (12, 8))

    def step(self) -> Step:
        """The open step of the open topic, built on first use."""
        kind = open_step(self._session.scene)
        if kind not in self._built:
            self._built[kind] = step = kind(self._session)
            for widget, box in ((step, self._body.layout()), *((plot, self._strip_box) for plot in step.plots)):
                assert isinstance(box, QHBoxLayout | QVBoxLayout)
                box.addWidget(widget, widget.sizePolicy().horizontalStretch() or 10)
                widget.hide()
        return self._built[kind]

    def refresh(self) -> None:
        step, topic = self.step(), open_topic(self._session.scene)
        if step is not self._shown:
            for widget in [self._shown, *self._shown.plots] if self._shown else []:
                widget.hide()
            self._shown = step
            for widget in (step, *step.plots):
                widget.show()
            self._try_this.setText(f"Try this: {step.try_this}")
            self._show_steps(topic)
            self._scroller.verticalScrollBar().setValue(0)
            self._order_focus(topic, step)
        if self._session.hold:
            step.refresh()
            return
        presenting = self._session.presenting
        self.chooser.setHidden(presenting)
        self._steps.setHidden(presenting or len(topic.steps) == 1)
        self._try_this.setHidden(
            presenting or bool(self._session.scene.caption) or self._session.analysis.groups_hidden
        )
        self.chooser.sync()
        step.refresh()
        self.strip.setHidden(all(plot.isHidden() for plot in step.plots))

    def _show_steps(self, topic: Topic) -> None:
        if topic.key not in self._step_tabs:
            option, session = topic.step_option, self._session
            tie = Tie(lambda: option.of(session.scene), lambda step: session.set(option, step))
            self._step_tabs[topic.key] = Tabs(tie, {key: step.title for key, step in topic.steps.items()})
            if box := self._steps.layout():
                box.addWidget(self._step_tabs[topic.key])
        for key, tabs in self._step_tabs.items():
            tabs.setVisible(key == topic.key)
        self._step_tabs[topic.key].sync()

    def _order_focus(self, topic: Topic, step: Step) -> None:
        """Tab follows the eye, not the order in which things were built."""
        previous: QWidget = list(self.chooser.buttons.values())[-1]
        for widget in (*self._step_tabs[topic.key].buttons.values(), *in_reading_order(step)):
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
