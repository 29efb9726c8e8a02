"""The verdict with its reveal, and the reason for it."""

from core.base.undefined import Undefined
from core.document.conceal import with_hidden
from core.fitting.fit import Fit
from core.library.examples import EXAMPLES, SIMPSON
from core.topics.fit.subject import Subject
from core.topics.simpson.group_table import slope_in
from core.topics.simpson.results import TAKEN_AWAY, aligned
from gui.base.theme import theme
from gui.canvas.curves import draw_fit
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Sketch, Stroke
from gui.session.session import Session
from gui.steps.step import CanvasSetup
from gui.topics.simpson.step import SimpsonStep, name_line
from gui.widgets.controls import Binding, Check, Slider
from gui.widgets.layout import button, column, row
from gui.widgets.text import Label


class VerdictStep(SimpsonStep):
    title = "Verdict"
    try_this = "drag a group by the ring at its mean."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.headline, self.sentence = self.sentence_view("verdict", wrap=False), self.sentence_view("words")
        shown = Binding(
            lambda: not self.analysis.groups_hidden,
            lambda show: session.look(lambda s: with_hidden(s, "groups", not show)),
        )
        self.reveal = self.synced(
            Check("Show the groups", shown, "Switch it off to ask first, and on to show the answer (G).")
        )
        tip = "Slides every group onto the common centre, where pooled equals within. The data do not change."
        stops = [step / 50 for step in range(51)]
        self.take_away = self.synced(
            Slider("Align centres", self.binding(TAKEN_AWAY), stops, tip, lambda share: f"{share:.0%}")
        )
        self._take_away = column(Label("Take the group differences away:", "muted"), self.take_away, spacing=0)
        first = next(example for example in EXAMPLES if example.section == SIMPSON)
        self.example = button("Load the study-time example", lambda: session.wants_example.emit(first))
        self.lay_out(
            verdict=row(self.headline, None, self.reveal),
            words=self.sentence,
            example=self.example,
            align=self._take_away,
        )

    def show_numbers(self) -> None:
        analysis = self.analysis
        has_groups = analysis.scene.grouped or analysis.groups_hidden
        self.reveal.setVisible(has_groups)
        self.example.setVisible(not has_groups)
        self._take_away.setVisible(analysis.simpson is not None)

    def stage(self) -> CanvasSetup:
        analysis, amount = self.analysis, self.session.get(TAKEN_AWAY)
        simpson, moved = analysis.simpson, aligned(self.results)
        if simpson is None or moved is None:
            return super().stage()

        def adjusted() -> CanvasSetup:
            dx, dy = simpson.shifts(amount)
            name = "Pooled, with the group differences taken away" if amount == 1 else "Pooled, partly adjusted"
            return CanvasSetup(moved, (tuple(dx), tuple(dy)), ", adjusted for group", name)

        return analysis.cached(("adjusted", amount), adjusted)

    @property
    def _unadjusted(self) -> Fit | None:
        """This is the fit that the card describes, while the canvas shows another."""
        return fit if self.stage().shifts and isinstance(fit := self.analysis.fit, Fit) else None

    @property
    def _unadjusted_stroke(self) -> Stroke:
        return Stroke(theme().own, 2.0, dashed=True)

    def legend(self) -> list[LegendEntry]:
        return [("Pooled, unadjusted", self._unadjusted_stroke)] if self._unadjusted else []

    def paint_curves(self, sketch: Sketch) -> None:
        if fit := self._unadjusted:
            draw_fit(sketch, fit, self._unadjusted_stroke)
        super().paint_curves(sketch)

    def paint_over(self, sketch: Sketch) -> None:
        super().paint_over(sketch)
        if (fit := self._unadjusted) and fit.model.degree == 1:
            name_line(sketch, fit, f"unadjusted slope {slope_in(Subject(self.analysis)).text(3)}", theme().own)

    def figure_note(self) -> str:
        verdict, equation = super().figure_note(), self.analysis.equation
        if not self._unadjusted:
            return verdict
        plain = "" if isinstance(equation, Undefined) else f" Unadjusted (dashed): {equation}."
        return f"The equation above is adjusted for group (solid).{plain} {verdict}"


class WhyStep(SimpsonStep):
    title = "Why"
    try_this = "drag the groups side by side and watch w."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.mix = self.table_view("mix", 0, 1.5, 0.3, 1.3, 0.3, 1.5, 0.3, 1.4, 0.3, 1.5)
        self.words = self.sentence_view("words")
        self.lay_out(mix=self.mix, words=self.words)

    @property
    def _between(self) -> Stroke:
        return Stroke(theme().own, 2.0, dashed=True)

    def legend(self) -> list[LegendEntry]:
        return [("Between the group means", self._between)] if self.analysis.simpson else []

    def paint_curves(self, sketch: Sketch) -> None:
        simpson = self.analysis.simpson
        if simpson and (centre := simpson.pooled) and isinstance(slope := simpson.between_slope, float):
            sketch.curve(lambda x: centre.mean_y + slope * (x - centre.mean_x), self._between, sketch.across(step=100))
        super().paint_curves(sketch)
