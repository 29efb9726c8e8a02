"""Exporting the figure as an image, an SVG or a PDF, with or without a window."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from core.base.language import tr
from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress
from core.document.scene import Document
from core.saving.atomic import write_atomically
from gui.base.appearance import load_fonts
from gui.base.theme import LIGHT, theme, themed, tint
from gui.base.worker import Worker
from gui.canvas.picture import Picture
from gui.printing.figure_layout import AS_SLIDE, DPI, FigureLayout
from gui.printing.figure_painting import FigureParts
from gui.session.session import Session
from gui.steps.step import Step
from gui.topics import open_step
from gui.widgets.dialogs import APP_NAME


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


def paint_figure(device: QPaintDevice, session: Session, step: Step, layout: FigureLayout) -> list[str]:
    """Paints the figure over the whole device, and returns a sentence for each part that had no room."""
    finish_work(session, step)
    with QPainter(device) as painter, themed(layout.theme):
        place = QRect(0, 0, *layout.pixels)
        painter.fillRect(place, tint(theme().paper))
        parts = FigureParts.of(session, step)
        parts = parts if layout.title else parts.without_title()
        return (parts if layout.side_plots else parts.without_side_plots()).paint(painter, place)


def blank_image(layout: FigureLayout, pixel_ratio: float) -> QImage:
    width, height = (round(side * pixel_ratio) for side in layout.pixels)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(tint(LIGHT.paper))
    image.setDevicePixelRatio(pixel_ratio)
    return image


def painted_image(session: Session, step: Step, layout: FigureLayout) -> tuple[QImage, list[str]]:
    """Returns the figure as an image that knows its size on paper, and what `paint_figure` had to leave out."""
    image = blank_image(layout, layout.pixel_ratio)
    left_out = paint_figure(image, session, step, layout)
    image.setDevicePixelRatio(1)
    image.setDotsPerMeterX(round(100 * image.width() / layout.width_cm))
    image.setDotsPerMeterY(round(100 * image.height() / layout.height_cm))
    return image, left_out


def figure_image(session: Session, step: Step) -> QImage:
    return painted_image(session, step, AS_SLIDE)[0]


def pdf_writer(buffer: QBuffer, layout: FigureLayout = AS_SLIDE) -> QPdfWriter:
    writer, size = QPdfWriter(buffer), QSizeF(10 * layout.width_cm, 10 * layout.height_cm)
    writer.setResolution(DPI)
    writer.setPageSize(QPageSize(size, QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    writer.setCreator(APP_NAME)
    return writer


def write_through_buffer(path: Path, write: Callable[[QBuffer], object]) -> None:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    write(buffer)
    write_atomically(path, [bytes(buffer.data().data())])


def export_figure(session: Session, step: Step, path: Path, layout: FigureLayout = AS_SLIDE) -> list[str]:
    """Writes the figure, and returns a sentence for each part that had no room."""
    if session.scene.text_only:
        raise RefusedError(tr("This scene is text alone, so it has no figure."))
    left_out: list[str] = []

    def vector(buffer: QBuffer) -> None:
        from PySide6.QtSvg import QSvgGenerator

        device: QPdfWriter | QSvgGenerator
        if path.suffix.lower() == ".pdf":
            device = pdf_writer(buffer, layout)
        else:
            device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
            device.setOutputDevice(buffer)
            device.setResolution(DPI)
            device.setSize(QSize(*layout.pixels))
            device.setViewBox(QRect(0, 0, *layout.pixels))
            device.setDescription(tr("Made with Regression Lab"))
        left_out.extend(paint_figure(device, session, step, layout))
        if isinstance(device, QSvgGenerator):
            # An SVG holds no fonts, and a viewer that lacks the app's would fall back on one with serifs.
            svg = re.sub(rb'( font-family="[^"]+)', rb"\1,Arial,sans-serif", buffer.data().data())
            buffer.close()
            buffer.setData(svg)

    if path.suffix.lower() == ".png":
        image, left_out = painted_image(session, step, layout)
        write_png(image, path)
    else:
        write_through_buffer(path, vector)
    return left_out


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


def export_without_window(document: Document, index: int, path: Path, layout: FigureLayout) -> list[str]:
    start_without_window()
    with windowless_scenes(replace(document, open_scene=index)) as staged:
        return export_figure(*staged(index), path, layout)
