import os
import re
import shutil
import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QProgressDialog, QPushButton

from core.base.progress import CancelledError
from core.saving.loader import load_document
from core.topics.sampling.settings import truth_of
from gui.files import recovery, waiting
from gui.files.documents import recent_files
from gui.files.exporting import EXPORTS
from scripts.driver import LEFT, PLAIN


@pytest.fixture
def table(tmp_path):
    def write(text, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_a_dropped_table_of_two_columns_opens_at_once_and_lists_what_it_skipped(lab, answers, table):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(table("Lab 3\n\nhours;grade\n0,5;1\n1,5;3\n2,5;NA\n2,5;2\n3,5;6\n"))])
    lab.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    lab.settle()
    assert (lab.equation, lab.window.status.skipped.text()) == ("grade = 0.2 + 1.4 hours", "1 row skipped")
    listed = []
    answers.will(lambda dialog: listed.append(dialog.findChild(QPlainTextEdit).toPlainText()))
    lab.push(lab.window.status.skipped)
    assert listed[0].startswith("Line 6")


def test_what_is_ambiguous_is_asked(lab, answers, table):
    path = table("x\ty\n1\t1,250\n2\t2,500\n3\t3,750\n")
    answers.will("Cancel")
    lab.window.documents.open(path)
    assert "1,250" in answers.seen[0]
    assert len(lab.points) == 12


def test_the_preview_chooses_columns_and_settles_letter_case(lab, answers, table):
    def choose(dialog):
        for option, index in (("x", 1), ("y", 2), ("group", 4)):
            dialog.choices[option].activated.emit(index)
            dialog.worker.wait()
        assert dialog.imported is None
        assert dialog.choices["group_case"].isVisible()
        dialog.choices["group_case"].activated.emit(1)
        dialog.worker.wait()
        dialog.accept()

    answers.will(table("id,a,b,g\n1,0,1,AA\n2,1,3,AA\n3,2,2,aa\n4,3,6,aa\n"), choose)
    lab.keys("Ctrl+O")
    assert (lab.equation, [group.name for group in lab.session.scene.groups]) == ("b̂ = 0.9 + 1.4 a", ["AA", "aa"])


def test_pasted_cells_join_the_scene_and_a_pasted_table_becomes_a_new_one(lab):
    lab.drag(lab.points[0], (1, 5))
    QApplication.clipboard().setText("20\t30\n21\t33\n")
    lab.keys("Ctrl+V")
    assert lab.points[-2:] == [(20, 30), (21, 33)]
    assert lab.session.view.contains(21, 33)
    assert "2 rows joined the 12 here" in lab.toast
    QApplication.clipboard().setText("dose\tcure\n1\t2\n3\t8\n")
    lab.keys("Ctrl+V")
    assert (lab.equation, [len(scene.points) for scene in lab.session.document.scenes]) == (
        "cure = −1 + 3 dose",
        [14, 2],
    )


@pytest.mark.parametrize("header", ["", "x,y\n", "dose,pulse\n"])
def test_a_table_pasted_at_start_up_replaces_the_demo(lab, header):
    QApplication.clipboard().setText(f"{header}1,8\n2,6\n3,4\n")
    lab.keys("Ctrl+V")
    assert (lab.points, len(lab.session.document.scenes)) == ([(1, 8), (2, 6), (3, 4)], 1)
    assert "Simulated" not in lab.words()


@pytest.mark.parametrize("example", ["Stopping distances", "Palmer penguins", "Eight points to overfit"])
def test_a_table_pasted_into_an_emptied_example_has_neither_its_credit_nor_its_truth(lab, example):
    lab.from_gallery(example)
    QApplication.clipboard().setText("1\t8\n2\t6\n3\t4\n")
    lab.keys("Ctrl+A", "Del", "Ctrl+V")
    assert (len(lab.points), lab.session.scene.credit, truth_of(lab.session.scene)) == (3, "", None)


def test_pasted_rows_keep_their_groups(lab):
    lab.drag(lab.points[0], (1, 5))
    QApplication.clipboard().setText("2\t3\tmid\n4\t5\tmid\n")
    lab.keys("Ctrl+V")
    assert ([group.name for group in lab.session.scene.groups], lab.session.analysis.group_rows[1].n) == (
        ["Group 1", "mid"],
        2,
    )


