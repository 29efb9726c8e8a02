"""What a screen reader is told, and how the keyboard reaches texts and tables."""

import re
from dataclasses import replace

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider, QWidget

from core.challenges.catalogue import CHALLENGES, GUESS_R
from core.challenges.guess_r import show_r
from core.document.conceal import with_hidden
from core.document.scene import Question
from core.library import examples
from gui.challenges.pages import RoundPage
from gui.challenges.window import ChallengeWindow
from gui.widgets.accessible import Notifier
from gui.widgets.speech import USES_AT_SPI, Readable
from scripts.driver import LEFT, PLAIN, STEPS
from tests.gui.hearing import name_of, speech_of, tab_stops

NOT_WORDS = re.compile(r"</?[a-z]+>|&[a-z]+;|\\[a-z]|\*\*|[$²₁−×σβ\u0302]")


def everything_heard(window):
    """Returns the speech of every Tab stop and of its first rows, none of which may be nameless or hold markup."""
    heard = []
    for stop in tab_stops(window):
        assert name_of(stop).strip(), stop
        assert not NOT_WORDS.search(speech_of(stop)), speech_of(stop)
        heard.append(speech_of(stop))
        if isinstance(stop, Readable):
            heard += map(stop.spoken_row, range(min(stop.row_count() or 0, 9)))
    return "\n".join(heard)


def tab_to(lab, widget):
    assert widget in tab_stops(lab.window)


def test_every_tab_stop_of_every_step_has_a_name_in_words(reused_lab, hear):
    lab = reused_lab
    lab.show(examples.study_time())
    for step in STEPS:
        texts = [each for each in lab.open_topic(step).findChildren(QWidget) if isinstance(each, Readable)]
        texts = [each for each in texts if each.isVisible() and each.is_tab_stop]
        assert lab.topic.title.replace("²", " squared") in hear(lab) or step == STEPS[0]
        everything_heard(lab.window)
        assert all(each.focusPolicy().value for each in texts if each.spoken_text() and each.row_count() != 0), step


def test_a_table_is_read_row_by_row_under_a_mark(reused_lab, hear):
    lab, table = reused_lab, reused_lab.window.fit_panel.coefficients
    lab.show(examples.stopping_distances())
    lab.push(lab.window.fit_panel.widen)
    lab.canvas.setFocus()
    plain = table.grab().toImage()
    QTest.mouseClick(table, LEFT, PLAIN, QPoint(9, 9))
    assert lab.canvas.hasFocus()
    tab_to(lab, table)
    assert "minus 17.58" in speech_of(table)
    hear()
    lab.keys("Down")
    assert re.match(r"beta hat 1, Slope\. Estimate: 3\.932\. SE: 0\.41", hear(), re.IGNORECASE)
    marked = table.grab().toImage()
    assert [marked.pixel(3, y) != plain.pixel(3, y) for y in (10, 30, 50)] == [False, False, True]
    lab.canvas.setFocus()
    assert table.grab().toImage() == plain


def test_hidden_numbers_are_not_spoken(reused_lab, hear):
    lab = reused_lab
    lab.show(examples.stopping_distances())
    assert "3.93" in hear(lab) + everything_heard(lab.window)
    tab_to(lab, lab.window.fit_panel.coefficients)
    lab.session.look(lambda scene: with_hidden(scene, "fit", True))
    lab.settle()
    heard = "\n".join((speech_of(QApplication.focusWidget()), hear(lab), everything_heard(lab.window)))
    assert "no value. The fit is hidden." in heard
    assert not re.search(r"3\.93|17\.58|11354", heard)


def test_a_page_turn_a_reveal_and_the_cursor_are_each_spoken_once(reused_lab, hear):
    lab, cars = reused_lab, examples.stopping_distances()
    lab.show(cars, replace(cars, name="Cars", caption=r"See $\sqrt{n}$.", question=Question("How steep?", "{slope}")))
    lab.canvas.setFocus()
    hear(lab)
    lab.keys("PgDown")
    heard = hear(lab)
    assert heard.startswith("Scene 2 of 2. Cars. See the square root of n, end of root. Question: How steep?")
    assert "3.9" not in heard
    lab.keys("PgDown")
    assert (hear(lab), hear(lab)) == ("Answer: 3.932.", "")
    lab.keys("Up", "Up")
    assert re.fullmatch(r"Cursor at x [\d.]+, y [\d.]+", hear(lab))
    lab.keys("Esc", "Esc")
    assert "x runs from 4 to 25, and y from 2 to 120." in hear(lab)
    lab.enter(lab.window.fit_panel.prediction.field, "ten")
    assert "ten" in hear(lab)
    lab.enter(lab.window.fit_panel.prediction.field, "10")
    assert hear(lab) == "y hat equals 21.74."


