"""A growing pile of fitted samples, from any source, and the buttons that add to it."""

from typing import Any, Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.base.limits import MAX_RESAMPLES
from core.base.numbers import counted
from core.fitting.batch import Resamples, SampleSource
from core.results.work import Run
from gui.base.guard import guarded
from gui.base.worker import Worker
from gui.session.background import BackgroundRunner, GrowingRun
from gui.session.shared import Shared
from gui.widgets.layout import LayoutItem, button, fill, row
from gui.widgets.text import Readout

S = TypeVar("S", bound=SampleSource)

_MANY = 10_000


class SampleRun(Shared, Generic[S]):
    """A run of samples as its buttons see it: how many the scene wants, and how to ask for more."""

    noun = "sample"
    """The word for one sample in the buttons' texts. It is also the name of the `Run`."""
    fewest = 1
    beat_ms = 140

    @property
    def source(self) -> S | None:
        """The source of the samples, or None if there is none yet. A subclass must override it."""
        raise NotImplementedError

    @property
    def wanted(self) -> int:
        """The number of samples that the scene asks for. A subclass must override it."""
        raise NotImplementedError

    @property
    def most(self) -> int:
        return MAX_RESAMPLES

    def draw(self, count: int) -> bool:
        """Makes the scene ask for that many samples, and returns False if refused. A subclass must override it."""
        raise NotImplementedError

    @property
    def worker(self) -> Worker:
        return self._growing.worker

    def current(self) -> Resamples[S] | None:
        """Returns the samples so far, for counting them. What they show is read from the results."""
        if (source := self.source) is None:
            self.worker.cancel()
            return None
        return self._growing.so_far(Run(self.noun, source, self.wanted))

    @property
    def _growing(self) -> GrowingRun[S]:
        return BackgroundRunner.of(self.session).growing(self.noun)


@guarded
class DrawButtons(QWidget):
    def __init__(self, pile: SampleRun[Any], once: str, *beside_count: LayoutItem) -> None:
        super().__init__()
        self._session, self._pile, noun = pile.session, pile, pile.noun
        self.beat = QTimer(self, interval=pile.beat_ms)
        self.beat.timeout.connect(self._on_beat)
        self._session.scene_entered.connect(self.beat.stop)
        self.once = button(once, lambda: self._draw(pile.wanted + 1), f"Draw one more {noun} and fit it.")
        self.play = button("Animate", self._play_or_stop, f"Keep drawing {noun}s, or stop.")
        self.many = button(f"+{_MANY:,}", self._draw_many, f"Draw {_MANY:,} {noun}s at once.")
        self.restart = button("Start over", lambda: self._draw(pile.fewest), "Go back to the start of the run.")
        self.count = Readout(muted=True)
        buttons = row(self.once, self.play, self.many, self.restart, spacing=3)
        buttons.setProperty("role", "tight")
        fill(QVBoxLayout(self), (buttons, row((self.count, 2), *beside_count)), 2)

    def _draw(self, count: int) -> bool:
        done = self._pile.draw(count)
        self._drew = self._session.history.revision
        return done

    def _draw_many(self) -> None:
        """Up to the limit; only a press at the limit itself is refused."""
        self._draw(self._pile.wanted + min(_MANY, max(self._pile.most - self._pile.wanted, 1)))

    def _play_or_stop(self) -> None:
        done = self._pile.current()
        if done is not None and done.drawn < self._pile.wanted:
            self.beat.stop()
            self._pile.worker.cancel()
            self._draw(max(done.drawn, self._pile.fewest))
        elif self.beat.isActive():
            self.beat.stop()
        else:
            self._draw(self._pile.wanted + 1)
            self.beat.start()
        self._session.request_refresh()

    def _on_beat(self) -> None:
        session = self._session
        # The user's own edit or undo stops the animation, which would otherwise draw over it.
        if session.dragging or session.history.revision is not self._drew or not self._draw(self._pile.wanted + 1):
            self.beat.stop()
            session.request_refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.beat.stop()

    def settle(self) -> None:
        """Starts the fitting, and stops the animation, since the fitting might never catch up with it."""
        if self._pile.current() is not None and self._pile.worker.busy:
            self.beat.stop()

    def sync(self) -> None:
        done, wanted = self._pile.current(), self._pile.wanted
        if done is None:
            return
        text = counted(wanted, self._pile.noun)
        if done.drawn < wanted:
            text = f"{'While you drag:' if self._session.hold else 'Fitting…'} {done.drawn:,} of {wanted:,}"
        self.count.set_text(f"{text}; {done.without_fit:,} allowed no fit" if done.without_fit else text)
        if not self._session.hold:
            self.play.setText("Stop" if done.drawn < wanted or self.beat.isActive() else "Animate")
