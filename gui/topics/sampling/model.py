"""This step sets the true model, and shows its coefficients beside their estimates."""

from functools import partial

from core.base.language import tr, trc
from core.base.limits import RefusedError
from core.base.numbers import show
from core.document.truth import Truth
from core.fitting.fit import NoFit
from core.topics.sampling.settings import LABEL, with_fit_as_truth
from gui.session.session import Session
from gui.steps.truth_step import DRAW_TIP, TruthStep
from gui.widgets.controls import Binding, Check, Choice, Field, NumberField
from gui.widgets.layout import button, row
from gui.widgets.text import Label
from gui.widgets.typing import typed_in
from gui.widgets.wrapping import WrappingRow

_SHAPES = {"line": tr("A line"), "polynomial": tr("A polynomial"), "sine": tr("A sine"), "step": tr("A step")}
_PARAMETER_NAMES = {
    "line": ((tr("Intercept"), tr("True intercept")), (tr("Slope"), tr("True slope"))),
    "sine": (
        (trc("of a sine", "Level"), tr("Level of the true sine")),
        (trc("of a sine", "Height"), tr("Height of the true sine")),
        (trc("of a sine", "Period"), tr("Period of the true sine")),
    ),
    "step": (
        (trc("a step", "Before"), tr("Level before the true step")),
        (trc("a step", "After"), tr("Level after the true step")),
        (trc("a step", "At x"), tr("x of the true step")),
    ),
}
"""Each parameter's label, and its name for a screen reader."""


class SetTruthStep(TruthStep):
    title = tr("Truth")
    try_this = tr("Slide σ down to 0, then choose a sine.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        complain, synced = session.notice.emit, self.synced
        self.shape = synced(Choice(tr("True curve"), self.truth_binding("shape"), _SHAPES))
        self.use_fit = button(
            tr("Use the fit"), self._use_fit, tr("Take the current fit as the truth, and its σ̂ as σ.")
        )
        self.draw = button(LABEL, self._draw, DRAW_TIP)
        self._typed_seed: int | None = None
        self._parameters = [
            (Label(), synced(NumberField(tr("Parameter {number}", number=at + 1), self._parameter(at), complain)))
            for at in range(3)
        ]
        self._list_label = Label()
        self.coefficients = synced(
            Field(
                tr("True coefficients"),
                Binding(self._listed, self._read_list),
                complain,
                tr("Constant first, with spaces between."),
            )
        )
        self.n, self.sigma = self.size_slider(), self.noise_slider()
        self.noise = self.noise_choice()
        self.redraw = synced(
            Check(
                tr("Redraw x"),
                self.truth_binding("redraw_x"),
                tr("Draw x at random in each sample, instead of spacing it evenly."),
            )
        )
        self.low, self.high = (
            synced(NumberField(name, self.truth_binding(key), complain))
            for name, key in ((tr("Lowest x"), "low"), (tr("Highest x"), "high"))
        )
        seed = Binding(lambda: (self.truth or Truth()).seed, self._set_seed)
        self.seed = synced(NumberField(tr("Seed"), seed, complain, tr("The same seed gives the same sample.")))
        self.numbers, self.words = self.table_view("numbers", 1, 1, 1), self.sentence_view("words")
        parameters = row(*(widget for pair in self._parameters for widget in pair), self._list_label, self.coefficients)
        self.lay_out(
            shape=WrappingRow((self.shape, 1), self.use_fit, self.draw),
            parameters=parameters,
            sliders=row(self.n, self.sigma, spacing=14),
            noise=WrappingRow((row(Label(tr("Noise")), (self.noise, 1)), 1), self.redraw),
            seed=WrappingRow(
                (
                    row(
                        Label(trc("x from 0 to 10", "x from")), self.low, Label(trc("x from 0 to 10", "to")), self.high
                    ),
                    2,
                ),
                (row(Label(tr("Seed")), self.seed), 1),
            ),
            words=self.words,
            numbers=self.numbers,
        )

    def _draw(self) -> None:
        """Someone who types a seed and then presses the button wants that seed, and not the next."""
        typed, self._typed_seed = self._typed_seed, None
        if self.truth and self.truth.seed == typed:
            self.draw_sample(self.truth.seed)
            self.session.notice.emit(tr("This is the sample for seed {seed}. Press again for the next.", seed=typed))
        else:
            self.draw_new_sample()

    def _set_seed(self, seed: float) -> None:
        if seed != round(seed):
            raise RefusedError(tr("The seed must be a whole number."))
        self._typed_seed = round(seed)
        self.draw_sample(self._typed_seed)

    def _use_fit(self) -> None:
        fit = self.analysis.fit
        if isinstance(fit, NoFit):
            self.session.notice.emit(fit.reason)
        else:
            self.simulate(LABEL, partial(with_fit_as_truth, fit=fit))

    def _parameter(self, at: int) -> Binding[float]:
        def write(value: float) -> None:
            old = (self.truth or Truth()).parameters
            self.change_truth(parameters=(*old[:at], value, *old[at + 1 :]))

        return Binding(lambda: (*(self.truth or Truth()).parameters, 0.0, 0.0)[at], write)

    def _listed(self) -> str:
        return "  ".join(show(value, 15) for value in (self.truth or Truth()).parameters)

    def _read_list(self, text: str) -> None:
        words = text.replace(";", " ").split()
        self.change_truth(parameters=tuple(typed_in(self, word.rstrip(",")) for word in words))

    def show_numbers(self) -> None:
        truth = self.truth or Truth()
        listed = truth.shape == "polynomial"
        names = _PARAMETER_NAMES.get(truth.shape, ())
        for at, (label, field) in enumerate(self._parameters):
            label.setVisible(at < len(names))
            field.setVisible(at < len(names))
            if at < len(names):
                label.setText(names[at][0])
                field.setAccessibleName(names[at][1])
        self._list_label.setText(
            tr("Powers of x − {origin}", origin=show(truth.origin, 12)) if truth.origin else "1, x, x², …"
        )
        self._list_label.setVisible(listed)
        self.coefficients.setVisible(listed)
