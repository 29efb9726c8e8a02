"""This step sets the true model, and shows its coefficients beside their estimates."""

from functools import partial

from core.base.limits import RefusedError
from core.base.numbers import show
from core.document.truth import PARAMETERS, Truth
from core.fitting.fit import NoFit
from core.topics.sampling.settings import LABEL, with_fit_as_truth
from gui.session.session import Session
from gui.steps.truth_step import DRAW_TIP, TruthStep
from gui.widgets.controls import Binding, Check, Choice, Field, NumberField
from gui.widgets.layout import button, row
from gui.widgets.text import Label
from gui.widgets.typing import typed_in

_SHAPES = {"line": "A line", "polynomial": "A polynomial", "sine": "A sine", "step": "A step"}


class SetTruthStep(TruthStep):
    title = "Truth"
    try_this = "slide σ down to 0, then choose a sine."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        complain, synced = session.notice.emit, self.synced
        self.shape = synced(Choice("True curve", self.truth_binding("shape"), _SHAPES))
        self.use_fit = button("Use the fit", self._use_fit, "Take the current fit as the truth, and its σ̂ as σ.")
        self.draw = button(LABEL, self._draw, DRAW_TIP)
        self._typed_seed: int | None = None
        self._parameters = [
            (Label(), synced(NumberField(f"Parameter {at + 1}", self._parameter(at), complain))) for at in range(3)
        ]
        self._list_label = Label()
        self.coefficients = synced(
            Field(
                "True coefficients",
                Binding(self._listed, self._read_list),
                complain,
                "Constant first, with spaces between.",
            )
        )
        self.n, self.sigma = self.size_slider(), self.noise_slider()
        self.noise = self.noise_choice()
        self.redraw = synced(
            Check(
                "Redraw x",
                self.truth_binding("redraw_x"),
                "Draw x at random in each sample, instead of spacing it evenly.",
            )
        )
        self.low, self.high = (
            synced(NumberField(f"{end} x", self.truth_binding(key), complain))
            for end, key in (("Lowest", "low"), ("Highest", "high"))
        )
        seed = Binding(lambda: (self.truth or Truth()).seed, self._set_seed)
        self.seed = synced(NumberField("Seed", seed, complain, "The same seed gives the same sample."))
        self.numbers, self.words = self.table_view("numbers", 1, 1, 1), self.sentence_view("words")
        parameters = row(*(widget for pair in self._parameters for widget in pair), self._list_label, self.coefficients)
        self.lay_out(
            shape=row((self.shape, 1), self.use_fit, self.draw),
            parameters=parameters,
            sliders=row(self.n, self.sigma, spacing=14),
            noise=row(Label("Noise"), (self.noise, 1), self.redraw),
            seed=row((row(Label("x from"), self.low, Label("to"), self.high), 2), (row(Label("Seed"), self.seed), 1)),
            words=self.words,
            numbers=self.numbers,
        )

    def _draw(self) -> None:
        """Someone who types a seed and then presses the button wants that seed, and not the next."""
        typed, self._typed_seed = self._typed_seed, None
        if self.truth and self.truth.seed == typed:
            self.draw_sample(self.truth.seed)
            self.session.notice.emit(f"This is the sample for seed {typed}. Press again for the next.")
        else:
            self.draw_new_sample()

    def _set_seed(self, seed: float) -> None:
        if seed != round(seed):
            raise RefusedError("The seed must be a whole number.")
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
        names = [] if listed else list(PARAMETERS[truth.shape])
        for at, (label, field) in enumerate(self._parameters):
            label.setVisible(at < len(names))
            field.setVisible(at < len(names))
            if at < len(names):
                label.setText(names[at].capitalize())
                field.setAccessibleName(f"True {names[at]}")
        self._list_label.setText(f"Powers of x − {show(truth.origin, 12)}" if truth.origin else "1, x, x², …")
        self._list_label.setVisible(listed)
        self.coefficients.setVisible(listed)
