"""The figure: the canvas with its equation, legend and the step's plots, as an image, SVG or PDF."""

import math
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QFontMetricsF, QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from core.analysis.prediction import MEDIAN_NOTE
from core.base.bidi import words_of
from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress
from core.base.undefined import Undefined
from core.document.scene import Document
from core.document.showing import EQUATION, is_shown
from core.exports.report import data_note
from core.saving.atomic import write_atomically
from gui.base.appearance import load_fonts
from gui.base.theme import LIGHT, theme, themed, tint
from gui.base.worker import Worker
from gui.canvas.picture import Picture
from gui.canvas.points_layer import draw_still_points
from gui.canvas.what_ifs import what_if_keys
from gui.drawing.plot_view import PlotView
from gui.drawing.sketch import Sketch
from gui.drawing.text import flowed
from gui.plots.grid import plots_in
from gui.session.session import Session
from gui.steps.step import Step
from gui.topics import open_step

WIDTH, HEIGHT = 1280, 720
SLIDE = replace(LIGHT, scale=1.4)
DPI = 96  # At any other resolution, Qt scales the text but not the drawing.


def paint_text(painter: QPainter, pieces: list[str], top: float, size: float, colour: str, bold: bool = False) -> float:
    """Flows the pieces across the page, and returns where they end."""
    margin, font = theme().px(8), theme().font(size, bold)
    metrics = QFontMetricsF(font)
    painter.setFont(font)
    painter.setPen(tint(colour))
    for line in flowed(pieces, font, WIDTH - 2 * margin):
        painter.drawText(QPointF(margin, top + metrics.ascent()), line)
        top += metrics.height()
    return top


def finish_work(session: Session, step: Step, progress: Progress = no_progress) -> None:
    """Waits for the fit and the step's background work, so that a figure is complete."""
    while True:
        session.fitter.finish(progress)
        step.settle()
        Picture(session, step)  # Making the picture starts its layers' own work.
        workers = (worker for owner in (session, step) for worker in owner.findChildren(Worker))
        busy = next((worker for worker in workers if worker.busy), None)
        if busy is None:
            return
        busy.finish(progress)


