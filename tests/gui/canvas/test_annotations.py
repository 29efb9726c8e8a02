import json
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from core.base.limits import RefusedError
from core.document.data import Data
from core.document.marks import Annotation
from core.document.options import ORIGINAL_AXES
from core.document.scales import Scale
from core.document.scene import Document
from core.document.view import View
from core.editing import columns, edits
from core.saving.loader import decoded
from core.saving.writer import encoded
from gui.base.theme import LIGHT
from gui.canvas.annotations import Annotations
from gui.printing.figure import export_figure
from scripts.made_up import scene_of
from tests.gui.seeing import Sight

TIED, FREE = Annotation("Outlier", (-2.5, 1.0), 3), Annotation("Empty here", (2.0, 8.0), (4.0, 5.0))


def labelled(*annotations):
    scene = edits.with_view(scene_of([1, 3, 5, 7, 9], [1, 2, 2.5, 7, 4]), View(0, 10, 0, 10))
    return edits.with_marks(scene, annotations=annotations)


def notes(lab):
    return lab.session.scene.marks.annotations


def placed(lab):
    return Annotations(lab.session, lab.topic.stage()).placed(lab.canvas.area)


def expect_label(lab, text, at):
    box = Sight.of_plot(lab.canvas).find(text, sizes=(14,))
    assert box
    assert (box.center() - QPointF(lab.pixel(at))).manhattanLength() < 6


def choose(lab, at, text):
    QApplication.sendEvent(lab.canvas, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, lab.pixel(at), QPoint()))
    menu = QApplication.activePopupWidget()
    (action,) = (action for action in menu.actions() if action.text() == text)
    menu.hide()
    lab.window.activateWindow()  # off screen, a menu takes the window's focus for good
    lab.settle()
    action.trigger()
    lab.settle()


def test_a_label_is_typed_in_place_and_any_command_takes_it(lab):
    lab.show(labelled())
    lab.click((7, 7))
    lab.keys("T")
    lab.type("<b>the  x</b>")
    lab.keys("Ctrl+0")
    assert [(each.text, each.point) for each in notes(lab)] == [("<b>the x</b>", 3)]
    lab.move((2, 6))
    assert Sight.of_plot(lab.canvas).find("<b>the x</b>", sizes=(14,))
    lab.keys("T", "Del", "Return")
    assert (notes(lab), len(lab.points)) == ((), 5)
    lab.keys("Ctrl+Z")
    assert len(notes(lab)) == 1
    lab.keys("Ctrl+Z", "T")
    lab.type("never mind")
    lab.keys("Esc")
    assert not lab.session.unsaved


def test_a_label_follows_its_point_and_goes_and_returns_with_it(lab):
    lab.show(labelled(TIED))
    expect_label(lab, "Outlier", (4.5, 8))
    lab.press((7, 7))
    lab.move((8, 6))
    expect_label(lab, "Outlier", (5.5, 7))
    lab.release((8, 6))
    lab.keys("Del")
    assert not placed(lab)
    lab.keys("Ctrl+Z")
    expect_label(lab, "Outlier", (5.5, 7))


def test_the_label_and_the_head_are_dragged_and_the_head_holds_on_to_a_point(lab):
    lab.show(labelled(FREE))
    Sight.of_plot(lab.canvas).expect_segments(2.6, 7.1, 4, 5, LIGHT.muted)
    lab.drag((2, 8), (3, 9))
    assert (notes(lab)[0].at, notes(lab)[0].target) == (pytest.approx((3, 9), abs=0.05), (4, 5))
    lab.drag((4, 5), lab.pixel((7, 7)) + QPoint(5, 5))
    assert (notes(lab)[0].point, lab.points[3]) == (3, (7, 7))
    expect_label(lab, "Empty here", (3, 9))
    lab.drag(placed(lab)[0].arrow.p2().toPoint(), (6, 5))
    assert notes(lab)[0].target == pytest.approx((6, 5), abs=0.05)
    lab.drag((6, 5), (3, 9))
    assert notes(lab)[0].target is None


def test_the_context_menu_adds_a_label_and_its_arrow_and_deletes_it(lab):
    lab.show(labelled())
    choose(lab, (3, 8), "Add a label here")
    lab.type("Gap")
    lab.click((8, 9))
    expect_label(lab, "Gap", (3, 8))
    assert len(lab.points) == 5
    choose(lab, (3, 8), "Add an arrow")
    assert placed(lab)[0].arrow
    choose(lab, (3, 8), "Delete the label")
    assert notes(lab) == ()


def test_a_new_label_keeps_off_the_line(lab):
    lab.show(labelled())
    lab.click((5, 2.5))
    lab.keys("T")
    lab.type("Below the line")
    lab.keys("Return")
    assert placed(lab)[0].box.top() > lab.pixel((5, 2.5)).y()


def test_labels_keep_their_places_on_the_original_axes(lab):
    notes = (
        Annotation("Outlier", (-2.5, -np.log(7 / 6)), 3),
        Annotation("Empty here", (3.0, np.log(5)), (4.0, np.log(3))),
    )
    scene = edits.with_marks(columns.set_scale(labelled(), "y", Scale("ln")), annotations=notes)
    lab.show(ORIGINAL_AXES.set(scene, True))
    expect_label(lab, "Outlier", (4.5, 6))
    expect_label(lab, "Empty here", (3, 5))
    Sight.of_plot(lab.canvas).expect_segments(3.3, 4.4, 4, 3, LIGHT.muted)
    lab.drag((3, 5), (2, 4))
    assert lab.session.scene.marks.annotations[1].at == pytest.approx((2, np.log(4)), abs=0.03)


def test_labels_are_in_an_exported_figure_as_text(lab, tmp_path):
    lab.show(labelled(replace(TIED, text="a <b> & c")))
    export_figure(lab.session, lab.topic, tmp_path / "figure.svg")
    assert "a &lt;b&gt; &amp; c" in (tmp_path / "figure.svg").read_text(encoding="utf-8")


def test_labels_are_saved_and_wait_for_their_own_axes_and_points():
    scene = labelled(TIED, FREE)
    logged = columns.set_scale(scene, "y", Scale("ln"))
    assert logged.marks.annotations == ()
    reopened = decoded(b"".join(encoded(Document.of(logged)))).scenes[0]
    assert columns.set_scale(reopened, "y", Scale()).marks.annotations == (TIED, FREE)
    assert edits.with_new_table(scene, Data.of(np.arange(9), np.arange(9))).marks.annotations == (FREE,)


@pytest.mark.parametrize(
    "damage", [{"text": " "}, {"text": "x" * 201}, {"at": [1e200, 0]}, {"target": -1}, {"target": 2**40}, {"at": [1]}]
)
def test_a_damaged_label_is_refused(damage):
    root = json.loads(b"".join(encoded(Document.of(labelled(TIED)))))
    root["scenes"][0]["marks"]["annotations"][0] |= damage
    with pytest.raises(RefusedError):
        decoded(json.dumps(root).encode())
