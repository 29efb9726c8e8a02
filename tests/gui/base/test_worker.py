import gc
import threading
import time
import weakref

from PySide6.QtCore import QObject

from gui.base import worker as worker_module
from gui.base.worker import Worker


class Cycle:
    def __init__(self, freed_on):
        self.itself, self.freed_on = self, freed_on

    def __del__(self):
        self.freed_on.add(threading.current_thread())


def test_garbage_is_freed_only_on_the_main_thread_and_also_after_a_cancelled_job(qtbot):
    freed_on, owner = set(), QObject()
    worker = Worker(owner)
    worker.start(lambda _: sum(bool(Cycle(freed_on)) for _ in range(20_000)), lambda _: None)
    worker.wait()
    gc.collect(1)
    assert freed_on == {threading.main_thread()}

    go_on = threading.Event()
    worker.start(lambda _: go_on.wait(10), lambda _: None)
    worker.cancel()
    assert not gc.isenabled()
    go_on.set()
    qtbot.waitUntil(gc.isenabled)


def test_jobs_that_are_slow_to_stop_do_not_pile_up(qtbot):
    begun, go_on, ran, delivered = threading.Event(), threading.Event(), [], []
    worker = Worker(owner := QObject())
    worker.start(lambda _: (begun.set(), go_on.wait(10), ran.append("first")), delivered.append)
    qtbot.waitUntil(begun.is_set)
    for name in ("second", "third"):
        worker.start(lambda _, name=name: ran.append(name) or name, delivered.append)
    go_on.set()
    worker.wait()
    assert (ran, delivered) == (["first", "third"], ["third"])
    del owner


def test_a_job_waits_while_the_window_is_busy_and_goes_on_when_it_is_free(qtbot, monkeypatch):
    monkeypatch.setattr(worker_module, "_LONGEST_PAUSE", 60)
    begun, delivered = threading.Event(), []
    worker = Worker(owner := QObject())
    worker.start(lambda _: begun.set() or "result", delivered.append)
    assert not begun.wait(0.05)
    qtbot.waitUntil(lambda: delivered == ["result"])
    del owner


def test_a_job_is_not_kept_waiting_by_a_window_whose_timers_have_stopped(qtbot, monkeypatch):
    monkeypatch.setattr(worker_module, "_LONGEST_PAUSE", 0.05)
    ended = threading.Event()
    worker = Worker(owner := QObject())
    worker.start(lambda progress: ([progress(0.5) for _ in range(1_000)], ended.set()), lambda _: None)
    assert ended.wait(10)
    worker.wait()
    del owner


def test_a_cancelled_job_lets_go_of_its_memory_without_a_collection(qtbot):
    class Bulk:
        pass

    def work(progress):
        bulk = Bulk()
        made.append((weakref.ref(bulk), threading.current_thread()))
        while True:
            progress(0.5)
            time.sleep(0.001)

    made, worker = [], Worker(owner := QObject())
    worker.start(work, lambda _: None)
    qtbot.waitUntil(lambda: bool(made))
    worker.cancel()
    bulk, thread = made[0]
    thread.join(10)
    assert not gc.isenabled()
    assert bulk() is None
    del owner


def test_garbage_is_also_freed_while_a_job_runs(qtbot):
    freed_on, go_on, owner = set(), threading.Event(), QObject()
    worker = Worker(owner)
    worker.start(lambda _: go_on.wait(10), lambda _: None)
    Cycle(freed_on)
    qtbot.waitUntil(lambda: freed_on == {threading.main_thread()})
    assert worker.busy
    go_on.set()
    worker.wait()
