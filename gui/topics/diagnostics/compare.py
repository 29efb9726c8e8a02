"""Groups or scenes side by side, each with its own fit."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from core.analysis.analysis import PENDING, Analysis
from core.analysis.extremes import ends_of
from core.analysis.quantities import TIPS
from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.bidi import isolated
from core.base.numbers import SIGMA_HAT
from core.base.undefined import Undefined, Value
from core.document.compared import MOST_COMPARED, Compared
from core.document.options import Option
from core.document.showing import CURVE, is_shown
from core.document.view import View
from core.fitting.fit import Fit, NoFit
from core.fitting.terms import slope_of
from core.topics.diagnostics.compare import as_prepared, compared_in, on_offer, toggled
from gui.base.theme import theme
from gui.base.worker import Worker
from gui.canvas.curves import draw_fit
from gui.canvas.picture import ruler_of
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import Frame
from gui.drawing.markers import Marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Click
from gui.plots.grid import PlotGrid
from gui.plots.plot import Chart, Plot
from gui.session.deferred import CATCHING_UP
from gui.session.session import Session
from gui.topics.diagnostics.step import DiagnosticStep
from gui.topics.diagnostics.survey import Surveyor
from gui.widgets.controls import Check
from gui.widgets.layout import button, row
from gui.widgets.menus import fill_on_opening
from gui.widgets.stat_table import Cell, Row, StatTable, heading, number, share
from gui.widgets.text import Label, menu_text
from gui.widgets.tick_menu import TickMenu

AS_PREPARED = Option("diagnostics.as_prepared", True)
_MOST_DOTS = 600
_OFF_SHOW = number(Undefined("That scene keeps this number off show."))
_NO_SLOPE = Undefined("Only a straight line has one slope.")


@dataclass(frozen=True, eq=False)
class _Panel:
    name: str
    analysis: Analysis
    group: int | None
    marker: Marker
    fit: Fit | NoFit
    choose: Callable[[], None]
    changed: bool = False
    """Whether the scene is no longer as it was prepared."""

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return self.analysis.scene.x_axis, self.analysis.scene.y_axis

    def shows(self, key: str) -> bool:
        """What a scene keeps off show may be its answer."""
        return self.group is not None or is_shown(self.analysis.scene, key)


class CompareStep(DiagnosticStep):
    title = "Compare"
    try_this = "open Examples > Anscombe's quartet."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.menu = fill_on_opening(TickMenu(self), self._fill_menu)
        self.chooser = button("Choose", lambda: None, f"Tick up to {MOST_COMPARED} groups or scenes.")
        self.chooser.setMenu(self.menu)
        tip = "Show each scene as it was last opened, saved or taken into a presentation, and not as it is now."
        self.as_prepared = self.synced(Check("Scenes as prepared", self.tie(AS_PREPARED), tip))
        self.numbers = StatTable("The compared fits", (1,))
        self.words = Label("There is nothing to compare yet. Add a group, or a scene from the Scene menu.", wrap=True)
        plots = [Plot(session, f"Comparison {at + 1}", partial(self._chart, at)) for at in range(MOST_COMPARED)]
        self.grid = self.subject = PlotGrid("Comparison", plots)
        self._surveyors = [Surveyor(session, self) for _ in plots]
        self._others: dict[int, Analysis] = {}
        """Never read: while they live, the next frame's analyses share their fits."""
        self._fitter, self._arrivals = Worker(self), 0
        self.lay_out(
            choice=row(self.chooser, self.as_prepared, None, spacing=12), words=self.words, numbers=self.numbers
        )

    @property
    def _chosen(self) -> Compared:
        return compared_in(self.analysis.scene, self.session.document)

    def _fill_menu(self, menu: QMenu) -> None:
        scene, document = self.analysis.scene, self.session.document
        offered = on_offer(scene, document)
        groups = [(Compared((level,)), group.name) for level, group in zip(offered.groups, scene.groups, strict=False)]
        numbered = enumerate(document.scenes if offered.scenes else (), 1)
        scenes = [(Compared(scenes=(each.id,)), f"{at}  {isolated(each.name)}") for at, each in numbered]
        for entries in (groups, scenes):
            menu.addSeparator()
            for one, name in entries:
                action = menu.addAction(menu_text(name), partial(self._toggle, one))
                action.setCheckable(True)
                action.setData(one)
        self._tick_menu()

    def _tick_menu(self) -> None:
        chosen = self._chosen
        for action in (each for each in self.menu.actions() if each.isCheckable()):
            after = len(toggled(chosen, action.data()))
            action.setChecked(after < len(chosen))
            action.setEnabled(after <= MOST_COMPARED)

    def _toggle(self, one: Compared) -> None:
        chosen = toggled(self._chosen, one)
        self.session.edit("Choose what to compare", lambda scene: replace(scene, compared=chosen), run="compare")
        self._tick_menu()

    @property
    def _panels(self) -> list[_Panel]:
        return self.analysis.cached(("compared", self._arrivals), self._build_panels)

    def _build_panels(self) -> list[_Panel]:
        chosen, levels, scenes = self._chosen, self.analysis.scene.data.grouping.levels, self.session.document.scenes
        self._others = {key: kept for key, kept in self._others.items() if key in chosen.scenes}
        groups = [self._group_panel(levels.index(level)) for level in chosen.groups]
        shown = [self._scene_panel(index) for index, scene in enumerate(scenes) if scene.id in chosen.scenes]
        slow = [panel.analysis for panel in shown if panel.analysis.slow and not panel.analysis.pending]
        if slow and not (self._fitter.busy or self.session.hold):
            self._fitter.start(slow[0].prepare, self._fit_arrived)
        return groups + shown

    def _fit_arrived(self, _: None) -> None:
        self._arrivals += 1
        self.session.request_refresh()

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
        session, is_open = self.session, index == self.session.scene_index
        now = session.document.scenes[index]
        prepared = as_prepared(now, session.prepared)
        frozen = session.get(AS_PREPARED) and now.id in session.prepared and len(session.prepared[now.id].points) > 0
        changed = prepared is not now or (frozen and is_open and session.hold is not None)
        if is_open and not (frozen and changed):
            analysis = self.analysis
        else:
            scene = prepared if frozen else now
            analysis = self._others[now.id] = Analysis(scene)
        fit = PENDING if analysis.slow else analysis.fit
        marker = Marker(theme().groups[0], size=PointStyle(analysis, shrink=0.7).size)
        return _Panel(now.name, analysis, None, marker, fit, partial(session.go_to, index), changed)

    def show_numbers(self) -> None:
        panels = self._panels
        if not self.session.hold:
            offered = len(on_offer(self.analysis.scene, self.session.document))
            self.chooser.setText(f"Showing {len(panels)} of {offered}…")
            self.chooser.setVisible(offered > 0)
            self.as_prepared.setVisible(bool(self._chosen.scenes))
            self.words.setHidden(offered > 0)
            self.grid.show_first(len(panels))
            self.grid.setVisible(bool(panels))
        titles = ("n", "n"), ("slope", "slope"), (f"{SIGMA_HAT}²", "sigma2_unbiased"), ("R²", "r_squared")
        rows: list[Row] = [["", *(heading(title, TIPS[tip]) for title, tip in titles)]] if panels else []
        for panel in panels:
            name, fit = Cell(panel.name, panel.name), panel.fit
            if isinstance(fit, NoFit):
                rows.append([name, Cell(f"— {fit.reason}", fit.reason, muted=True)])
            else:
                slope: Value = slope_of(fit).estimate if fit.model.degree == 1 else _NO_SLOPE
                variance = number(fit.sigma2_unbiased, digits=3)
                cells = Cell(f"{fit.n:,}"), number(slope, digits=3), variance, share(fit.r_squared)
                keyed = zip(cells, (key for _, key in titles), strict=True)
                rows.append([name, *(cell if panel.shows(key) else _OFF_SHOW for cell, key in keyed)])
        many = any(len(panel.analysis.scene.points) > 999 for panel in panels)
        self.numbers.set_rows(rows, (3.4, 1.3 if many else 0.6, 1.1, 1, 1))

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
            if panel.changed:
                sketch.labels.remark("as prepared" if self.session.get(AS_PREPARED) else "changed since prepared")
            if isinstance(panel.fit, Fit):
                if panel.shows(CURVE):
                    draw_fit(sketch, panel.fit, Stroke(theme().ink, 1.8))
                if self._surveyors[place].catching_up:
                    sketch.labels.remark(CATCHING_UP)
                elif len(x) < panel.fit.n:
                    sketch.labels.remark(f"{len(x):,} of {panel.fit.n:,} drawn")

        across, up = (replace(ruler_of(axis), title="") for axis in axes)
        frame = Frame(view, across, up, panel.name)
        return Chart(frame, draw, lambda _: Click(panel.choose))
