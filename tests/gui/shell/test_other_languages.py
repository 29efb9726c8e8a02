"""What the window does in another language, beyond showing its messages."""

from datetime import datetime

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QTextDocument

from core.base.axis import Axis
from core.base.language import CATALOGUE_VARIABLE, tr
from core.document.data import Data
from core.document.scene import Scene
from core.document.view import View
from core.editing.edits import with_view
from gui.drawing.frame import AxisSpec, Frame
from gui.drawing.header import PlotHeader
from gui.panels import manual, manual_search
from gui.panels.manual import Manual
from gui.panels.manual_search import Search, all_sections
from tests.scenes import with_axes


@pytest.fixture
def speak(monkeypatch):
    """Sets the language's code. The messages stay English, since their catalogue has been read."""
    tr("")
    return lambda code: monkeypatch.setenv(CATALOGUE_VARIABLE, f"{code}.mo")


@pytest.fixture
def pages(qtbot, tmp_path, monkeypatch):
    """The viewer of a small manual, whose tutorial has a German translation."""
    (tmp_path / "de").mkdir()
    for name, text in {
        "index.md": "# Contents\n\n[Tutorial](tutorial.md) [Keys](keys.md)",
        "keys.md": "# Keys\n\nPress one.",
        "tutorial.md": "# Tutorial\n\nDrag a point.",
        "de/tutorial.md": "# Einführung\n\nZiehe einen Punkt. [Tasten](../keys.md) ![](../plot.png)",
    }.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    QImage(4, 4, QImage.Format.Format_Mono).save(str(tmp_path / "plot.png"))
    for module in (manual, manual_search):
        monkeypatch.setattr(module, "DOCS", tmp_path)
    all_sections.cache_clear()
    qtbot.addWidget(window := Manual(None))
    yield window.pages
    all_sections.cache_clear()


def title_of(pages):
    return pages.document().begin().text()


@pytest.mark.parametrize(("code", "title"), [("de", "Einführung"), ("es", "Tutorial")])
def test_a_page_opens_in_the_users_language_if_it_has_been_translated(pages, speak, code, title):
    speak(code)
    pages.open("tutorial.md")
    assert title_of(pages) == title


def test_a_translated_page_has_its_pictures_and_links_to_and_from_the_english_ones(pages, speak):
    speak("de")
    pages.open("index.md")
    pages.anchorClicked.emit(QUrl("tutorial.md"))
    assert title_of(pages) == "Einführung"
    assert not pages.document().resource(QTextDocument.ResourceType.ImageResource, QUrl("../plot.png")).isNull()
    pages.anchorClicked.emit(QUrl("../keys.md"))
    assert title_of(pages) == "Keys"


def test_the_search_reads_the_translated_page(pages, speak):
    speak("de")
    assert not Search("drag").sections()
    pages.search("punkt")
    pages.open_first_result()
    assert title_of(pages) == "Einführung"


def test_an_axis_names_months_in_the_users_language(reused_lab, speak):
    speak("es")
    scene = with_axes(Scene(Data.of([0, 1], [0, 1])), x_axis=Axis("x", datetime(2027, 1, 1)))
    reused_lab.show(with_view(scene, View(-100, 200, 0, 1)))
    assert reused_lab.canvas.plot_view.plot.x_axis.ticks[0] == "ene 2027"


def test_n_selects_points_without_the_brackets_that_need_altgr(reused_lab):
    reused_lab.show(Scene(Data.of([1, 2, 3], [1, 3, 2])))
    reused_lab.keys("N", "N", "N", "Shift+N")
    assert reused_lab.session.selection.tolist() == [1]


def test_a_long_title_takes_a_second_line(qapp):
    header, title = PlotHeader(), "Steigungen mit ihren Konfidenzintervallen"
    heights = []
    for width in (600, 220):
        header.flow(Frame(View(), AxisSpec(), AxisSpec(), title), width)
        heights.append(header.minimumHeight())
    assert heights[1] > 1.5 * heights[0]
