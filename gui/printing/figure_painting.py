"""Painting a figure: its title, the canvas, and the step's plots beside or below it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QFontMetricsF, QPainter

from core.analysis.prediction import MEDIAN_NOTE
from core.base.bidi import words_of
from core.base.language import tr, trc
from core.base.undefined import Undefined
from core.document.showing import CANVAS, ENLARGED, EQUATION, is_shown
from core.exports.report import data_note
from gui.base.theme import theme, tint
from gui.canvas.picture import Picture
from gui.canvas.points_layer import draw_still_points
from gui.canvas.what_ifs import what_if_keys
from gui.drawing.plot_view import PlotView
from gui.drawing.sketch import Sketch
from gui.drawing.text import flowed
from gui.plots.grid import plots_in
from gui.plots.plot import Chart
from gui.printing.figure_layout import SMALLEST_TYPE
from gui.session.session import Session
from gui.steps.step import Step

_LEAST_CANVAS, _LEAST_CHART = (300, 170), (190, 130)
"""The smallest width and height at which a plot can be read, in pixels at normal text size."""
_MOST_FOR_TITLE = 0.45
_LONGEST_NOTE = 500


class FigureText(NamedTuple):
    pieces: Sequence[str]
    """A line may break between any two pieces."""
    size: float
    colour: str
    bold: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.pieces)

    def _lines(self, width: int) -> list[str]:
        return flowed(list(self.pieces), theme().font(self.size, self.bold), width - 2 * theme().px(8))

    def height(self, width: int) -> float:
        return len(self._lines(width)) * QFontMetricsF(theme().font(self.size, self.bold)).height()

    def paint(self, painter: QPainter, left: int, top: float, width: int) -> None:
        painter.setFont(font := theme().font(self.size, self.bold))
        painter.setPen(tint(self.colour))
        metrics = QFontMetricsF(font)
        for number, line in enumerate(self._lines(width)):
            painter.drawText(QPointF(left + theme().px(8), top + number * metrics.height() + metrics.ascent()), line)


def _note(text: str) -> FigureText:
    return FigureText(words_of(text[:_LONGEST_NOTE]), 0.95, theme().ink)


@dataclass(frozen=True)
class FigureParts:
    """What a figure holds. Its owner may leave parts out before painting it."""

    picture: Picture
    equations: Sequence[FigureText]
    """The equation of the least-squares fit."""
    other_equations: Sequence[FigureText]
    changes: FigureText
    """The note on what was done to the points, which no figure may lack."""
    finding: FigureText
    charts: Sequence[Chart]
    has_canvas: bool = True
    """It is false where the charts are enlarged to take the canvas's room."""

    @staticmethod
    def of(session: Session, step: Step, all_plots: bool = False) -> "FigureParts":
        """Gathers the parts, in the current theme's colours. The step's background work must have finished.

        An enlarged plot stands alone, unless `all_plots` is set. An enlarged table is no chart, so the canvas stays.
        """
        picture = Picture(session, step)
        equations = _equations(picture)
        size = min(equations[0].size, 1.0) if equations else 1.0
        others = [FigureText(pieces, size, colour) for layer in picture.layers for pieces, colour in layer.captions()]
        tells = picture.shows_step and not step.holds_back  # The finding repeats what the step's panel says.
        key = "" if all_plots else ENLARGED.of(session.scene)
        enlarged = [plot for plot in step.plots_on_show if step.key_of(plot) == key]
        plots = [] if key == CANVAS else enlarged or step.plots_on_show
        described = (plot.describe() for plot in plots_in(plots))
        charts = [chart for chart in described if not isinstance(chart, Undefined)]
        changes, finding = _note(data_note(session.analysis)), _note(step.figure_note() if tells else "")
        return FigureParts(picture, equations, others, changes, finding, charts, has_canvas=not (enlarged and charts))

    @property
    def head(self) -> list[FigureText]:
        return [each for each in (*self.equations, *self.other_equations, self.changes, self.finding) if each.text]

    def without_finding(self) -> "FigureParts":
        return replace(self, finding=_note(""))

    def without_title(self) -> "FigureParts":
        return replace(self.without_finding(), equations=(), other_equations=())

    def without_side_plots(self) -> "FigureParts":
        return replace(self, charts=()) if self.has_canvas else self

    def paint(self, painter: QPainter, place: QRect) -> list[str]:
        """Paints the figure, and returns a sentence for each part that had to be left out for lack of room."""
        colours, width, left_out = theme(), place.width(), []
        fewer = self, self.without_finding(), self.without_title()
        room = _MOST_FOR_TITLE * place.height()
        parts = next((each for each in fewer if sum(line.height(width) for line in each.head) <= room), fewer[-1])
        if len(parts.head) < len(self.head):
            left_out.append(tr("The figure has no room for all of its title at this size."))
        top, bottom = float(place.top() + (colours.px(6) if parts.head else 0)), place.top() + place.height()
        for paragraph in parts.head:
            paragraph.paint(painter, place.left(), top, width)
            top += paragraph.height(width)
        if credit := self.picture.analysis.scene.credit:
            foot = FigureText(words_of(credit), SMALLEST_TYPE, colours.muted)
            bottom -= math.ceil(foot.height(width)) + colours.px(2)
            foot.paint(painter, place.left(), bottom, width)
        rest, count = QRect(place.left(), round(top), width, bottom - round(top)), len(self.charts)
        if self.has_canvas:
            canvas, *cells = _places(rest, count)
            self._paint_canvas(painter, canvas)
        else:
            cells = _grid(rest, count, math.ceil(math.sqrt(count)))
        if len(cells) < len(self.charts):
            left_out.append(tr("The figure has no room for its side plots at this size."))
        for chart, cell in zip(self.charts, cells, strict=False):
            PlotView.paint_on_page(painter, (chart.frame, chart.draw), cell)
        return left_out

    def _paint_canvas(self, painter: QPainter, place: QRect) -> None:
        picture = self.picture
        style = replace(picture.style, shrink=0.7) if place.width() < theme().px(450) else picture.style

        def draw(sketch: Sketch) -> None:
            picture.paint_under(sketch)
            draw_still_points(sketch, style)
            picture.paint_over(sketch)

        # On the screen these keys would shift the plot in mid-drag, and the status bar says as much.
        frame = replace(picture.frame, legend=(*picture.frame.legend, *what_if_keys(picture.analysis.scene.data)))
        PlotView.paint_on_page(painter, (frame, draw), place)


