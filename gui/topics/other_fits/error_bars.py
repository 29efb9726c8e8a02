"""Each point has an uncertainty. The weighted fit trusts the short bars, and χ² says whether to."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.language import tr, trc, trn
from core.base.limits import RefusedError
from core.base.numbers import show, show_exactly
from core.base.undefined import Undefined
from core.document.original import on_original_axes
from core.document.scene import Scene
from core.editing.measurements import edit_as_correction
from core.library.example_list import SPRING
from core.tables.loading.scene import can_be_an_axis
from core.topics.other_fits.error_bars import WEIGHTED
from core.topics.other_fits.estimator import Estimate
from core.topics.other_fits.quantities import other_fit
from core.topics.other_fits.uncertainty import (
    column_of,
    parts_of_y,
    stretch_at,
    with_uncertainty,
)
from core.topics.other_fits.weighted import NO_UNCERTAINTIES
from gui.base.theme import theme
from gui.canvas.error_bars import CAP_PIXELS, MOST_CAPPED, draw_caps, shown_bars, shown_sketch
from gui.drawing.area import PlotArea
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, HandleDrag, Pointer
from gui.plots.plot import Plot
from gui.session.columns import choose_uncertainty
from gui.session.session import Session
from gui.steps.parts import named
from gui.steps.step import Step
from gui.topics.other_fits.gauge import gauge
from gui.widgets.controls import Binding, Choice, Field
from gui.widgets.layout import button, column, row
from gui.widgets.text import Label
from gui.widgets.typing import typed_in
from gui.widgets.wrapping import WrappingRow

LABEL = tr("Set uncertainty")
_NEAREST_GRIP = 18


class ErrorBarsStep(Step):
    title = tr("Error bars")
    bends = True
    try_this = tr("Drag the end of a bar: a short one pulls the line to its point.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        chosen = Binding(
            lambda: session.scene.data.roles.uncertainty,
            lambda index: choose_uncertainty(session, self, index),
        )
        self.source = self.synced(
            Choice(tr("Uncertainty column"), chosen, {}, tr("The column that holds y's uncertainty."))
        )
        tip = tr("One uncertainty, in y's own units or as 5% of each y.")
        self.typed = self.synced(Field(tr("Uncertainty"), Binding(self._shared, self._type), session.notice.emit, tip))
        self._only_selected = False
        self._last_selection: Ints | None = None
        self._last_rows = 0
        scope = Binding(lambda: self._only_selected, self._set_scope)
        self.scope = self.synced(
            Choice(tr("Points to give it to"), scope, {}, tr("The points that get the typed uncertainty."))
        )
        self.equation = self.table_view("equation", 1, 3, names=2)
        self.terms, self.words = self.table_view("numbers", 0.45, 1, 1.35, 1.2), self.sentence_view("words")
        self.example = button(tr("Load an example"), lambda: session.wants_example.emit(SPRING))
        self.below = [named("gauge", Plot(session, tr("χ² gauge"), lambda: gauge(other_fit(self.results, WEIGHTED))))]
        inputs = column(
            WrappingRow(Label(tr("From the column")), (self.source, 1)),
            WrappingRow(
                (row(Label(trc("or ± 0.5 for all points", "or ±")), (self.typed, 1)), 1),
                (row(Label(trc("or ± 0.5 for all points", "for")), (self.scope, 1)), 1),
            ),
        )
        self.lay_out(
            inputs=inputs, equation=self.equation, numbers=self.terms, words=self.words, example=row(self.example, None)
        )

    @property
    def found(self) -> Estimate | Undefined:
        return other_fit(self.results, WEIGHTED).outcome.found

    def _set_scope(self, only_selected: bool) -> None:
        self._only_selected = only_selected
        self.session.request_refresh()

    def _follow_selection(self) -> None:
        """Only selecting points in this step narrows the box to them. A selection left by other work does not."""
        session, last = self.session, self._last_selection
        if session.hold or not len(session.selection):
            self._only_selected = False
        elif last is not None and not np.array_equal(last, session.selection):
            self._only_selected = session.scene.data.table.rows == self._last_rows  # A click selects its new point.
        self._last_selection, self._last_rows = session.selection, session.scene.data.table.rows

    def leave(self) -> None:
        super().leave()
        self._only_selected, self._last_selection = False, None

    def _shared(self) -> str:
        """Returns the uncertainty that the chosen points have in common, or nothing if they differ."""
        column, ids = column_of(self.analysis.scene), self.session.selection
        ids = ids if self._only_selected else self.analysis.sample.ids[: 0 if self.analysis.large else None]
        values = column.cells.take(ids) if column else np.empty(0)
        return show_exactly(float(values[0])) if len(values) and (values == values[0]).all() else ""

    def _type(self, text: str) -> None:
        session, text = self.session, text.strip().removeprefix("±")
        if not text:
            return
        value, scene, parts = typed_in(self, text), session.scene, parts_of_y(session.scene, text[-1])
        if not len(scene.points):
            raise RefusedError(tr("There are no points to give it to yet."))
        ids = session.selection if self._only_selected else scene.points.all.ids
        if not parts:
            session.edit(LABEL, partial(edit_as_correction, edit=partial(with_uncertainty, ids=ids, value=value)))
        elif session.edit(
            LABEL,
            partial(edit_as_correction, edit=partial(with_uncertainty, ids=ids, value=value / parts, relative=True)),
        ):
            share = f"{show_exactly(value)}{text[-1]}"
            session.notice.emit(
                trn(
                    "The uncertainty is now {percentage} of y for {count} point.",
                    "The uncertainty is now {percentage} of y for {count} points.",
                    len(ids),
                    percentage=share,
                )
            )

    def show_numbers(self) -> None:
        session = self.session
        self._follow_selection()
        if not session.hold:
            columns = enumerate(session.scene.data.table.columns)
            used = session.scene.data.roles.x, session.scene.data.roles.y
            offered = {
                index: column.name
                for index, column in columns
                if index == session.scene.data.roles.uncertainty
                or (column.kind != "date" and index not in used and can_be_an_axis(column))
            }
            self.source.offer({None: trc("column", "none"), **offered})
            count = len(session.selection)
            selected = {True: trn("{count} selected", "{count} selected", count)} if count else {}
            self.scope.offer({False: trc("or ± 0.5 for all points", "all points"), **selected})
        self.example.setVisible(self.is_empty and not session.presenting)

    @property
    def is_empty(self) -> bool:
        return self.found is NO_UNCERTAINTIES

    def _grips(self, area: PlotArea) -> Floats:
        """Returns how far from each point its bar is grabbed. That is clear of the point, however short the bar."""
        return np.fmax(shown_bars(self.analysis)[2], theme().px(_NEAREST_GRIP) * area.pixel[1])

    def paint_under(self, sketch: Sketch) -> None:
        """Draws a tick above each point that has no bar yet, by which the user can pull one out."""
        if len(self.analysis.sample) <= MOST_CAPPED and not sketch.on_paper:
            (x, y, lengths), sketch = shown_bars(self.analysis), shown_sketch(sketch)
            ends, bare = y + self._grips(sketch.area), np.isnan(lengths)
            draw_caps(sketch, x[bare], ends[bare], Stroke(theme().grey, 2, opacity=0.7))

    def about_point(self, x: float, y: float) -> list[str]:
        sample = self.analysis.sample
        lengths = shown_bars(self.analysis)[2][(sample.x == x) & (sample.y == y)]
        if len(lengths) != 1:
            return []
        return [f"± {show(float(lengths[0]), 3)}" if lengths[0] > 0 else tr("no positive uncertainty")]

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        sample, area, scene = self.analysis.sample, pointer.area.shown, self.analysis.scene
        if not 0 < len(sample) <= MOST_CAPPED:
            return None
        grips, (across, up, lengths) = self._grips(area), shown_bars(self.analysis)
        heights = np.array([up, up + grips, up - np.where(lengths > 0, grips, 0)])
        distances = np.hypot(area.px(across) - pointer.px, area.py(heights) - pointer.py)
        end, index = np.unravel_index(distances.argmin(), distances.shape)
        if end == 0 or distances[end, index] > theme().px(CAP_PIXELS + 3):
            return None
        ids, y = sample.ids[index : index + 1], up[index : index + 1]
        stretch, pixel = 1.0 if on_original_axes(scene) else float(stretch_at(scene, y)[0]), area.pixel[1]

        def resized(scene: Scene, _: float, to: float) -> Scene:
            length = max(abs(to - float(y[0])), pixel)
            return with_uncertainty(scene, ids, float(f"{length / stretch if stretch else 0:.3g}"))

        length = lengths[index] if lengths[index] > 0 else grips[index]
        pointer = replace(pointer, area=area)
        at = float(across[index]), float(y[0] + (length if end == 1 else -length))
        return HandleDrag(self.session, pointer, at, resized, tr("Drag to change this point's uncertainty."), LABEL)
