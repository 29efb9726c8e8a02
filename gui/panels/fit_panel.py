"""The numbers that are always in sight: equation, coefficients and both estimates of σ²."""

from collections.abc import Callable

from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.analysis.analysis import HIDDEN, Analysis
from core.analysis.quantities import TIPS, Quantity, coefficients, divisor_of, short_variable, statistic
from core.base.numbers import SIGMA_HAT, digits_for, show_interval, show_level
from core.base.undefined import Undefined
from core.document.conceal import with_hidden
from core.document.notation import units_note
from core.document.options import SHOW_INFERENCE
from core.fitting.equation import Equation, form_of
from core.fitting.fit import Fit, NoFit
from core.fitting.model import LINE
from gui.panels.equation_view import EquationView
from gui.session.commands import set_degree
from gui.session.session import Session
from gui.steps.step import Step
from gui.widgets.layout import Scroller, button, column, fill, row, rule
from gui.widgets.stat_table import ROW_PIXELS, Cell, Row, StatTable, heading, number
from gui.widgets.text import Label, tooltip

_UNADJUSTED = "Unadjusted: the dashed one on the canvas."


class FitPanel(QWidget):
    def __init__(self, session: Session, step: Callable[[], Step]) -> None:
        super().__init__()
        self._session, self._step = session, step
        self.equation = EquationView()
        self.equation.setToolTip(tooltip(TIPS["equation"]))
        self.coefficients = StatTable("Coefficients", (1, 1))
        self.noise = StatTable("Estimates of the noise variance", (1.55, 1.5, 0.95, 1.1), names=2, shrink_all=True)
        self.summary = StatTable("Summary", (1, 1.3, 1.25, 1.15), names=4, shrink_all=True)
        self.remedy = button("", self._remedy)
        self.widen = button("", lambda: session.set(SHOW_INFERENCE, not session.get(SHOW_INFERENCE)), role="link")
        self.widen.setToolTip(tooltip("Show or hide each coefficient's standard error, interval and p-value."))
        self._equation_area = Scroller(self.equation, 60)
        self._coefficient_area = Scroller(column(self.coefficients, None, spacing=0), 3 * ROW_PIXELS)
        self.title = Label("Coefficients", "heading")
        self._table = column(row(self.title, None, self.widen), self._coefficient_area, spacing=0)
        top = row((self._equation_area, 1), column(self.remedy, None))
        fill(QVBoxLayout(self), (top, self._table, rule(), self.noise, self.summary), 4, (12, 8))

    def use_height(self, window_rows: float) -> None:
        """A taller window shows more of a long equation and table."""
        spare = max(0, int((window_rows - 720) / 60))
        tight = window_rows < 580 and not self._session.presenting
        rows = min(9, 2 if tight else 3 if window_rows < 700 else 4 + spare)
        self._coefficient_area.keep_height(ROW_PIXELS * (rows + (rows < 4 and self._session.get(SHOW_INFERENCE))))
        self._equation_area.keep_height(42 if tight else 58 + 19 * min(spare // 2, 2))

    def _remedy(self) -> None:
        fit = self._session.analysis.fit
        if fit is HIDDEN:
            self._session.look(lambda scene: with_hidden(scene, "fit", False))
        elif isinstance(fit, NoFit) and (degree := fit.workable_degree) is not None:
            set_degree(self._session, degree)

    def refresh(self) -> None:
        analysis, wide = self._session.analysis, self._session.get(SHOW_INFERENCE)
        fit = analysis.fit
        self._show_equation(analysis)
        weights = (0.55, 1.3, 1.15, 2.5, 1.05) if wide else (1, 1)
        form = form_of(analysis.equation)
        self.title.setText(f"In powers of {short_variable(form)}" if form.origin else "Coefficients")
        self.coefficients.set_rows(_coefficient_rows(analysis, form, wide), weights)
        self.noise.set_rows(_noise_rows(analysis, brief=self._session.presenting))
        self.summary.set_rows([_summary_row(analysis)])
        if self._session.hold and isinstance(fit, Fit) and self.remedy.isHidden():
            return
        workable = fit.workable_degree if isinstance(fit, NoFit) else None
        remedy = "Show it" if fit is HIDDEN else "" if workable is None else f"Use degree {workable}"
        self.remedy.setVisible(bool(remedy))
        self.remedy.setText(remedy)
        self._table.setHidden(self._session.presenting)
        self.widen.setText("Estimates only" if wide else "Add SE, interval, p")

    def _show_equation(self, analysis: Analysis) -> None:
        fit, equation = analysis.fit, analysis.equation
        if isinstance(equation, Undefined):
            self.equation.set_equation([], equation.reason)
        elif isinstance(fit, Fit):
            note = _UNADJUSTED if self._step().stage().shifts else _why_dashes(fit) or units_note(analysis.scene)
            self.equation.set_equation(equation.pieces, note)


def _why_dashes(fit: Fit) -> str:
    if not fit.residual_df:
        return "Exact fit: no point is left over to measure the noise."
    values = (fit.r_squared, fit.rss, fit.sigma2_unbiased)
    reason = next((value.reason for value in values if isinstance(value, Undefined)), "")
    return reason or ("" if fit.root_rss else "Every point is on the curve: there is no noise.")


def _cell(quantity: Quantity, digits: int = 4, bold: bool = False) -> Cell:
    return number(quantity.value, quantity.tip, bold=bold)._replace(text=quantity.text(digits))


def _coefficient_rows(analysis: Analysis, form: Equation, wide: bool) -> list[Row]:
    rows: list[Row] = []
    if wide:
        interval = f"{show_level(analysis.level)} interval"
        titles = ("", ""), ("estimate", ""), ("SE", TIPS["se"]), (interval, TIPS["interval"]), ("p", TIPS["p"])
        rows.append([heading(*title) for title in titles])
    for term in coefficients(analysis, form):
        estimate = term.estimate
        digits = digits_for(estimate.value, term.se.value, form.digits) if wide else form.digits
        name = estimate.symbol if wide else f"{estimate.symbol}   {estimate.name}"
        cells = [Cell(name, estimate.tip), _cell(estimate, digits, bold=True)]
        if wide:
            cells += [_cell(term.se, 3), _cell(term.low)._replace(text=show_interval(term.interval)), _cell(term.p)]
        rows.append(cells)
    return rows


def _labelled(quantity: Quantity, digits: int = 4) -> Cell:
    cell = _cell(quantity, digits)
    relation = " " if cell.muted else "" if cell.text[0] in "<>" else "= "
    return Cell(f"{quantity.symbol} {relation}{cell.text}", cell.tip)


def _noise_rows(analysis: Analysis, brief: bool) -> list[Row]:
    return [
        [
            Cell(f"{SIGMA_HAT}² {name}", TIPS[variance]),
            heading(divisor_of(analysis, variance), TIPS[variance]),
            _cell(statistic(analysis, variance), bold=True),
            _labelled(statistic(analysis, root), 3),
        ]
        for name, variance, root in (
            ("unbiased", "sigma2_unbiased", "sigma"),
            ("max. lik." if brief else "max. likelihood", "sigma2_mle", "sigma_mle"),
        )
    ]


def _summary_row(analysis: Analysis) -> Row:
    shares = ("r_squared", "r") if analysis.scene.model == LINE else ("r_squared",)
    return [
        Cell("n = …" if analysis.pending else f"n = {analysis.rows.n:,}", TIPS["n"]),
        _labelled(statistic(analysis, "rss")),
        *(_labelled(statistic(analysis, key), 3) for key in shares),
    ]
