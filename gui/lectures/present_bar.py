"""The one bar of a presentation. From it any step, column or scale is two clicks away."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QMenu, QVBoxLayout, QWidget

from core.analysis.notes import data_notes
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.panels.pickers import Pickers
from gui.panels.toolbar import DegreeControl
from gui.session.session import Session
from gui.session.shown_columns import ShownColumns
from gui.topics import TOPICS, open_step, with_named_topic
from gui.widgets.layout import fill, row
from gui.widgets.menus import add_choice
from gui.widgets.text import CENTRE, RIGHT, Readout, tooltip
from gui.widgets.tools import Picker, Tool


@guarded
class PresentBar(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session = session
        self.place, self.degree = Readout(CENTRE, 40, muted=True), DegreeControl(session, actions)
        self.step, self.pickers = Picker("Step", self._list_steps), Pickers(session)
        self.notes, self.provenance = Readout(size=0.85), Provenance()
        pictures = {"on_show": "show", "pen": "pen", "pointing_edits": "pointing_edits", "pin": "pin"}
        self._about_plots = row(self.step, self.pickers, self.degree, spacing=10)
        tools = [
            Tool(actions[key], picture=name) for key, name in (pictures | {"reset": "reset", "present": "exit"}).items()
        ]
        self._plot_tools = [tool for key, tool in zip(pictures, tools, strict=False) if key != "pen"]
        back, on = (Tool(actions[key], picture=key) for key in ("previous", "next"))
        parts = row(back, self.place, on, spacing=0), self._about_plots, (self.notes, 1), row(*tools, spacing=0)
        fill(QVBoxLayout(self), (self.provenance, row(*parts, spacing=10, margins=(8, 2))), 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def _list_steps(self, menu: QMenu) -> None:
        session = self._session
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        for topic in TOPICS:
            steps = menu.addMenu(topic.title)
            for step in topic.steps.values():
                opened = partial(session.look, partial(with_named_topic, name=step.key))
                add_choice(steps, step.title, step is open_step(session.scene), opened)

    def refresh(self) -> None:
        session, px = self._session, theme().px
        self.place.set_text(f"{session.scene_index + 1}/{len(session.document.scenes)}")
        for part in (self._about_plots, *self._plot_tools):
            part.setHidden(session.scene.text_only)
        self.step.show_choice(open_step(session.scene).title)
        self.pickers.refresh(max(px(30), (self.width() - px(465) - self.step.sizeHint().width()) // 3))
        self.degree.refresh()
        quotes_cells = not ShownColumns.of(session).filter_is_private
        scene, notes = session.scene, " · ".join(data_notes(session.analysis, on_screen=quotes_cells))
        # A table's pickers leave no room for notes, which then share a line with its credit.
        # The starting points lose their credit when they are edited, which must not move the plots.
        has_line = (scene.data.table.tracks_changes or self.pickers.are_useful) and not scene.text_only
        self.provenance.setVisible(has_line)
        self.provenance.say(notes, scene.credit)
        self.notes.set_text("" if has_line or scene.text_only else notes or scene.credit)


class Provenance(QWidget):
    """A line of notes on the data and their source, which stands in for the status bar in a presentation."""

    def __init__(self) -> None:
        super().__init__()
        self.notes, self.source = Readout(size=0.8), Readout(RIGHT, muted=True, size=0.72)
        fill(QHBoxLayout(self), ((self.notes, 2), (self.source, 3)), 10, (10, 0))

    def say(self, notes: str, credit: str) -> None:
        self.notes.set_text(notes)
        self.source.set_text(credit)
        self.source.setToolTip(tooltip(credit))
