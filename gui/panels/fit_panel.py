"""The fit's card: the fit in words, its equation and coefficients, both estimates of σ², and a prediction."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QVBoxLayout, QWidget

from core.analysis.analysis import HIDDEN, Analysis
from core.analysis.prediction import predicted_at
from core.base.language import tr, trc
from core.base.numbers import show_level
from core.base.undefined import Undefined
from core.document.conceal import FIT_LOCKED, with_hidden
from core.document.notation import units_note
from core.document.options import LEVEL, ORIGINAL_AXES, SHOW_INFERENCE
from core.document.original import is_scaled
from core.document.showing import EQUATION, PREDICTION, is_shown
from core.fitting.equation import form_of
from core.fitting.fit import Fit, NoFit
from core.results.quantity import Sentence
from core.results.table import ResultTable
from core.topics.fit.groups import GROUPS
from core.topics.fit.whole_fit import FIT
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.panels.card_rows import in_one_line, undefined_note
from gui.panels.derived_list import DerivedList
from gui.panels.equation_view import EquationView
from gui.panels.group_equations import GroupEquations
from gui.panels.prediction_row import PredictionRow
from gui.panels.reading_view import ReadingView
from gui.session.background import results_of
from gui.session.commands import set_degree
from gui.session.session import Session
from gui.steps.step import Step
from gui.widgets.controls import Binding, Check
from gui.widgets.flow import ColumnFlow
from gui.widgets.layout import FittedScroller, button, column, fill, row
from gui.widgets.menus import add_choice
from gui.widgets.result_views import TableView
from gui.widgets.stat_table import ROW_PIXELS, StatTable
from gui.widgets.text import Label, tooltip
from gui.widgets.tools import Picker
from gui.widgets.wrapping import WrappingRow

_UNADJUSTED = tr("Unadjusted: the dashed one on the canvas.")
_EQUATION_TIP = tr("The curve with the smallest sum of squared residuals. It shows enough digits to redraw it.")
_ROOM_FOR_ALL_HEADINGS = 620
_COLUMN_WIDTHS = {"": 1.5, "se": 1.1, "t": 0.95, "p": 1.3, "low": 2.4}
_TALLEST_PART = 2000
_LEVELS = (0.5, 0.8, 0.9, 0.95, 0.99, 0.999)


def _is_narrow(width: int) -> bool:
    return width < theme().px(346)


@guarded
class FitPanel(QWidget):
    def __init__(self, session: Session, step: Callable[[], Step]) -> None:
        super().__init__()
        self._session, self._step = session, step
        self.reading = ReadingView()
        session.scene_entered.connect(self.reading.give_room_back)
        self.equation = EquationView()
        self.equation.setToolTip(tooltip(_EQUATION_TIP))
        self.coefficients = TableView()
        self.noise = TableView(names=2, shrink_all=True)
        self.summary = StatTable(tr("Summary"), (1,), names=4, shrink_all=True)
        self.prediction = PredictionRow(session)
        self.groups = GroupEquations()
        self.derived = DerivedList(session)
        self.remedy = button("", self._remedy)
        self.widen = button("", lambda: session.set(SHOW_INFERENCE, not session.get(SHOW_INFERENCE)), role="link")
        self.widen.setToolTip(tooltip(tr("Show or hide each coefficient's standard error, t, p-value and interval.")))
        self.level = Picker(tr("Level of every interval"), self._list_levels)
        original = Binding(lambda: session.get(ORIGINAL_AXES), lambda on: session.set(ORIGINAL_AXES, on))
        self.original = Check(tr("Original axes"), original, tr("Draw the same fit in the columns' own units (O)."))
        self._equation_area, self._coefficient_area = FittedScroller(self.equation), FittedScroller(self.coefficients)
        self.title = Label(tr("Coefficients"), "muted")
        self._top = row((self._equation_area, 1), column(self.remedy, None))
        self._heading = WrappingRow(self.title, None, row(self.level, self.widen))
        self._table = column(self._heading, self._coefficient_area, spacing=0)
        self._noise_title = Label(tr("Noise around the fit"), "muted")
        self._fit_as_a_whole = column(self._noise_title, self.noise, self.summary, spacing=0)
        parts = (
            self.reading,
            self._top,
            self.original,
            self._table,
            self._fit_as_a_whole,
            self.prediction,
            self.groups,
            self.derived,
        )
        fill(QVBoxLayout(self), (ColumnFlow(*parts),), 0, (12, 8))
        self._parts = parts
        self.noise.installEventFilter(self)

    @property
    def is_empty(self) -> bool:
        return all(part.isHidden() for part in self._parts)

    def fit_to_height(self, room: int) -> None:
        """Fits the card to a side column of that height.

        A long equation or table scrolls, so that σ² and the step stay in sight.
        """
        px = theme().px
        spare = 0.68 * room - px(135) if self._session.presenting else 0.58 * room - px(215)
        rows = max(3, int(spare // px(ROW_PIXELS)))
        self._coefficient_area.set_height_limit(px(ROW_PIXELS) * rows)
        has_room = room >= px(_ROOM_FOR_ALL_HEADINGS) and not self._session.presenting
        self._noise_title.setVisible(has_room and bool(self.noise.count))
        self.groups.fit_to_rows(rows)
        self.derived.fit_to_rows(rows)
        self._equation_area.set_height_limit(px(max(80, 10 * rows)))

    def show_whole(self) -> None:
        """Stops the card's parts from scrolling, for when the card as a whole does."""
        for area in self.findChildren(FittedScroller):
            area.set_height_limit(theme().px(_TALLEST_PART))

    @property
    def least_width(self) -> int:
        """The width below which the words of the card's tables would be cut off."""
        return max(self.coefficients.least_width, self.noise.least_width)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent) and _is_narrow(event.size().width()) != _is_narrow(event.oldSize().width()):
            self._session.request_refresh()
        return False

    def _list_levels(self, menu: QMenu) -> None:
        now = self._session.get(LEVEL)
        for level in sorted({*_LEVELS, now}):
            add_choice(menu, show_level(level), level == now, partial(self._session.set, LEVEL, level))

    def _remedy(self) -> None:
        fit = self._session.analysis.fit
        if fit is HIDDEN:
            self._session.look(lambda scene: with_hidden(scene, "fit", False))
        elif isinstance(fit, NoFit) and (degree := fit.workable_degree) is not None:
            set_degree(self._session, degree)

    def refresh(self) -> None:
        session, analysis = self._session, self._session.analysis
        scene, fit, form = analysis.scene, analysis.fit, form_of(analysis.equation)
        self._show_equation(analysis)
        items = results_of(session).on_show(FIT)
        self._show_reading(next((each for each in items if isinstance(each, Sentence) and each.key == "reading"), None))
        tables = {item.key: item for item in items if isinstance(item, ResultTable)}
        self._show_tables(tables["coefficients"], tables["noise"], tables["summary"])
        predicts = is_shown(scene, PREDICTION) and not (session.presenting and predicted_at(scene) is None)
        if predicts:
            self.prediction.refresh(tables.get(PREDICTION))
        self._show_groups()
        self.derived.refresh()
        if session.steady:
            return
        workable = fit.workable_degree if isinstance(fit, NoFit) else None
        remedy = trc("the hidden fit", "Show it") if fit is HIDDEN else ""
        if workable is not None:
            remedy = tr("Use degree {degree}", degree=workable)
        wide = session.get(SHOW_INFERENCE)
        self.remedy.setText(remedy)
        self.widen.setText(tr("Estimates only") if wide else trc("the coefficients", "How sure are they?"))
        self.level.show_choice(show_level(analysis.level))
        self.original.sync()
        for widget, shown in (
            (self.remedy, remedy and not (fit is HIDDEN and (session.presenting or FIT_LOCKED.of(scene)))),
            (self._top, is_shown(scene, EQUATION)),
            (self.original, is_scaled(scene)),
            (self.level, wide),
            (self._heading, form.origin or not session.presenting),
            (self._table, self.coefficients.count),
            (self._fit_as_a_whole, self.noise.count or self.summary.count),
            (self.prediction, predicts),
            (self.groups, self.groups.table.count),
        ):
            widget.setVisible(bool(shown))

    def _show_reading(self, reading: Sentence | None) -> None:
        if reading is None:
            self.reading.give_room_back()
        self.reading.set_sentences(reading.pieces if reading else (), self._session.steady)
        if not self._session.steady:
            self.reading.setVisible(self.reading.has_room)

    def _show_groups(self) -> None:
        """Simpson's paradox lists the groups' fits itself, so there the card adds them only for their predictions."""
        results = results_of(self._session)
        table = next((item for item in results.on_show(GROUPS) if isinstance(item, ResultTable)), None)
        is_repeated = results.scene.look.topic == "simpson" and predicted_at(results.scene) is None
        self.groups.show_table(None if is_repeated else table, results.scene)

    def _show_tables(self, coefficients: ResultTable, noise: ResultTable, summary: ResultTable) -> None:
        self.title.setText(coefficients.title)
        widths = [_COLUMN_WIDTHS[column.key] for column in coefficients.columns]
        self.coefficients.widths = (0.45, *widths) if widths else (1, 1)
        self.coefficients.show_table(coefficients)
        self._show_noise(noise)
        cells, many = in_one_line(summary), len(self._session.scene.points) >= 1000
        shares = {"n": 1.3 if many else 0.8, "rss": 1.35}
        self.summary.set_rows([cells] if cells else [], [shares.get(row.key, 1.2) for row in summary.rows] or [1])

    def _show_noise(self, noise: ResultTable) -> None:
        """A value with a power of ten needs more room. On a narrow card it takes that of its formula."""
        is_narrow = _is_narrow(self.noise.width())
        has_power = any("×" in cell.write(0) for each in noise.rows for cell in each.cells)
        if has_power:
            self.noise.widths = 1.55, 1.2, 1.2, 1.2
        else:
            self.noise.widths = (1.7, 1.3, 0.9, 1.1) if is_narrow else (1.75, 1.4, 0.9, 1.1)
        self.noise.names = 1 if has_power and is_narrow else 2
        self.noise.show_table(noise)
        if has_power and is_narrow:
            lines = map(self.noise.cells, range(self.noise.count))
            self.noise.set_rows([[label, *values] for label, _, *values in lines], (1.8, 1.5, 1.7))

    def _show_equation(self, analysis: Analysis) -> None:
        fit, equation, steady = analysis.fit, analysis.equation, self._session.steady
        if not is_shown(analysis.scene, EQUATION):
            self.equation.set_equation([], [], "", steady)
        elif isinstance(equation, Undefined):
            self.equation.set_equation([], [], equation.reason, steady)
        elif isinstance(fit, Fit):
            note = _UNADJUSTED if self._step().stage().shifts else undefined_note(fit) or units_note(analysis.scene)
            own = analysis.original_equation
            self.equation.set_equation(equation.pieces, own.pieces if own else [], note, steady)
