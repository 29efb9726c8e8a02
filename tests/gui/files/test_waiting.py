"""Long work leaves the window painting, and loses nothing."""

import threading

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

from core.editing import edits
from gui.files import documents, waiting


def test_the_event_loop_turns_before_there_is_a_dialog(lab, monkeypatch):
    monkeypatch.setattr(waiting, "_QUICK_SECONDS", 60)
    turned = threading.Event()
    QTimer.singleShot(0, turned.set)
    assert waiting.wait_for(lab.window, "Working…", lambda _: turned.wait(5))
    assert not lab.window.findChildren(QProgressDialog)
    assert QApplication.overrideCursor() is None


def test_an_edit_made_during_a_save_is_still_unsaved(lab, answers, tmp_path, monkeypatch):
    def edit_meanwhile(window, text, work):
        if text == "Saving…":
            lab.session.edit("Degree", lambda scene: edits.set_degree(scene, 3))
        return waiting.wait_for(window, text, work)

    monkeypatch.setattr(documents, "wait_for", edit_meanwhile)
    answers.will(tmp_path / "work.reglab")
    assert lab.window.documents.save()
    assert lab.session.unsaved
