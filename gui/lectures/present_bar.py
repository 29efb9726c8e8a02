"""The bar at the foot of a presentation. From it any scene, step, column or scale is two clicks away."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QFontMetrics
from PySide6.QtWidgets import QHBoxLayout, QMenu, QVBoxLayout, QWidget

from core.analysis.notes import data_notes
from core.base.bidi import isolated
from core.base.language import tr
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.lectures.plot_choices import PlotChoices
from gui.session.session import Session
from gui.session.shown_columns import ShownColumns
from gui.topics import with_named_topic
from gui.widgets.layout import fill, row
from gui.widgets.menus import add_choice
from gui.widgets.text import RIGHT, Readout, tooltip
from gui.widgets.tools import Picker, Tool

_SPACING, _MARGIN = 10, 8
_NOTES_SIZE, _CREDIT_SIZE = 0.8, 0.72
_ROOM_FOR_NOTES, _SHORT_CREDIT = 60, 80


@guarded
class PresentBar(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._gallery = session, actions["gallery"]
        self.place = Picker(tr("Scene"), self._list_scenes)
        self.choices = PlotChoices(session, actions, lambda key: session.look(partial(with_named_topic, name=key)))
        self._above, self._within = Provenance(), Provenance()
        self._wraps_in: object = None
        pictures = {"detour": "detour", "on_show": "show", "pen": "pen", "pointing_edits": "pointing_edits"}
        pictures |= {"pin": "pin", "reset": "reset", "present": "exit"}
        self.tools = {key: Tool(actions[key], picture=name) for key, name in pictures.items()}
        self.tools["on_show"].setObjectName("on_show")
        self.back = Tool(actions["detour"], tr("Back to the lecture"), role="primary")
        self.back.setCheckable(False)
        self._turners = [Tool(actions[key], picture=key) for key in ("previous", "next")]
        pages = row(self._turners[0], self.place, self._turners[1], spacing=0)
        self._ends = pages, row(*self.tools.values(), spacing=0)
        parts = pages, self.back, self.choices, (self._within, 1), self._ends[1]
        fill(QVBoxLayout(self), (self._above, row(*parts, spacing=_SPACING, margins=(_MARGIN, 2))), 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def _list_scenes(self, menu: QMenu) -> None:
        scenes, now = self._session.place_in_lecture
        for index, scene in enumerate(scenes):
            add_choice(menu, f"{index + 1}. {isolated(scene.name[:50])}", index == now, partial(self._jump, index))
        menu.addSeparator()
        menu.addAction(self._gallery)

    def _jump(self, index: int) -> None:
        self._session.end_detour()
        self._session.go_to(index)

    def refresh(self) -> None:
        session, on_detour = self._session, self._session.lecture is not None
        scenes, index = session.place_in_lecture
        self.place.show_choice(f"{index + 1}/{len(scenes)}")
        for key in ("on_show", "pointing_edits", "pin"):
            self.tools[key].setHidden(session.scene.text_only)
        for turner in self._turners:
            turner.setHidden(on_detour and len(session.document.scenes) == 1)
        self.back.setVisible(on_detour)
        self.choices.setHidden(session.scene.text_only or on_detour)
        room = self.window().width() - 2 * _MARGIN - sum(end.sizeHint().width() + _SPACING for end in self._ends)
        notes, credit = self._provenance()
        needed = max(_width_of(notes, _NOTES_SIZE), theme().px(_ROOM_FOR_NOTES)) + _width_of(credit, _CREDIT_SIZE)
        # Notes and a credit that do not fit in the bar go on a line above it. That line stays for as long as the
        # scene does, so that the plots do not move with every note.
        showing = session.scene.id, on_detour, self.window().size()
        if self._wraps_in != showing and needed > self._room_for_provenance(room) and (notes or credit):
            self._wraps_in = showing
        wraps = self._wraps_in == showing
        if wraps and not on_detour:
            self.choices.refresh(room)
        self._above.setVisible(wraps)
        self._above.say(*((notes, credit) if wraps else ("", "")))
        self._within.say(*(("", "") if wraps else (notes, credit)))

    def _room_for_provenance(self, room: int) -> int:
        """Fits the controls into that width, and returns what they leave for the notes and the credit."""
        if self._session.lecture is not None:
            return room - self.back.sizeHint().width()
        # The columns' names are on the axes too, so they give way to a short credit.
        return self.choices.refresh(room, spare=theme().px(_ROOM_FOR_NOTES + _SHORT_CREDIT))

    def _provenance(self) -> tuple[str, str]:
        """Returns the notes on the data, and their credit."""
        session = self._session
        if session.scene.text_only:
            return "", ""
        quotes_cells = not ShownColumns.of(session).filter_is_private
        return " · ".join(data_notes(session.analysis, on_screen=quotes_cells)), session.scene.credit


def _width_of(text: str, size: float) -> int:
    return QFontMetrics(theme().font(size)).horizontalAdvance(text) + _SPACING


class Provenance(QWidget):
    """A line of notes on the data and their source, which stands in for the status bar in a presentation."""

    def __init__(self) -> None:
        super().__init__()
        self.notes, self.source = Readout(size=_NOTES_SIZE), Readout(RIGHT, muted=True, size=_CREDIT_SIZE)
        self._box = QHBoxLayout(self)
        fill(self._box, (self.notes, self.source), 0, (_SPACING, 0))

    def say(self, notes: str, credit: str) -> None:
        if (notes, credit) == (self.notes.text(), self.source.text()):
            return
        self.notes.set_text(notes)
        self.source.set_text(credit)
        self.source.setToolTip(tooltip(credit))
        self._box.setStretch(0, _width_of(notes, _NOTES_SIZE))
        self._box.setStretch(1, _width_of(credit, _CREDIT_SIZE))
