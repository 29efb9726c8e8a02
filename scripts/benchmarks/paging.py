"""Paging through scenes: how long a turn holds the window up, and how much memory a long document takes."""

import statistics
from functools import partial
from pathlib import Path

from core.document.conceal import awaits_reveal
from core.library.lessons import LESSONS
from scripts.benchmarks.frames import Floor
from scripts.benchmarks.memory import megabytes
from scripts.benchmarks.walk import Walk


def _turn_page(walk, name):
    walk.time(name, walk.window.commands["next"].trigger)


def page_turns():
    """Presents each lesson with a clicker. It needs a new process, so that each step's first showing is timed."""
    walk, floor, floors, turns = Walk(Path(), patience=3), Floor(), [], {}
    window, session = walk.window, walk.session
    walk.launch()
    for title, path in LESSONS.items():
        floors.append(floor())
        window.raise_()
        window.activateWindow()
        walk.time("Open", partial(window.documents.open_lesson, path, title))
        walk.time("Present", partial(window.presenter.toggle, full_screen=False))
        for index, scene in enumerate(session.document.scenes):
            names = [f"Turn to {scene.name}"] if index else []
            names += [f"Reveal in {scene.name}"] if awaits_reveal(scene) else []
            for name in names:
                _turn_page(walk, name)
                turns[name] = walk.blocks[name]
            if session.scene_index != index or awaits_reveal(session.scene):
                raise RuntimeError(f"the clicker did not reach the end of {scene.name}")
        walk.time("Stop presenting", partial(window.presenter.toggle, full_screen=False))
    walk.check_faults()
    floor_ms, slowest = statistics.median([*floors, floor()]), sorted(turns.items(), key=lambda turn: -turn[1])
    return {
        "over_floor": slowest[0][1] / floor_ms,
        "floor_ms": floor_ms,
        "median_ms": statistics.median(turns.values()),
        "longest_ms": dict(slowest[:8]),
    }


def peak_after_every_scene(path):
    """Opens that document, waits for the fit of each scene in turn, and returns the process's peak megabytes."""
    walk = Walk(Path(path), patience=60)
    walk.start()
    last = len(walk.session.document.scenes) - 1
    for _ in range(last):
        _turn_page(walk, "Turn")
    walk.check_faults()
    if not walk.session.scene_index == last > 0:
        raise RuntimeError("not every scene was visited")
    return megabytes("VmHWM")
