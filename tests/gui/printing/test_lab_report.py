from dataclasses import replace

import numpy as np

from core.analysis.analysis import Analysis
from core.base.numbers import show
from core.document.derived import DerivedNumber
from core.document.origin import Imported
from core.document.scene import Document
from core.document.showing import with_shown
from core.editing import columns, edits, scenes
from core.fitting.terms import terms_of
from core.library import examples
from core.library.lessons import LESSONS
from core.saving.loader import load_document
from core.saving.writer import save_document
from core.topics.data.formulas import add_column
from gui.printing.handout import export_handout
from gui.printing.lab_report import export_lab_report
from gui.widgets import dialogs
from scripts.made_up import cloud
from tests.gui.files.pdfs import texts_of
from tests.scenes import adjusted_for, confounded


def report_on(scene, folder, **options):
    export_lab_report(Document.of(scene), path := folder / "report.pdf", "a4", "Lab", **options)
    return " ".join(texts_of(path))


def in_kilograms():
    return columns.set_axis_column(add_column(examples.spring(), "Mass", "Load/9.81"), "x", 3)


def test_a_report_has_the_data_the_formulas_and_every_result_whichever_step_is_open(lab, tmp_path):
    scene = replace(examples.opened_at(in_kilograms(), "data"), derived=(DerivedNumber("k", "1/weighted.slope"),))
    text = report_on(with_shown(scene, ["r"], False), tmp_path)
    points, bars = scene.points.all, scene.data.table.columns[2].cells.take(scene.points.all.ids)
    weighted = np.polyfit(points.x, points.y, 1, w=1 / bars)[0]
    wanted = "Mass = Load/9.81", "Load (N)", "27.9 4.5", f"{weighted:.6g}", "k = 1/weighted.slope", "its uncertainty"
    assert [each for each in (*wanted, "Unweighted: Length", "Unweighted coefficients") if each not in text] == []
    assert "Pearson" not in text
    assert text.index("k = 1/weighted.slope") < text.index("χ²") < text.index("Unweighted coefficients")


def test_an_opened_tables_other_columns_are_listed_only_when_asked_for(lab, tmp_path):
    scene = in_kilograms()
    scene = edits.with_data(scene, table=replace(scene.data.table, origin=Imported()))
    assert "Load" not in report_on(scene, tmp_path)
    assert "Mass = Load/9.81" in report_on(scene, tmp_path, with_private_inputs=True)


def test_a_lone_scene_has_a_heading_only_if_it_has_a_name(lab, tmp_path):
    assert "Scene 1" not in report_on(replace(examples.spring(), name="Scene 1"), tmp_path)
    assert "1. Springs" in report_on(replace(examples.spring(), name="Springs"), tmp_path)


def test_the_report_of_a_document_with_no_name_is_headed_as_a_lab_report(lab, answers, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "file_to_write", lambda *_: tmp_path / "report.pdf")
    answers.will(lambda dialog: dialog.accept())
    lab.window.exporter.lab_report()
    text = " ".join(texts_of(tmp_path / "report.pdf"))
    assert ("Lab report" in text, "Untitled" in text) == (True, False)


def test_a_long_table_is_cut_and_no_sentence_repeats(lab, tmp_path):
    scene = examples.opened_at(adjusted_for(*confounded(250)), "simpson", "verdict")
    text = report_on(scene, tmp_path)
    assert "The first 200 of 250 points" in text
    assert text.count("is held fixed") == 1
    export_handout(Document.of(scene), path := tmp_path / "handout.pdf", True, "a4")
    assert " ".join(texts_of(path)).count("is held fixed") == 1


def test_conclusions_stay_with_their_scene_through_closing_undo_moving_and_saving(lab, answers, tmp_path):
    words = "It obeys *Hooke*: $5 {slope}"

    def write(dialog):
        dialog.scenes.setCurrentIndex(1)
        dialog.conclusions.setPlainText(words)
        dialog.scenes.setCurrentIndex(0)
        assert not dialog.conclusions.toPlainText()
        dialog.reject()

    lab.show(examples.five_points(), examples.spring())
    lab.keys("+")
    answers.will(write)
    lab.window.exporter.lab_report()
    lab.keys("Ctrl+Z")
    assert lab.session.unsaved
    save_document(scenes.removed(lab.session.kept_document, 0), path := tmp_path / "lab.reglab")
    export_lab_report(load_document(path), pdf := tmp_path / "lab.pdf", "letter", "Lab")
    assert f"Answers and conclusions {words}" in " ".join(texts_of(pdf))


def test_a_slide_has_the_table_that_its_scene_shows_and_no_equation_that_it_hides(lab, tmp_path):
    lessons = map(load_document, LESSONS.values())
    scene = next(each for lesson in lessons for each in lesson.scenes if each.name == "Which distance?")
    export_handout(Document.of(scene), path := tmp_path / "slides.pdf", True, "slides")
    (text,) = texts_of(path)
    assert "Least squares 24.06 14.02 15.98" in text
    assert "Absolute:" not in text


def test_a_table_that_is_wider_than_the_page_is_cut_and_keeps_every_digit(lab, tmp_path):
    scene = cloud(60, 2, degree=9)
    text = report_on(scene, tmp_path)
    fit = Analysis(scene).group_fits[1]
    assert show(fit.sigma2_mle, 6) in text
    assert show(terms_of(fit)[-1].estimate, 6)[:6] in text
