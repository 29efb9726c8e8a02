"""Derived numbers are written, read, changed and removed on the card."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from core.document.conceal import with_hidden
from core.document.derived import DerivedNumber
from core.document.origin import Imported
from core.editing.edits import with_data
from core.library.examples import first_sample
from scripts.made_up import scene_of

_SCENE = scene_of([0.2, 0.35, 0.5, 0.65, 0.8, 1.0], (np.array([9.1, 11.8, 14.3, 16.1, 18.1, 20.0]) / 10) ** 2)
PENDULUM = with_data(_SCENE, table=replace(_SCENE.data.table, origin=Imported()))


def shown(lab):
    table = lab.window.fit_panel.derived.table
    return [line.split("\t")[0] for line in table.text().splitlines()] if table.isVisible() else []


def test_a_number_is_typed_in_one_go_follows_a_drag_and_is_removed(lab):
    derived = lab.window.fit_panel.derived
    lab.show(first_sample())
    assert not derived.isVisible()
    lab.show(PENDULUM)
    lab.push(lab.control("Derive a number…"))
    lab.type("g (m/s^2) = 4pi^2/slopy")
    lab.keys("Return")
    assert "Did you mean slope?" in derived.editor.formula.message.text()
    lab.keys("Backspace")
    lab.type("e")
    lab.keys("Return")
    assert shown(lab) == ["g = 9.85 ± 0.14 m/s²"]
    assert not derived.editor.isVisible()
    lab.press((1.0, 4.0))
    lab.move((1.0, 3.5))
    assert shown(lab)[0].startswith("g = 11.")
    lab.release((1.0, 3.5))
    QTest.mouseClick(derived.table, Qt.MouseButton.LeftButton, pos=QPoint(5, 5))
    lab.settle()
    lab.push(lab.control("Remove"))
    assert shown(lab) == []
    lab.keys("Ctrl+Z")
    assert len(shown(lab)) == 1


def test_escape_changes_nothing_and_a_hidden_fit_shows_no_formula(lab):
    scene, derived = replace(PENDULUM, derived=(DerivedNumber("g", "4pi^2/slope"),)), lab.window.fit_panel.derived
    lab.show(scene)
    derived.edit(scene.derived[0])
    lab.settle()
    lab.type("*2")
    lab.keys("Esc")
    assert (derived.editor.isVisible(), shown(lab)) == (False, ["g = 9.85 ± 0.14"])
    derived.edit(scene.derived[0])
    lab.session.look(lambda scene: with_hidden(scene, "fit", True))
    lab.settle()
    assert not derived.isVisible()
