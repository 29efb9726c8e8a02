"""What is presented at 1280×720 is neither cut nor shrunk past reading."""

import pytest

from core.document.scene import Document
from core.library import examples
from core.library.lessons import LESSONS
from gui.base.theme import theme
from gui.drawing.axis import PlotAxis
from gui.widgets import stat_table


def present(lab):
    lab.keys("Shift+F5")
    lab.window.resize(1280, 720)
    lab.settle()


def painted(widget, monkeypatch):
    """Returns each table cell's text, with the text and the font in which it is painted."""
    found, fitted = {}, stat_table._fitted
    with monkeypatch.context() as patch:
        patch.setattr(stat_table, "_fitted", lambda text, *rest: found.setdefault(text, fitted(text, *rest)))
        widget.grab()
    return {text: (laid_out.text.text(), font) for text, (laid_out, font) in found.items()}


def test_long_group_names_are_whole(lab, monkeypatch):
    axes, measure = set(), PlotAxis.measure
    monkeypatch.setattr(PlotAxis, "measure", lambda self, *a, **k: axes.add(self) or measure(self, *a, **k))
    lab.session.open(Document.of(examples.opened_at(examples.dose_and_recovery(), "simpson", "verdict")))
    present(lab)
    lab.window.board.grab()
    assert painted(lab.topic.table, monkeypatch)["Moderate cases"][0] == "Moderate cases"
    assert any("Moderate cases" in axis.ticks.values() for axis in axes)


@pytest.mark.parametrize(("index", "value"), [(2, "2.797×10⁻⁶"), (3, "9.497×10⁻⁶")])
def test_a_tiny_variance_is_in_full_size(lab, monkeypatch, index, value):
    lab.window.documents.open_lesson(LESSONS["When a line misleads"], "When a line misleads")
    present(lab)
    lab.session.go_to(index)
    lab.settle()
    lab.keys("PgDown")
    assert painted(lab.window.fit_panel.noise, monkeypatch)[value] == (value, theme().font(1.0, True))
