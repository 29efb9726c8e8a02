import csv
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QAbstractButton, QDialogButtonBox, QLineEdit, QRadioButton

from core.base.language import SHIPPED_FOLDER, use_catalogue
from core.document.scene import Scene
from core.document.truth import Truth
from core.document.worksheet import SheetQuestion, Solution, Student
from core.editing.edits import with_data
from core.editing.questions import with_choices, with_question_moved
from core.library.worksheets import WORKSHEETS
from core.saving.loader import load_document
from core.saving.writer import save_document
from core.topics.sampling.settings import drawn_from
from core.worksheets.copies import Worksheet
from gui.base.preferences import preferences
from gui.lectures.field import SceneTextField
from gui.printing.handout import export_handout
from gui.session.commands import set_degree
from scripts.driver import STEPS
from tests.core.worksheets.classroom import answer, hand_out, right_answers
from tests.gui.files.pdfs import texts_of

LINE, SIMPSON, *_ = WORKSHEETS.values()


def pick(lab, combo, text):
    combo.activated.emit(combo.findText(text))
    lab.settle()


def take_the_keys(lab):
    """With no window manager, a progress dialog does not give them back."""
    lab.window.activateWindow()
    lab.settle()


def open_file(lab, path):
    lab.window.documents.open(path)
    take_the_keys(lab)
    return lab.window.questions.sheet


def write(lab, box, text):
    box.setFocus()
    lab.type(text)


def test_from_setting_to_marks(lab, answers, tmp_path):
    lab.show(drawn_from(Scene(), Truth()))
    assert lab.window.questions.isHidden()
    for kind, text in (("number", "The slope?"), ("choice", "It"), ("text", "Why?")):
        lab.menu("Add question")
        lab.type(text)
        sheet = lab.window.questions.sheet
        editor = sheet.cards[-1].editor
        lab.push(editor.kind.buttons[kind])
        if kind == "choice":
            write(lab, editor.choices, "falls")
            lab.keys("Return")
            lab.type("rises")
            pick(lab, editor.right, "rises")
    pick(lab, sheet.settings.source, "a fresh sample")
    (names := tmp_path / "class.txt").write_text("Ann\nBo\nCy\n")
    master, folder = tmp_path / "lab.reglab", tmp_path / "lab for students"

    def choose_the_list(dialog):
        lab.push(lab.control("Choose a list…", dialog))
        assert "3 students" in dialog.about.text()
        dialog.accept()

    answers.will("Save", master, choose_the_list, names, "Hand out as it is", "OK")
    lab.push(lab.control("Hand out…"))

    for name, error, choice in (("Ann", 0.0, 1), ("Bo", 0.05, 0)):
        number, choices, text = open_file(lab, folder / f"{name}.reglab").cards
        assert "To answer: 1, 2, 3" in lab.words()
        slope = np.polyfit(*np.transpose(lab.points), 1)[0]
        write(lab, number.box, f"{slope + error:.2f}".replace(".", ","))
        choices.findChildren(QRadioButton)[choice].click()
        write(lab, text.box, f"={name} thinks so")
        lab.drag(lab.points[0], (5, 5))
        lab.keys("Ctrl+Z", "R", "Ctrl+S")
        assert "All answered" in lab.words()
    (folder / "broken.reglab").write_text("{")
    open_file(lab, master)

    def read_the_marks(dialog):
        model = dialog.table.model()
        assert [model.index(row, 1).data() for row in range(3)] == ["2 of 2", "0 of 2", "0 of 2"]
        assert [model.index(row, 5).data() for row in (1, 2)] == ["=Bo thinks so", "Not answered"]
        assert "damaged" in dialog.unmarked.model().index(0, 1).data()
        lab.push(lab.control("Save as CSV…", dialog))

    answers.will("A folder…", folder, read_the_marks, tmp_path / "marks.csv")
    lab.menu("Mark…")
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["Student"], row["Q1"], row["Q2"]) for row in rows] == [
        ("Ann", "1", "1"),
        ("Bo", "0", "0"),
        ("Cy", "0", "0"),
    ]
    assert rows[0]["Q3 response"] == "'=Ann thinks so"


