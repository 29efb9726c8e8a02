"""This step plots groups or scenes side by side, each with its own fit."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.bidi import isolated
from core.base.language import show_count, tr, trn
from core.base.undefined import Undefined
from core.document.compared import MOST_COMPARED, Compared
from core.document.comparing import compared_in, on_offer
from core.document.showing import CURVE
from core.document.view import View
from core.fitting.fit import Fit
from core.library.example_list import EXAMPLES
from core.library.examples import anscombe
from core.results.results import Results
from core.results.work import CATCHING_UP
from core.topics.diagnostics.compare import AS_PREPARED, compared_fits, dots_of, toggled
from gui.base.theme import theme
from gui.canvas.curves import draw_fit
from gui.canvas.picture import axis_spec_of
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import Frame
from gui.drawing.markers import Marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Click
from gui.plots.grid import PlotGrid
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.steps.example import example_button
from gui.steps.parts import named
from gui.topics.diagnostics.step import DiagnosticStep
from gui.widgets.controls import Check
from gui.widgets.layout import button
from gui.widgets.menus import fill_on_opening
from gui.widgets.text import Label, menu_text
from gui.widgets.tick_menu import TickMenu
from gui.widgets.wrapping import WrappingRow

_QUARTET = next(example for example in EXAMPLES if example.build is anscombe)


def _dots(results: Results) -> list[tuple[Floats, Floats, bool]]:
    return [dots_of(results, place) for place in range(len(results.of(compared_fits)))]


def _views(results: Results) -> dict[tuple[Axis, Axis], View]:
    """Plots of the same quantities share their axes, or they could not be compared."""
    alike = defaultdict(list)
    for compared, (x, y, _) in zip(results.of(compared_fits), results.of(_dots), strict=True):
        alike[compared.axes].append((x, y))
    return {axes: View.around(*map(np.concatenate, zip(*dots, strict=True))) for axes, dots in alike.items()}


class CompareStep(DiagnosticStep):
    title = tr("Compare")
    try_this = tr("Open “{example}” from the Gallery.", example=_QUARTET.title)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.menu = fill_on_opening(TickMenu(self), self._fill_menu)
        self.chooser = button(
            tr("Choose"),
            lambda: None,
            trn("Tick up to {count} group or scene.", "Tick up to {count} groups or scenes.", MOST_COMPARED),
        )
        self.chooser.setMenu(self.menu)
        tip = tr("Show each scene as it was last opened, saved or taken into a presentation, and not as it is now.")
        self.as_prepared = self.synced(Check(tr("Scenes as prepared"), self.binding(AS_PREPARED), tip))
        self.numbers = self.table_view("numbers")
        self.words = Label(tr("There is nothing to compare yet. It takes two groups, or two scenes."), wrap=True)
        self.example = example_button(self, tr("Open four data sets to compare"), _QUARTET)
        plots = [
            Plot(session, tr("Comparison {number}", number=at + 1), partial(self._chart, at))
            for at in range(MOST_COMPARED)
        ]
        self.grid = self.subject = named("comparison", PlotGrid(tr("Comparison"), plots))
        self.lay_out(
            choice=WrappingRow(self.chooser, self.as_prepared, None, spacing=12),
            words=self.words,
            example=self.example,
            numbers=self.numbers,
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
        self.session.edit(tr("Choose what to compare"), lambda scene: replace(scene, compared=chosen), run="compare")
        self._tick_menu()

    def refresh(self) -> None:
        fits = self.results.of(compared_fits)
        if not self.session.hold:
            offered = len(on_offer(self.analysis.scene, self.session.document))
            self.chooser.setText(tr("Showing {shown} of {total}…", shown=len(fits), total=offered))
            self.chooser.setVisible(offered > 0)
            self.as_prepared.setVisible(bool(self._chosen.scenes))
            self.words.setHidden(offered > 0)
            self.example.setHidden(offered > 0)
            self.grid.show_first(len(fits))
            self.grid.setVisible(bool(fits))
        many = any(len(each.subject.analysis.scene.points) > 999 for each in fits)
        self.numbers.widths = 3.4, 1.3 if many else 0.6, 1.1, 1, 1
        super().refresh()

    def settle(self) -> None:
        self.results.of(_dots)

    def _chart(self, place: int) -> Chart | Undefined:
        results, session = self.results, self.session
        if place >= len(results.of(compared_fits)):
            return Undefined("")
        compared, (x, y, catching_up) = results.of(compared_fits)[place], results.of(_dots)[place]
        group, fit = compared.subject.group, compared.subject.fit
        style = PointStyle(compared.subject.analysis, shrink=0.7)
        marker = Marker(theme().groups[0], size=style.size) if group is None else style.marker(group)

        def draw(sketch: Sketch) -> None:
            sketch.markers(x, y, marker)
            if compared.changed:
                sketch.labels.remark(tr("as prepared") if session.get(AS_PREPARED) else tr("changed since prepared"))
            if isinstance(fit, Fit):
                if compared.shows(CURVE):
                    draw_fit(sketch, fit, Stroke(theme().ink, 1.8))
                if catching_up:
                    sketch.labels.remark(CATCHING_UP)
                elif len(x) < fit.n:
                    # Translators: This counts points.
                    drawn = trn("{count} of {total} drawn", "{count} of {total} drawn", len(x), total=show_count(fit.n))
                    sketch.labels.remark(drawn)

        choose = partial(session.go_to if group is None else session.set_current_group, compared.place)
        across, up = (replace(axis_spec_of(axis), title="") for axis in compared.axes)
        return Chart(Frame(results.of(_views)[compared.axes], across, up, compared.name), draw, lambda _: Click(choose))
