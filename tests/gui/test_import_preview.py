import gc
import weakref
from datetime import datetime

import pytest
from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton


def test_the_preview_asks_for_the_century_and_takes_missing_codes(lab, answers, tmp_path):
    def settle(dialog):
        dialog.worker.wait()
        assert "1960 or in 2060" in dialog.status.text()
        assert dialog.choices["century"].isVisible()
        dialog.choices["century"].activated.emit(1)
        dialog.worker.wait()
        assert len(dialog.imported.scene.points) == 5
        dialog.missing.setFocus()
        QTest.keyClicks(dialog.missing, "999, -9 88")
        QTest.keyClick(dialog.missing, Qt.Key.Key_Return)
        dialog.worker.wait()
        assert dialog.isVisible()
        dialog.accept()

    (tmp_path / "a.csv").write_text("born,y,z\n1/31/60,1,0\n2/1/60,3,0\n2/2/60,999,0\n2/3/60,-9,0\n2/4/60,88,0\n")
    answers.will(tmp_path / "a.csv", settle)
    lab.keys("Ctrl+O")
    assert (lab.points, lab.session.scene.x_axis.epoch) == ([(0, 1), (1, 3)], datetime(1960, 1, 31))


@pytest.mark.parametrize("button", ["accept", "reject"])
def test_a_closed_preview_lets_go_of_the_table_that_it_read(lab, answers, qapp, tmp_path, button):
    shown = []

    def close(dialog):
        dialog.worker.wait()
        shown.extend(map(weakref.ref, (dialog, dialog.table)))
        getattr(dialog, button)()

    (tmp_path / "a.csv").write_text("a,b,c\n1,1,0\n2,3,0\n4,9,1\n")
    answers.will(tmp_path / "a.csv", close)
    lab.keys("Ctrl+O")
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert [each() for each in shown] == [None, None]


def choose(dialog, option, text):
    choice = dialog.choices[option]
    assert choice.isVisible()
    choice.activated.emit(choice.findText(text, Qt.MatchFlag.MatchStartsWith))
    dialog.worker.wait()


def names(lab):
    return lab.session.scene.x_axis.name, lab.session.scene.y_axis.name


@pytest.mark.parametrize("way", ["open", "paste"])
def test_the_preview_asks_about_a_doubtful_header(lab, answers, qapp, tmp_path, way):
    def settle(dialog):
        dialog.worker.wait()
        assert "Line 1 may be the header" in dialog.status.text()
        assert (dialog.imported, dialog.choices["header"].currentText()) == (None, "Choose…")
        for text, points in (("None", 4), ("Line 2", 2), ("Line 1", 3)):
            choose(dialog, "header", text)
            assert len(dialog.imported.scene.points) == points
            assert dialog.choices["header"].currentText().startswith(text)
        choose(dialog, "header", "Line 4")
        assert (dialog.imported, "under line 4" in dialog.status.text()) == (None, True)
        choose(dialog, "header", "Line 1")
        dialog.accept()

    text = "260,280\n1.5,0.5\n2.5,0.7\n3.5,1.5\n"
    (tmp_path / "a.csv").write_text(text)
    qapp.clipboard().setText(text)
    answers.will(settle)
    lab.window.documents.open(tmp_path / "a.csv") if way == "open" else lab.keys("Ctrl+V")
    assert (names(lab), len(lab.points)) == (("260", "280"), 3)


def test_pasted_rows_join_the_scene_once_the_user_says_that_they_have_no_header(lab, answers, qapp, tmp_path):
    (tmp_path / "a.csv").write_text("p,q\n1,2\n3,5\n")
    lab.window.documents.open(tmp_path / "a.csv")
    qapp.clipboard().setText("260,280\n1.5,0.5\n2.5,0.7\n3.5,1.5\n")
    answers.will(lambda dialog: (choose(dialog, "header", "None"), dialog.accept()))
    lab.keys("Ctrl+V")
    assert (names(lab), len(lab.points)) == (("p", "q"), 6)


@pytest.mark.parametrize(
    ("name", "encoding", "at_first", "choice"),
    [("Łódź", "cp1250", "Western", "Central"), ("気温、湿度", "cp932", "Choose…", "Japanese")],
)
def test_a_legacy_encoding_opens_the_preview(lab, answers, monkeypatch, tmp_path, name, encoding, at_first, choice):
    def settle(dialog):
        dialog.worker.wait()
        assert dialog.choices["encoding"].currentText() == at_first
        assert "encoding" in dialog.status.text()
        choose(dialog, "encoding", "UTF-8")
        assert dialog.imported is None
        choose(dialog, "encoding", choice)
        choose(dialog, "header", "Line 2")  # which must not undo the encoding
        dialog.accept()

    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")
    (tmp_path / "a.csv").write_bytes(f"a,b\nx,{name}\n1,2\n3,5\n".encode(encoding))
    answers.will(settle)
    lab.window.documents.open(tmp_path / "a.csv")
    assert names(lab) == ("x", name)


def test_the_preview_fits_a_small_screen(lab, answers, monkeypatch, tmp_path):
    def look(dialog):
        dialog.worker.wait()
        choose(dialog, "dates", "Day")
        choose(dialog, "century", "All in the 1900s")
        choose(dialog, "decimal", "Dot")
        QTest.qWait(0)
        seen.append((dialog.width() <= 900, dialog.height() <= 440))
        seen.extend(
            button.visibleRegion().boundingRect() == button.rect() for button in dialog.findChildren(QPushButton)
        )
        dialog.reject()

    seen = []
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, 900, 480))
    (tmp_path / "a.csv").write_bytes("day;£;g\n01/02/60;1,250;a\n01/03/60;1,300;b\n".encode("cp1252"))
    answers.will(look)
    lab.window.documents.open(tmp_path / "a.csv")
    assert seen == [(True, True), True, True]