def test_an_answer_without_enter_is_recovered_and_reaches_the_report(lab, answers, tmp_path):
    (path,) = hand_out(load_document(SIMPSON), None, tmp_path / "out")[1].files
    sheet, recovery = open_file(lab, path), lab.window.documents.recovery
    assert "Check" not in lab.words()
    write(lab, sheet.name.box, "Ann *Lee*")
    lab.drag(lab.points[0], (45, 21))
    lab.session.wants_figure.emit("q4")
    take_the_keys(lab)
    write(lab, sheet.cards[3].box, "Costs $5 or $x$ <b>")
    recovery.start()
    assert recovery.copy_now()
    kept = load_document(recovery.path)
    assert (kept.student, kept.responses) == ("Ann *Lee*", {"q4": "Costs $5 or $x$ <b>"})
    assert kept.figures["q4"].startswith(b"\x89PNG")
    answers.will(lambda dialog: dialog.accept(), tmp_path / "report.pdf")
    lab.menu("Lab report…")
    text = " ".join(texts_of(tmp_path / "report.pdf"))
    for words in (
        "Attached to question 4",
        "Bills",
        "Ann *Lee*",
        "1 of 4 answered",
        "Costs $5 or $x$ <b>",
        "1 moved",
        "Not answered",
        "RSS",
    ):
        assert words in text
    lab.menu("Save")
    open_file(lab, SIMPSON)

    def see_the_figure(dialog):
        lab.push(dialog.tabs.buttons[1])
        figure = dialog.one_question.figure
        assert figure.visibleRegion().boundingRect().width() >= figure.pixmap().width() > 0

    answers.will("A folder…", tmp_path / "out", see_the_figure)
    lab.menu("Mark…")


def test_a_report_needs_no_worksheet(lab, answers, tmp_path):
    def name(dialog):
        dialog.findChild(QLineEdit).setText("Bo Ek")
        dialog.accept()

    answers.will(name, tmp_path / "own.pdf")
    lab.menu("Lab report…")
    page = " ".join(texts_of(tmp_path / "own.pdf"))
    assert "Bo Ek" in page
    assert "Coefficients" in page
    assert "answered" not in page


def test_check_in_a_trial_and_the_way_back(lab, answers):
    lab.from_gallery("A line by hand, and σ²")
    lab.menu("Edit the scenes")
    lab.push(lab.control("Try as a student"))
    take_the_keys(lab)
    card = lab.window.questions.sheet.cards[0]
    assert "holds its own answers" in lab.words()
    lab.enter(card.box, "2,75,1")
    assert card.note.text() == "Type a number alone"
    use_catalogue(SHIPPED_FOLDER / "de.mo")
    try:
        lab.enter(card.box, "1.176")
    finally:
        use_catalogue(None)
    assert "1176" in card.note.text()
    lab.enter(card.box, "99")
    assert card.verdict.text().startswith("Not yet. Take each mean")
    lab.enter(card.box, f"{np.polyfit(*np.transpose(lab.points), 1)[0]:.3g}")
    assert card.verdict.text() == "Right."
    lab.keys("PgDown")
    assert lab.window.focusWidget() is lab.canvas
    answers.will("Don't save")
    lab.push(lab.control("Back to the master"))
    assert lab.session.document.master
    take_the_keys(lab)
    lab.keys("Shift+F5")
    assert lab.window.questions.isHidden()


def test_the_right_choice_follows_its_line():
    question = SheetQuestion("q", "choice", choices=("a", "b"), solution=Solution(choice=1))
    for lines, right in (("b\na", 0), ("a\nbe", 1), ("c\na\n\nb", 2), ("a", None)):
        assert with_choices(question, lines).solution.choice == right
    assert with_choices(replace(question, solution=None), "a").choices == ("a",)


def test_a_hidden_fit_stays_hidden_unless_the_author_allows_it(lab, answers, tmp_path):
    (path,) = hand_out(load_document(LINE), ["Ann"], tmp_path / "out")[1].files
    open_file(lab, path)
    slope = f"{np.polyfit(*np.transpose(lab.points), 1)[0]:.3f}"
    lab.canvas.setFocus()
    lab.keys("H", "Ctrl+D", "H")
    for step in STEPS:
        lab.open_topic(step)
        buttons = {
            each.text() for each in lab.window.findChildren(QAbstractButton) if each.isVisible() and each.isEnabled()
        }
        assert not buttons & {"Show it", "Move to best fit", "Show the fit", "Hide the best fit"}
        assert slope not in lab.words()
    export_handout(load_document(path), tmp_path / "key.pdf", True, "a4")
    assert slope not in " ".join(texts_of(tmp_path / "key.pdf"))

    answers.will("Don't save")
    lab.push(open_file(lab, LINE).settings.may_show_fit)
    lab.session.open(Worksheet.of(lab.session.kept_document).copy_for("Ann"))
    lab.settle()
    lab.push(lab.control("Show it"))
    assert slope in lab.equation


