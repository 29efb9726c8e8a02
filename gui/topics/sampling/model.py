"""Setting the true model, and its coefficients beside their estimates."""

from functools import partial

from core.fitting.fit import Fit, NoFit
from core.notation import notation_of
from core.numbers import parse_number, show
from core.sampling.population import target_of
from core.sampling.settings import LABEL, with_fit_as_truth
from core.sampling.truth import PARAMETERS, Truth
from core.undefined import Value, squared
from gui.session import Session
from gui.truth_topic import NO_TRUTH, TruthTopic
from gui.widgets.controls import Check, Choice, Field, Tie, number_tie
from gui.widgets.layout import button, row
from gui.widgets.stat_table import Row, StatTable, heading, stat_row
from gui.widgets.text import Label

LACK_OF_FIT = (
    "This model cannot hold the truth: the coefficients aim at its best approximation, and σ̂² includes the lack of fit."
)
_SHAPES = {"line": "A line", "polynomial": "A polynomial", "sine": "A sine", "step": "A step"}


class TruthStep(TruthTopic):
    title = "Truth"
    try_this = "slide σ down to 0, then choose a sine."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        complain, synced = session.said.emit, self.synced
        self.shape = synced(Choice("True curve", self.truth_tie("shape"), _SHAPES))
        self.use_fit = button("Use the fit", self._use_fit, "Take the current fit as the truth, and its σ̂ as σ.")
        self.draw = button(
            LABEL, self.draw_new_sample, "Replaces the points with a new sample. One Undo brings yours back."
        )
        self._parameters = [
            (Label(), synced(Field(f"Parameter {at + 1}", number_tie(self._parameter(at), complain))))
            for at in range(3)
        ]
        self._list_label = Label()
        self.coefficients = synced(
            Field("True coefficients", Tie(self._listed, self._read_list), "Constant first, with spaces between.")
        )
        self.n, self.sigma = self.size_slider(), self.noise_slider()
        self.noise = self.noise_choice()
        self.redraw = synced(
            Check(
                "Redraw x", self.truth_tie("redraw_x"), "Draw x at random in each sample, instead of spacing it evenly."
            )
        )
        self.low, self.high = (
            synced(Field(f"{end} x", number_tie(self.truth_tie(key), complain)))
            for end, key in (("Lowest", "low"), ("Highest", "high"))
        )
        seed = Tie(lambda: (self.truth or Truth()).seed, lambda value: self.change_truth(seed=round(value)))
        self.seed = synced(Field("Seed", number_tie(seed, complain, 10), "The same seed gives the same sample."))
        self.numbers, self.words = StatTable("True values and estimates", (1, 1, 1)), Label(wrap=True)
        parameters = row(*(widget for pair in self._parameters for widget in pair), self._list_label, self.coefficients)
        self.lay_out(
            row((self.shape, 1), self.extra(self.use_fit), self.draw),
            self.extra(parameters),
            row(self.n, self.sigma, spacing=14),
            self.extra(row(Label("Noise"), (self.noise, 1), self.redraw)),
            self.extra(row(Label("x from"), self.low, Label("to"), self.high, Label("  Seed"), self.seed)),
            self.words,
            self.numbers,
            None,
        )

    def _use_fit(self) -> None:
        fit = self.analysis.fit
        if isinstance(fit, NoFit):
            self.session.said.emit(fit.reason)
        else:
            self.simulate(LABEL, partial(with_fit_as_truth, fit=fit))

    def _parameter(self, at: int) -> Tie[float]:
        def write(value: float) -> None:
            old = (self.truth or Truth()).parameters
            self.change_truth(parameters=(*old[:at], value, *old[at + 1 :]))

        return Tie(lambda: (*(self.truth or Truth()).parameters, 0.0, 0.0)[at], write)

    def _listed(self) -> str:
        return "  ".join(show(value, 15) for value in (self.truth or Truth()).parameters)

    def _read_list(self, text: str) -> None:
        values = [parse_number(word.rstrip(",")) for word in text.replace(";", " ").split()]
        if None in values:
            self.session.said.emit("Type the coefficients as numbers with spaces between them, such as 1 2 −0.5.")
        else:
            self.change_truth(parameters=tuple(values))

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
        self._compare()

    def _compare(self) -> None:
        analysis, truth = self.analysis, self.truth
        if truth is None:
            self.numbers.set_rows([])
            self.words.setText(NO_TRUTH.reason)
            self.words.show()
            return
        fit, notation, target = analysis.fit, notation_of(analysis.scene), target_of(truth, analysis.scene.model)
        estimates: dict[int, Value] = (
            {term.power: term.estimate for term in analysis.terms(fit)} if isinstance(fit, Fit) else {}
        )
        missing = fit if isinstance(fit, NoFit) else NO_TRUTH
        variance = fit.sigma2_unbiased if isinstance(fit, Fit) else fit
        rows: list[Row] = [["", heading("true" if target.holds_truth else "aimed at"), heading("estimated")]]
        tip = "The variance of the noise, averaged over the x range, and its unbiased estimate."
        rows.append(stat_row("σ²", tip, squared(truth.sigma), variance))
        for power, true in target.coefficients.items():
            rows.insert(
                -1,
                stat_row(
                    notation.true(power),
                    "What the coefficient aims at, and its estimate from this sample.",
                    true,
                    estimates.get(power, missing),
                ),
            )
        self.numbers.set_rows(rows)
        self.words.setText("" if target.holds_truth else LACK_OF_FIT)
        self.words.setHidden(target.holds_truth)