def _equations(picture: Picture) -> list[FigureText]:
    analysis, equation = picture.analysis, picture.analysis.equation
    if not is_shown(analysis.scene, EQUATION):
        return []
    own = analysis.original_equation if picture.original else None
    pieces = equation.reason.split() if isinstance(equation, Undefined) else (own or equation).pieces
    if not isinstance(equation, Undefined):
        if picture.stage.shifts:
            pieces = [f"{picture.stage.fit_name}:", *pieces]
        elif analysis.scene.data.roles.uncertainty is not None:
            pieces = [trc("before a fit's equation", "Unweighted:"), *pieces]
    length = len(" ".join(pieces))
    usual = 1.35 if theme().scale > 1 else 1.1 if theme().scale == 1 else 0.92
    size = usual if length < 80 else min(usual, 1.0) if length < 250 else SMALLEST_TYPE
    title = FigureText(pieces, size, theme().ink, bold=length < 80)
    return [title, _note(tr("Fitted as {equation}.", equation=equation) + f" {MEDIAN_NOTE}")] if own else [title]


def _grid(place: QRect, count: int, abreast: int) -> list[QRect]:
    width, height = place.width() // abreast, place.height() // math.ceil(count / abreast)
    corners = ((at % abreast * width, at // abreast * height) for at in range(count))
    return [QRect(place.left() + left, place.top() + top, width, height) for left, top in corners]


def _is_readable(place: QRect, least: tuple[int, int]) -> bool:
    return place.width() >= theme().px(least[0]) and place.height() >= theme().px(least[1])


def _places(whole: QRect, charts: int) -> list[QRect]:
    """Returns the canvas's place and then each chart's, beside it or else below. Without room there are no charts."""
    across, down = round(0.6 * whole.width()), round(0.58 * whole.height())
    beside = whole.adjusted(0, 0, across - whole.width(), 0), whole.adjusted(across, 0, 0, 0)
    below = whole.adjusted(0, 0, 0, down - whole.height()), whole.adjusted(0, down, 0, 0)
    for canvas, rest in (beside, below) if whole.width() > whole.height() else (below, beside):
        for abreast in range(1, charts + 1):
            cells = _grid(rest, charts, abreast)
            if _is_readable(canvas, _LEAST_CANVAS) and _is_readable(cells[0], _LEAST_CHART):
                return [canvas, *cells]
    return [whole]