def test_the_names_are_seen_and_their_encoding_mended_before_any_file_is_written(lab, answers, tmp_path):
    names = ["Ann Lee", "Bo Ek", "Cy Orr", "Di Fox", "Ayşe Doğan"]
    (path := tmp_path / "class.csv").write_text("\n".join(["Name", *names]), encoding="cp1254")
    open_file(lab, shutil.copy(LINE, tmp_path / "lab.reglab"))

    def mend(dialog):
        lab.push(lab.control("Choose a list…", dialog))
        assert dialog.students.item(0).text().startswith("Ay")
        assert dialog.encoding.isVisible()
        pick(lab, dialog.encoding, "Turkish")
        assert [dialog.students.item(row).text() for row in range(5)] == [names[-1], *names[:-1]]
        dialog.accept()

    answers.will(mend, path, "Hand out as it is", "OK")
    lab.menu("Hand out…")
    assert {load_document(each).student for each in (tmp_path / "lab for students").iterdir()} == set(names)


def test_enter_leads_to_the_next_answer_and_never_to_a_command(lab):
    lab.session.open(Worksheet.of(load_document(LINE)).copy_for("Ann"))
    lab.settle()
    lab.window.questions.sheet.cards[0].take_focus()
    for text in ("2", "3", "4", "5"):
        lab.type(text)
        lab.keys("Return")
    assert lab.session.document.responses == {"q1": "2", "q2": "3", "q3": "45"}
    assert lab.session.scene.model.degree == 1


def test_the_canvas_keeps_its_width_between_the_questions_and_a_subject(lab):
    lab.session.open(replace(Worksheet.of(load_document(LINE)).copy_for("Ann"), open_scene=1))
    subject = lab.open_topic("least-squares/surface").subject
    for plot in (lab.canvas, subject):
        assert plot.width() > 500
        assert plot.height() > 200
    lab.push(lab.window.questions.sheet.fold)
    # Side by side, each plot would still be much taller than wide, so they stay stacked and share the new width.
    assert lab.canvas.width() == subject.width() > 750
    assert lab.canvas.height() + subject.height() > 520
    assert abs(lab.canvas.height() - subject.height()) <= 1


def test_a_question_that_has_just_gone_is_not_moved():
    scene = load_document(LINE).scenes[0]
    assert with_question_moved(scene, "gone", 1).questions == scene.questions
    assert [each.key for each in with_question_moved(scene, "q1", 1).questions] == ["q2", "q1", "q3"]


def test_a_handout_prints_the_questions_and_only_on_request_their_answers(lab, tmp_path):
    master, path = load_document(LINE), tmp_path / "handout.pdf"
    points = master.scenes[0].points.all
    prediction = f"{np.polyval(np.polyfit(points.x, points.y, 1), 4.5):.2f}"
    for with_answers in (False, True):
        export_handout(master, path, with_answers, "a4")
        text = " ".join(" ".join(texts_of(path)).split())
        assert "Question 2. What is the intercept?" in text
        assert "(c) smaller" in text
        assert (f"4.5 N? {prediction}" in text) == ("smaller (right)" in text) == with_answers
        assert "two means" not in text


def test_a_students_click_on_the_instructions_starts_no_writing(lab):
    master = load_document(LINE)
    for document, writes in ((Worksheet.of(master).copy_for("Ann"), False), (master, True)):
        lab.session.open(document)
        lab.settle()
        field = next(
            each for each in lab.window.findChildren(SceneTextField) if each.isVisible() and each.part == "caption"
        )
        lab.push(field)
        assert bool(field.box) == writes


def hand_out_to(lab, answers, names, *then):
    def choose_the_list(dialog):
        lab.push(lab.control("Choose a list…", dialog))
        dialog.accept()

    answers.will(choose_the_list, names, *then)
    lab.menu("Hand out…")
    take_the_keys(lab)


def test_a_fixed_key_is_asked_about_and_can_follow_a_sign(lab, answers, tmp_path):
    (names := tmp_path / "class.txt").write_text("Ann\n")
    sheet = open_file(lab, master := Path(shutil.copy(SIMPSON, tmp_path / "lab.reglab")))
    hand_out_to(lab, answers, names, "Edit question 2")
    assert not (tmp_path / "lab for students").exists()
    editor = sheet.cards[1].editor
    pick(lab, editor.rule, "by a number's sign or size")
    pick(lab, editor.ranges.outcomes[0], "Year")
    pick(lab, editor.ranges.outcomes[1], "Sex")
    assert "“Year”" in editor.outcome.text()
    lab.enter(editor.ranges.limits[0], "-5")
    assert "“Sex”" in editor.outcome.text()
    answers.will("Save")
    hand_out_to(lab, answers, names, "OK")
    assert not lab.session.unsaved
    assert right_answers(load_document(master), tmp_path / "lab for students")["Ann"]["q2"] == "Sex"


