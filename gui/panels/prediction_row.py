"""The card's last line: the fit at an x that is typed in."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.analysis.prediction import MEDIAN_NOTE, estimates_median, predicted_at, prediction_of, with_prediction_at
from core.analysis.quantities import TIPS
from core.base.numbers import show_coordinate, show_level
from core.base.undefined import Undefined
from core.document.notation import symbols_of
from core.document.options import SHOW_INFERENCE
from core.editing.shown import on_scale
from gui.base.theme import theme
from gui.session.session import Session
from gui.widgets.controls import Field, Tie
from gui.widgets.layout import column, fill, row
from gui.widgets.stat_table import Cell, Row, StatTable, heading
from gui.widgets.text import Label, Readout, tooltip
from gui.widgets.typing import typed_in


class PredictionRow(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._name, self.answer = Label(), Readout()
        self.field = Field("Predict at x", Tie(self._read, self._take), session.notice.emit, TIPS["prediction"])
        self.intervals = StatTable("Intervals of the prediction", (1, 1))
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

    def refresh(self) -> None:
        analysis, colours = self._session.analysis, theme()
        scene = analysis.scene
        x_column, y_column, x = scene.data.column("x"), scene.data.column("y"), predicted_at(scene)
        x_name, y_name = symbols_of(scene.data)
        y_name = "ŷ" if y_name == "y" else y_name
        if not self._session.hold:
            self._name.setText(f"At {x_name} =")
            self.field.setFixedWidth(colours.px(110 if x_column.epoch else 64))
            self.field.sync()
        rows: list[Row] = []
        if x is None:
            text, tip = f"{y_name} = ?", TIPS["prediction"]
        else:
            found, axis = prediction_of(analysis, x), y_column.axis
            text = f"{y_name} = {found.shown(found.y, axis)}{', outside the data' * found.extrapolating}"
            reason = found.y.reason if isinstance(found.y, Undefined) else ""
            tip = " ".join((reason or TIPS["prediction"], MEDIAN_NOTE * estimates_median(scene)))
            bands = {"fit": found.confidence_band, "a new point": found.prediction_band}
            for what, ends in bands.items() if self._session.get(SHOW_INFERENCE) else ():
                why = next((end.reason for end in ends if isinstance(end, Undefined)), TIPS["interval"])
                rows.append(
                    [heading(f"{show_level(analysis.level)}, {what}", why), Cell(found.shown_ends(ends, axis), why)]
                )
        self.answer.set_text(text)
        self.answer.setToolTip(tooltip(f"{text}\n{tip}".strip()))
        self.intervals.set_rows(rows)
