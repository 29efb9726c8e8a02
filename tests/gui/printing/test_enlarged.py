"""Figures, handouts and slides hold an enlarged plot alone, as the window does."""

import pytest

from core.document.scene import Document
from core.document.showing import ENLARGED
from core.library.examples import opened_at, penguins
from gui.base.appearance import load_fonts
from gui.printing.figure import export_without_window
from gui.printing.figure_layout import AS_SLIDE
from gui.printing.handout import export_handout
from tests.gui.files.pdfs import texts_of


@pytest.mark.parametrize(
    ("key", "has_canvas", "has_slopes"),
    [("simpson/verdict/slopes", False, True), ("canvas", True, False), ("another/step/plot", True, True)],
)
def test_an_enlarged_plot_is_printed_alone(qapp, tmp_path, key, has_canvas, has_slopes):
    load_fonts()
    document = Document.of(ENLARGED.set(opened_at(penguins(), "simpson", "verdict"), key))
    export_without_window(document, 0, tmp_path / "figure.pdf", AS_SLIDE)
    export_handout(document, tmp_path / "handout.pdf", True, "letter")
    for name in ("figure.pdf", "handout.pdf"):
        text = " ".join(" ".join(texts_of(tmp_path / name)).split())
        assert ("pooled slope −0.0850" in text, "Slopes with 95%" in text) == (has_canvas, has_slopes)
