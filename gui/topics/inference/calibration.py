"""From y to x: readings of an unknown, carried across to the line and down."""

import numpy as np

from core.base.language import tr, trc, trn
from core.base.numbers import show_coordinate, show_level, show_on_axis
from core.document.original import on_original_axes
from core.document.scene import Scene
from core.document.view import View, round_to_pixel
from core.fitting.fit import Fit
from core.library.example_list import STANDARDS
from core.tables.parsing.typed import split_values
from core.topics.inference.calibration import NO_READINGS, Reading, reading_of
from core.topics.inference.results import HOW_TO_READ, estimated_x
from core.topics.inference.settings import READINGS, readings_of, with_readings
from gui.base.theme import theme
from gui.drawing.area import PlotArea
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.gesture import Gesture, HandleDrag, Pointer
from gui.session.session import Session
from gui.topics.inference.step import LineStep
from gui.widgets.controls import Binding, ListField
from gui.widgets.layout import button
from gui.widgets.text import Label
from gui.widgets.typing import typed_in
from gui.widgets.wrapping import WrappingRow

_WIDE_BAND = 30


class CalibrationStep(LineStep):
    title = tr("From y to x")
    try_this = tr("Drag the reading towards either end of the line.")
    example = STANDARDS
    bends = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.typed = self.synced(
            ListField(tr("Readings of y"), Binding(self._text, self._take), session.notice.emit, HOW_TO_READ)
        )
        self.typed.setPlaceholderText(trc("readings", "one or more"))
        self.start = button(
            trc("a reading", "Try one"), self._try_one, tr("Put a reading on the plot, to drag up and down.")
        )
        self.numbers, self.words = self.table_view("numbers", 1.1, 1.6), self.paragraph_view("words", 4)
        self.arrange(
            readings=WrappingRow(Label(tr("Readings of y")), (self.typed, 1), self.start),
            numbers=self.numbers,
            words=self.words,
        )

    def _text(self) -> str:
        scene = self.analysis.scene
        return "; ".join(show_coordinate(each, scene.data.column("y").axis) for each in readings_of(scene))

    def _take(self, text: str) -> None:
        axis = self.session.scene.data.column("y").axis
        readings = [typed_in(self, each, axis) for each in split_values(text, axis)]
        self.session.edit(READINGS.undo_label, lambda scene: with_readings(scene, readings))
        self._bring_into_view()

    def _bring_into_view(self) -> None:
        """Widens the view to show the estimate.

        It does nothing if that is so far off, as after a typing slip, that the points would shrink to a speck.
        """
        scene, view, reading = self.analysis.scene, self.session.shown_view, self.reading
        if not (isinstance(reading.x, float) and isinstance(reading.y, float)):
            return
        x, y = reading.x, reading.y
        if on_original_axes(scene):
            x, y = float(scene.data.signed_scale("x").inverse(x)), float(scene.data.signed_scale("y").inverse(y))
        if not view.contains(x, y) and view.zoomed(1 / 5, *view.centre).contains(x, y):
            self.session.set_view(
                View.around(np.array([view.left, view.right, x]), np.array([view.bottom, view.top, y]))
            )

    @property
    def can_be_tried(self) -> bool:
        return super().can_be_tried and self.reading.y is not NO_READINGS

    def _try_one(self) -> None:
        line, view = self.line, self.session.view
        if isinstance(line, Fit) and isinstance(y := line.at(0.3 * line.reach[0] + 0.7 * line.reach[1]), float):
            self.session.edit(READINGS.undo_label, lambda scene: self._moved(scene, [y], view.height / 100))

    @staticmethod
    def _moved(scene: Scene, heights: list[float], step: float) -> Scene:
        """Returns the scene with readings at these heights on y's scale, in round numbers of y's own units."""
        scale, before = scene.data.signed_scale("y"), readings_of(scene) or 0.0
        own = scale.inverse_from(heights, before)
        gaps = np.abs(scale.inverse_from(np.add(heights, step), before) - own)
        pairs = zip(own.tolist(), gaps.tolist(), strict=True)
        return with_readings(scene, [round_to_pixel(value, gap) if gap > 0 else value for value, gap in pairs])

    @property
    def reading(self) -> Reading:
        return self.analysis.cached("reading", lambda: reading_of(self.analysis))

    def show_numbers(self) -> None:
        self.start.setVisible(self.reading.y is NO_READINGS)

    @property
    def _path_stroke(self) -> Stroke:
        return Stroke(theme().own, 2.0, dashed=True)

    def legend(self) -> list[LegendEntry]:
        reading, band = (
            self.reading,
            (tr("{level} interval for x", level=show_level(self.analysis.level)), Fill(theme().own, 0.35)),
        )
        keys: list[LegendEntry] = []
        if isinstance(reading.x, float):
            keys.append((tr("From the readings to x"), self._path_stroke))
        if isinstance(reading.interval, tuple):
            keys.append(band)
        return keys

    def paint_under(self, sketch: Sketch) -> None:
        reading, area = self.reading, sketch.area
        if not isinstance(y := reading.y, float) or not isinstance(self.line, Fit):
            return
        (left, bottom), right = area.to_data(area.left, area.bottom), area.to_data(area.right, area.bottom)[0]
        if isinstance(ends := reading.interval, tuple):
            sketch.boxes(ends[0], bottom, ends[1], y, Fill(theme().own, 0.18))
            sketch.line(ends[0], y, ends[1], y, Stroke(theme().own, 3.0))
        if isinstance(x := reading.x, float):
            sketch.polyline([left, x, x], [y, y, bottom], self._path_stroke)
        else:
            sketch.line(left, y, right, y, self._path_stroke)

    def _handle(self, area: PlotArea, y: float, indent: int = 0) -> tuple[float, float]:
        """Returns the handle's position, which stays at the plot's edge while the readings are out of view."""
        inset, py = theme().px(14), float(area.py(y))
        x, nearest = area.to_data(area.left + inset + indent, min(max(py, area.top + inset), area.bottom - inset))
        return x, y if area.top <= py <= area.bottom else nearest

    def paint_over(self, sketch: Sketch) -> None:
        reading, scene, colour = self.reading, self.analysis.scene, theme().own
        if not isinstance(y := reading.y, float) or not isinstance(self.line, Fit):
            return
        data, readings, at = scene.data, readings_of(scene), self._handle(sketch.area, y)
        if len(readings) > 1:
            x = np.full(len(readings), self._handle(sketch.area, y, theme().px(22))[0])
            sketch.markers(x, data.scale("y").forward(readings), Marker(colour, DIAMOND, 6))
        sketch.handle(*at, colour, stands_for_a_value=True)
        mean = show_on_axis(
            float(data.signed_scale("y").inverse_from(y, np.mean(readings))), data.column("y").axis, 0.0
        )
        if len(readings) <= 1:
            text = f"y = {self._text()}"
        elif data.scale("y").kind == "none":
            text = trn("mean of {count} = {mean}", "mean of {count} = {mean}", len(readings), mean=mean)
        else:
            text = trn(
                "mean of {count} on its scale = {mean}",
                "mean of {count} on its scale = {mean}",
                len(readings),
                mean=mean,
            )
        beyond = "" if at[1] == y else " ↑" if sketch.area.py(y) < sketch.area.top else " ↓"
        sketch.labels.put(*at, text + beyond, colour, (5, -1))
        if isinstance(reading.x, float):
            estimate = estimated_x(self.results).text()
            text = tr("x = {x}, extrapolating", x=estimate) if reading.extrapolating else f"x = {estimate}"
            area, ends = sketch.area, reading.interval if isinstance(reading.interval, tuple) else ()
            side = 1 if area.px(reading.x) < area.left + area.width / 2 else -1
            beside = max((reading.x, *ends), key=lambda x: side * float(area.px(x)))
            if abs(area.px(beside) - area.px(reading.x)) > theme().px(_WIDE_BAND):
                beside = reading.x  # Otherwise the label would seem to name the interval's end.
            sketch.labels.put(beside, area.to_data(area.left, area.bottom)[1], text, colour, (side, -1))

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        if not isinstance(y := self.reading.y, float) or not isinstance(self.line, Fit):
            return None
        if not pointer.on_handle(*(at := self._handle(pointer.area, y))):
            return None
        scene, pixel = self.analysis.scene, pointer.area.pixel[1]
        gaps = scene.data.scale("y").forward(readings_of(scene)) - y
        return HandleDrag(
            self.session,
            pointer,
            at,
            lambda scene, _, to: self._moved(scene, (to + gaps).tolist(), pixel),
            tr("Drag the readings up or down."),
            READINGS.undo_label,
        )
