"""The card's last line: the fit at an x that is typed in."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.analysis.prediction import predicted_at, with_prediction_at
from core.base.language import tr
from core.base.numbers import show_coordinate
from core.document.notation import symbols_of
from core.editing.shown import on_scale
from core.results.table import ResultTable
from core.topics.fit.prediction import PREDICTION_TIP, predicted_here
from gui.base.theme import theme
from gui.session.background import results_of
from gui.session.session import Session
from gui.widgets.controls import Binding, Field
from gui.widgets.layout import column, fill, row
from gui.widgets.result_views import TableView, painted_cell
from gui.widgets.text import Label, Readout, tooltip
from gui.widgets.typing import typed_in


class PredictionRow(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._name, self.answer = Label(), Readout()
        self.field = Field(tr("Predict at x"), Binding(self._read, self._take), session.notice.emit, PREDICTION_TIP)
        self.intervals = TableView((1.1, 1))
        fill(QHBoxLayout(self), (column(row(self._name, self.field, (self.answer, 1)), self.intervals, spacing=2),))

    def _read(self) -> str:
        scene = self._session.analysis.scene
        return "" if (x := predicted_at(scene)) is None else show_coordinate(x, scene.data.column("x").axis)

    def _take(self, text: str) -> None:
        own = self._session.scene.data.column("x")
        x = typed_in(self, text, own.axis) if text.strip() else None
        if x is not None:
            on_scale(own, x)
        self._session.look(lambda scene: with_prediction_at(scene, x))

    def refresh(self, table: ResultTable | None) -> None:
        """Shows the prediction in the table's first row, and its intervals. `table` is None until an x is typed."""
        scene, results = self._session.analysis.scene, results_of(self._session)
        x_name, y_name = symbols_of(scene.data)
        y_name = "ŷ" if y_name == "y" else y_name
        if not self._session.hold:
            # Translators: A box follows, in which the user types where to predict.
            self._name.setText(tr("At {x} =", x=x_name))
            self.field.setFixedWidth(theme().px(110 if scene.data.column("x").epoch else 64))
            self.field.sync()
        text, tip = f"{y_name} = ?", PREDICTION_TIP
        if table:
            cell = painted_cell(table.rows[0].cells[0])
            outside = results.of(predicted_here).extrapolating
            text = f"{y_name} = {cell.text}"
            if outside:
                text = tr("{prediction}, outside the data", prediction=text)
            tip = cell.tip
        self.answer.is_tab_stop = table is not None
        self.answer.set_text(text)
        self.answer.setToolTip(tooltip(f"{text}\n{tip}"))
        self.intervals.show_table(ResultTable("", tr("Intervals of the prediction"), table.rows[1:] if table else ()))
