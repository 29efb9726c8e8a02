import gc
import weakref
from datetime import datetime

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest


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
