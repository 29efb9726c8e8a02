import re
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication

from core.analysis.prediction import with_prediction_at
from core.document.cells import Cells
from core.document.column import Column
from core.document.conceal import hidden_until_reveal
from core.document.marks import Annotation
from core.document.options import SHOW_INFERENCE
from core.document.scene import Document, Question, Scene
from core.document.showing import PREDICTION, with_shown
from core.editing import edits
from core.library import examples
from gui.base.appearance import load_fonts
from gui.base.theme import LIGHT
from gui.printing.blocks import PrintedTable, Text, WritingSpace, heading
from gui.printing.handout import export_handout
from gui.printing.lab_report import export_lab_report
from gui.printing.pages import usual_paper, write_pages
from gui.topics import with_named_topic
from scripts.driver import STEPS
from scripts.made_up import scene_of
from tests.gui.files.pdfs import choosing, texts_of
from tests.gui.printing.test_seen_figures import scatter_in
from tests.gui.seeing import Sight
from tests.scenes import AWKWARD

X, Y = np.array([1.0, 2, 4, 7, 9]), np.array([3.25, 1.5, 6.75, 5.5, 9.25])
SLOPE = f"{np.polyfit(X, Y, 1)[0]:.4f}"
ASKED = replace(scene_of(X, Y), name="Growth", caption="A *slope* of {slope}.", question=Question("Why?", "Sunlight."))


def pixels_of_page(path, page=0):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return document[page].render(scale=2, rev_byteorder=True).to_numpy()[..., :3].astype(np.float32)


@pytest.fixture
def path(qapp, tmp_path):
    load_fonts()
    return tmp_path / "handout.pdf"


def written(path, *scenes, answers=False, layout="a4"):
    export_handout(Document.of(*scenes), path, answers, layout)
    return texts_of(path)


def test_the_dialog_sets_the_paper_and_remembers_it(lab, answers, path):
    for choose, size in (
        (choosing("A4"), (595, 842)),
        (choosing("Letter"), (612, 792)),
        (lambda d: d.accept(), (612, 792)),
    ):
        answers.will(choose, path)
        lab.menu("Handout without answers…")
        with pypdfium2.PdfDocument(path.read_bytes()) as document:
            assert document[0].get_size() == pytest.approx(size, abs=1)
    assert [usual_paper(QLocale(name)) for name in ("en_US", "fr_CA", "en_GB", "C")] == ["letter", "letter", "a4", "a4"]


def test_a_page_has_the_text_figure_numbers_data_and_ruled_lines(path):
    scene = edits.with_marks(ASKED, annotations=(Annotation("Look here", (3.0, 9.0)),))
    first, second = written(path, scene, edits.change_points(scene, np.array([1]), included=False))
    for words in (
        "1. Growth",
        f"A slope of {SLOPE}.",
        "Look here",
        f"rise of {float(SLOPE):.3}",
        f"₁ {SLOPE}",
        "4 6.75",
        "Why?",
    ):
        assert words in first
    assert "2 1.5 left out" in second
    pixels = pixels_of_page(path)
    along = np.linspace(1, 9, 40)
    scatter_in(pixels[170:800], X, Y).expect_curve(along, np.polyval(np.polyfit(X, Y, 1), along), LIGHT.ink)
    ruled = Sight(pixels).tinted(LIGHT.border, 0.3)[1100:].mean(axis=1) > 0.8
    assert np.count_nonzero(np.diff(ruled.astype(int)) == 1) >= 8


@pytest.mark.parametrize("as_lab_report", [False, True])
def test_each_coefficients_se_and_t_stand_under_their_headings(path, as_lab_report):
    document = Document.of(SHOW_INFERENCE.set(scene_of(X, Y), True))
    if as_lab_report:
        export_lab_report(document, path, "a4", "Lab")
    else:
        export_handout(document, path, False, "a4")
    page = " ".join(texts_of(path))
    estimates, covariance = np.polyfit(X, Y, 1, cov=True)
    assert "estimate SE t p" in page
    for name, estimate, error in zip(("β̂₁", "β̂₀"), estimates, np.sqrt(np.diag(covariance)), strict=True):
        printed = re.search(rf"{name} ([\d.]+) ([\d.]+) ([\d.]+)", page).groups()
        assert list(map(float, printed)) == pytest.approx([estimate, error, estimate / error], rel=0.01)


