"""Nothing stays English or is cut off in a longer language, on a laptop's screen or on the smallest."""

import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication, QLabel, QListWidget, QMenuBar, QPushButton, QWidget

from gui.widgets.layout import Scroller, column
from gui.widgets.stat_table import StatTable
from gui.widgets.text import Readout
from scripts.messages.made_up import made_up
from scripts.messages.source import PROJECT
from scripts.tour.inspector import Inspector

WORDS = made_up("Least squares")


def test_the_tour_finds_no_fault_in_the_made_up_language(made_up_catalogue):
    command = [sys.executable, "-m", "scripts.tour", str(made_up_catalogue)]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout


def readout(text):
    widget = Readout()
    widget.set_text(text)
    return widget


def table(*cells):
    widget = StatTable(WORDS, [1] * len(cells), shrink_all=True)
    widget.set_rows([cells])
    return widget


def with_tooltip(text):
    return QLabel(WORDS, toolTip=text)


def list_in_a_panel():
    listing = QListWidget(minimumHeight=100)
    listing.addItems(["1"] * 50)
    return Scroller(column(listing))


def menu_bar(*titles):
    bar = QMenuBar(nativeMenuBar=False)
    for title in titles:
        bar.addMenu(title)
    return bar


@pytest.mark.parametrize(
    ("kind", "make", "box"),
    [
        (None, lambda: readout(WORDS), (0, 0, 200, 20)),
        ("english", lambda: readout("Slope"), (0, 0, 200, 20)),
        ("english", lambda: with_tooltip("Slope"), (0, 0, 200, 20)),
        ("elided", lambda: readout(WORDS), (0, 0, 60, 20)),
        ("clipped", lambda: QPushButton(WORDS), (0, 0, 60, 24)),
        ("clipped", lambda: QLabel(WORDS, wordWrap=True), (0, 0, 80, 18)),
        ("shrunk", lambda: table(made_up("intercept")), (0, 0, 70, 20)),
        ("overlap", lambda: readout(WORDS), (4, 102, 200, 20)),
        ("unreachable", lambda: QPushButton(), (280, 0, 60, 24)),
        ("scrolls twice", list_in_a_panel, (0, 0, 200, 60)),
        ("same letter", lambda: menu_bar("&à", "&À"), (0, 0, 200, 24)),
    ],
)
def test_a_planted_fault_is_found(qtbot, made_up_catalogue, kind, make, box):
    qtbot.addWidget(window := QWidget())
    window.resize(300, 200)
    for widget, place in ((QLabel(WORDS), (0, 100, 200, 20)), (make(), box)):
        widget.setParent(window)
        widget.setGeometry(*place)
    window.show()
    QApplication.processEvents()
    faults = Inspector(made_up_catalogue, is_made_up=True).in_window(window)
    assert {fault.kind for fault in faults} == ({kind} if kind else set())
