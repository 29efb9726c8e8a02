from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from core.document.conceal import awaits_reveal
from gui.base.theme import theme

Key = Qt.Key
LESSON, WORKSHEET = "When a line misleads", "A line by hand, and σ²"


def menus(lab):
    return [action.text().replace("&", "") for action in lab.window.menuBar().actions() if action.isVisible()]


def press(gallery, *keys):
    for key in keys:
        QTest.keyClick(gallery.focusWidget(), key)
    return gallery.focusWidget()


def test_the_gallery_is_one_click_away_and_works_by_keyboard(lab, answers):
    def browse(gallery):
        first = gallery.focusWidget()
        assert first.text() == "Start here"
        lab.settle()
        image, colour = first.grab().toImage(), QColor(theme().groups[0]).rgb()
        assert any(image.pixel(x, y) == colour for x in range(image.width()) for y in range(10, 90))
        assert press(gallery, Key.Key_Down, Key.Key_Right).text() == "Guess r"
        assert not press(gallery, Key.Key_End).visibleRegion().isEmpty()
        press(gallery, *"zzz", Key.Key_Return)
        assert gallery.nothing.isVisible()
        press(gallery, *[Key.Key_Backspace] * 3, *"old faith")
        assert [card.text() for card in gallery.grid.cards.values() if card.isVisible()] == ["Old Faithful"]
        press(gallery, Key.Key_Return)

    answers.will(browse)
    lab.push(lab.control("Gallery"))
    assert lab.session.scene.name == "Old Faithful"
    lab.keys("Shift+F5")
    answers.will(lambda gallery: press(gallery, Key.Key_Escape))
    lab.keys("F7")
    assert (lab.session.presenting, lab.session.scene.name) == (True, "Old Faithful")


def test_a_lesson_is_worked_through_until_edit_is_switched_on(lab, answers):
    lab.from_gallery(LESSON)
    session, bar, pager = lab.session, lab.window.scene_bar, lab.window.scene_strip.pager
    session.go_to(next(index for index, scene in enumerate(session.document.scenes) if scene.question))
    lab.settle()
    index = session.scene_index
    lab.push(bar.fields["caption"])
    assert not bar.writing
    assert "Mark as before" not in lab.words()
    lab.push(lab.control("Show answer"))
    assert (session.scene_index, awaits_reveal(session.scene)) == (index, False)
    lab.push(lab.control("Next"))
    lab.push(lab.control("Back"))
    assert session.scene_index == index
    lab.push(lab.window.scene_strip.edit)
    assert "Mark as before" in lab.words()
    lab.push(bar.fields["caption"])
    assert bar.writing
    lab.keys("Esc")
    lab.from_gallery(LESSON)
    assert not lab.window.scene_strip.edit.isChecked()
    session.go_to(len(session.document.scenes) - 1)
    lab.keys("PgDown")
    answers.will(lambda gallery: gallery.reject())
    lab.push(lab.control("Finish"))
    lab.keys("Ctrl+E")
    assert (bar.writing, lab.window.scene_strip.edit.isChecked(), pager.next.isEnabled()) == (True, True, False)


def test_a_worksheet_opens_as_a_practice_copy_and_edit_opens_its_master(lab, answers):
    lab.from_gallery(WORKSHEET)
    assert lab.session.document.issued.practice
    assert lab.control("Save").isEnabled()
    assert menus(lab) == ["File", "Edit", "View", "Help"]
    assert not lab.window.commands["notes"].isVisible()
    for place in ((3.5, lab.points[0][1]), lab.points[0]):
        lab.move(place)
        assert lab.window.status.hint.text() == ""
    lab.canvas.setFocus()
    lab.keys("Return")
    assert lab.window.status.hint.text() == "Esc puts the cursor away."
    lab.enter(lab.window.questions.sheet.cards[0].box, "99")
    answers.will("Cancel")
    lab.push(lab.window.scene_strip.edit)
    assert (lab.window.scene_strip.edit.isChecked(), list(lab.session.document.responses.values())) == (False, ["99"])
    answers.will("Don't save")
    lab.push(lab.window.scene_strip.edit)
    assert lab.session.document.master
    assert "Teach" in menus(lab)
    lab.push(lab.window.scene_strip.edit)
    assert lab.session.document.issued


def test_the_hint_moves_on_and_stays_there(new_lab):
    lab = new_lab()
    tip = lab.window.steps.try_this
    assert ("drag a point" in tip.text(), lab.window.status.hint.text()) == (True, "")
    lab.click(lab.points[0])
    assert "drag a point" in tip.text()
    lab.drag(lab.points[0], (1, 8))
    assert "add a point" in tip.text()
    lab.click((5, 1))
    assert "Residuals" in tip.text()
    lab.keys("E")
    assert "Gallery" in tip.text()
    assert "Gallery" in new_lab().window.steps.try_this.text()


def test_hiding_the_fit_takes_its_words_away_and_moves_no_control(lab):
    lab.open_topic("least-squares/guess")
    reading, top = lab.window.fit_panel.reading, lab.window.steps.y()
    assert "a rise of 0.647 in y" in lab.words()
    with_words = reading.grab().toImage()
    lab.keys("H")
    assert "0.647" not in lab.words()
    assert reading.grab().toImage() != with_words
    assert abs(lab.window.steps.y() - top) < 6


def test_no_menu_nearly_fills_a_low_screen(lab):
    heights = {menu.title(): menu.sizeHint().height() for menu in lab.window.menuBar().findChildren(QMenu)}
    assert "&View" in heights
    assert max(heights.values()) < 520, heights
