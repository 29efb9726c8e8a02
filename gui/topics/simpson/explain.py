"""The verdict with its reveal, and the reason for it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.analysis.fitted import Sample
from core.base.bidi import isolated
from core.base.language import tr, trc
from core.base.undefined import Undefined
from core.document.column import Column
from core.document.conceal import with_hidden
from core.fitting.fit import Fit
from core.tables.loading.scene import can_be_an_axis
from core.topics.simpson.adjusting import TAKEN_AWAY, adjusting_column, with_adjusting_column, with_effect_taken_out
from core.topics.simpson.results import aligned
from gui.base.theme import theme
from gui.canvas.curves import draw_fit
from gui.drawing.frame import LegendEntry
from gui.drawing.shading import Shading
from gui.drawing.sketch import Sketch, Stroke
from gui.session.columns import edit_as_values
from gui.session.session import Session
from gui.steps.step import CanvasSetup
from gui.topics.simpson.step import SimpsonStep, name_line
from gui.widgets.controls import Binding, Check, ListButton, Slider
from gui.widgets.layout import column, row
from gui.widgets.menus import add_choice, temporary_menu
from gui.widgets.searchable import add_searchable
from gui.widgets.text import Label
from gui.widgets.wrapping import WrappingRow

_ADJUST = tr("Adjust for a column")


class VerdictStep(SimpsonStep):
    title = tr("Verdict")
    try_this = tr("Drag a group by the ring at its mean.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.headline, self.sentence = self.sentence_view("verdict", wrap=False), self.sentence_view("words")
        shown = Binding(
            lambda: not self.analysis.groups_hidden,
            lambda show: session.look(lambda s: with_hidden(s, "groups", not show)),
        )
        self.reveal = self.synced(
            Check(tr("Show the groups"), shown, tr("Switch it off to ask first, and on to show the answer (G)."))
        )
        tip = tr("Slides the points until the plot's slope is the adjusted one. The data do not change.")
        stops = [step / 50 for step in range(51)]
        self.take_away = self.synced(
            Slider(tr("Align centres"), self.binding(TAKEN_AWAY), stops, tip, lambda share: f"{share:.0%}")
        )
        self._slider_title = Label(role="muted")
        self._take_away = column(self._slider_title, self.take_away, spacing=0)
        self._shading: tuple[Sample, Shading] | None = None
        self.adjust_for = ListButton(tr("Adjust for"), self._list_columns)
        self._adjust_for = row(Label(tr("Adjust for"), "muted"), (self.adjust_for, 1))
        self.adjusted = self.table_view("adjusted", 1.5, 1.1, 1, 1.1, 2.1, shrink_all=True)
        self.lay_out(
            verdict=WrappingRow(self.headline, None, self.reveal),
            words=self.sentence,
            adjusted=self.adjusted,
            example=self.example,
            adjust=self._adjust_for,
            align=self._take_away,
        )

    @property
    def _column(self) -> Column | None:
        return adjusting_column(self.analysis.scene)

    @property
    def _columns_on_offer(self) -> dict[int, str]:
        data = self.analysis.scene.data
        others = ((at, each) for at, each in enumerate(data.table.columns) if at not in (data.roles.x, data.roles.y))
        return {at: each.name for at, each in others if can_be_an_axis(each)}

    @property
    def _no_column(self) -> str:
        return (
            trc("what to adjust for", "the groups")
            if self.analysis.scene.grouped
            else trc("what to adjust for", "no column")
        )

    def _list_columns(self) -> None:
        menu, now = temporary_menu(self), self.session.scene.data.roles.adjust
        stop = partial(self.session.edit, _ADJUST, partial(with_adjusting_column, index=None))
        add_choice(menu, self._no_column, now is None, stop)
        add_searchable(menu, self._columns_on_offer, now, self.choose_column)
        menu.popup(self.adjust_for.mapToGlobal(self.adjust_for.rect().bottomLeft()))

    def choose_column(self, index: int) -> None:
        edit_as_values(self.session, self, _ADJUST, index, partial(with_adjusting_column, index=index))

    @property
    def is_empty(self) -> bool:
        return super().is_empty and not self._column

    @property
    def can_be_tried(self) -> bool:
        return super().can_be_tried and not self._column

    @property
    def plots_on_offer(self) -> list[QWidget]:
        return [] if self._column else super().plots_on_offer

    def show_numbers(self) -> None:
        if self.session.hold:
            return
        analysis, chosen = self.analysis, self._column
        has_groups = analysis.scene.grouped or analysis.groups_hidden
        self.reveal.setVisible(has_groups)
        self.example.setVisible(not (has_groups or chosen))
        self.adjust_for.show_choice(chosen.name if chosen else self._no_column)
        self._adjust_for.setVisible(bool(chosen or (self._columns_on_offer and not analysis.groups_hidden)))
        self._slider_title.setText(
            tr("Take its effect out of x and y:") if chosen else tr("Take the group differences away:")
        )
        self._take_away.setVisible(not analysis.unavailable if chosen else analysis.simpson is not None)

    def _adjusting_stage(self, chosen: Column) -> CanvasSetup:
        sample = self.analysis.at_rest.sample
        if self._shading is None or self._shading[0] is not sample or self._shading[1].column != chosen:
            self._shading = sample, Shading.of(chosen, sample.ids)
        shading = self._shading[1]
        if not (moved := self.results.of(with_effect_taken_out)):
            return CanvasSetup(self.analysis, shading=shading)
        is_whole, name = self.session.get(TAKEN_AWAY) == 1, isolated(chosen.name)

        def title(axis: str) -> str:
            if is_whole:
                return tr("{axis}, adjusted for {column}", axis=axis, column=name)
            return tr("{axis}, partly adjusted for {column}", axis=axis, column=name)

        return CanvasSetup(*moved, title, tr("Adjusted") if is_whole else tr("Partly adjusted"), shading=shading)

    def stage(self) -> CanvasSetup:
        analysis, amount = self.analysis, self.session.get(TAKEN_AWAY)
        if chosen := self._column:
            return self._adjusting_stage(chosen)
        simpson, moved = analysis.simpson, aligned(self.results)
        if simpson is None or moved is None:
            return super().stage()

        def adjusted() -> CanvasSetup:
            dx, dy = simpson.shifts(amount)
            name = tr("Pooled, with the group differences taken away") if amount == 1 else tr("Pooled, partly adjusted")
            return CanvasSetup(
                moved, (tuple(dx), tuple(dy)), lambda axis: tr("{axis}, adjusted for group", axis=axis), name
            )

        return analysis.cached(("adjusted", amount), adjusted)

    @property
    def _unadjusted(self) -> Fit | None:
        """This is the fit that the card describes, while the canvas shows another."""
        return fit if self.stage().shifts and isinstance(fit := self.analysis.fit, Fit) else None

    @property
    def _unadjusted_stroke(self) -> Stroke:
        return Stroke(theme().own, 2.0, dashed=True)

    def legend(self) -> list[LegendEntry]:
        name = tr("Unadjusted") if self._column else tr("Pooled, unadjusted")
        return [(name, self._unadjusted_stroke)] if self._unadjusted else []

    def paint_curves(self, sketch: Sketch) -> None:
        if fit := self._unadjusted:
            draw_fit(sketch, fit, self._unadjusted_stroke)
        super().paint_curves(sketch)

    def paint_over(self, sketch: Sketch) -> None:
        super().paint_over(sketch)
        if (fit := self._unadjusted) and fit.model.degree == 1:
            name_line(sketch, fit, self.unadjusted_label, theme().own)

    def figure_note(self) -> str:
        verdict, equation = super().figure_note(), self.analysis.equation
        if not self._unadjusted:
            return verdict
        dashed = [] if isinstance(equation, Undefined) else [tr("Unadjusted (dashed): {equation}.", equation=equation)]
        return " ".join([self._about_solid_line, *dashed, verdict])

    @property
    def _about_solid_line(self) -> str:
        is_whole = self.session.get(TAKEN_AWAY) == 1
        if not self._column:
            return (
                tr("The solid line is adjusted for group.")
                if is_whole
                else tr("The solid line is partly adjusted for group.")
            )
        if is_whole:
            return tr("The solid line is adjusted for {column}.", column=isolated(self._column.name))
        return tr("The solid line is partly adjusted for {column}.", column=isolated(self._column.name))


class WhyStep(SimpsonStep):
    title = tr("Why")
    try_this = tr("Drag the groups side by side and watch w.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.mix = self.table_view("mix", 0, 1.5, 0.3, 1.3, 0.3, 1.5, 0.3, 1.4, 0.3, 1.5)
        self.words = self.sentence_view("words")
        self.lay_out(mix=self.mix, words=self.words, example=self.example)

    def show_numbers(self) -> None:
        self.example.setVisible(self.is_empty)

    @property
    def _between(self) -> Stroke:
        return Stroke(theme().own, 2.0, dashed=True)

    def legend(self) -> list[LegendEntry]:
        return [(tr("Between the group means"), self._between)] if self.analysis.simpson else []

    def paint_curves(self, sketch: Sketch) -> None:
        simpson = self.analysis.simpson
        if simpson and (centre := simpson.pooled) and isinstance(slope := simpson.between_slope, float):
            sketch.curve(lambda x: centre.mean_y + slope * (x - centre.mean_x), self._between, sketch.across(step=100))
        super().paint_curves(sketch)
