"""The measures that need no window of their own: start-up, reading and resampling."""

import subprocess
import sys
import time
from functools import partial

import numpy as np

from core.analysis.analysis import Analysis
from core.base.progress import no_progress
from core.document.truth import Truth
from core.fitting.batch import Resamples
from core.fitting.model import LINE
from core.tables.loading.reading import read_table
from core.tables.loading.scene import to_scene
from core.topics.data.formulas import add_column
from core.topics.inference.runs import BOOTSTRAP, bootstrapped
from scripts.made_up import cloud

# Both programs stop in the same way: as soon as the first paint is over.
_STOP_AFTER_PAINT = """
import os
from PySide6.QtCore import QTimer
def stop_after(widget_class):
    paint = widget_class.paintEvent
    def painted(self, event):
        paint(self, event)
        os._exit(0)
    widget_class.paintEvent = painted
"""
_APP = (
    "import os; os.environ['OPENBLAS_NUM_THREADS'] = '1'\n"
    + _STOP_AFTER_PAINT
    + """
from gui.drawing.plot_view import PlotView
stop_after(PlotView)
import main
main.main([])
"""
)
_BARE = (
    _STOP_AFTER_PAINT
    + """
import pyqtgraph as pg
stop_after(pg.GraphicsView)
app = pg.mkQApp()
plot = pg.PlotWidget()
plot.resize(1280, 760)
plot.show()
app.exec()
"""
)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(ours, theirs, rounds):
    """The best time of each, taken in turns."""
    times = np.array([(seconds(ours), seconds(theirs)) for _ in range(rounds)]).min(axis=0)
    return {"seconds": times[0], "peer_seconds": times[1], "ratio": times[0] / times[1]}


def start_up(rounds):
    def launch(program):
        return lambda: subprocess.run(
            [sys.executable, "-c", program], check=True, timeout=60, stderr=subprocess.DEVNULL
        )

    return side_by_side(launch(_APP), launch(_BARE), rounds)


def reading(folder, rounds):
    path, points = folder / "million.csv", cloud(1_000_000).points.all
    path.write_text("x,y\n" + "".join(map("{:.6f},{:.6f}\n".format, points.x.tolist(), points.y.tolist())))
    return side_by_side(lambda: to_scene(read_table(path)), lambda: np.loadtxt(path, delimiter=",", skiprows=1), rounds)


def computing(rounds):
    """Adds a computed column to a million rows, and keeps the worst of a short formula and a long one.

    The target is three times numpy's time or 50 ms, so a third of 50 ms stands in for any shorter time of numpy's.
    """
    scene = cloud(1_000_000)
    x, y = scene.points.all.x, scene.points.all.y
    plain = {
        "x + 273.15": lambda: x + 273.15,
        "sqrt(abs(x))*sin(y)^2 + exp(-x/10)/(1 + y^2) - ln(1 + x^2)": lambda: (
            np.sqrt(np.abs(x)) * np.sin(y) ** 2 + np.exp(-x / 10) / (1 + y**2) - np.log(1 + x**2)
        ),
    }
    timings = [side_by_side(partial(add_column, scene, "z", text), peer, rounds) for text, peer in plain.items()]
    judged = (each | {"ratio": each["seconds"] / max(each["peer_seconds"], 0.05 / 3)} for each in timings)
    return max(judged, key=lambda each: each["ratio"])


def resampling(rounds):
    """Ours includes drawing the samples; `polyfit` is given them, in a loop and then all in one call."""
    truth = Truth(n=50)
    samples = np.random.default_rng(0).standard_normal((10_000, truth.n))
    x = truth.even_x

    def ours():
        return Resamples.none(truth, LINE).extended(10_000)

    return {
        "loop": side_by_side(ours, lambda: [np.polyfit(x, y, 1) for y in samples], rounds),
        "vectorised": side_by_side(ours, lambda: np.polyfit(x, samples.T, 1), rounds),
    }


def bootstrapping(rounds):
    """Both draw 10,000 resamples of 50 points, and give the slope's standard error and percentile interval."""
    from scipy.stats import bootstrap

    analysis = Analysis(BOOTSTRAP.count.set(cloud(50), 10_000))
    points = analysis.points_in_fit

    def slope(x, y, axis):
        x = x - x.mean(axis, keepdims=True)
        return (x * y).sum(axis) / (x * x).sum(axis)

    return side_by_side(
        lambda: bootstrapped(analysis, BOOTSTRAP.run(analysis, no_progress)).se,
        lambda: bootstrap(
            (points.x, points.y), slope, n_resamples=10_000, vectorized=True, paired=True, method="percentile", rng=1
        ),
        rounds,
    )