def test_a_stray_key_says_what_it_did(reused_lab, hear):
    lab = reused_lab
    lab.show(examples.stopping_distances())
    lab.canvas.setFocus()
    hear(lab)
    for keys, words in (
        (["E"], "Residuals: on."),
        (["E"], "Residuals: off."),
        (["]", "Del"], "Delete point."),
        (["Ctrl+Z"], "Undone: Delete point."),
        (["]"], "Selected: x 4"),
        (["Esc"], "0 points selected."),
    ):
        lab.keys(*keys)
        assert hear(lab).startswith(words)
    assert hear(lab) == ""


def test_a_slider_speaks_its_value(reused_lab, hear):
    lab = reused_lab
    step = lab.show(examples.stopping_distances(), topic="diagnostics/bands")
    tab_to(lab, slider := step.findChild(QSlider))
    interface = QAccessible.queryAccessibleInterface(slider)
    assert (interface.role(), interface.text(QAccessible.Text.Value)) == (QAccessible.Role.Slider, "95%")
    hear(lab)
    lab.keys("Home")
    assert hear() == "50%."


def test_a_worksheet_speaks_its_questions_choices_and_verdicts(reused_lab, hear):
    lab = reused_lab
    lab.show(examples.study_time())
    lab.from_gallery("Find Simpson's paradox")
    assert "This scene has 4 questions." in hear(lab)
    heard = everything_heard(lab.window)
    assert re.search(r"Question 2: Try each column .*\nSex \| Choice 1 of 3 for question 2", heard)
    tab_to(lab, lab.window.questions.sheet.cards[2].box)
    lab.keys("Esc", "F8")
    assert hear().startswith("Question 3: ")
    lab.type("1")
    lab.keys("F8")
    assert hear().startswith("Question 4: ")
    lab.enter(lab.window.questions.sheet.cards[2].box, "")
    lab.enter(lab.window.questions.sheet.cards[0].box, "7x")
    assert "Question 1: Type a number alone. Not yet." in hear()
    lab.enter(lab.window.questions.sheet.cards[0].box, "7")
    assert "Not yet. It is the number" in hear()
    assert any(name_of(stop).startswith("Question 3") for stop in tab_stops(lab.window))
    lab.type("-0.2")
    assert (lab.window.questions.sheet.cards[2].box.text(), lab.session.scene.model.degree) == ("-0.2", 1)


def test_deriving_a_number_speaks_its_box_and_result_and_keeps_the_place(reused_lab, hear):
    lab, derived = reused_lab, reused_lab.window.fit_panel.derived
    lab.show(examples.study_time())
    lab.from_gallery("Find g with a pendulum")
    tab_to(lab, derived.add)
    lab.keys("Space")
    assert ("Name of the derived number" in hear()) == USES_AT_SPI  # Other screen readers name the box themselves.
    lab.keys("Esc")
    assert derived.add.hasFocus()
    lab.keys("Space")
    lab.type("g=4pi^2/slope ")
    lab.keys("Return")
    assert re.search(r"g equals 10\.0", hear())


def test_a_challenge_tells_its_plot_but_not_its_answer(reused_lab, hear, monkeypatch):
    monkeypatch.setattr("gui.challenges.window.new_code", lambda: "K7M2")
    hear(reused_lab)  # The shared window may still have something to say about the last test.
    for challenge in CHALLENGES:
        window = ChallengeWindow(reused_lab.window, challenge)
        window.show()
        window.activateWindow()
        reused_lab.settle()
        heard = hear() + everything_heard(window)
        assert re.search(r"x [\d.]+, y [\d.]+", heard)
        if challenge is GUESS_R:
            answer = show_r(window.game.round.r).lstrip("−")
            assert not re.search(f"r (=|equals|is) (−|minus )?{answer}", heard)
            window.page.board.slider.setValue(10)
            reused_lab.settle()
            window.page.main_button.click()
            assert re.match(f"Score: .* r is (minus )?{answer}", hear())
            while not window.game.finished or isinstance(window.page, RoundPage):
                if not window.page.board.revealed:
                    window.page.board.slider.setValue(10)
                    reused_lab.settle()
                window.page.main_button.click()
            reused_lab.settle()
            assert f"Round 5: Score {window.game.outcomes[4].score}. " in everything_heard(window)
        window.hide()
        window.deleteLater()
    reused_lab.window.activateWindow()


def test_a_notification_is_sent_again_only_if_a_reader_that_confirms_has_dropped_it(reused_lab, monkeypatch):
    notifier, shown = Notifier(reused_lab.window), []
    note = QAccessible.queryAccessibleInterface(notifier.widget)

    def record(event):
        if event.type() == QAccessible.Event.ObjectShow:
            shown.append(note.text(QAccessible.Text.Name))

    monkeypatch.setattr(QAccessible, "updateAccessibility", record)
    for message, is_read in (("unknown", False), ("read", True), ("dropped", False)):
        notifier.send(message)
        if is_read:
            note.relations()
        notifier.resend_if_lost()
    note.relations()
    assert (note.role(), shown) == (QAccessible.Role.Notification, ["unknown", "read", "dropped", "dropped"])
