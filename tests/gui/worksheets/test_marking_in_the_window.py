import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.base.progress import CancelledError
from core.saving.writer import save_document
from core.worksheets.decisions import MarksFile
from core.worksheets.marking import mark_folder
from gui.base.theme import theme
from gui.printing.feedback import write_feedback
from gui.worksheets.marking.dialog import MarksDialog
from main import main
from tests.core.worksheets.classroom import answer
from tests.core.worksheets.test_marking import answered_class, decide, zipped
from tests.gui.files.pdfs import texts_of

Key = Qt.Key


def press(*keys):
    """Types each text, and presses each key, wherever the focus is."""
    for key in keys:
        arguments = key if isinstance(key, tuple) else (key,)
        (QTest.keyClicks if isinstance(key, str) else QTest.keyClick)(QApplication.focusWidget(), *arguments)


def opened(lab, tmp_path):
    master, files = answered_class(tmp_path / "in")
    save_document(master, path := tmp_path / "lab.reglab")
    lab.window.documents.open(path)
    lab.settle()
    return master, path, files


def test_a_question_is_marked_by_keyboard_and_a_late_file_asks_again(lab, answers, tmp_path):
    master, path, (first, *_) = opened(lab, tmp_path)

    def on_disk(beside=path):
        marks = mark_folder(master, tmp_path / "in").with_decisions(MarksFile.beside(master, beside).read())
        return [[(each.points, each.comment) for _, each in marks.answers_to(place)] for place in range(3)]

    def mark(dialog):
        dialog.activateWindow()
        lab.push(dialog.tabs.buttons[1])
        page = dialog.one_question
        press("25", Key.Key_Return)
        assert (page.alert.text(), page.student.text()) == ("Give from 0 to 3 points.", "Ann Lee (1)")
        press("2,5", Key.Key_Tab, "Say why.", Key.Key_Return)
        press((Key.Key_1, Qt.KeyboardModifier.ControlModifier), Key.Key_Return)
        press(Key.Key_PageUp, Key.Key_Down, "1", Key.Key_Up)
        assert on_disk()[1:] == [[(1, ""), (1, ""), (0, "")], [(2.5, "Say why."), (2.5, "Say why."), (0, "")]]
        answer(first, why="Late words")
        lab.push(lab.control("Mark again", dialog))
        assert dialog.missed.text() == "Answers to mark: 1."
        lab.push(dialog.tabs.buttons[1])
        assert "First words" in page.alert.text()
        lab.push(page.keep)
        assert (dialog.missed.text(), on_disk()[2][0]) == ("", (2.5, "Say why."))

    answers.will("A folder…", tmp_path / "in", mark)
    lab.menu("Mark…")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    lab.window.documents.open(moved := shutil.copy(path, elsewhere / "lab.reglab"))
    answers.will("A folder…", tmp_path / "in", "Copy the marks", lambda dialog: dialog.accept())
    lab.menu("Mark…")
    assert on_disk(moved) == on_disk()


def test_a_late_file_beside_the_zip_is_offered_and_its_conflict_is_settled_by_a_key(lab, answers, tmp_path):
    _, _, (first, second, bo) = opened(lab, tmp_path)
    archive = zipped(tmp_path / "class.zip", {each.name: each.read_bytes() for each in (first, bo)})

    def mark(dialog):
        assert dialog.summary.text() == "Marked: 2.  Absent: 2."
        answer(bo, slope="3")
        for path in (second, bo):
            shutil.copy(path, tmp_path)
        answers.will("Mark all")
        lab.push(lab.control("Mark again", dialog))
        assert (dialog.summary.text(), dialog.conflicts.places) == ("Marked: 2.  Absent: 1.", [2])
        files = dialog.conflicts.files
        files.setCurrentIndex(files.model().index(0, 0))
        QTest.keyClick(files, Key.Key_Return)
        assert dialog.summary.text() == "Marked: 3.  Absent: 1."

    answers.will("A zip…", archive, mark)
    lab.menu("Mark…")


def test_the_projector_takes_the_place_of_the_names_and_hides_what_is_right(lab, answers, tmp_path):
    opened(lab, tmp_path)

    def share(dialog, colour):
        image, wanted = dialog.slide.grab().toImage().scaled(160, 90), QColor(colour).getRgb()
        pixels = (image.pixelColor(x, y).getRgb() for x in range(160) for y in range(90))
        return sum(max(abs(a - b) for a, b in zip(each, wanted, strict=True)) < 40 for each in pixels) / (160 * 90)

    def look(dialog):
        assert not any(each.isVisible() for each in lab.window.findChildren(MarksDialog))
        dialog.turn(1)
        assert share(dialog, theme().truth) == 0
        dialog.key.click()
        assert share(dialog, theme().truth) > 0.05
        dialog.turn(2)
        assert "Each of 3 students" in dialog.slide.accessibleName()
        assert share(dialog, theme().paper) < 0.99

    answers.will("A folder…", tmp_path / "in", lambda dialog: lab.control("Show the class", dialog).click(), look)
    lab.menu("Mark…")


def test_feedback_holds_one_students_work_and_the_key_only_if_asked(qapp, tmp_path):
    master, _ = answered_class(tmp_path / "in")
    save_document(master, path := tmp_path / "lab.reglab")
    marks = mark_folder(master, tmp_path / "in")
    MarksFile.beside(master, path).write(decide(marks, 0, 2, 2.5, "Costs $5 *or* $6"))
    command = ["mark", str(path), str(tmp_path / "in"), "--feedback", str(out := tmp_path / "out")]
    assert main(command) == 0
    first, second, _ = (" ".join(texts_of(each)) for each in sorted(out.iterdir()))
    assert all(text in first for text in ("Ann Lee (1)", "5.5 of 6", "your 8 points", "First words", "$5 *or* $6"))
    assert not any(text in second for text in ("First", "Costs", "Bo", "Right answer"))
    assert "not final" in second
    assert main([*command, "--right-answers"]) == 0
    assert "Right answer: rises" in texts_of(out / "Bo 3 feedback.pdf")[0]

    def cancel(done):
        if done > 0.3:
            raise CancelledError

    with pytest.raises(CancelledError):
        write_feedback(marks, tmp_path / "stopped", "a4", "Lab", False, cancel)
    assert [each.name for each in (tmp_path / "stopped").iterdir()] == ["Ann Lee 1 feedback.pdf"]
