import gc
import threading

from PySide6.QtCore import QObject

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
    begun.wait(10)
    for name in ("second", "third"):
        worker.start(lambda _, name=name: ran.append(name) or name, delivered.append)
    go_on.set()
    worker.wait()
    assert (ran, delivered) == (["first", "third"], ["third"])
    del owner