def paint_figure(painter: QPainter, session: Session, step: Step, top: float = 0.0) -> None:
    finish_work(session, step)
    colours, picture = theme(), Picture(session, step)
    scene, equation = picture.analysis.scene, picture.analysis.equation
    pieces = equation.reason.split() if isinstance(equation, Undefined) else equation.pieces
    own = picture.analysis.original_equation if picture.original else None
    tells = picture.shows_step and not step.holds_back  # the note repeats what its panel says
    notes = [data_note(picture.analysis)[:500], step.figure_note()[:500] if tells else ""]
    if own:
        pieces, notes = own.pieces, [f"Fitted as {equation}. {MEDIAN_NOTE}", *notes]
    if not is_shown(scene, EQUATION):
        pieces, notes = [], notes[-2:]
    size = 1.35 if len(" ".join(pieces)) < 80 else 1.0 if len(" ".join(pieces)) < 250 else 0.7
    top = paint_text(painter, pieces, top + colours.px(6), size, colours.ink, bold=size > 1)
    for caption, colour in (caption for layer in picture.layers for caption in layer.captions()):
        top = paint_text(painter, caption, top, min(size, 1.0), colour)
    top = paint_text(painter, words_of(" ".join(notes)), top, 0.95, colours.ink)
    bottom = HEIGHT
    if scene.credit:
        bottom -= colours.px(18)
        paint_text(painter, [scene.credit], bottom, 0.75, colours.muted)
    described = (plot.describe() for plot in plots_in(step.plots_on_show))
    charts = [chart for chart in described if not isinstance(chart, Undefined)]
    wide, top = round(WIDTH * (0.6 if charts else 1.0)), round(top)

    def draw(sketch: Sketch) -> None:
        picture.paint_under(sketch)
        draw_still_points(sketch, picture.style)
        picture.paint_over(sketch)

    # On the screen these keys would shift the plot in mid-drag, and the status bar says as much.
    frame = replace(picture.frame, legend=(*picture.frame.legend, *what_if_keys(scene.data)))
    PlotView.paint_on_page(painter, (frame, draw), QRect(0, top, wide, bottom - top))
    abreast = 2 if len(charts) > 3 else 1
    for place, chart in enumerate(charts):
        cell = QRect(0, 0, (WIDTH - wide) // abreast, (bottom - top) // math.ceil(len(charts) / abreast))
        cell.moveTo(wide + place % abreast * cell.width(), top + place // abreast * cell.height())
        PlotView.paint_on_page(painter, (chart.frame, chart.draw), cell)


def paint_page(painter: QPainter, paint: Callable[[QPainter], None]) -> None:
    with themed(SLIDE):
        painter.fillRect(QRectF(0, 0, WIDTH, HEIGHT), tint(SLIDE.paper))
        paint(painter)


def figure_image(session: Session, step: Step) -> QImage:
    image = QImage(2 * WIDTH, 2 * HEIGHT, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    with QPainter(image) as painter:
        paint_page(painter, lambda page: paint_figure(page, session, step))
    image.setDevicePixelRatio(1)
    return image


def pdf_writer(buffer: QBuffer) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setResolution(DPI)
    writer.setPageSize(QPageSize(QSizeF(WIDTH / DPI, HEIGHT / DPI), QPageSize.Unit.Inch))
    writer.setPageMargins(QMarginsF())
    writer.setCreator("Regression Lab")
    return writer


def write_through_buffer(path: Path, write: Callable[[QBuffer], object]) -> None:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    write(buffer)
    write_atomically(path, [bytes(buffer.data().data())])


def export_figure(session: Session, step: Step, path: Path) -> None:
    if session.scene.text_only:
        raise RefusedError("This scene is text alone, so it has no figure.")

    def vector(buffer: QBuffer) -> None:
        from PySide6.QtSvg import QSvgGenerator

        device: QPdfWriter | QSvgGenerator
        if path.suffix.lower() == ".pdf":
            device = pdf_writer(buffer)
        else:
            device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
            device.setOutputDevice(buffer)
            device.setResolution(DPI)
            device.setSize(QSize(WIDTH, HEIGHT))
            device.setViewBox(QRect(0, 0, WIDTH, HEIGHT))
            device.setDescription("Made with Regression Lab")
        with QPainter(device) as painter:
            paint_page(painter, lambda page: paint_figure(page, session, step))
        if isinstance(device, QSvgGenerator):
            # An SVG holds no fonts, and a viewer that lacks the app's would fall back on one with serifs.
            svg = re.sub(rb'( font-family="[^"]+)', rb"\1,Arial,sans-serif", buffer.data().data())
            buffer.close()
            buffer.setData(svg)

    if path.suffix.lower() == ".png":
        write_png(figure_image(session, step), path)
    else:
        write_through_buffer(path, vector)


def write_png(image: QImage, path: Path, progress: Progress = no_progress) -> None:
    """Writes the image as a PNG file. It may be called on any thread."""

    def encode(buffer: QBuffer) -> None:
        QImageWriter(buffer, b"png").write(image)
        progress(1.0)

    write_through_buffer(path, encode)


@contextmanager
def windowless_scenes(document: Document) -> Iterator[Callable[[int], tuple[Session, Step]]]:
    """Yields a function that opens the scene at an index and returns its session and step, with no window.

    All scenes share one session and one step of each kind, so that only the latest results are held.
    """
    session = Session(document)
    steps: dict[type[Step], Step] = {}

    def staged(index: int) -> tuple[Session, Step]:
        session.go_to(index)
        kind = open_step(session.scene)
        if kind not in steps:
            steps[kind] = kind(session)
            for plot in steps[kind].plots:
                plot.setParent(steps[kind])  # Without a parent, a plot that shows itself would open as a window.
        return session, steps[kind]

    try:
        yield staged
    finally:
        for made in (*steps.values(), session):
            for worker in made.findChildren(Worker):
                worker.cancel()
            made.deleteLater()


def start_without_window() -> None:
    """Starts Qt with the app's fonts, for a command that paints but opens no window."""
    if QApplication.instance() is None:
        # On Windows, Qt's offscreen platform knows none of the system's fonts.
        QApplication(["regression-lab", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
    load_fonts()


def export_without_window(document: Document, index: int, path: Path) -> None:
    start_without_window()
    with windowless_scenes(replace(document, open_scene=index)) as staged:
        export_figure(*staged(index), path)
