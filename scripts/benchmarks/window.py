"""The measures that need a window. Each ratio uses a floor timed just before and just after it."""

import numpy as np
from PySide6.QtWidgets import QApplication

from core.document.scene import Scene
from core.document.truth import Truth
from core.editing import edits
from core.fitting.model import Model
from core.topics.sampling.settings import drawn_from
from gui.shell.window import MainWindow
from scripts.benchmarks.documents import lab_scenes
from scripts.benchmarks.frames import SIZE, Floor, WindowFrames, matplotlib_frames, plain_frames
from scripts.benchmarks.memory import megabytes
from scripts.driver import STEPS, Driver
from scripts.made_up import cloud

SIZES = (100, 1_000, 10_000, 100_000, 1_000_000)


def open_lab():
    window = MainWindow()
    window.resize(*SIZE)
    window.show()
    window.documents.recovery.start()  # it runs beside every drag, as it does for users
    return Driver(window)


def scene_for(step, n):
    """With groups or a truth, where the step needs them to have work to do."""
    if step.startswith(("sampling", "overfitting")):
        return drawn_from(Scene(model=Model(3)), Truth(n=n, redraw_x=True), 200 if n <= 1_000 else 2)
    return cloud(n, 3 if step.startswith("simpson") or step.endswith("compare") else 0, degree=3)


class WindowBench:
    def __init__(self, frames):
        self.app = QApplication.instance() or QApplication(["bench"])
        self._frames, self.floor, self.bare = frames, Floor(), Floor(bare=True)
        self.lab = open_lab()
        self.window = WindowFrames(self.lab)
        self.floors, self.bare_floors = [], []

    def _beside_floor(self, measure):
        before = self.floor()
        result = measure()
        self.floors.append((before + self.floor()) / 2)
        self.bare_floors.append(self.bare(9))
        return result, self.floors[-1]

    def _summary(self, measure, count=3):
        """The middle one of three rounds, since the machine's speed wanders."""
        rounds = []
        for _ in range(count):
            (press, moves, release), floor = self._beside_floor(measure)
            median, p95 = np.median(moves), np.percentile(moves, 95)
            rounds.append((median, median / floor, p95 / floor, press, release))
            self.lab.session.undo()
            self.lab.settle()
        return dict(
            zip(
                ("ms", "over_floor", "p95_over_floor", "press_ms", "release_ms"), np.median(rounds, axis=0), strict=True
            )
        )

    def drag(self, scene, topic="data", frames=None, rounds=3):
        self.lab.show(scene, topic=topic)
        return self._summary(lambda: self.window.drag_point(frames or self._frames), rounds)

    def sizes(self, degree=3, sizes=SIZES):
        return {n: self.drag(cloud(n, degree=degree)) for n in sizes}

    def steps(self, n, frames, quick=False):
        """If `quick`, a step that is well under the target of 6 in one round gets no more."""

        def measured(step):
            if quick and (first := self.drag(scene_for(step, n), step, frames, rounds=1))["over_floor"] < 5:
                return first
            return self.drag(scene_for(step, n), step, frames)

        return {step: measured(step) for step in STEPS}

    def labs(self, n, frames):
        return {name: self.drag(scene, step, frames) for name, (scene, step) in lab_scenes(n).items()}

    def group_drag(self, n):
        self.lab.show(cloud(n, 3, degree=3), topic="simpson")
        spread = self.lab.session.analysis.simpson.groups[2]
        return self._summary(lambda: self.window.drag((spread.mean_x, spread.mean_y), self._frames))

    def navigation(self):
        self.lab.show(cloud(SIZES[-1], degree=3))
        found = {}
        for name, move in (("pan", self.window.pan), ("zoom", self.window.zoom)):
            times, floor = self._beside_floor(lambda move=move: move(40))
            found[name] = {"ms": np.median(times), "over_floor": np.median(times) / floor}
        return found

    def peers(self, quick):
        found = {"matplotlib": {}, "blitting": {}, "plain": {}}
        for n in SIZES[:-1] if quick else SIZES:  # the least gain is never at the largest size
            points = cloud(n).points.all
            frames = (2 if quick else 3) if n >= 100_000 else 7 if quick else 21
            found["matplotlib"][n] = np.median(matplotlib_frames(points.x, points.y, frames))
            found["blitting"][n] = np.median(matplotlib_frames(points.x, points.y, frames, blitting=True))
            if n == 100_000 or not quick:
                found["plain"][n] = np.median(plain_frames(points.x, points.y, frames))
        return found


def peak_memory():
    """After 200 edits of a million points: moves, additions and deletions, spread over the whole table."""
    _app = QApplication(["bench"])
    lab, rng = open_lab(), np.random.default_rng(0)
    lab.show(cloud(SIZES[-1], degree=3))
    changes = (
        lambda scene, row: edits.change_points(scene, row, x=5.0, y=float(rng.normal())),
        lambda scene, row: edits.delete_points(scene, row),
        lambda scene, row: edits.add_points(scene, 5.0, 3.0),
    )
    for step in range(200):
        row = rng.integers(SIZES[-1] - 1, size=1)
        if not lab.session.edit("Edit", lambda scene, step=step, row=row: changes[step % 3](scene, row)):
            raise RuntimeError("an edit was refused")
        QApplication.processEvents()
        if step % 20 == 0:
            lab.settle()
    lab.window.documents.recovery.copy_now()
    lab.window.documents.recovery.stop()
    return megabytes("VmHWM")


def memory_growth(events=50_000):
    """Megabytes gained between the end of the first tenth of a long drag and its end."""
    _app = QApplication(["bench"])
    lab = open_lab()
    lab.show(cloud(1_000, degree=3))
    frames, sizes = WindowFrames(lab), []
    for _ in range(10):
        frames.drag_point(events // 10)
        sizes.append(megabytes("VmRSS"))
    lab.window.documents.recovery.stop()
    return sizes[-1] - sizes[0]


def at_double_scale():
    return {str(n): found["over_floor"] for n, found in WindowBench(60).sizes(sizes=(100, SIZES[-1])).items()}
