"""The open topic's steps as tabs, and the open step's panel."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QAbstractScrollArea, QSlider, QVBoxLayout, QWidget

from core.document.showing import TOOLS, is_shown
from gui.base.theme import theme
from gui.session.session import Session
from gui.steps.parts import PanelPart
from gui.steps.step import Step, Topic
from gui.topics import open_step, open_topic
from gui.widgets.controls import Binding, Tabs
from gui.widgets.flow import height_of
from gui.widgets.layout import Scroller, column, fill, hidden_parent_for
from gui.widgets.stat_table import StatTable
from gui.widgets.text import Label
from gui.widgets.wrapping import WrappingRow

TRY_THIS = "try-this"
_SPACING, _MARGINS = 8, (12, 8)
_ROOM_FOR_A_LIST = 60


class StepPanel(QWidget):
    def __init__(self, session: Session, built: Callable[[Step], None]) -> None:
        """`built` is called with each step as soon as it is made."""
        super().__init__()
        self._session, self._tell_built = session, built
        self._built: dict[type[Step], Step] = {}
        self.tabs: dict[str, Tabs] = {}
        self._shown: Step | None = None
        self.try_this = Label(role="tip", wrap=True)
        self._tab_rows, self._body = column(), column(spacing=0)
        self._scroller, self._shelf = Scroller(self._body), hidden_parent_for(self)
        session.view_changed.connect(lambda: self.step().refresh() if self.step().follows_view else None)
        fill(QVBoxLayout(self), (self._tab_rows, (self._scroller, 1), self.try_this), _SPACING, _MARGINS)

    def step(self) -> Step:
        """Returns the open step of the open topic, and builds it on first use."""
        kind = open_step(self._session.scene)
        if kind not in self._built:
            self._built[kind] = step = kind(self._session)
            step.setParent(self._body)
            step.hide()
            for slider in step.findChildren(QSlider):
                slider.sliderPressed.connect(partial(self._session.set_sliding, True))
                slider.sliderReleased.connect(partial(self._session.set_sliding, False))
            self._tell_built(step)
        return self._built[kind]

    @property
    def _has_tabs(self) -> bool:
        return not self._session.presenting and is_shown(self._session.scene, TOOLS)

    @property
    def is_empty(self) -> bool:
        """Says whether the panel has nothing to show, not even its tabs."""
        step = self.step()
        return not self._has_tabs and not step.is_empty and not step.has_parts_on_show

    @property
    def holds_a_list(self) -> bool:
        """Says whether the step shows something that scrolls, and so can use all the height that there is."""
        step = self.step()
        return any(area.isVisibleTo(step) for area in step.findChildren(QAbstractScrollArea))

    @property
    def length_of_lists(self) -> int:
        """The height that the step's lists would take if they did not scroll."""
        step = self.step()
        areas = (area for area in step.findChildren(QAbstractScrollArea) if area.isVisibleTo(step))
        return max((area.viewportSizeHint().height() for area in areas), default=0)

    @property
    def least_width(self) -> int:
        """The width below which a control or a table's words would be cut off."""
        step = self.step()
        parts = (part.minimumSizeHint().width() for part in step.findChildren(PanelPart) if part.isVisibleTo(step))
        tables = (each.least_width for each in step.findChildren(StatTable) if each.isVisibleTo(step))
        return max([*parts, *tables], default=0)

    @property
    def unwrapped_width(self) -> int:
        """The width below which a row of the step's controls takes a second line."""
        rows = (each for each in self.step().findChildren(WrappingRow) if each.isVisibleTo(self.step()))
        return max((each.width_in_one_line for each in rows), default=0)

    def height_in(self, width: int, columns: int) -> int:
        """Returns the height that the tabs and the step need, with the step in so many columns of that width."""
        tabs = None if self._tab_rows.isHidden() else self.tabs.get(open_topic(self._session.scene).key)
        above = tabs.height_at(width) + _SPACING if tabs else 0
        return above + height_of(self.step(), width, columns) + 2 * _MARGINS[1]

    def place_in_strip(self, column_width: int) -> None:
        self._tab_rows.setMaximumWidth(column_width)
        self.try_this.hide()

    def place_in_column(self, width: int, height: int) -> None:
        """Shows the tip only if it can be tried, and if it leaves room for the controls that it mentions."""
        self._tab_rows.setMaximumWidth(self.maximumWidth())
        if shown := self.step().can_be_tried and self.offers_try_this and is_shown(self._session.scene, TRY_THIS):
            needed = self.height_in(width, 1) + (theme().px(_ROOM_FOR_A_LIST) if self.holds_a_list else 0)
            shown = height >= needed + _SPACING + self.try_this.heightForWidth(width)
        self.try_this.setVisible(shown)

    def let_go_of_sliders(self) -> None:
        if self._session.sliding:
            for slider in self.findChildren(QSlider):
                slider.setSliderDown(False)

    @property
    def offers_try_this(self) -> bool:
        """Says whether the step's "Try this" tip may be shown.

        A scene's own caption or question replaces it. A student's copy has none, since most tips change the data.
        """
        session, scene = self._session, self._session.scene
        is_guided = scene.caption or scene.question or session.document.issued
        return not (session.presenting or is_guided or session.analysis.groups_hidden)

    def refresh(self) -> None:
        session, step, topic = self._session, self.step(), open_topic(self._session.scene)
        if step is not self._shown:
            if self._shown:
                self.let_go_of_sliders()
                self._shown.leave()
                self._shown.hide()
                self._shown.setParent(self._shelf)
            self._shown = step
            if box := self._body.layout():
                box.addWidget(step)
            step.show()
            self._show_tabs(topic, step)
            self._scroller.verticalScrollBar().setValue(0)
        step.refresh()
        if not session.steady:
            self.try_this.setText(step.tip)
            self._tab_rows.setHidden(not self._has_tabs or len(topic.steps) == 1)

    def _show_tabs(self, topic: Topic, step: Step) -> None:
        if topic.key not in self.tabs:
            option, session = topic.step_option, self._session
            binding = Binding(lambda: option.of(session.scene), lambda key: session.set(option, key))
            self.tabs[topic.key] = Tabs(binding, {key: kind.title for key, kind in topic.steps.items()}, "tab")
        tabs = self.tabs[topic.key]
        if (box := self._tab_rows.layout()) and box.indexOf(tabs) < 0:
            for before in self._tab_rows.findChildren(Tabs):
                before.setParent(self._shelf)
            box.addWidget(tabs)
            tabs.show()
        tabs.sync()