@pytest.mark.parametrize("layout", ["a4", "slides"])
@pytest.mark.parametrize("answers", [False, True])
def test_answers_come_only_when_asked_for_and_notes_never(path, layout, answers):
    fit = replace(hidden_until_reveal(ASKED, "fit"), notes="Pause here")
    groups = hidden_until_reveal(examples.study_time(), "groups")
    text = " ".join(written(path, fit, groups, answers=answers, layout=layout))
    assert [secret in text for secret in ("Sunlight", SLOPE, "Easy class", "Pause")] == [answers] * 3 + [False]


def test_unused_columns_and_numbers_off_show_stay_off_the_page(path):
    scene = replace(ASKED, caption="")
    scene = edits.with_data(scene, table=scene.data.table.with_column(2, Column("Salary", Cells.of(X * 1111))))
    r_squared = f"{np.corrcoef(X, Y)[0, 1] ** 2:.3f}"[:4]
    listing = [with_named_topic(scene, step) for step in STEPS if step.startswith("data/")]
    *pages, hidden = written(path, *listing, with_shown(scene, ["r_squared"], False))
    shown = " ".join(pages)
    assert (r_squared in shown, r_squared in hidden, "Salary" in shown, "7777" in shown) == (True, False, False, False)


def test_the_working_comes_with_the_scene_that_shows_it(path):
    plain, worked = written(path, scene_of(X, Y), with_named_topic(scene_of(X, Y), "least-squares/working"))
    assert ("The working" in plain, "The working" in worked) == (False, True)
    assert f"{((X - X.mean()) ** 2).sum():g}" in worked
    ink = [(pixels_of_page(path, page)[980:1200].mean(axis=2) < 128).sum() for page in (0, 1)]
    assert ink[0] == 0 < 3000 < ink[1]


def test_a_prediction_a_working_and_a_row_of_the_panel_are_printed_only_while_on_show(path):
    worked = with_prediction_at(with_named_topic(scene_of(X, Y), "least-squares/working"), 100.0)
    split = with_named_topic(scene_of(X, Y), "diagnostics/residuals")
    keys = PREDICTION, "least-squares/working/formulas", "diagnostics/residuals/numbers/sums.explained"
    words = f"{np.polyval(np.polyfit(X, Y, 1), 100):.2f}", "The working", "Explained", "Left over"
    for shown in (True, False):
        text = " ".join(written(path, *(with_shown(scene, keys, shown) for scene in (worked, split))))
        assert [each in text for each in words] == [shown, shown, shown, True]


def test_awkward_scenes_are_written_with_no_window_and_nothing_in_the_margins(path):
    names = ("empty", "huge", "markup in names", "100 groups", "dates", "degree 30 with a far point")
    scenes = [with_named_topic(AWKWARD[name], "diagnostics/compare") for name in names]
    shown = []

    def watch(_share):
        shown.extend(each for each in QApplication.topLevelWidgets() if each.isVisible())

    export_handout(Document.of(*scenes, Scene(text_only=True)), path, True, "letter", progress=watch)
    texts = texts_of(path)
    assert not shown
    assert not re.search(r"(?i)\b(nan|inf)\b", " ".join(texts))
    assert "age <b 30" in " ".join(texts)
    for page in range(len(texts)):
        pixels = pixels_of_page(path, page)
        assert min(margin.min() for margin in (pixels[:, :78], pixels[:, -78:], pixels[:78])) > 250


def test_long_text_and_tables_go_on_over_numbered_pages(path):
    rows = [["Number", "Square"], *([f"n{n}", f"={n * n}"] for n in range(100))]
    blocks = [WritingSpace(35), heading("Kept with its text"), Text("word " * 1500), PrintedTable("Squares", rows)]
    write_pages(path, blocks, "a4", "Footer")
    pages = texts_of(path)
    assert [page.replace(" ", "") for page in texts_of(path, top=38)] == [f"Footer{n}" for n in range(1, 6)]
    assert " ".join(pages).count("word") == 1500
    assert "Kept with its text word" in pages[1]
    assert re.findall(r"n(\d+)=", "".join(pages).replace(" ", "")) == [str(n) for n in range(100)]
    assert all("NumberSquare" in page.replace(" ", "") for page in pages[-2:])
    inked = [(pixels_of_page(path, page)[84:-84].mean(axis=2) < 128).any(axis=1) for page in (1, 2)]
    assert not any(rows[0] or rows[-1] for rows in inked), "a line is cut in two"
