"""Leverage and Cook's distance as marker size."""

from typing import ClassVar

import numpy as np

from core.base.arrays import Floats
from core.base.bidi import isolated, one_line
from core.base.numbers import show, show_on_axis
from core.base.undefined import Undefined
from core.document.options import Option
from core.fitting.fit import Fit, NoFit
from core.fitting.influence import Influence, fit_without
from gui.base.theme import theme
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import Key
from gui.drawing.markers import Marker
from gui.drawing.sketch import Sketch
from gui.session.deferred import CATCHING_UP
from gui.session.session import Session
from gui.topics.diagnostics.step import DiagnosticStep
from gui.widgets.controls import Choice
from gui.widgets.layout import row
from gui.widgets.stat_table import Cell, Row, StatTable, heading, number, share
from gui.widgets.text import Label, Readout

SIZE_BY = Option("diagnostics.size_by", "cooks", choices=("cooks", "leverage"))
_NAMES = {"cooks": "Cook's distance", "leverage": "Leverage"}
_LEVERAGE = "How strongly the point pulls the curve towards itself, from 0 to 1. It depends on x alone."
_COOKS = "How far the whole fit would move without this point. Above about 1 is a lot."
_LISTED = 4


class InfluenceStep(DiagnosticStep):
    title = "Influence"
    try_this = "lift an end point, then one in the middle."
    overlays: ClassVar = {"influence/ghost": "The fit without the point pointed at"}

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.size_by = self.synced(Choice("Marker size shows", self.tie(SIZE_BY), _NAMES))
        self.largest = StatTable("The most influential points", (1, 1, 1.1, 1.1, 1.1), names=0)
        self.words = Label(role="muted", wrap=True)
        self.progress = Readout(muted=True)
        self.lay_out(
            size=row(Label("Marker size shows"), (self.size_by, 1)),
            numbers=self.largest,
            progress=self.progress,
            words=self.words,
        )

    def _measure(self, influence: Influence) -> Floats:
        return influence.cooks_distance if self.session.get(SIZE_BY) == "cooks" else influence.leverage

    def show_numbers(self) -> None:
        influence, sample, scene, view = self.influence, self.points, self.analysis.scene, self.session.view
        self.progress.set_text(f"{CATCHING_UP} Not every point is ranked yet." if self.surveyor.catching_up else "")
        if isinstance(influence, NoFit):
            self.largest.set_rows([])
            self.words.setText(influence.reason)
            return
        top = np.argsort(-np.nan_to_num(self._measure(influence), nan=np.inf), kind="stable")[:_LISTED].tolist()
        is_named = scene.data.roles.label is not None
        first = map(heading, ["name"] if is_named else ["x", "y"])
        rows: list[Row] = [[*first, heading("residual"), heading("leverage", _LEVERAGE), heading("Cook's", _COOKS)]]
        for at in top:
            cooks = float(influence.cooks_distance[at])
            x = show_on_axis(float(sample.x[at]), scene.x_axis, view.width / 10)
            y = show_on_axis(float(sample.y[at]), scene.y_axis, view.height / 10)
            name = isolated(one_line(scene.data.names_of(sample.ids[at : at + 1])[0])) or f"({x}, {y})"
            which = [Cell(name, f"{name}\nx {x},  y {y}")] if is_named else [Cell(x, x), Cell(y, y)]
            residual, leverage = show(float(influence.residual[at])), share(float(influence.leverage[at]), _LEVERAGE)
            distance = number(cooks if np.isfinite(cooks) else influence.why_undefined(at), _COOKS, 3)
            rows.append([*which, residual, leverage, distance])
        widths = [2.8 if axis.epoch else 1.4 if axis.clock else 1 for axis in (scene.x_axis, scene.y_axis)]
        self.largest.names = int(is_named)
        self.largest.set_rows(rows, (*([2.2] if is_named else widths), 1, 1.1, 1))
        self.words.setText("Point at or hold a point to see the fit without it.")

    def ghost(self) -> Fit | Undefined | None:
        session, fit = self.session, self.analysis.fit
        if not self.shows("influence/ghost"):
            return None
        if session.hold or session.hover is None or isinstance(fit, NoFit) or self.analysis.large:
            return super().ghost()
        sample = self.analysis.sample
        found = np.flatnonzero(sample.ids == session.hover)
        return fit_without(fit, sample.x[found[0]], sample.y[found[0]]) if len(found) else None

    def legend(self) -> list[Key]:
        return [(f"Size: {_NAMES[self.session.get(SIZE_BY)]}", Marker(theme().grey, size=13, opacity=0.6))]

    def paint_under(self, sketch: Sketch) -> None:
        influence, sample, style = self.influence, self.points, PointStyle(self.analysis)
        if isinstance(influence, NoFit):
            return
        # The added area is in proportion to the measure, on one scale for all data, up to a limit.
        sizes = np.rint(np.sqrt(style.size**2 + 1600 * np.nan_to_num(self._measure(influence)).clip(0, 2))).astype(
            np.intp
        )
        grown = sizes > style.size
        sketch.markers_by_kind(
            sample.x[grown],
            sample.y[grown],
            (sizes * 256 + sample.group)[grown],
            lambda kind: style.marker(kind % 256)._replace(size=kind // 256, opacity=0.4),
        )

    def paint_over(self, sketch: Sketch) -> None:
        super().paint_over(sketch)
        self.remark_on_thinning(sketch)
