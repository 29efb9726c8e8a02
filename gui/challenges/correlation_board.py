"""The board of Guess r."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from core.analysis.analysis import Analysis
from core.base.language import tr
from core.base.spoken_symbols import as_sentences
from core.challenges.game import SIDE
from core.challenges.guess_r import GUESS, CorrelationRound, cloud_with, show_r
from core.fitting.fit import Fit
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.canvas.curves import draw_fit
from gui.challenges.board import Board, draw_scene_points, frame_of, shape_in_words, sized_label
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.plot import Chart
from gui.widgets.controls import SpokenSlider
from gui.widgets.layout import column
from gui.widgets.live import LiveWidget
from gui.widgets.speech import Readable

_SAMPLES = {-100: "−1", -50: "−0.5", 0: "0", 50: "0.5", 100: "1"}
_SAMPLE_SIDE, _HANDLE_RADIUS = 54, 8


def _r_at(x: float, width: int, inset: int) -> int:
    """Returns the r, in hundredths, at a pixel of a scale that stops `inset` short of each side."""
    return min(max(round(200 * (x - inset) / (width - 2 * inset)) - 100, -100), 100)


@guarded
class GuessSlider(SpokenSlider):
    """A slider that jumps to a click, where Qt's own would only take a step towards it."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(_r_at(event.position().x(), self.width(), theme().px(_HANDLE_RADIUS)))
        super().mousePressEvent(event)


@guarded
class SampleClouds(LiveWidget, Readable):
    """Small pictures of five values of r, which serve as the slider's scale."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(theme().px(74))

    def spoken_text(self) -> str:
        return tr("Sample clouds for r from −1 to 1")

    def row_count(self) -> int:
        return len(_SAMPLES)

    def spoken_row(self, index: int) -> str:
        r, name = list(_SAMPLES.items())[index]
        return as_sentences(f"r = {name}", *shape_in_words(cloud_with(r)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        r = _r_at(event.position().x(), self.width(), theme().px(_SAMPLE_SIDE / 2))
        self.picked.emit(min(_SAMPLES, key=lambda sample: abs(sample - r)))

    def paint(self, painter: QPainter, area: QRect) -> None:
        colours = theme()
        side = min(colours.px(_SAMPLE_SIDE), self.width() / len(_SAMPLES) - 2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(colours.font())
        for r, name in _SAMPLES.items():
            box = QRectF((self.width() - side) * (r + 100) / 200, 0, side, side)
            painter.setPen(tint(colours.muted))
            painter.drawText(QRectF(box.left(), side, side, colours.px(20)), Qt.AlignmentFlag.AlignCenter, name)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint(colours.paper))
            painter.drawRoundedRect(box, colours.px(4), colours.px(4))
            painter.setBrush(tint(colours.groups[0]))
            points, dot = cloud_with(r).points.all, 1.2 * colours.scale
            for x, y in zip(points.x * side / SIDE, points.y * side / SIDE, strict=True):
                painter.drawEllipse(QPointF(box.left() + x, box.bottom() - y), dot, dot)


def _cloud_chart(analysis: Analysis, title: str, line_colour: str = "") -> Chart:
    def draw(sketch: Sketch) -> None:
        if line_colour and isinstance(analysis.fit, Fit):
            draw_fit(sketch, analysis.fit, Stroke(line_colour, 2.6))
        draw_scene_points(sketch, analysis)

    return Chart(frame_of(analysis.scene, title), draw)


class CorrelationBoard(Board[CorrelationRound]):
    keys_hint = tr("Keys: arrows change your guess by 0.01, and Page Up and Page Down by 0.1.")

    def __init__(self, puzzle: CorrelationRound) -> None:
        super().__init__(puzzle)
        self.guess = sized_label(size=1.3, role="heading")
        self.first_control = self.slider = GuessSlider(tr("Your guess of r"))
        self.slider.setRange(-100, 100)
        self.slider.valueChanged.connect(self._take_guess)
        self.slider.sliderPressed.connect(lambda: self._take_guess(self.slider.value()))  # A click can guess 0.
        samples = SampleClouds()
        samples.picked.connect(self._take_guess)
        # The slider is inset so that its ends lie under the middles of the outer pictures.
        inset = column(self.slider, margins=(theme().px(_SAMPLE_SIDE / 2 - _HANDLE_RADIUS), 0))
        self.controls = column(self.guess, samples, inset, spacing=theme().px(6))

    def _take_guess(self, hundredths: int) -> None:
        self.slider.setValue(hundredths)
        self.session.set(GUESS, hundredths)

    def refresh(self) -> None:
        self.slider.set_value_words(show_r(self.slider.value()))
        if self.round.is_answered(self.answer):
            self.guess.setText(tr("Your guess: r = {guess}", guess=show_r(GUESS.of(self.answer))))
        else:
            self.guess.setText(tr("Your guess: r = ?"))

    def chart(self) -> Chart:
        if self.revealed:
            return _cloud_chart(self.session.analysis, tr("These points: r = {r}", r=show_r(self.round.r)), theme().ink)
        return _cloud_chart(self.session.analysis, tr("These points: r = ?"))

    def reveal(self) -> None:
        super().reveal()
        guess = GUESS.of(self.answer)
        analysis = Analysis(cloud_with(guess))
        title = tr("A cloud to match your guess: r = {guess}", guess=show_r(guess))
        self.add_comparison(title, lambda: _cloud_chart(analysis, title, theme().own), shape_in_words(analysis.scene))
