"""Slow work stops when its result is no longer on show, and starts again when it is."""

import threading
import time

import pytest

from core.analysis.analysis import Pending
from core.results.results import Results
from core.topics.other_fits import nearby
from core.topics.simpson.group_table import group_table
from gui.topics import with_named_topic
from scripts.made_up import cloud


@pytest.fixture
def averaging(monkeypatch):
    """Each thread that is averaging, until it is cancelled or may go on."""
    busy, go_on, averages = set(), threading.Event(), nearby.averages

    def held_up(x, y, width, at, progress=None, left_out=False):
        busy.add(threading.current_thread())
        try:
            while progress and not go_on.is_set():
                progress(0.0)
                time.sleep(0.002)
        finally:
            busy.discard(threading.current_thread())
        return averages(x, y, width, at, left_out=left_out)

    monkeypatch.setattr(nearby, "averages", held_up)
    yield busy, go_on
    go_on.set()


def test_a_step_that_is_left_stops_its_work_and_takes_it_up_again(lab, qtbot, averaging):
    busy, go_on = averaging
    lab.show(cloud(500))
    lab.session.look(lambda scene: with_named_topic(scene, "other-fits/nearby"))
    qtbot.waitUntil(lambda: len(busy) == 2)  # the curve, and the errors by width
    lab.session.look(lambda scene: with_named_topic(scene, "data"))
    qtbot.waitUntil(lambda: not busy)
    go_on.set()
    lab.open_topic("other-fits/nearby")
    assert "Catching up" not in lab.words()
    assert all(plot.area for plot in lab.topic.plots)


def test_no_group_is_said_to_have_no_points_while_its_fit_is_on_the_way(lab):
    step = lab.show(cloud(30, 2), topic="simpson/groups")
    step.table.numbers.show_table(group_table(Results(Pending(lab.session.scene))))
    assert [[cell.text for cell in step.table.numbers.cells(row)[1:]] for row in (1, 3, 4)] == [["—", "— Fitting…"]] * 3
