"""What a screen reader hears about the canvas, and about whatever has just changed in the window."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from core.analysis.outline import outline
from core.base.bidi import isolated
from core.base.language import labelled, tr, trn
from core.base.numbers import show
from core.base.spoken_symbols import as_sentences, in_words
from core.base.undefined import Undefined
from core.document.conceal import awaits_reveal
from core.document.original import on_original_axes, shown_axes, shown_places
from core.document.showing import EQUATION, PINS, is_shown
from core.fitting.fit import NoFit
from core.topics.catalogue import pin_labels
from gui.canvas.marks import place_words, point_words
from gui.session.background import results_of
from gui.session.session import Session
from gui.steps.step import Step
from gui.widgets.reading import rows_in, texts_in
from gui.widgets.speech import announce, is_listening

_PAUSE_MS = 250
_MOST_NAMED, _MOST_ROWS, _LONGEST_FOLLOWED_TABLE = 5, 3, 12
_KEYS_HINT = tr("On the canvas, Escape describes the plot, and the [ and ] keys select its points.")


def _selected_words(count: int) -> str:
    return trn("{count} point selected.", "{count} points selected.", count)


class NarratedParts(NamedTuple):
    """The parts of the window whose texts are spoken when they change."""

    scene: tuple[QWidget, ...]
    """These hold a scene's own texts, which are all spoken when it comes on show."""
    prediction: QWidget
    step_panel: QWidget
    topic_title: Callable[[], str]


