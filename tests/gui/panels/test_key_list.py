"""Choosing a live number from the list, and the flag for an unknown one."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.editing.groups import rename_group
from core.library.examples import penguins
from gui.lectures.bar import SceneBar
from gui.panels.key_list import KeyList
from gui.worksheets.authoring import AuthorCard


def choose(lab, query, *keys):
    popup = QApplication.activePopupWidget()
    assert isinstance(popup, KeyList)
    QTest.keyClicks(popup.box, query)
    for key in (*keys, Qt.Key.Key_Return):
        QTest.keyClick(popup.box, key)
    lab.settle()


def writing_caption(lab, caption=""):
    lab.show(replace(penguins(), caption=caption))
    bar = lab.window.findChild(SceneBar)
    bar.write()
    lab.keys("Tab")
    return bar


def test_the_list_inserts_a_key_and_typing_in_it_is_no_command(lab):
    bar = writing_caption(lab, "It is")
    before = lab.session.scene
    lab.type(" ")
    lab.keys("Ctrl+K")
    QTest.keyClick(QApplication.activePopupWidget().box, Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier)
    choose(lab, "gentoo slope", Qt.Key.Key_Down)
    lab.type(" or ")
    lab.push(lab.control("Insert number"))
    choose(lab, "r2")
    assert bar.writing
    assert lab.session.document.scenes == (replace(before, caption="It is {group[Gentoo].slope.se} or {r_squared}"),)


def test_an_unknown_key_is_flagged_only_while_it_is_written(lab):
    bar = writing_caption(lab)
    lab.type("{Slope}")
    assert "Did you mean" in lab.words()
    assert "{slope}" in bar.flag.text()
    lab.keys("Escape")
    assert "Did you mean" not in lab.words()
    bar.show_notes()
    lab.session.edit("Notes", lambda scene: replace(scene, notes="{Rss}"))
    lab.settle()
    assert "{rss}" in lab.words(bar.notes)
    lab.session.present(True)
    lab.settle()
    assert "Did you mean" not in lab.words() + lab.words(bar.notes)
    bar.notes.close()


def test_a_rename_and_its_keys_undo_together(lab):
    lab.show(replace(penguins(), caption="{group[Adelie].n}"))
    lab.session.edit("Rename group", lambda scene: rename_group(scene, 0, "Small"))
    assert lab.session.scene.caption == "{group[Small].n}"
    lab.keys("Ctrl+Z")
    assert (lab.session.scene.caption, lab.session.scene.groups[0].name) == ("{group[Adelie].n}", "Adelie")


def test_a_question_s_answer_comes_from_the_same_list_and_shows_when_folded(lab):
    lab.show(penguins())
    lab.menu("Add question")
    card = lab.window.findChild(AuthorCard)
    lab.type("Is it {Slope}?")
    assert "{slope}" in card.editor.flag.text()
    card.editor.quantity.showPopup()
    choose(lab, "gentoo prediction")
    lab.enter(card.editor.number, "45")
    points = lab.session.scene.points.all
    own = points.take(points.group == [group.name for group in lab.session.scene.groups].index("Gentoo"))
    assert f"{np.polyval(np.polyfit(own.x, own.y, 1), 45):.4g}" in card.editor.outcome.text()
    lab.push(lab.control("Done", card))
    assert all(words in lab.words(card) for words in ("group[Gentoo].prediction@45", "Did you mean"))
    lab.session.present(True)
    lab.settle()
    assert not any(words in lab.words() for words in ("prediction@45", "Did you mean"))
