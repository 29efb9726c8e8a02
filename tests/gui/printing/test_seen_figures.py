"""Exported figures are rendered again and looked at. Their scales are read off the points themselves."""

import re

import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication
from scipy import ndimage

from gui.base.theme import LIGHT
from main import main
from tests.gui.files.pdfs import choosing, texts_of
from tests.gui.seeing import Sight, pixels_of, shrunk
from tests.gui.textbook import X, fitted

# The residuals are at right angles to 1 and x, so the line is exactly this one.
LINE = np.poly1d([0.75, 1.5])
RESIDUALS = np.array([1.9, -1.6, 1.3, -2.4, 2.2, -1.1, 1.7, -1.5])
RESIDUALS -= fitted(X, RESIDUALS)(X)
Y = LINE(X) + RESIDUALS
WIDTH, HEIGHT = 1280, 720
BLUE = LIGHT.groups[0]


def rendered(path, page=0):
    """At twice the size, as the PNG is."""
    if path.suffix == ".pdf":
        with pypdfium2.PdfDocument(path.read_bytes()) as document:
            sheet = document[page]
            bitmap = sheet.render(scale=2 * WIDTH / sheet.get_width(), rev_byteorder=True)
            return bitmap.to_numpy()[..., :3].astype(np.float32)
    if path.suffix == ".png":
        return pixels_of(QImage(str(path)))
    image = QImage(2 * WIDTH, 2 * HEIGHT, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    # Qt's renderer takes a list of fonts for one name.
    svg, lists = re.subn(rb'font-family="([^,"]+),[^"]*,sans-serif"', rb'font-family="\1"', path.read_bytes())
    assert lists
    with QPainter(image) as painter:
        QSvgRenderer(svg).render(painter)
    return pixels_of(image)


def scatter_in(pixels, x, y):
    """The plot whose blue blobs are these points, which are in order of x."""
    blobs, count = ndimage.label(Sight(pixels).tinted(BLUE, 0.6))
    solid = [label for label, size in enumerate(np.bincount(blobs.ravel())) if label and 30 < size < 400]
    assert len(solid) == len(x), f"{len(solid)} markers among {count} blobs"
    py, px = np.array(sorted(ndimage.center_of_mass(blobs > 0, blobs, solid), key=lambda at: at[1])).T + 0.5
    across, down = fitted(x, px), fitted(y, py)
    assert across[1] > 0 > down[1]
    assert np.hypot(across(x) - px, down(y) - py).max() < 1.5
    return Sight(pixels, lambda x, y: (across(x), down(y)), QRectF(0, 0, pixels.shape[1], pixels.shape[0]), zoom=2)


def expect_figure(large, with_residual_plot=False):
    assert large.shape[:2] == (2 * HEIGHT, 2 * WIDTH)
    page = shrunk(large, 2)
    split = int(0.6 * WIDTH) if with_residual_plot else WIDTH
    seen = scatter_in(page[:, :split], X, Y)
    along = np.linspace(X[0], X[-1], 90)
    seen.expect_curve(along, LINE(along), LIGHT.ink, share=0.95)
    assert seen.share(along, LINE(along) + 5 / seen.scale[1], LIGHT.ink) == 0
    seen.expect_text("Growth = 1.5 + 0.75 Dose", QRectF(0, 0, 400, 160), sizes=(25, 24, 26), slack=0.2)
    (px,), (py,) = seen.at(4, 4)
    under = seen.expect_text("4", QRectF(px - 20, HEIGHT - 110, 40, 110), sizes=(17, 16, 18), slack=0.3)
    beside = seen.expect_text("4", QRectF(0, py - 20, 130, 40), sizes=(17, 16, 18), slack=0.3)
    assert max(abs(under.center().x() - px), abs(beside.center().y() - py)) <= 2.5
    seen.expect_text("Dose", QRectF(0, under.bottom(), split, 70), sizes=(19, 18, 20), slack=0.3)
    if with_residual_plot:
        scatter_in(page[: int(0.37 * HEIGHT), split:], X, RESIDUALS).expect_segments(X[0], 0, X[-1], 0, LIGHT.ink)


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "growth.csv"
    path.write_text("Dose,Growth\n" + "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True)))
    return path


@pytest.fixture
def opened(lab, table):
    lab.window.documents.open(table)
    lab.settle()
    return lab


@pytest.mark.parametrize("kind", ["PNG", "SVG", "PDF"])
def test_an_exported_figure_has_the_points_the_line_the_equation_and_the_steps_plots(opened, answers, tmp_path, kind):
    opened.open_topic("diagnostics/residuals")
    answers.will(path := tmp_path / f"figure.{kind.lower()}")
    opened.menu(f"Figure as {kind}…")
    expect_figure(rendered(path), with_residual_plot=True)


def test_a_copied_figure_is_whole_and_light_in_any_theme(opened):
    opened.menu("Dark")
    opened.keys("Ctrl+Shift+C")
    expect_figure(pixels_of(QApplication.clipboard().image()))


def test_a_handout_has_each_scene_on_its_page(opened, answers, tmp_path):
    opened.keys("Ctrl+D")
    opened.open_topic("diagnostics/residuals")
    answers.will(choosing("Slides"), path := tmp_path / "handout.pdf")
    opened.menu("Handout with answers…")
    first, second = (shrunk(rendered(path, page), 2) for page in (0, 1))
    along = np.linspace(X[0], X[-1], 90)
    for canvas in (first[:, : int(0.65 * WIDTH)], second[:, : int(0.39 * WIDTH)]):
        scatter_in(canvas, X, Y).expect_curve(along, LINE(along), LIGHT.ink, share=0.95)
    assert ["Residuals" in text for text in texts_of(path)] == [False, True]


@pytest.mark.parametrize("suffix", [".png", ".svg", ".pdf"])
def test_the_command_line_exports_the_same_figure(qapp, table, suffix):
    path = table.with_suffix(suffix)
    assert not main(["export", str(table), str(path)])
    expect_figure(rendered(path))