class Narrator(QObject):
    """Speaks what has changed since it last spoke. It waits for a pause, since a drag is too fast to listen to."""

    def __init__(self, canvas: QWidget, session: Session, step: Callable[[], Step], parts: NarratedParts) -> None:
        super().__init__(canvas)
        self._canvas, self._session, self._step, self._parts = canvas, session, step, parts
        self._known: set[str] = set()
        self._known_step: Step | None = None
        self._is_new_scene = False
        self._described = self._edit = ""
        self._had_selection = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.speak)
        session.changed.connect(self._pause.start)
        session.scene_entered.connect(self._enter_scene)
        session.edited.connect(self._note_edit)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def _enter_scene(self) -> None:
        self._is_new_scene = True

    def _note_edit(self, name: str) -> None:
        self._edit = name

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new is self._canvas and is_listening() and not self._session.dragging:
            self._described = self._description()
            self._canvas.setAccessibleDescription(in_words(self._described))

    def speak(self) -> None:
        if self._session.dragging:
            return
        if (description := self._description()) != self._described:
            self._described = description
            # A screen reader would read the focused canvas's whole description again, where the news is enough.
            is_heard = is_listening() and self._canvas.hasFocus()
            self._canvas.setAccessibleDescription("" if is_heard else description)
        if is_listening():
            announce(self._canvas.window(), *self._action(), *self._news(), replaces=False)
        self._edit, self._had_selection = "", bool(len(self._session.selection))

    def describe_plot(self) -> None:
        """Speaks all that the canvas shows, with the shape of its cloud of points."""
        if is_listening():
            scene = self._session.analysis.scene
            shape = outline(*shown_places(scene, scene.points.all), shown_axes(scene))
            announce(self._canvas, self._extent(), *shape, *self._named_points(), *self._fit(), *self._marks())

    def _action(self) -> Iterator[str]:
        """Yields what the user has just done, since a stray key may change nothing else that is spoken."""
        if self._edit:
            yield self._edit
        elif self._had_selection and not len(self._session.selection) and not self._is_new_scene:
            yield _selected_words(0)

    def _news(self) -> list[str]:
        parts, step = self._parts, self._step()
        told, of_step = self._scene_texts(), texts_in(parts.step_panel)
        now = [*self._selection(), *told, *texts_in(parts.prediction), *self._fit(), *of_step]
        rows = rows_in(parts.step_panel, _LONGEST_FOLLOWED_TABLE)
        if self._is_new_scene:
            news = list(self._introduction(told))
        elif self._known_step is None:
            news = [_KEYS_HINT]
        elif step is not self._known_step:
            news = [tr("{topic}: {step}", topic=parts.topic_title(), step=step.title), *of_step]
        else:
            news = [text for text in now if text not in self._known]
            news += [row for row in rows if row not in self._known][:_MOST_ROWS]
        self._known, self._known_step, self._is_new_scene = {*now, *rows}, step, False
        return news

    def _scene_texts(self) -> list[str]:
        waiting = [tr("Page Down shows the answer.")] if awaits_reveal(self._session.scene) else []
        return [*texts_in(*self._parts.scene), *waiting]

    def _introduction(self, told: list[str]) -> Iterator[str]:
        session, scene = self._session, self._session.analysis.scene
        if (count := len(session.document.scenes)) > 1:
            yield tr("Scene {number} of {count}.", number=session.scene_index + 1, count=count)
        yield from told
        if not scene.text_only:
            yield self._extent()
            yield from self._named_points()
            if not told:
                yield from self._fit()
        if session.document.issued and (count := len(session.scene.questions)):
            yield trn("This scene has {count} question.", "This scene has {count} questions.", count)
            yield labelled(tr("Next question to answer"), "F8")
        if session.scene_index == 0 and len(session.document.scenes) > 1:
            yield tr("Page Down and Page Up turn the page.")
            yield _KEYS_HINT

    def _description(self) -> str:
        return as_sentences(*self._selection(), *self._fit(), *self._noise(), self._extent(), *self._marks())

    def _selection(self) -> Iterator[str]:
        session = self._session
        if (count := len(session.selection)) == 1:
            words = point_words(session, self._step(), session.analysis.scene.points.take(session.selected_rows))
            yield tr("Selected: {point}.", point=", ".join(words))
        elif count:
            yield _selected_words(count)

    def _fit(self) -> Iterator[str]:
        analysis = self._session.analysis
        if is_shown(analysis.scene, EQUATION) and not analysis.scene.text_only:
            equation = analysis.equation
            yield equation.reason if isinstance(equation, Undefined) else tr("Fit: {equation}.", equation=equation)
            if on_original_axes(analysis.scene) and (own := analysis.original_equation):
                yield tr("Shown on the original axes: {equation}, a median.", equation=own)

    def _noise(self) -> Iterator[str]:
        scene, fit = self._session.analysis.scene, self._session.analysis.fit
        if (
            is_shown(scene, "sigma2_unbiased")
            and not isinstance(fit, NoFit)
            and isinstance(variance := fit.sigma2_unbiased, float)
        ):
            yield tr("Noise variance {variance}.", variance=show(variance))

    def _extent(self) -> str:
        scene = self._session.analysis.scene
        return trn(
            "{count} point of {y} against {x}.",
            "{count} points of {y} against {x}.",
            len(scene.points),
            y=scene.y_axis.name,
            x=scene.x_axis.name,
        )

    def _named_points(self) -> Iterator[str]:
        """Yields the first few of the points whose names are written on the plot."""
        scene = self._session.analysis.scene
        for row in scene.points.rows_of(scene.data.named)[:_MOST_NAMED]:
            point = scene.points.take(np.array([row]))
            yield labelled(isolated(scene.data.names_of(point.ids)[0]), place_words(self._session, point)[0])

    def _marks(self) -> Iterator[str]:
        scene = self._session.analysis.scene
        if is_shown(scene, PINS):
            yield from (f"{isolated(label)}." for label in results_of(self._session).of(pin_labels))
        for label in scene.marks.annotations:
            text = isolated(label.text)
            if label.point is None:
                yield tr("Label “{text}”.", text=text)
            elif len(point := scene.points.with_ids([label.point])):
                yield tr(
                    "Label “{text}” on the point at {place}.", text=text, place=place_words(self._session, point)[0]
                )
