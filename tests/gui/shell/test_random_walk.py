"""A seeded walk of real mouse and key events from many steps. WALKS=50 in the environment takes more seeds."""

import os
import random
import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import comb, nan

import pytest
from PySide6.QtCore import QAbstractAnimation, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QLineEdit, QSlider, QWidget

from core.base.numbers import DASH
from core.document.conceal import as_class_first_sees
from core.document.scene import Look, Scene
from core.document.truth import Truth
from core.topics.sampling.settings import drawn_from
from gui.plots.plot import Plot
from gui.steps.sample_run import DrawButtons
from scripts.driver import CTRL, LEFT, PLAIN, SHIFT, STEPS
from scripts.made_up import cloud
from tests.oracle import exact_coefficients, exact_rss
from tests.scenes import content_of
from tests.thorough import one_in

MOVES = 16
KEYS = [
    *("+", "-", "E", "L", "S", "H", "G", "P", "Shift+P", "X", "R", "[", "]", "Del", "Esc", "Return", "Up", "Left"),
    *("Shift+Down", "Alt+Right", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+A", "Ctrl+G", "Ctrl+0", "Ctrl+-", "Ctrl++"),
    *("Ctrl+C", "Ctrl+D", "PgUp", "PgDown"),
]
TYPED = ["3", "0", "-2.5", "0.25", "12", "1e3", "abc", ""]


def read(text):
    return (
        nan
        if text == DASH
        else float(text.replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")))
    )


def content(document):
    return [content_of(replace(scene, id=0, look=Look())) for scene in document.scenes]


@lru_cache(maxsize=1)
def exact_fit(x, y, model, origin):
    """The coefficients of powers of (x − origin) and the RSS, or None where the points do not decide them."""
    if len(set(x) - (set() if model.intercept else {0})) < model.terms:
        return None
    arguments = x, y, model.degree, model.intercept
    plain = list(enumerate(exact_coefficients(*arguments)))
    shifted = [sum(comb(k, p) * Fraction(origin) ** (k - p) * c for k, c in plain[p:]) for p in model.powers]
    return list(map(float, shifted)), exact_rss(*arguments)


def expect_exact_panel(lab):
    scene, panel = lab.session.scene, lab.window.fit_panel
    points = scene.points.all
    used = points.included & [scene.groups[group].included for group in points.group] if len(points) else []
    x, y = tuple(points.x[used].tolist()), tuple(points.y[used].tolist())
    estimates = [line.split("\t")[1] for line in panel.coefficients.text().splitlines()][-scene.model.terms :]
    count, rss = (cell.text.split()[-1] for cell in panel.summary.cells(0)[:2])
    assert count == f"{len(x):,}"
    if scene.model.terms > 8:  # the fractions would take seconds
        return
    shift = re.search(r"x ([−+]) ([^ )]+)", panel.title.text())
    origin = -read("".join(shift.groups())) if shift else 0.0
    exact = None if lab.session.analysis.fit_hidden else exact_fit(x, y, scene.model, origin)
    if exact is None:
        assert {*estimates, rss} == {DASH}
        return
    size, spare = max(map(abs, y)), len(x) - scene.model.terms
    assert list(map(read, estimates)) == pytest.approx(exact[0], rel=6e-4, abs=1e-11 * size)
    variances = [panel.noise.cells(row)[2].text for row in (0, 1)]
    assert [read(text) for text in (rss, *variances)] == pytest.approx(
        [exact[1], exact[1] / spare if spare else nan, exact[1] / len(x)],
        rel=6e-4,
        abs=(1e-11 * size) ** 2,
        nan_ok=True,
    )


class Walker:
    def __init__(self, lab, answers, seed):
        self.lab, self.answers, self.random = lab, answers, random.Random(seed)

    def spot(self, widget):
        return QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))

    def target(self):
        """Often a point, or a handle of the step's own, and otherwise anywhere on the canvas."""
        lab, spots = self.lab, []
        if self.random.random() < 0.3 and hasattr(lab.topic, "own"):
            spots = zip(lab.topic.own.x, lab.topic.own.y, strict=True)
        elif self.random.random() < 0.7:
            spots = lab.points
        pixels = [lab.pixel(spot) for spot in spots if lab.session.view.contains(*spot)]
        return self.random.choice(pixels or [self.spot(lab.canvas)])

    def click(self):
        self.lab.click(self.target(), self.random.choice([PLAIN, PLAIN, SHIFT]))

    def drag(self):
        self.lab.drag(self.target(), self.spot(self.lab.canvas), self.random.choice([PLAIN, PLAIN, SHIFT, CTRL]))

    def interrupted_drag(self):
        self.lab.press(self.target())
        self.lab.move(end := self.spot(self.lab.canvas))
        self.lab.keys(self.random.choice(KEYS))
        self.lab.release(end)

    def key(self):
        self.lab.canvas.setFocus()
        self.lab.keys(self.random.choice(KEYS))

    def small_plot(self):
        plots = [plot for plot in self.lab.topic.plots if isinstance(plot, Plot) and plot.isVisible()]
        for plot in self.random.sample(plots, min(len(plots), 1)):
            self.lab.click(self.spot(plot), plot=plot)

    def own_control(self):
        self.work_one_in(self.lab.topic)

    def other_control(self):
        window = self.lab.window
        self.work_one_in(self.random.choice([window.toolbar, window.fit_panel, window.rail, window.steps]))

    def work_one_in(self, root):
        lab, kinds = self.lab, QAbstractButton | QSlider | QLineEdit | QComboBox | QAbstractItemView
        controls = [each for each in root.findChildren(QWidget) if isinstance(each, kinds) and self.usable(each)]
        match control := self.random.choice(controls or [None]):
            case QAbstractButton():
                lab.push(control)
            case QSlider():  # on its left, where samples are small
                at = QPoint(self.random.randrange(control.width() * 2 // 3), control.height() // 2)
                knob = 8 + (control.width() - 16) * control.value() // (control.maximum() or 1)
                lab.drag(QPoint(knob, at.y()), at, plot=control)
            case QLineEdit():
                lab.enter(control, self.random.choice(TYPED))
            case QComboBox():
                control.setFocus()
                lab.keys(self.random.choice(["Up", "Down", "End"]))
            case QAbstractItemView():
                QTest.mouseClick(control.viewport(), LEFT, pos=self.spot(control.viewport()))
                control.setFocus()
                lab.type(self.random.choice(TYPED))
                lab.keys("Return")

    def fill_in(self, dialog):
        field = self.random.choice(dialog.findChildren(QLineEdit))
        field.selectAll()
        QTest.keyClicks(field, self.random.choice(TYPED) + "\r")
        if dialog.isVisible():
            dialog.reject()

    def usable(self, control):
        """Presenting plays on a copy, a lesson hides the panel, and a tool's menu would wait for a choice."""
        leaves = control.accessibleName() == "Present" or (hasattr(control, "menu") and control.menu())
        leaves = leaves or control is self.lab.window.rail.gallery
        return control.isVisible() and control.isEnabled() and not leaves

    def move(self):
        moves = [self.click, self.drag, self.interrupted_drag, self.key, self.small_plot]
        (move,) = self.random.choices([*moves, self.own_control, self.other_control], [3, 3, 1, 5, 1, 6, 2])
        print(move.__name__, end=" ")
        self.answers.will(self.fill_in)  # a click on an axis asks for its range
        move()
        self.answers.queue.clear()
        # Whatever runs by the clock is ended, so that a seed always gives the same walk.
        window = self.lab.window
        for animation in window.findChildren(QAbstractAnimation):
            if animation.state() == QAbstractAnimation.State.Running:
                animation.setCurrentTime(animation.duration())
        for buttons in window.findChildren(DrawButtons):
            buttons.beat.stop()
        if popup := QApplication.activePopupWidget():
            popup.close()
            window.activateWindow()
        self.lab.settle()


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", "1"))))
@pytest.mark.parametrize("step", one_in(4, STEPS))
def test_a_random_walk_keeps_the_panel_exact_and_can_be_saved_and_undone(lab, answers, tmp_path, step, seed):
    simulated = step.startswith(("sampling", "overfitting")) and seed % 3 < 2
    lab.show(drawn_from(Scene(), Truth(n=9)) if simulated else cloud(9, 2, seed=seed), topic=step)
    session, walker = lab.session, Walker(lab, answers, f"{step} {seed}")
    first = content(session.document)
    for _ in range(MOVES):
        history = session.history
        walker.move()
        if session.history is not history:  # an example took the place of a document that held no work
            first = content(session.document)
        assert not session.dragging
        expect_exact_panel(lab)

    lab.canvas.setFocus()
    answers.will(path := tmp_path / "walk.reglab")
    lab.keys("Ctrl+S")
    last = content(session.document)
    undone = 0
    while session.history.undo_label:
        lab.keys("Ctrl+Z")
        undone += 1
        assert undone <= 3 * MOVES
    assert content(session.document) == first
    expect_exact_panel(lab)
    for _ in range(undone):
        session.redo()
    assert content(session.document) == last

    lab.keys("Ctrl+S")
    looks = [as_class_first_sees(scene).look for scene in session.document.scenes]
    lab.keys("Ctrl+N")
    answers.will(path)
    lab.keys("Ctrl+O")
    assert content(session.document) == last
    assert [scene.look for scene in session.document.scenes] == looks
    expect_exact_panel(lab)
