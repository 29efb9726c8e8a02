"""Remakes the manual's pictures from the real window, driven by mouse and key events.

In a language other than English it makes only the tutorial's. It starts itself again for each shipped language.
"""

import io
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PIL import Image
from PySide6.QtCore import QBuffer, QEvent, QPoint, QPointF, QSettings
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QApplication, QLineEdit, QTableView

from core.base.language import CATALOGUE_VARIABLE, ENGLISH, SHIPPED_FOLDER, current_language, tr, trc
from core.document.scene import Scene
from core.document.truth import Truth
from core.library import examples
from core.library.worksheets import WORKSHEETS
from core.saving.loader import load_document
from core.topics.inference.settings import SHUFFLES
from core.topics.sampling.settings import drawn_from
from core.worksheets.copies import Worksheet
from gui.base.language import translate_qt
from gui.base.preferences import preferences
from gui.panels.prediction_row import PredictionRow
from gui.shell.window import MainWindow
from scripts.driver import Driver

IS_ENGLISH = current_language() == ENGLISH
IMAGES = Path(__file__).parents[1] / "docs" / ("" if IS_ENGLISH else current_language()) / "images"
_ARROW = ((0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14))


def grab(lab: Driver, pointer: QPoint | None = None) -> Image.Image:
    lab.settle()
    picture, buffer = lab.window.grab(), QBuffer()
    if pointer is not None:
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(lab.canvas.mapTo(lab.window, pointer))
            painter.setPen(QPen(QColor("white"), 1.3))
            painter.setBrush(QColor("black"))
            painter.drawPolygon([QPointF(*corner) for corner in _ARROW])
    picture.save(buffer, "png")
    return Image.open(io.BytesIO(buffer.data().data())).convert("RGB")


def save(lab: Driver, name: str) -> None:
    lab.window.toast.hide()
    QApplication.sendEvent(lab.canvas, QEvent(QEvent.Type.Leave))
    grab(lab).save(IMAGES / f"{name}.png", optimize=True)


def animation(lab: Driver) -> None:
    """The hard class is dragged up until the paradox is gone, and down again."""
    lab.show(examples.study_time())
    hard = lab.session.analysis.simpson.groups[1]
    start, end = lab.pixel((hard.mean_x, hard.mean_y)), lab.pixel((hard.mean_x, 90))
    shares = [step * step * (3 - 2 * step) for step in (index / 14 for index in range(1, 15))]
    frames = [grab(lab, start)]
    lab.press(start)
    for share in (*shares, *shares[-2::-1]):
        lab.move(at := start + (end - start) * share)
        frames.append(grab(lab, at))
    lab.keys("Esc")
    lab.release(start)
    palette = frames[0].quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    times = [1400 if index in (0, len(shares)) else 80 for index in range(len(frames))]
    first.save(IMAGES / "paradox.gif", save_all=True, append_images=rest, duration=times, loop=0, optimize=True)


def tutorial(lab: Driver) -> None:
    """Follows docs/tutorial.md from the first screen, and takes its pictures."""
    lab.drag((9.2, 8.1), (9.2, 1.6))
    save(lab, "tutorial-drag")
    lab.keys("Ctrl+Z", "Esc")
    for name in (tr("Residuals"), tr("Least squares"), tr("Hide the best fit")):
        lab.push(lab.control(name))
    lab.drag((1.9, 3), (1.9, 3.9))
    lab.drag((8.1, 3), (8.1, 6))
    save(lab, "tutorial-squares")
    lab.from_gallery(tr("Old Faithful"))
    lab.enter(lab.window.fit_panel.findChild(PredictionRow).findChild(QLineEdit), "4")
    lab.push(lab.control(trc("the coefficients", "How sure are they?")))
    save(lab, "tutorial-predict")
    lab.from_gallery(tr("Palmer penguins"))
    save(lab, "tutorial-groups")
    lab.session.mark_saved()
    lab.keys("Ctrl+N")
    table = lab.topic.findChild(QTableView)
    lab.click(table.visualRect(table.model().index(0, 0)).center(), plot=table.viewport())
    for x, y in (("1", "2.1"), ("2", "3.9"), ("3", "6.2"), ("4", "7.8")):
        lab.type(x)
        lab.keys("Tab")
        lab.type(y)
        lab.keys("Return")
    save(lab, "tutorial-typing")


def stills(lab: Driver) -> None:
    lab.keys("E")
    save(lab, "window")
    for name, scene, topic in (
        ("simpson", examples.penguins(), "simpson/why"),
        ("squares", examples.five_points(), "least-squares/guess"),
        ("working", examples.five_points(), "least-squares/working"),
        ("diagnostics", examples.curve(), "diagnostics/residuals"),
        ("other-fits", examples.retest(), "other-fits/two-regressions"),
        ("sampling", drawn_from(Scene(), Truth(n=5), 10_000), "sampling/divisor"),
        ("inference", SHUFFLES.set(examples.faint_slope(), 10_000), "inference/shuffle"),
        ("calibration", examples.standards(), "inference/from-y"),
    ):
        lab.show(scene, topic=topic)
        save(lab, name)
    topic = lab.show(examples.eight_from_a_wave())
    lab.push(topic.through)
    lab.push(topic.new_data)
    save(lab, "overfitting")
    lab.session.mark_saved()
    lab.from_gallery("Least squares, likelihood and Simpson's paradox")
    lab.keys("Shift+F5", *["PgDown"] * 19)
    save(lab, "presenting")
    lab.keys("Shift+F5")
    copy = Worksheet.of(load_document(next(iter(WORKSHEETS.values())))).copy_for("Student 7")
    lab.session.open(replace(copy, open_scene=1, responses={"q5": "smaller"}))
    save(lab, "worksheet")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        app = QApplication(["pictures"])
        translate_qt(app)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        for take_pictures in (stills, animation, tutorial) if IS_ENGLISH else (tutorial,):
            preferences().clear()
            window = MainWindow()
            window.resize(1280, 720)
            window.show()
            window.activateWindow()
            app.processEvents()
            take_pictures(Driver(window))
            window.session.mark_saved()
            window.close()
    for catalogue in SHIPPED_FOLDER.glob("*.mo") if IS_ENGLISH else ():
        environment = os.environ | {CATALOGUE_VARIABLE: str(catalogue)}
        subprocess.run([sys.executable, "-m", "scripts.pictures"], env=environment, check=True)
