"""Presents every lesson, and measures how much of each page is plots and how much is blank."""

import argparse
import os
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from PySide6.QtCore import QPoint, QRect, QSettings, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QRegion
from PySide6.QtWidgets import QApplication

from core.document.conceal import awaits_reveal
from core.library.lessons import LESSONS
from gui.plots.gesture import GestureWidget
from gui.shell.window import MainWindow
from scripts.driver import Driver

LEAST_PLOT_SHARE, LARGE_BLANK, MOST_PAGES_WITH_ONE = 0.62, 0.1, 0.1
_STREAM_SIZE, _SHEET_COLUMNS, _SHEET_ROWS = QSize(640, 360), 3, 4


class Page(NamedTuple):
    name: str
    picture: QImage
    plots: float
    blank: float


def plot_share(window: MainWindow) -> float:
    """Returns the share of the window that plots cover, with their axes and legends. A table is not a plot."""
    covered = QRegion()
    for plot in window.findChildren(GestureWidget):
        if plot.isVisible():
            covered += QRect(plot.mapTo(window, QPoint()), plot.size()) & window.rect()
    return sum(box.width() * box.height() for box in covered) / (window.width() * window.height())


def blank_share(picture: QImage) -> float:
    """Returns the share of the picture that its largest rectangle of a single colour covers."""
    picture, width = picture.convertToFormat(QImage.Format.Format_RGB32), picture.width()
    pixels = np.frombuffer(picture.constBits(), np.uint32).reshape(-1, width)
    across, largest = np.arange(width), 0
    # For each pixel, this grows the tallest one-coloured rectangle that has it on its lower edge.
    height, left, right, above = np.zeros(width, int), across, across, np.full(width, -1)
    for line in pixels:
        changes = line[1:] != line[:-1]
        starts = np.maximum.accumulate(np.where(np.r_[True, changes], across, 0))
        ends = np.minimum.accumulate(np.where(np.r_[changes, True], across, width)[::-1])[::-1]
        goes_on, above = line == above, line
        height = np.where(goes_on, height + 1, 1)
        left = np.where(goes_on, np.maximum(left, starts), starts)
        right = np.where(goes_on, np.minimum(right, ends), ends)
        largest = max(largest, int((height * (right - left + 1)).max()))
    return largest / pixels.size


def pages(lab: Driver, lessons: list[int], presented: bool) -> Iterator[Page]:
    """Goes through the lessons with a clicker. A scene with a question is two pages."""
    window, session = lab.window, lab.session
    for number in lessons:
        title, path = list(LESSONS.items())[number - 1]
        window.documents.open_lesson(path, title)
        if presented:
            window.presenter.toggle(full_screen=False)
        for index, scene in enumerate(session.document.scenes, 1):
            for side in "ab" if awaits_reveal(scene) else [""]:
                lab.settle()
                picture = window.grab().toImage()
                yield Page(f"{number}-{index:02}{side}", picture, plot_share(window), blank_share(picture))
                window.commands["next"].trigger()
        if presented:
            window.presenter.toggle(full_screen=False)
        session.mark_saved()


def save_pictures(found: list[Page], folder: Path) -> None:
    """Saves each page, and contact sheets that show the pages as small as a video stream does."""
    folder.mkdir(parents=True, exist_ok=True)
    wide, high, per_sheet = _STREAM_SIZE.width() + 8, _STREAM_SIZE.height() + 8, _SHEET_COLUMNS * _SHEET_ROWS
    shrinking = _STREAM_SIZE, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    for first in range(0, len(found), per_sheet):
        sheet = QImage(wide * _SHEET_COLUMNS, high * _SHEET_ROWS, QImage.Format.Format_RGB32)
        sheet.fill("grey")
        with QPainter(sheet) as painter:
            for place, page in enumerate(found[first : first + per_sheet]):
                page.picture.save(str(folder / f"{page.name}.png"))
                row, column = divmod(place, _SHEET_COLUMNS)
                painter.drawImage(column * wide + 4, row * high + 4, page.picture.scaled(*shrinking))
        sheet.save(str(folder / f"sheet-{first // per_sheet + 1}.png"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", type=int, help="the lessons' numbers (default: all)")
    parser.add_argument("--size", default="1280x720", help="the window's size (default: %(default)s)")
    parser.add_argument("--window", action="store_true", help="use the ordinary window instead of presenting")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="save every page and contact sheets there")
    arguments, app = parser.parse_args(), QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        window = MainWindow()
        window.resize(*map(int, arguments.size.split("x")))
        window.show()
        found = list(pages(Driver(window), arguments.lessons or [*range(1, len(LESSONS) + 1)], not arguments.window))
    app.shutdown()
    if arguments.pictures:
        save_pictures(found, arguments.pictures)
    for page in found:
        print(f"{page.name:6} plots {page.plots:4.0%}   largest blank {page.blank:4.0%}")
    median, blanks = statistics.median(page.plots for page in found), sum(page.blank > LARGE_BLANK for page in found)
    print(f"Plots take {median:.1%} of the median page. The target is at least {LEAST_PLOT_SHARE:.0%}.")
    print(f"{blanks} of {len(found)} pages have a blank over a tenth of the screen. The target is one page in ten.")
    return int(median < LEAST_PLOT_SHARE or blanks > MOST_PAGES_WITH_ONE * len(found))


if __name__ == "__main__":
    sys.exit(main())
