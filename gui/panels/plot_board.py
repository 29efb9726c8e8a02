"""Where the plots go: the step's subject beside the canvas, its other plots below, or one enlarged in place of all."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.base.language import tr
from core.document.showing import CANVAS, ENLARGED
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.plots.plot import Plot
from gui.session.session import Session
from gui.steps.parts import PanelPart
from gui.steps.step import Step
from gui.widgets.layout import fill, hidden_parent_for, is_explicitly_hidden, row
from gui.widgets.split import Splitter
from gui.widgets.stat_table import StatTable
from gui.widgets.text import tooltip
from gui.widgets.tools import IconButton

_ROOM_FOR_TWO, _LOWEST_STACK, _NARROWEST_SHAPE = 560, 360, 0.85


@guarded
class PlotBoard(QWidget):
    def __init__(self, session: Session, canvas: QWidget) -> None:
        super().__init__()
        self._session, self._canvas = session, PanelPart(CANVAS, canvas)
        self._parts: dict[QWidget, PanelPart] = {}
        self._on_offer: list[PanelPart] = [self._canvas]
        self._pointed_at: PanelPart | None = None
        self._shelf = hidden_parent_for(self)
        self._step: Step | None = None
        self.beside, self.below = row(spacing=0), row(spacing=1)
        self._upper = Splitter(Qt.Orientation.Horizontal, self._canvas, self.beside, self._share_beside)
        self._whole = Splitter(Qt.Orientation.Vertical, self._upper, self.below, self._share_below)
        fill(QHBoxLayout(self), (self._whole,))
        self.enlarge = IconButton("enlarge", role="floating")
        self.enlarge.setParent(self)
        self.enlarge.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the View menu has a key for it
        self.enlarge.hide()
        self.enlarge.clicked.connect(self._toggle_pointed)
        self._canvas.installEventFilter(self)

    def _share_beside(self) -> tuple[str, float]:
        if self._upper.orientation() == Qt.Orientation.Vertical:
            return "subject under the canvas", 0.5  # not translated
        if not self._session.presenting:
            return "subject", 0.5
        share = 0.54 if self._step and isinstance(self._step.subject, Plot) else 0.46
        return "presented subject", share  # not translated

    @property
    def _tallest_pair(self) -> float:
        """The greatest height at which two plots side by side are each about as wide as they are tall."""
        return self.width() / 2 / _NARROWEST_SHAPE

    def _share_below(self) -> tuple[str, float]:
        height = max(self.height(), 1)
        usual = min(0.35, max(0.28, theme().px(160) / height))
        return "plots", min(max(usual, 1 - self._tallest_pair / height), 0.5) if self.has_subject else usual

    def _part(self, step: Step, plot: QWidget) -> PanelPart:
        if plot not in self._parts:
            hidden = is_explicitly_hidden(plot)
            self._parts[plot] = PanelPart(step.key_of(plot), plot)
            self._parts[plot].installEventFilter(self)
            plot.setHidden(hidden)
        part, box = self._parts[plot], (self.beside if plot is step.subject else self.below).layout()
        assert isinstance(box, QHBoxLayout)
        if box.indexOf(part) < 0:
            box.addWidget(part, plot.sizePolicy().horizontalStretch() or 10)
        return part

    def adopt(self, step: Step) -> None:
        """Gives a step's plots a parent. It must come before the step shows one, which would open as a window."""
        for plot in step.plots:
            self._part(step, plot).hide()

    def refresh(self, step: Step) -> None:
        scene = self._session.scene
        if step is not self._step:
            left, self._step, self._on_offer = self._step, step, [self._canvas]
            for plot in left.plots if left else ():
                self._parts[plot].setParent(self._shelf)
            self.adopt(step)
        self._on_offer = [self._canvas, *(self._part(step, plot) for plot in step.plots_on_show)]
        shown = [part for part in self._on_offer if part.key == ENLARGED.of(scene)] or self._on_offer
        for part in (self._canvas, *self._parts.values()):
            part.setVisible(part in shown)
        for box in (self.beside, self.below):
            box.setVisible(any(part.parentWidget() is box for part in shown))
        self._upper.setVisible(self._canvas in shown or not self.beside.isHidden())
        self._share_out()
        self._place_button()

    def _share_out(self) -> None:
        """Divides the room. The subject goes under the canvas if the two would be too narrow and that place is free.

        Formulas and grids of plots need their height more than a single plot or a table does.
        """
        subject = self._step.subject if self._step else None
        if isinstance(subject, Plot):
            is_narrow = self.height() > max(self._tallest_pair, theme().px(_LOWEST_STACK))
        elif subject is not None and subject.findChild(StatTable):
            is_narrow = self.height() > self._tallest_pair or self.width() < theme().px(_ROOM_FOR_TWO)
        else:
            is_narrow = self.width() < min(theme().px(_ROOM_FOR_TWO), 1.4 * self.height())
        stacks = is_narrow and self.below.isHidden()
        self._upper.setOrientation(Qt.Orientation.Vertical if stacks else Qt.Orientation.Horizontal)
        self._whole.apply_sizes()
        self._upper.apply_sizes()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out()

    def enlarge_next(self) -> None:
        """Enlarges the next plot: first each of the step's, then the canvas, and then none."""
        keys, now = [*(part.key for part in self._on_offer[1:]), CANVAS, ""], self._session.get(ENLARGED)
        self._session.set(ENLARGED, keys[(keys.index(now) + 1) % len(keys)] if now in keys else keys[0])

    @property
    def has_subject(self) -> bool:
        return not self.beside.isHidden() and not self._canvas.isHidden()

    @property
    def has_several(self) -> bool:
        return len(self._on_offer) > 1

    def _toggle_pointed(self) -> None:
        if part := self._pointed_at:
            self._session.set(ENLARGED, "" if self._session.get(ENLARGED) == part.key else part.key)

    def _place_button(self) -> None:
        """Puts the button on an enlarged plot, as the way back, or else on the plot under the pointer."""
        enlarged = next((part for part in self._on_offer if part.key == self._session.get(ENLARGED)), None)
        part = self._pointed_at = enlarged or self._pointed_at
        wanted = part in self._on_offer and self.has_several and (enlarged is not None or self.underMouse())
        self.enlarge.setVisible(wanted)
        if part and wanted:
            self.enlarge.set_picture("shrink" if enlarged else "enlarge")
            self.enlarge.setAccessibleName(tr("Show all the plots") if enlarged else tr("Enlarge this plot"))
            self.enlarge.setToolTip(tooltip(f"{self.enlarge.accessibleName()} (Z)"))
            self.enlarge.adjustSize()
            self.enlarge.move(part.mapTo(self, QPoint(part.width() - self.enlarge.width() - 2, 2)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Enter and isinstance(watched, PanelPart):
            self._pointed_at = watched
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Resize, QEvent.Type.Move):
            self._place_button()
        return False

    def leaveEvent(self, event: QEvent) -> None:
        self._place_button()
