"""The steps that know a true model share its curve, and the sliders that redraw the sample."""

from typing import Any, ClassVar

import numpy as np
from PySide6.QtWidgets import QWidget

from core.base.language import show_count, tr, trc, trn
from core.document.noise import NOISES
from core.document.truth import Truth
from core.document.view import round_step, round_to_step
from core.topics.sampling.settings import LABEL, truth_of, with_truth_changed
from core.topics.sampling.true_values import NO_TRUTH
from gui.base.theme import theme
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Sketch, Stroke
from gui.steps.step import Step
from gui.widgets.controls import Binding, Choice, Slider
from gui.widgets.layout import button, column, row
from gui.widgets.text import Label

DRAW_TIP = tr("Draw new simulated points, with the next seed. Data of your own stay in their scene.")
_SIZES = [*range(1, 21), 25, 30, 40, 50, 70, 100, 150, 200, 300, 500, 1_000, 2_000, 5_000, 10_000]


class TruthStep(Step):
    overlays: ClassVar = {"truth": tr("The true curve")}
    first_draw: ClassVar[int] = 1
    """How many samples the step draws when it is empty, so that there is something to see at once."""

    @property
    def truth(self) -> Truth | None:
        return truth_of(self.analysis.scene)

    def change_truth(self, **changes: Any) -> None:
        self.simulate(LABEL, lambda scene: with_truth_changed(scene, **changes))

    def draw_sample(self, seed: int) -> None:
        """Draws the first sample of that seed's stream, which is the one that the `simulate` command prints."""
        self.simulate(LABEL, lambda scene: with_truth_changed(scene, 1, seed=seed))

    def draw_new_sample(self) -> None:
        self.draw_sample(self.truth.seed + 1 if self.truth else Truth.seed)

    def truth_binding(self, name: str) -> Binding[Any]:
        return Binding(lambda: getattr(self.truth or Truth(), name), lambda value: self.change_truth(**{name: value}))

    def size_slider(self) -> Slider:
        return self.synced(
            Slider("n", self.truth_binding("n"), _SIZES, tr("The number of points in a sample."), show_count, 14)
        )

    def noise_slider(self) -> Slider:
        tip = tr("The noise's standard deviation. Moving it rescales the same draws.")
        return self.synced(Slider("σ", self.truth_binding("sigma"), self._sigmas, tip, name_width=14))

    def _sigmas(self) -> list[float]:
        truth = self.truth or Truth()
        swing = float(np.ptp(truth.mean(np.linspace(truth.low, truth.high, 50))))
        step = round_step(max((swing or 20) / 4, truth.sigma, 1e-200) / 50)
        return [round_to_step(index * step, step) for index in range(51)]

    def noise_choice(self) -> Choice:
        titles = {key: noise.title for key, noise in NOISES.items()}
        return self.synced(Choice(trc("kind of noise", "Noise"), self.truth_binding("noise"), titles))

    def needing_truth(self, controls: QWidget) -> QWidget:
        """Returns a widget that shows the controls or, until there is a truth, an invitation to draw from one."""
        count = self.first_draw
        draw = button(
            LABEL if count == 1 else trn("Draw {count} sample", "Draw {count} samples", count),
            lambda: self.simulate(LABEL, lambda scene: with_truth_changed(scene, count)),
            tr("Draw simulated points. Data of your own stay in their scene."),
        )
        return self.unless_empty(controls, column(Label(NO_TRUTH.reason, wrap=True), row(draw, None)))

    @property
    def is_empty(self) -> bool:
        return bool(self._either and not self.truth)

    def figure_note(self) -> str:
        return tr("This step has nothing to show, as the points have no true model.") if self.is_empty else ""

    @property
    def truth_stroke(self) -> Stroke:
        return Stroke(theme().truth, 2.4, dashed=True)

    def legend(self) -> list[LegendEntry]:
        return [(tr("Truth, r(x) = E(Y | X = x)"), self.truth_stroke)] if self.truth and self.shows("truth") else []

    def paint_curves(self, sketch: Sketch) -> None:
        if (truth := self.truth) and self.shows("truth"):
            sketch.curve(
                truth.mean, self.truth_stroke, sketch.across(truth.low, truth.high, 1e9 if truth.shape == "line" else 2)
            )