def test_saving_never_overwrites_an_imported_table_and_reopens_whole(lab, answers, table, tmp_path):
    source = table(text := "x,y\n0,1\n1,3\n2,2\n")
    lab.window.documents.open(source)
    lab.settle()
    lab.click((1.5, 2))
    lab.keys("+", "Ctrl+3", "Ctrl++")
    answers.will(source)
    lab.keys("Ctrl+S")
    saved, before = tmp_path / "table.csv.reglab", lab.session.scene
    assert (source.read_text(), recent_files()[0], lab.window.isWindowModified()) == (text, saved, False)
    answers.will(source, "OK")
    lab.menu("Points and residuals as CSV…")
    assert source.read_text() == text
    lab.keys("Ctrl+N")
    lab.window.documents.open(saved)
    assert (lab.session.scene.look, lab.session.scene.model, lab.points[3]) == (before.look, before.model, (1.5, 2))


def test_unsaved_work_is_never_dropped_silently(lab, answers, table, tmp_path):
    lab.click((5, 9))
    work = lab.points
    for leave in (
        lambda: lab.keys("Ctrl+N"),
        lab.window.close,
        lambda: lab.window.documents.open(table("1,2\n3,4\n")),
        lambda: lab.from_gallery("When a line misleads"),
    ):
        answers.will("Cancel")
        leave()
    answers.will("Save", None, "Save", tmp_path / "no" / "folder.reglab", "OK")
    lab.keys("Ctrl+N", "Ctrl+N")
    assert (lab.points, lab.window.isVisible()) == (work, True)
    lab.from_gallery("Palmer penguins")
    lab.keys("PgUp")
    assert lab.points == work
    answers.will("Save", tmp_path / "kept.reglab")
    lab.keys("Ctrl+N")
    assert (lab.points, len(load_document(tmp_path / "kept.reglab").scenes)) == ([], 2)


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.reglab", '{"format": "regression-lab", "version": 9}'), ("a.reglab", "{"), ("a.csv", "a\nb\n")],
)
def test_a_file_that_cannot_be_used_leaves_the_document_alone(lab, answers, table, name, text):
    lab.click((5, 9))
    answers.will("OK")
    lab.window.documents.open(table(text, name))
    assert (len(lab.points), lab.session.history.undo_label) == (13, "Add point")


def test_the_work_of_two_crashed_windows_is_offered_back_but_not_a_living_ones(new_lab, answers):
    for x in (2, 4, 6):
        lab = new_lab()
        keeper = lab.window.documents.recovery
        keeper.start()
        lab.click((x, 9))
        assert keeper.copy_now()
        if x != 6:  # a crash leaves the copy without a living owner
            shutil.copy(keeper.path, orphan := keeper.path.with_stem(f"crashed-{x}"))
            os.utime(orphan, (1e9 + x, 1e9 + x))
            keeper.stop()
    lab = new_lab()
    answers.will("Recover it", "Recover it")
    lab.window.start(None)
    assert [scene.points.all.x[-1] for scene in lab.session.document.scenes] == [4, 2]
    assert lab.session.unsaved
    answers.will("Don't save")
    lab.window.close()
    assert list(recovery.recovery_folder().glob("*.reglab")) == [keeper.path]


def test_with_nowhere_to_write_it_says_that_recovery_is_off(new_lab, tmp_path):
    (tmp_path / "recovery").write_text("in the way")
    lab = new_lab()
    lab.window.start(None)
    assert "recovery is off" in lab.toast


@pytest.mark.parametrize("suffix", EXPORTS)
def test_every_export_is_in_the_menu(lab, answers, tmp_path, suffix):
    answers.will(path := tmp_path / f"out{suffix}")
    lab.menu(f"{EXPORTS[suffix]}…")
    if suffix == ".png":
        assert QImage(path).size().toTuple() == (2560, 1440)
    else:
        assert re.search(rb"0\.646|9\.2|%PDF", path.read_bytes())


def test_the_figure_equation_and_table_can_be_copied(lab):
    clipboard = QApplication.clipboard()
    lab.menu("Copy equation")
    assert clipboard.text() == lab.equation
    lab.menu("Copy coefficient table")
    assert float(clipboard.text().splitlines()[2].split("\t")[1]) == pytest.approx(0.6467, abs=1e-4)
    lab.menu("Copy figure")
    assert clipboard.image().width() == 2560
    clipboard.clear()


def test_a_long_read_shows_progress_and_can_be_cancelled(lab, monkeypatch):
    monkeypatch.setattr(waiting, "_QUICK_SECONDS", 0)
    stopped = threading.Event()

    def endless(progress):
        try:
            while not stopped.wait(0.002):
                progress(0.5)
        finally:
            stopped.set()

    def cancel_half_way():
        dialog = lab.window.findChild(QProgressDialog)
        if dialog and dialog.value() == 50:
            dialog.findChild(QPushButton).click()

    watcher = QTimer(lab.window, interval=5, timeout=cancel_half_way)
    watcher.start()
    with pytest.raises(CancelledError):
        waiting.wait_for(lab.window, "Reading…", endless)
    assert stopped.wait(10)