@pytest.mark.parametrize("saved_as", ["lab.reglab", "copy.reglab"])
def test_a_save_from_an_older_window_keeps_the_record(new_lab, answers, tmp_path, saved_as):
    (names := tmp_path / "class.txt").write_text("Ann\n")
    save_document(replace(load_document(SIMPSON), hand_outs=()), master := tmp_path / "lab.reglab")
    older, newer = new_lab(), new_lab()
    open_file(older, master)
    open_file(newer, master)
    hand_out_to(newer, answers, names, "Hand out as it is", "OK")
    before = right_answers(load_document(master), tmp_path / "lab for students")
    older.session.edit("Name a point", lambda scene: with_data(scene, named=(5,)))
    answers.will(*["Replace it"] if saved_as == master.name else ["Save under another name…", tmp_path / saved_as])
    assert older.window.documents.save()
    saved = load_document(tmp_path / saved_as)
    assert saved.scenes[0].data.named == (5,)
    assert right_answers(saved, tmp_path / "lab for students") == before


def test_handing_out_keeps_what_another_window_saved(lab, answers, tmp_path):
    (names := tmp_path / "class.txt").write_text("Ann\n")
    open_file(lab, master := Path(shutil.copy(SIMPSON, tmp_path / "lab.reglab")))
    other = load_document(master)
    save_document(other.with_scene(0, replace(other.scenes[0], caption="Theirs")), master)
    hand_out_to(lab, answers, names, "Hand out as it is", "OK")
    saved = load_document(master)
    assert (saved.scenes[0].caption, saved.hand_outs[-1].students) == ("Theirs", (Student("Ann"),))


def test_a_shipped_master_hands_out_and_keeps_its_record_as_unsaved_work(lab, answers, tmp_path):
    (names := tmp_path / "class.txt").write_text("Ann\n")
    preferences().setValue("folder", str(tmp_path))
    lab.from_gallery("A line by hand, and σ²")
    lab.menu("Edit the scenes")
    hand_out_to(lab, answers, names, "Hand out as it is", "OK")
    assert "could not record" in answers.seen[-1]
    lab.window.documents.recovery.start()
    assert lab.window.documents.recovery.copy_now()
    assert load_document(lab.window.documents.recovery.path).hand_outs[-1].students == (Student("Ann"),)


def test_a_conflict_counts_once_a_file_is_chosen(lab, answers, tmp_path):
    master, done = hand_out(load_document(SIMPSON), ["Ann"], tmp_path / "in")
    answer(Path(shutil.copy(done.files[0], tmp_path / "in" / "copy.reglab")), q2="Sex")
    answer(done.files[0], q2="Species")
    lab.session.open(master)
    lab.settle()

    def settle(dialog):
        notes = dialog.table.model().index(0, 2)
        assert notes.data() == "Conflict"
        dialog.table.activated.emit(notes)
        assert dialog.conflicts.files.isVisible()
        pick(lab, dialog.conflicts.file, "Ann.reglab")
        assert dialog.table.model().index(0, 1).data() == "1 of 3"
        lab.push(lab.control("Save as CSV…", dialog))

    answers.will("A folder…", tmp_path / "in", settle, "Save", tmp_path / "lab.reglab", tmp_path / "marks.csv")
    lab.menu("Mark…")
    assert "Ann,Ann.reglab,1,3" in (tmp_path / "marks.csv").read_text(encoding="utf-8")


def test_back_to_the_data_as_issued_works_after_saving(lab, tmp_path):
    (path,) = hand_out(load_document(SIMPSON), ["Ann"], tmp_path / "out")[1].files
    sheet = open_file(lab, path)
    equation = lab.equation
    assert not sheet.progress.as_issued.isVisible()
    write(lab, sheet.cards[0].box, "7")
    lab.drag(lab.points[0], (45, 21))
    set_degree(lab.session, 3)
    lab.menu("Save")
    open_file(lab, path)
    assert lab.session.scene.model.degree == 3
    lab.push(lab.control("Back to the data as issued"))
    assert (lab.equation, lab.session.document.responses) == (equation, {"q1": "7"})
    assert not sheet.progress.as_issued.isVisible()


def test_a_class_list_that_fails_to_decode_asks_for_its_encoding(lab, answers, tmp_path):
    (path := tmp_path / "class.csv").write_text("Name\n山田\u3000太郎\n高橋 花子\n", encoding="shift-jis")
    open_file(lab, shutil.copy(LINE, tmp_path / "lab.reglab"))

    def mend(dialog):
        lab.push(lab.control("Choose a list…", dialog))
        assert "Which encoding" in dialog.about.text()
        assert not dialog.findChild(QDialogButtonBox).buttons()[0].isEnabled()
        pick(lab, dialog.encoding, "Japanese (Shift-JIS)")
        assert [each.name for each in dialog.listed] == ["山田 太郎", "高橋 花子"]
        dialog.reject()

    answers.will(mend, path)
    lab.menu("Hand out…")
