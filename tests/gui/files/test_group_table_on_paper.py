"""Simpson's table of groups takes a plot's place in the window, and is a table in a handout."""

import pytest

from core.document.scene import Document
from core.document.showing import with_shown
from core.library.examples import opened_at, penguins
from gui.base.appearance import load_fonts
from gui.printing.handout import export_handout
from tests.gui.files.pdfs import texts_of


@pytest.mark.parametrize("shown", [True, False])
def test_the_group_table_is_printed_once_and_only_while_on_show(qapp, tmp_path, shown):
    load_fonts()
    scene = with_shown(opened_at(penguins(), "simpson", "verdict"), ["simpson/verdict/groups"], shown)
    export_handout(Document.of(scene), tmp_path / "handout.pdf", True, "letter")
    text = " ".join(" ".join(texts_of(tmp_path / "handout.pdf")).split())
    assert text.count("Adelie 151 0.1788") == shown
    assert "rises with Bill length" in text
