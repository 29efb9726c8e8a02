import math

import pypdfium2
import pytest
from PySide6.QtGui import QImage

from core.document.scene import Document
from core.library import examples
from core.saving.writer import save_document
from main import main
from tests.gui.files.pdfs import texts_of


def measured(path):
    """Returns the page's size in centimetres, and the size in points of its smallest type."""
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        texts = document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
        sizes = [each.get_font_size() * math.hypot(*each.get_matrix().get()[:2]) for each in texts]
        return [side * 2.54 / 72 for side in document[0].get_size()], min(sizes)


@pytest.fixture
def paradox(qapp, tmp_path):
    save_document(Document.of(examples.opened_at(examples.study_time(), "simpson")), path := tmp_path / "in.reglab")
    return path


@pytest.mark.parametrize(("size", "has_room"), [((8.5, 7), False), ((8.5, 14), True), ((17, 10), True)])
def test_a_figure_has_its_size_and_type_of_at_least_seven_points(paradox, capsys, size, has_room):
    path = paradox.with_suffix(".pdf")
    assert not main(["export", str(paradox), str(path), "--size", "{}x{}".format(*size)])
    sides, smallest = measured(path)
    assert sides == pytest.approx(size, abs=0.02)
    assert 7 <= smallest < 9
    assert ("Slopes with" in texts_of(path)[0]) == has_room == ("no room" not in capsys.readouterr().err)


def test_an_image_knows_its_size_and_a_size_out_of_bounds_is_refused(paradox, capsys):
    path = paradox.with_suffix(".png")
    assert main(["export", str(paradox), str(path), "--size", "2x900"]) == 1
    assert "from 5 to 100 cm" in capsys.readouterr().err
    assert not main(["export", str(paradox), str(path), "--size", "8,5×6"])
    image = QImage(str(path))
    assert image.width() >= 1000
    assert 100 * image.width() / image.dotsPerMeterX() == pytest.approx(8.5, abs=0.01)


def test_the_dialog_leaves_out_the_title_and_the_side_plots_but_not_a_change_to_the_points(lab, answers, tmp_path):
    def choose(dialog):
        dialog.sizes.setCurrentText("A page's width")
        dialog.sizes.activated.emit(1)
        dialog.title.click()
        dialog.side_plots.click()
        dialog.accept()

    lab.show(examples.study_time(), topic="simpson/verdict")
    lab.keys("]", "X")
    answers.will(choose, path := tmp_path / "figure.pdf")
    lab.menu("Figure for a paper…")
    (text,) = texts_of(path)
    assert measured(path)[0] == pytest.approx([17, 10], abs=0.02)
    assert ("1 left out" in text, " = " in text, "Slopes with" in text) == (True, False, False)
