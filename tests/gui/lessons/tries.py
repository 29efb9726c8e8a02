"""What each scene's Try asks for, done with the mouse and the keys."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractSlider

from gui.plots.plot import Plot


def drag_point(index, dx, dy):
    def drag(lab):
        x, y = lab.points[index]
        lab.drag((x, y), (x + dx, y + dy))

    return drag


def slide(name, *shares):
    def move(lab):
        sliders = lab.window.findChildren(QAbstractSlider)
        (slider,) = (each for each in sliders if each.isVisible() and each.accessibleName() == name)
        for share in shares:
            slider.setValue(round(share * slider.maximum()))
            lab.settle()

    return move


def push(text, times=2):
    return lambda lab: [lab.push(lab.control(text, lab.window.steps)) for _ in range(times)]


def press(*keys):
    return lambda lab: lab.keys(*keys)


def _pull(lab, at, right, down, plot=None):
    start = lab.pixel(at, plot)
    lab.drag(start, start + QPoint(right, down), plot=plot)


def drag_probe(lab):
    _pull(lab, lab.topic.probe._handle(lab.canvas.area), -70, 0)


def drag_handles(lab):
    for at, down in zip(list(zip(lab.topic.own.x, lab.topic.own.y, strict=True)), (35, -35), strict=False):
        _pull(lab, at, 0, down)


def drag_along_plot(lab):
    plot = lab.topic.subject
    _pull(lab, plot.area.view.centre, -70, 0, plot)


def _drag_dot(lab):
    own = lab.topic.own.coefficients()
    _pull(lab, (own[0], own[1]), -25, -25, lab.topic.subject)


def _shift_all(lab):
    lab.keys("Ctrl+A")
    drag_point(2, -2, 0)(lab)


def _drag_ring(lab):
    hard = lab.topic._handles()[1][1]
    lab.drag((hard.mean_x, hard.mean_y), (hard.mean_x, lab.canvas.area.view.top))
    assert np.polyfit(*np.transpose(lab.points), 1)[0] > 0


def _drag_outermost(lab):
    x, y = np.transpose(lab.points)
    index = np.abs(y - x).argmax()
    drag_point(index, 0, x[index] - y[index])(lab)


def _shorten_last_bar(lab):
    x, y = lab.points[-1]
    lab.drag((x, y + 4.5), (x, y + 0.3))
    assert lab.topic.found.coefficients[1] > np.polyfit(*np.transpose(lab.points), 1)[0]


def _visit_a_plot(lab):
    here = lab.session.scene_index
    plot = next(each for each in lab.topic.grid.findChildren(Plot) if each.isVisible())
    lab.click(plot.area.view.centre, plot=plot)
    assert lab.session.scene.name == "Anscombe I"
    lab.session.go_to(here)
    lab.settle()


def _drag_top_point(up):
    return lambda lab: drag_point(np.argmax([y for _, y in lab.points]), 0, up)(lab)


TRIES = {
    "The regression function": drag_probe,
    "How well does X predict Y?": slide("σ", 0.9, 0.7),
    "With only the data": drag_probe,
    "The best constant": drag_handles,
    "The best line": drag_handles,
    "The line by hand": drag_point(0, 0, 7),
    "Larger families": press("+", "+"),
    "New data": drag_along_plot,
    "The linear model": drag_probe,
    "Does a line suit?": press("+"),
    "Noise and residuals": push("Draw a sample"),
    "Estimating the noise": slide("n", 0.3),
    "The squares": drag_handles,
    "The bottom of the bowl": _drag_dot,
    "Gaussian likelihood": drag_handles,
    "The most likely σ": slide("σ", 0.3),
    "Two estimates of σ²": drag_point(1, 0, 3),
    "Without Gaussian noise": slide("n", 0.7),
    "Shifting X": _shift_all,
    "Study time and grades": _drag_ring,
    "The penguins": slide("Align centres", 1),
    "What R² means": slide("Mean to fit", 0.5),
    "Anscombe I": _drag_top_point(-4),
    "Anscombe II": None,
    "Anscombe III": _drag_top_point(-3),
    "Anscombe IV": drag_point(0, 0, 3),
    "All four together": _visit_a_plot,
    "Leverage": drag_point(13, 12, -9),
    "Beyond the data": press("+", "+"),
    "Squared or absolute?": _drag_top_point(1.5),
    "Which distance?": lambda lab: [push(each, 1)(lab) for each in ("Squared", "Absolute")],
    "Guessing backwards": _drag_outermost,
    "The top scorers": drag_probe,
    "Unequal error bars": _shorten_last_bar,
    "Average nearby": drag_probe,
    "A penalty on wiggles": drag_along_plot,
    "Could it be chance?": push("Shuffle"),
    "The t test": lambda lab: _pull(lab, lab.topic._handle(lab.topic.line, lab.canvas.area), 0, 60),
    "The bootstrap": push("Resample"),
    "From y back to x": lambda lab: lab.enter(lab.topic.typed, "0.571"),
}
"""A Try that only asks the class to look has None."""


def do_try_and_reveal(lab):
    scene = lab.session.scene
    comes_after = scene.try_this.startswith("after the reveal")
    if comes_after:
        lab.keys("PgDown")
    if act := TRIES[scene.name]:
        untouched = lab.session.scene
        act(lab)
        assert lab.session.scene != untouched or act is _visit_a_plot, f"the Try of {scene.name} did nothing"
    if not comes_after:
        lab.keys("PgDown")
