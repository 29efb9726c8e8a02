"""A growing pile of fitted samples, from any source, and the buttons that add to it."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.base.language import show_count, tr, trn
from core.base.limits import MAX_RESAMPLES
from core.fitting.batch import Resamples, SampleSource
from core.results.work import Run
from gui.base.guard import guarded
from gui.base.worker import Worker
from gui.session.background import BackgroundRunner, GrowingRun
from gui.session.shared import Shared
from gui.widgets.layout import LayoutItem, button, fill, row
from gui.widgets.text import Readout
from gui.widgets.wrapping import WrappingRow

S = TypeVar("S", bound=SampleSource)

MANY = 10_000


class RunTexts(NamedTuple):
    """The texts of a run's buttons, which call its samples by their own name."""

    once: str
    once_tip: str
    animate_tip: str
    many_tip: str
    count_label: Callable[[int], str]


class SampleRun(Shared, Generic[S]):
    """A run of samples as its buttons see it: how many the scene wants, and how to ask for more."""

    key: str
    """The name of the `Run`."""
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
        return self._growing.so_far(Run(self.key, source, self.wanted))

    @property
    def _growing(self) -> GrowingRun[S]:
        return BackgroundRunner.of(self.session).growing(self.key)


@guarded
class DrawButtons(QWidget):
    def __init__(self, pile: SampleRun[Any], texts: RunTexts, *beside_count: LayoutItem) -> None:
        super().__init__()
        self._session, self._pile, self._texts = pile.session, pile, texts
        self.beat = QTimer(self, interval=pile.beat_ms)
        self.beat.timeout.connect(self._on_beat)
        self._session.scene_entered.connect(self.beat.stop)
        self.once = button(texts.once, lambda: self._draw(pile.wanted + 1), texts.once_tip)
        self.play = button(tr("Animate"), self._play_or_stop, texts.animate_tip)
        self.many = button(f"+{show_count(MANY)}", self._draw_many, texts.many_tip)
        self.restart = button(tr("Start over"), lambda: self._draw(pile.fewest), tr("Go back to the start of the run."))
        self.count = Readout(muted=True)
        buttons = WrappingRow(self.once, self.play, self.many, self.restart, spacing=3)
        buttons.setProperty("role", "tight")
        fill(QVBoxLayout(self), (buttons, row((self.count, 2), *beside_count)), 2)

    def _draw(self, count: int) -> bool:
        done = self._pile.draw(count)
        self._drew = self._session.history.revision
        return done

    def _draw_many(self) -> None:
        """Up to the limit; only a press at the limit itself is refused."""
        self._draw(self._pile.wanted + min(MANY, max(self._pile.most - self._pile.wanted, 1)))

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
        if done.drawn >= wanted:
            labels = [self._texts.count_label(wanted)]
        elif self._session.hold:
            labels = [tr("While you drag: {done} of {total}", done=show_count(done.drawn), total=show_count(wanted))]
        else:
            labels = [tr("Fitting… {done} of {total}", done=show_count(done.drawn), total=show_count(wanted))]
        if done.without_fit:
            # Translators: This counts the samples, shuffles or resamples to which no curve could be fitted.
            labels.append(trn("{count} allowed no fit", "{count} allowed no fit", done.without_fit))
        self.count.set_text("; ".join(labels))
        if not self._session.hold:
            self.play.setText(tr("Stop") if done.drawn < wanted or self.beat.isActive() else tr("Animate"))
