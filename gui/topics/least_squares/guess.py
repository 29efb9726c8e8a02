"""Your own line, with its residuals as squares."""

from typing import Any, ClassVar

import numpy as np
from PySide6.QtWidgets import QGridLayout, QWidget

from core.base.numbers import digits_for, show
from core.base.undefined import Undefined
from core.document.conceal import with_hidden
from core.document.notation import notation_of
from core.fitting.equation import form_of
from core.fitting.fit import Fit
from core.topics.least_squares.own_curve import LABEL
from gui.base.theme import theme
from gui.canvas.curves import draw_squares, thinning_remark
from gui.drawing.sketch import Sketch
from gui.session.session import Session
from gui.topics.least_squares.step import OwnLineStep
from gui.widgets.controls import Check, NumberField, Tie
from gui.widgets.layout import row
from gui.widgets.stat_table import StatTable
from gui.widgets.text import Label


class GuessStep(OwnLineStep):
    title = "Your line"
    try_this = "hide the best fit, and shrink the squares by hand."
    overlays: ClassVar = {"squares": "Squares"}

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rss, self.words = StatTable("Your RSS and the least", (2, 1)), Label(wrap=True)
        hidden = Tie(lambda: self.analysis.fit_hidden, lambda hide: session.look(lambda s: with_hidden(s, "fit", hide)))
        self.hide_best = self.synced(
            Check("Hide the best fit", hidden, "Hides the fitted curve and all its numbers (H).")
        )
        self.fields: dict[int, tuple[Label, NumberField]] = {}
        self._typed = QWidget()
        self._grid = QGridLayout(self._typed)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.lay_out(
            numbers=self.rss, buttons=row(self.hide_best, None, self.show_best), typed=self._typed, words=self.words
        )

    def _add_field(self, power: int) -> None:
        def write(value: float) -> None:
            now, own = self.own.coefficients().get(power, 0.0), self.own
            if not isinstance(now, Undefined):
                self.session.edit(LABEL, own.plus(value - now, power).stored_in)

        tie, tip = Tie[Any](lambda: self.own.coefficients().get(power, 0.0), write), "Type a value and press Enter."
        self.fields[power] = Label(), NumberField(f"Your coefficient {power}", tie, self.session.notice.emit, tip, 4)
        for side, widget in enumerate(self.fields[power]):
            self._grid.addWidget(widget, power // 2, power % 2 * 2 + side)

    def show_numbers(self) -> None:
        model, notation = self.analysis.scene.model, notation_of(self.analysis.scene)
        self.rss.set_rows(self.rss_rows())
        self.words.setText(self._judgement())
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
                label.setText(f"Your {notation.true(power)}")
                field.digits = self._digits(power)
                field.sync()

    def _digits(self, power: int) -> int:
        """Enough for the coefficient, as shown, to put the curve where it is in the view."""
        view = self.session.view
        with np.errstate(all="ignore"):
            spread = view.height / 10 / np.float64(max(-view.left, view.right)) ** power
        return digits_for(self.own.coefficients().get(power, 0.0), float(spread))

    def _judgement(self) -> str:
        fit = self.analysis.fit
        if not isinstance(fit, Fit):
            return "Each square's side is a residual, so RSS is their total area."
        if self.own_root_rss > 1.0025 * fit.root_rss:
            return "Each square's side is a residual, so RSS is their total area. Yours can still shrink."
        verdict = (
            "That is the least there is."
            if self.own_root_rss == fit.root_rss
            else "That is within half a percent of the least."
        )
        mean = show(fit.level, form_of(self.analysis.equation).digits)
        return f"{verdict} The best constant is the mean, ȳ = {mean}." if fit.model.degree == 0 else verdict

    def paint_under(self, sketch: Sketch) -> None:
        sample = self.analysis.sample
        if self.shows("squares"):
            self._drawn = draw_squares(sketch, sample.x, sample.y, self.own.at, theme().own)

    def paint_over(self, sketch: Sketch) -> None:
        super().paint_over(sketch)
        if self.shows("squares"):
            thinning_remark(sketch, self.analysis, self._drawn)
