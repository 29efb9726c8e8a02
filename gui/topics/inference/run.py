"""What Shuffle and Bootstrap share: a pile of samples made from the points, its fan of lines and its histogram."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Generic, TypeVar

import numpy as np
from PySide6.QtCore import QEasingCurve, QVariantAnimation

from core.analysis.analysis import PENDING
from core.base.arrays import Ints
from core.base.language import tr
from core.base.undefined import Undefined
from core.document.view import View, span_of
from core.fitting.batch import Resamples
from core.fitting.estimates import Estimates, Histogram, collapse_if_equal
from core.fitting.fit import Fit, fit_points
from core.results.quantity import Outcome
from core.results.results import Results
from core.results.work import CATCHING_UP, LATE
from core.topics.inference.results import samples_of, source_of
from core.topics.inference.runs import ResamplingMethod, most_samples
from core.topics.inference.settings import SEED, with_seed
from core.topics.inference.sources import PointSampler
from gui.base.theme import theme
from gui.canvas.curves import draw_fit
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.plot import Chart, Plot
from gui.session.background import results_of
from gui.session.session import Session
from gui.steps.parts import named
from gui.steps.resampled_curves import ResampledCurves
from gui.steps.sample_run import DrawButtons, RunTexts, SampleRun
from gui.topics.inference.step import LineStep, Remedy
from gui.widgets.controls import Binding, NumberField
from gui.widgets.layout import row
from gui.widgets.text import Label

F = TypeVar("F")

_MOST_SHOWN = 400
"""Above this many points, one sample's own points would be only a blur."""
_GLIDE_MS = 600


class ResamplingRun(SampleRun[PointSampler]):
    """The growing run of shuffles or resamples that are made from the scene's own points."""

    fewest = 0
    beat_ms = 900

    def __init__(self, session: Session, method: ResamplingMethod) -> None:
        super().__init__(session)
        self._method, self.key = method, method.key

    @property
    def wanted(self) -> int:
        return self.session.get(self._method.count)

    @property
    def most(self) -> int:
        return most_samples(self.session.analysis.rows.n)

    @property
    def source_or_why(self) -> PointSampler | Undefined:
        return source_of(results_of(self.session), self._method)

    @property
    def source(self) -> PointSampler | None:
        return source if isinstance(source := self.source_or_why, PointSampler) else None

    def draw(self, count: int) -> bool:
        method, n = self._method, self.session.analysis.rows.n
        return self.session.edit(method.count.undo_label, lambda scene: method.with_count(scene, n, count), run=method)


