"""What the window needs from each challenge: plots and controls for one round."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.analysis.analysis import Analysis
from core.analysis.outline import outline
from core.base.language import tr
from core.challenges.game import Round
from core.document.scene import Document, Scene
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.canvas.points_layer import PointStyle, draw_points
from gui.drawing.frame import AxisSpec, Frame, LegendEntry
from gui.drawing.sketch import Sketch
from gui.drawing.text import lay_out_text
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.widgets.layout import fill
from gui.widgets.speech import Readable
from gui.widgets.text import Label

R = TypeVar("R", bound=Round, covariant=True)


def sized_label(text: str = "", size: float = 1.1, role: str = "", wrap: bool = True) -> Label:
    label = Label(text, role, wrap)
    label.setStyleSheet(f"font-size: {theme().font(size).pixelSize()}px")
    return label


def width_of_names(names: Iterable[str]) -> int:
    """Returns the `name_width` at which sliders with these names line up."""
    return ceil(max(lay_out_text(name, theme().font()).width for name in names) / theme().scale) + 8


def frame_of(scene: Scene, title: str = "", legend: tuple[LegendEntry, ...] = (), whole: bool = False) -> Frame:
    return Frame(
        scene.look.view or scene.framing, AxisSpec("x", whole=whole), AxisSpec("y", whole=whole), title, legend
    )


def draw_scene_points(sketch: Sketch, analysis: Analysis) -> None:
    draw_points(sketch, PointStyle(analysis), [(block, None) for block in analysis.scene.points.blocks])


def shape_in_words(scene: Scene) -> list[str]:
    return outline(scene.points.all.x, scene.points.all.y, scene.data.axes, exact=False)


def place_in_words(x: float, y: float) -> str:
    """Returns a point's place, as finely as it can be read off a challenge's axes."""
    return f"x {x:.1f}, y {y:.1f}".replace(".0", "")


def points_in_words(scene: Scene) -> list[str]:
    points = scene.points.all
    return [place_in_words(x, y) for x, y in sorted(zip(points.x, points.y, strict=True))]


class SpokenPlot(Plot, Readable):
    """A plot that a screen reader reads as rows. They say what can be seen in it, and no more."""

    def __init__(
        self, session: Session, name: str, describe: Callable[[], Chart], rows: Callable[[], list[str]]
    ) -> None:
        super().__init__(session, name, describe)
        self._name, self._rows = name, rows
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def spoken_text(self) -> str:
        return self._name

    def row_count(self) -> int:
        return len(self._rows())

    def spoken_row(self, index: int) -> str:
        return self._rows()[index]


@guarded
class Board(QWidget, Generic[R]):
    """The plots of one round. It has a session of its own, so that playing never touches the open document."""

    controls: QWidget
    """The controls that change the answer, which the window places beside the plots."""
    first_control: QWidget
    """The control that has the focus when the round begins."""
    keys_hint = ""

    def __init__(self, puzzle: R) -> None:
        super().__init__()
        self.round = puzzle
        self.session = Session(Document.of(puzzle.scene), self)
        self.revealed = False
        self.plot = SpokenPlot(self.session, tr("Scatter plot"), self.chart, lambda: self.overview() + self.details())
        self._plots = QHBoxLayout(self)
        fill(self._plots, ((self.plot, 1),), spacing=1)
        self.session.changed.connect(self.refresh)

    @property
    def answer(self) -> Scene:
        """The scene as the player has it now, even during a drag."""
        return self.session.analysis.scene

    def chart(self) -> Chart:
        """Describes the main plot. A subclass must override it."""
        raise NotImplementedError

    def overview(self) -> list[str]:
        """Returns what a glance at the plot shows, which is spoken as the round begins. A subclass may override it."""
        return shape_in_words(self.answer)

    def details(self) -> list[str]:
        """Returns a line of speech for each point, from left to right. A subclass may override it."""
        return points_in_words(self.answer)

    def refresh(self) -> None:
        """Brings the controls up to date with the answer. A subclass must override it."""
        raise NotImplementedError

    def reveal(self) -> None:
        """Ends the play and shows the best answer. A subclass may extend it."""
        self.revealed = True
        self.plot.redraw()

    def add_comparison(self, name: str, describe: Callable[[], Chart], rows: list[str]) -> None:
        self._plots.addWidget(SpokenPlot(self.session, name, describe, lambda: rows), 1)
        self._keep_plots_square()

    def _keep_plots_square(self) -> None:
        """Pads two plots above and below, since side by side they would be too tall to judge a slope in."""
        spare = self.height() - self.width() // 2 - theme().px(24) if self._plots.count() > 1 else 0
        self._plots.setContentsMargins(0, max(spare // 2, 0), 0, max(spare // 2, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._keep_plots_square()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), tint(theme().paper))
