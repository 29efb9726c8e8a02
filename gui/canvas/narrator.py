"""What a screen reader hears about the canvas."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from core.base.bidi import isolated
from core.base.numbers import counted, show
from core.base.undefined import Undefined
from core.document.original import on_original_axes
from core.document.showing import EQUATION, PINS, is_shown
from core.fitting.fit import NoFit
from core.topics.catalogue import pin_labels
from gui.canvas.marks import place_words, point_words
from gui.session.background import results_of
from gui.session.session import Session
from gui.steps.step import Step
from gui.widgets.text import announce

_PAUSE_MS = 250


class Narrator(QObject):
    """A describer of the canvas that waits for a pause, since a drag changes numbers too fast to listen to."""

    def __init__(self, canvas: QWidget, session: Session, step: Callable[[], Step]) -> None:
        super().__init__(canvas)
        self._canvas, self._session, self._step = canvas, session, step
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.speak)
        session.changed.connect(self._pause.start)

    def speak(self) -> None:
        if not self._session.dragging and (text := self._description()) != self._canvas.accessibleDescription():
            self._canvas.setAccessibleDescription(text)
            announce(self._canvas, text)

    def _description(self) -> str:
        session = self._session
        scene, fit, selected = session.analysis.scene, session.analysis.fit, len(session.selection)
        parts = []
        if selected == 1:
            parts.append(
                f"Selected: {', '.join(point_words(session, self._step(), scene.points.take(session.selected_rows)))}."
            )
        elif selected:
            parts.append(f"{counted(selected, 'point')} selected.")
        equation = session.analysis.equation
        if is_shown(scene, EQUATION):
            parts.append(equation.reason if isinstance(equation, Undefined) else f"Fit: {equation}.")
            if on_original_axes(scene) and (own := session.analysis.original_equation):
                parts.append(f"Shown on the original axes: {own}, a median.")
        if (
            is_shown(scene, "sigma2_unbiased")
            and not isinstance(fit, NoFit)
            and isinstance(variance := fit.sigma2_unbiased, float)
        ):
            parts.append(f"Noise variance {show(variance)}.")
        parts.append(f"{counted(len(scene.points), 'point')} of {scene.y_axis.name} against {scene.x_axis.name}.")
        return " ".join([*parts, *self._marks()])

    def _marks(self) -> Iterator[str]:
        scene = self._session.analysis.scene
        if is_shown(scene, PINS):
            yield from (f"{isolated(label)}." for label in results_of(self._session).of(pin_labels))
        for label in scene.marks.annotations:
            words = f"Label “{isolated(label.text)}”"
            if label.point is None:
                yield f"{words}."
            elif len(point := scene.points.with_ids([label.point])):
                yield f"{words} on the point at {place_words(self._session, point)[0]}."