class RunStep(LineStep, Generic[F]):
    """A step that draws many samples from the points and plots their slopes. `F` is the type of its result."""

    method: ClassVar[ResamplingMethod]
    button_texts: ClassVar[RunTexts]
    plot_name: ClassVar[str]
    latest_name: ClassVar[str]
    """The legend's name for the line of the latest sample."""
    earlier_name: ClassVar[str]
    """The legend's name for the fan of lines."""

    def __init__(
        self,
        session: Session,
        widths: tuple[float, ...],
        outcome: Callable[[Results], Outcome[F]],
    ) -> None:
        super().__init__(session)
        self.pile = ResamplingRun(session, self.method)
        self.numbers, self.words = self.table_view("numbers", *widths), self.paragraph_view("words", 3)
        self._outcome, self._curves = outcome, ResampledCurves(latest=False)  # a drag keeps the first ones
        self._count: int | None = None
        self._by_one = False
        """Whether the latest sample was drawn by itself, and so is on show."""
        self.glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_GLIDE_MS)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.glide.valueChanged.connect(session.view_changed)
        session.scene_entered.connect(self._forget)
        binding = Binding(
            partial(session.get, SEED), lambda seed: session.edit(SEED.undo_label, partial(with_seed, seed=seed))
        )
        self.seed = self.synced(
            NumberField(tr("Seed"), binding, session.notice.emit, tr("The same seed gives the same run."))
        )
        self.subject = named("histogram", Plot(session, self.plot_name, self._chart))
        self.buttons = DrawButtons(self.pile, self.button_texts, (row(Label(tr("Seed"), "muted"), self.seed), 1))
        self.arrange(buttons=self.buttons, numbers=self.numbers, words=self.words)

    def _forget(self) -> None:
        self._count = None
        self.glide.stop()

    @property
    def line(self) -> Fit | Undefined:
        return self.method.line_of(self.analysis)

    @property
    def obstacle(self) -> Undefined | None:
        source = self.pile.source_or_why
        return source if isinstance(source, Undefined) and source is not PENDING else None

    def _remedy(self) -> Remedy:
        return (tr("Start over"), partial(self.pile.draw, 0)) if isinstance(self.line, Fit) else super()._remedy()

    @property
    def samples(self) -> Resamples[PointSampler] | Undefined:
        return samples_of(self.results, self.method)

    def chart(self, found: F) -> Chart | Undefined:
        """Gets the run's result and returns the histogram of its slopes, or why there is none.

        It must be overridden.
        """
        raise NotImplementedError

    def paint_latest(self, sketch: Sketch, source: PointSampler, rows: Ints, arrived: float) -> None:
        """Paints the latest sample, which is these rows of the source.

        It must be overridden. `arrived` runs from 0 to 1 as the sample comes on show.
        """
        raise NotImplementedError

    def _chart(self) -> Chart | Undefined:
        line, found = self.line, self.results.of(self._outcome).found
        return line if isinstance(line, Undefined) else found if isinstance(found, Undefined) else self.chart(found)

    def _note_count(self) -> None:
        wanted, before = self.pile.wanted, self._count
        if wanted != before:
            self._count, self._by_one = wanted, 0 < wanted < 100 if before is None else 0 < wanted == before + 1
            self.glide.stop()
            if self._by_one and before is not None:
                self.glide.start()

    def show_numbers(self) -> None:
        self._note_count()
        self.buttons.sync()
        if self.samples is LATE and self.analysis.moving:
            self.buttons.count.set_text(CATCHING_UP)

    def settle(self) -> None:
        self._note_count()
        self.buttons.settle()

    @property
    def latest(self) -> PointSampler | None:
        """The source of the samples while its latest sample is on show, and otherwise None."""
        source = self.pile.source
        return source if source and self._by_one and self.pile.wanted and source.n <= _MOST_SHOWN else None

    @property
    def _latest_stroke(self) -> Stroke:
        return Stroke(theme().own, 2.4)

    def legend(self) -> list[LegendEntry]:
        shown = self.latest is not None
        earlier = self.pile.source is not None and self.pile.wanted > shown
        keys: list[LegendEntry] = [(self.latest_name, self._latest_stroke)] if shown else []
        if earlier:
            keys.append((self.earlier_name, self._curves.stroke))
        return keys

    def paint_under(self, sketch: Sketch) -> None:
        if isinstance(samples := self.samples, Resamples) and self.pile.wanted > (self.latest is not None):
            self._curves.paint(sketch, samples)

    def paint_over(self, sketch: Sketch) -> None:
        if source := self.latest:
            gliding = self.glide.state() == QVariantAnimation.State.Running and not sketch.on_paper
            rows, arrived = source.rows(self.pile.wanted - 1), self.glide.currentValue() if gliding else 1.0
            if isinstance(fit := fit_points(*source.sample(rows), self.analysis.scene.model), Fit):
                draw_fit(sketch, fit, Stroke(theme().own, self._latest_stroke.width, opacity=round(arrived, 1)))
            else:
                # A shuffle keeps every x, so only a resample can lack a line.
                sketch.labels.remark(tr("This resample has no line: its x are all the same"))
            self.paint_latest(sketch, source, rows, arrived)


def slopes_view(slopes: Estimates, *marks: float) -> tuple[View, Histogram]:
    """Returns a view that fits the marks, nearly all the slopes and their labels, and the histogram in that view."""
    low, high = span_of(collapse_if_equal(np.append(slopes.usual_range(), marks)))
    histogram = slopes.histogram(low, high)
    return View(low, high, 0.0, 1.25 * float(histogram.density.max()) or 1.0), histogram
