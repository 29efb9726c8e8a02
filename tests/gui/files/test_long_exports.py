"""Figures and handouts that take a while: progress, Cancel and flat memory."""

import tracemalloc

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton

from core.document.scene import Document, Scene
from core.document.truth import Truth
from core.editing.edits import change_points
from core.library import examples
from core.topics.sampling.settings import drawn_from
from gui.base.worker import Worker
from gui.files import waiting
from gui.printing.figure import finish_work, windowless_scenes
from gui.printing.handout import export_handout
from gui.topics import TOPICS, with_named_topic
from scripts.made_up import scene_of


@pytest.fixture
def cancelled_at(lab, monkeypatch):
    """Presses Cancel once a progress bar has moved, and lists where it stood."""
    monkeypatch.setattr(waiting, "_QUICK_SECONDS", 0)
    found = []

    def watch():
        for dialog in lab.window.findChildren(QProgressDialog):
            if dialog.isVisible() and dialog.value() > 0:
                found.append(dialog.value())
                dialog.findChild(QPushButton).click()

    QTimer(lab.window, interval=1, timeout=watch).start()
    return found


def start_a_run(lab, count):
    lab.show(Scene(), topic="sampling/repeat")
    lab.session.edit("Draw", lambda scene: drawn_from(scene, Truth(n=2_000), count))


@pytest.mark.parametrize("command", ["Copy figure", "Figure as PNG…"])
def test_a_figure_of_a_long_run_can_be_cancelled(lab, answers, tmp_path, cancelled_at, command):
    QApplication.clipboard().setText("as before")
    start_a_run(lab, 30_000)
    exporter, path = lab.window.exporter, tmp_path / "figure.png"
    if command == "Copy figure":
        exporter.copy_figure()
    else:
        answers.will(path)
        exporter.export(".png")
    assert (len(cancelled_at), QApplication.clipboard().text(), path.exists()) == (1, "as before", False)
    assert lab.topic.pile.current().drawn < 30_000
    lab.session.undo()


def test_a_figure_that_is_waited_for_has_the_whole_run(lab):
    start_a_run(lab, 6_000)
    lab.window.exporter.copy_figure()
    assert (lab.topic.pile.current().drawn, QApplication.clipboard().image().width()) == (6_000, 2560)
    QApplication.clipboard().clear()


def test_a_cancelled_handout_leaves_the_old_file(lab, answers, tmp_path, cancelled_at):
    lab.show(*[examples.five_points()] * 50)
    (folder := tmp_path / "out").mkdir()
    (path := folder / "handout.pdf").write_bytes(b"old")
    answers.will(lambda dialog: dialog.accept(), path)
    lab.menu("Handout with answers…")
    assert (len(cancelled_at), path.read_bytes(), list(folder.iterdir())) == (1, b"old", [path])


def test_a_handouts_memory_does_not_grow_with_its_scenes(lab, tmp_path):
    x = np.linspace(0, 1, 200_000)
    scene = with_named_topic(
        change_points(scene_of(x, x * x), np.flatnonzero(x <= 0), included=False), "sampling/slice"
    )

    def peak(count):
        tracemalloc.start()
        try:
            export_handout(Document.of(*[scene] * count), tmp_path / "handout.pdf", True, "a4")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(8) < 1.3 * peak(2)


def test_no_step_waits_for_its_own_work_where_cancel_cannot_reach(lab, monkeypatch):
    x = np.linspace(0, 1, 6_000)
    scene, waiting_steps = scene_of(x, np.sin(90 * x)), set()
    for name in (f"{entry.key}/{step}" for entry in TOPICS for step in entry.steps):
        with windowless_scenes(Document.of(*[with_named_topic(scene, name)] * 2)) as staged:
            session, topic = staged(0)
            with monkeypatch.context() as patch:
                patch.setattr(Worker, "wait", lambda *_, name=name: waiting_steps.add(name))
                topic.settle()
            finish_work(session, topic)
    assert not waiting_steps
