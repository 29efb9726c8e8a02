"""This step draws the user's own line, with its residuals as squares."""

from typing import Any, ClassVar

from PySide6.QtWidgets import QGridLayout, QWidget

from core.base.language import tr
from core.base.undefined import Undefined
from core.document.conceal import with_hidden
from core.document.notation import notation_of
from core.topics.least_squares.guess_results import coefficient_digits, own_coefficient
from core.topics.least_squares.own_curve import LABEL
from core.topics.least_squares.praise import earns_praise
from gui.base.theme import theme
from gui.canvas.curves import draw_squares, thinning_remark
from gui.drawing.sketch import Sketch, Stroke
from gui.session.session import Session
from gui.topics.least_squares.step import OwnLineStep
from gui.widgets.controls import Binding, Check, NumberField
from gui.widgets.speech import announce
from gui.widgets.text import Label
from gui.widgets.wrapping import WrappingRow


class GuessStep(OwnLineStep):
    title = tr("Your line")
    try_this = tr("Hide the best fit, and shrink the squares by hand.")
    overlays: ClassVar = {"squares": tr("Squares"), "praise": tr("Praise for a line near the best")}

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rss, self.words = self.table_view("numbers", 2, 1), self.sentence_view("words")
        hidden = Binding(
            lambda: self.analysis.fit_hidden, lambda hide: session.look(lambda s: with_hidden(s, "fit", hide))
        )
        self.hide_best = self.synced(
            Check(tr("Hide the best fit"), hidden, tr("Hides the fitted curve and all its numbers (H)."))
        )
        self._praised = False
        self.fields: dict[int, tuple[Label, NumberField]] = {}
        self._typed = QWidget()
        self._grid = QGridLayout(self._typed)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.lay_out(
            numbers=self.rss,
            buttons=WrappingRow(self.hide_best, None, self.show_best),
            typed=self._typed,
            words=self.words,
        )

    def _add_field(self, power: int) -> None:
        def write(value: float) -> None:
            now, own = self.own.coefficients().get(power, 0.0), self.own
            if not isinstance(now, Undefined):
                self.session.edit(LABEL, own.plus(value - now, power).stored_in)

        binding, tip = (
            Binding[Any](lambda: own_coefficient(self.results, power).value, write),
            tr("Type a value and press Enter."),
        )
        self.fields[power] = (
            Label(),
            NumberField(tr("Your coefficient {power}", power=power), binding, self.session.notice.emit, tip, 4),
        )
        for side, widget in enumerate(self.fields[power]):
            self._grid.addWidget(widget, power // 2, power % 2 * 2 + side)

    def show_numbers(self) -> None:
        was_praised, self._praised = self._praised, self.shows("praise") and self.results.of(earns_praise)
        if self._praised and not was_praised:
            announce(self, self.wording.praise)
        model, notation = self.analysis.scene.model, notation_of(self.analysis.scene)
        if self.session.hold:
            return
        self.hide_best.setEnabled(self.show_best.isEnabled())
        while len(self.fields) <= max(model.degree, 1):
            self._add_field(len(self.fields))
        for power, (label, field) in self.fields.items():
            used = (not model.intercept) <= power <= model.degree
            label.setVisible(used)
            field.setVisible(used)
            if used:
                # Translators: {symbol} is a coefficient's symbol, such as β₁.
                label.setText(tr("Your {symbol}", symbol=notation.true(power)))
                field.digits = coefficient_digits(self.results, power)
                field.sync()

    def paint_under(self, sketch: Sketch) -> None:
        sample = self.analysis.sample
        if self.shows("squares"):
            self._drawn = draw_squares(sketch, sample.x, sample.y, self.own.at, theme().own)

    def paint_over(self, sketch: Sketch) -> None:
        praises = self._praised and not sketch.on_paper
        if praises:
            sketch.curve(self.own.at, Stroke(theme().truth, 13, opacity=0.35), sketch.across(step=4))
        super().paint_over(sketch)
        if praises:
            sketch.labels.name_curve(self.own.at, self.wording.praise, theme().truth)
        if self.shows("squares"):
            thinning_remark(sketch, self.analysis, self._drawn)
