"""Groups or scenes side by side, each with its own fit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.analysis.analysis import Analysis
from core.analysis.extremes import ends_of
from core.analysis.quantities import TIPS
from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.numbers import SIGMA_HAT
from core.base.undefined import Undefined, Value
from core.document.options import Option
from core.document.scene import Scene
from core.document.view import View
from core.fitting.fit import Fit, NoFit
from core.fitting.terms import slope_of
from gui.base.theme import theme
from gui.canvas.curves import draw_fit
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import Frame, Ruler
from gui.drawing.markers import Marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Click
from gui.plots.plot import Chart, Plot
from gui.session.deferred import CATCHING_UP
from gui.session.session import Session
from gui.topics.diagnostics.step import DiagnosticStep
from gui.topics.diagnostics.survey import Surveyor
from gui.widgets.controls import Choice, Tie
from gui.widgets.layout import row
from gui.widgets.stat_table import Cell, Row, StatTable, heading, number, share
from gui.widgets.text import Label

PAGE = Option("diagnostics.compare", "")
_AT_ONCE = 4
_MOST_DOTS = 600
_NO_SLOPE = Undefined("Only a straight line has one slope.")


@dataclass(frozen=True, eq=False)
class _Panel:
    name: str
    analysis: Analysis
    group: int | None
    marker: Marker
    fit: Fit | NoFit
    choose: Callable[[], None]

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return self.analysis.scene.x_axis, self.analysis.scene.y_axis


class CompareStep(DiagnosticStep):
    title = "Compare"
    try_this = "open Examples > Anscombe's quartet."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.page = self.synced(Choice("What to compare", Tie(self._page, partial(session.set, PAGE)), {}))
        self._chooser = row(Label("Compare"), (self.page, 1))
        self.numbers = StatTable("The compared fits", (2, 0.8, 1.1, 1.1, 1))
        self.words = Label("There is nothing to compare yet. Add a group, or a scene from the Scene menu.", wrap=True)
        self.plots = [
            Plot(session, f"Comparison {place + 1}", partial(self._chart, place)) for place in range(_AT_ONCE)
        ]
        self._surveyors = [Surveyor(session, self) for _ in range(_AT_ONCE)]
        self._others: dict[int, tuple[Scene, Analysis]] = {}
        self.lay_out(self._chooser, self.words, self.numbers, None)

    def _pages(self) -> dict[str, str]:
        counts = {"groups": len(self.analysis.scene.groups), "scenes": len(self.session.document.scenes)}
        return {
            f"{kind} {first}": f"the {kind}"
            if count <= _AT_ONCE
            else f"{kind} {first + 1} to {min(first + _AT_ONCE, count)}"
            for kind, count in counts.items()
            for first in range(0, count if count > 1 else 0, _AT_ONCE)
        }

    def _page(self) -> str:
        pages, own = self._pages(), f"scenes {self.session.scene_index // _AT_ONCE * _AT_ONCE}"
        return next((page for page in (self.session.get(PAGE), "groups 0", own) if page in pages), "")

    @property
    def _panels(self) -> list[_Panel]:
        return self.analysis.cached("compared", self._build_panels)

    def _build_panels(self) -> list[_Panel]:
        kind, _, first = self._page().partition(" ")
        count = len(self.analysis.scene.groups if kind == "groups" else self.session.document.scenes)
        indexes = range(int(first), min(int(first) + _AT_ONCE, count)) if kind else range(0)
        self._others = {index: kept for index, kept in self._others.items() if index in indexes}
        return [self._group_panel(index) if kind == "groups" else self._scene_panel(index) for index in indexes]

    def _group_panel(self, index: int) -> _Panel:
        analysis = self.analysis
        marker, choose = PointStyle(analysis, shrink=0.7).marker(index), partial(self.session.set_current_group, index)
        return _Panel(
            analysis.scene.groups[index].name,
            analysis,
            index,
            marker,
            analysis.group_fits[index],
            choose,
        )

    def _scene_panel(self, index: int) -> _Panel:
        scene = self.session.document.scenes[index]
        if self._others.get(index, (None,))[0] is not scene:
            self._others[index] = scene, Analysis(scene)
        analysis = self.analysis if index == self.session.scene_index else self._others[index][1]
        fit = NoFit("Open this large scene to fit it.") if analysis.slow else analysis.fit
        marker = Marker(theme().groups[0], size=PointStyle(analysis, shrink=0.7).size)
        return _Panel(scene.name, analysis, None, marker, fit, partial(self.session.go_to, index))

    def show_numbers(self) -> None:
        panels = self._panels
        if not self.session.hold:
            self.page.offer(self._pages())
            self._chooser.setVisible(self.page.count() > 1)
            self.words.setHidden(bool(panels))
            for place, plot in enumerate(self.plots):
                plot.setVisible(place < len(panels))
        titles = ("n", "n"), ("slope", "slope"), (f"{SIGMA_HAT}²", "sigma2_unbiased"), ("R²", "r_squared")
        rows: list[Row] = [["", *(heading(title, TIPS[tip]) for title, tip in titles)]] if panels else []
        for panel in panels:
            name, fit = Cell(panel.name, panel.name), panel.fit
            if isinstance(fit, NoFit):
                rows.append([name, Cell(f"— {fit.reason}", fit.reason, muted=True)])
            else:
                slope: Value = slope_of(fit).estimate if fit.model.degree == 1 else _NO_SLOPE
                rows.append(
                    [
                        name,
                        f"{fit.n:,}",
                        *(number(value, digits=3) for value in (slope, fit.sigma2_unbiased)),
                        share(fit.r_squared),
                    ]
                )
        self.numbers.set_rows(rows)

    def _dots(self, place: int) -> tuple[Floats, Floats]:
        """A few hundred of a panel's points, with its extremes among them."""
        panel, surveyor = self._panels[place], self._surveyors[place]

        def thinned() -> tuple[Floats, Floats]:
            if len(points) <= _MOST_DOTS:
                return points.x, points.y
            residuals = [panel.fit.residuals(points.x, points.y)] if isinstance(panel.fit, Fit) else []
            kept = ends_of(points.x, points.y, *residuals, count=10)
            kept[:: 1 + len(points) // _MOST_DOTS] = True
            return points.x[kept], points.y[kept]

        points = surveyor.points(panel.analysis, panel.fit, panel.group)
        return self.analysis.cached((panel, surveyor.survey), thinned)

    def settle(self) -> None:
        for place in range(len(self._panels)):
            self._dots(place)

    def _chart(self, place: int) -> Chart | Undefined:
        if place >= len(self._panels):
            return Undefined("")
        panel = self._panels[place]
        axes, (x, y) = panel.axes, self._dots(place)
        # Plots of the same quantities share their axes, or they could not be compared.
        alike = [other for other, each in enumerate(self._panels) if each.axes == axes]
        view = self.analysis.cached(
            (axes, *(surveyor.survey for surveyor in self._surveyors)),
            lambda: View.around(*map(np.concatenate, zip(*map(self._dots, alike), strict=True))),
        )

        def draw(sketch: Sketch) -> None:
            sketch.markers(x, y, panel.marker)
            if isinstance(panel.fit, Fit):
                draw_fit(sketch, panel.fit, Stroke(theme().ink, 1.8))
                if self._surveyors[place].catching_up:
                    sketch.labels.remark(CATCHING_UP)
                elif len(x) < panel.fit.n:
                    sketch.labels.remark(f"{len(x):,} of {panel.fit.n:,} drawn")

        frame = Frame(view, Ruler(epoch=axes[0].epoch), Ruler(epoch=axes[1].epoch), panel.name)
        return Chart(frame, draw, lambda _: Click(panel.choose))
