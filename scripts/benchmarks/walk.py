"""Every command, step and control of the real window, found in the tables that list them, each timed by a `Pulse`."""

import statistics
import sys
import threading
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QApplication, QComboBox, QDialog, QWidget
from shiboken6 import isValid

from core.document.scales import Scale
from core.editing import columns, edits
from core.gallery import SECTIONS
from gui.canvas import selection
from gui.plots.grid import plots_in
from gui.session import commands
from gui.shell.application import Application
from gui.shell.window import MainWindow
from gui.topics import TOPICS, with_named_topic
from gui.widgets import dialogs
from gui.widgets.actions import Command
from scripts.benchmarks.frames import LEFT, PLAIN, SIZE, Floor, point_to_grab
from scripts.benchmarks.memory import megabytes
from scripts.benchmarks.pulse import Pulse

_FIRST = np.array([0])


def _situations(window):
    """What a user might have to do first to enable a command."""
    session = window.session
    present = window.commands["present"].trigger

    def edited():
        session.edit("Move", lambda scene: edits.change_points(scene, _FIRST, x=1.0, y=1.0))

    return {
        "As opened": [],
        "Select every point": [partial(selection.select_all, session)],
        "Edit a point": [edited],
        "Edit and undo": [edited, session.undo],
        "Lower the degree": [partial(commands.step_degree, session, -1)],
        "Pin the fit": [partial(commands.pin_fit, session)],
        "Go to the third scene": [partial(session.go_to, 2)],
        "Open a step with plots": [partial(session.look, partial(with_named_topic, name="diagnostics/residuals"))],
        "Take logarithms": [partial(session.edit, "Scale", lambda scene: columns.set_scale(scene, "x", Scale("ln")))],
        "Stage a reveal": [window.commands["mark_before"].trigger, edited, window.commands["mark_after"].trigger],
        "Start presenting": [present],
        "Play and stop presenting": [present, edited, present],
        "Try the worksheet": [window.commands["try_worksheet"].trigger],
    }


def _name_of(action):
    return action.text().replace("&", "").strip()


def _function_of(entry):
    run = getattr(entry, "run", None)
    return getattr(run, "func", run)


class Walk:
    def __init__(self, path, patience):
        self.app, self._path = Application(), path
        self.window = window = MainWindow()
        window.resize(*SIZE)
        window.show()
        QTest.qWaitForWindowExposed(window)
        self.session, self._pulse = window.session, Pulse(window, patience)
        self._patient = Pulse(window, 60)
        self.blocks, self.not_reached, self.faults = {}, [], []
        sys.excepthook = lambda *fault: (self.faults.append(repr(fault[1])), sys.__excepthook__(*fault))
        # The chooser of files is the system's.
        dialogs.file_to_open = lambda *_: path
        dialogs.file_to_write = lambda _parent, _title, _stem, suffix: path.with_name(f"written{suffix}")
        dialogs.usual_folder = lambda: str(path.parent)
        dialogs.folder_to_use = lambda _parent, _title: path.parent

    def time(self, name, act, pulse=None):
        self.blocks[name] = max(self.blocks.get(name, 0), (pulse or self._pulse).longest_block(act))

    def check_faults(self):
        if self.faults:
            raise RuntimeError(f"the walk met faults: {self.faults}")

    def launch(self):
        def launch():
            self.window.start(None)
            until = time.perf_counter() + 2
            while time.perf_counter() < until:  # as a user looks for the file
                QTest.qWait(1)

        self.time("Start", launch, self._patient)

    def start(self):
        self.launch()
        self.time("Open the document", partial(self.window.documents.open, self._path), self._patient)
        self._document, self._as_reset = self.session.document, self._state
        self._home = replace(self.window.documents.home, path=None)

    def reset(self, document=None):
        """Back to the document as it was opened. Whatever is left over is timed too."""
        session = self.session

        def go_back():
            if session.presenting:
                self.window.commands["present"].trigger()
            for dialog in self.window.findChildren(QDialog):
                dialog.close()
            self.window.typing.finish()
            self.window.documents.home = self._home
            session.open(document or self._document)

        if document or self._state != self._as_reset:
            self.time("Go back to the document", go_back)
            self._as_reset = self._state

    @property
    def _state(self):
        session, shown = self.session, sum(each.isVisible() for each in QApplication.topLevelWidgets())
        return session.document, session.scene_index, len(session.selection), session.presenting, shown

    def commands(self, library):
        """Each in the first situation that enables it. Without `library`, no example or lesson is opened."""
        window = self.window
        waiting = [(entry, action) for entry, action in window.commands.made if _function_of(entry) != window.close]
        for situation, acts in _situations(self.window).items():
            self._bring_about(situation, acts)
            ready = [(entry, action) for entry, action in waiting if not entry.enabled or entry.enabled()]
            waiting = [each for each in waiting if each not in ready]
            for number, (entry, action) in enumerate(ready):
                if number:
                    self._bring_about(situation, acts)
                self._command(entry, action)
                self.reset()
            self.reset()
        self.not_reached = [_name_of(action) for _, action in waiting]
        for offer in (offer for section in SECTIONS for offer in section.entries if library):
            self.time(offer.title, partial(window.gallery.open, offer))
            self.reset()

    def _bring_about(self, situation, acts):
        for act in acts:
            self.time(situation, act, self._patient)

    def _command(self, entry, action):
        """A switch is switched back, an edit undone, and a menu that fills itself has its last entry chosen."""
        self.window.commands.refresh()
        name, before = _name_of(action), self.session.history.revision
        if isinstance(entry, Command):
            self.time(name, action.trigger)
            if entry.checked:
                self.time(f"{name}, again", action.trigger)
        else:
            self._menu(name, action.menu(), choose=entry.fill)
        if self.session.history.undo_label and self.session.history.revision is not before:
            self.time(f"{name}, undone", self.session.undo)

    def _menu(self, name, menu, choose):
        self.time(f"Menu {name}", partial(menu.popup, self.window.mapToGlobal(QPoint(20, 20))))
        if choose and (choices := [each for each in menu.actions() if each.isEnabled() and each.text()]):
            self.time(f"Menu {name}, last entry", choices[-1].trigger)

    def steps(self, controls, drag_all):
        """Each is opened. Without `drag_all`, only the second of each topic is dragged in."""
        for place, step in ((n, f"{topic.key}/{step}") for topic in TOPICS for n, step in enumerate(topic.steps)):
            self.time(step, partial(self.session.look, partial(with_named_topic, name=step)))
            if not drag_all and place != 1:
                continue
            if self.window.steps.step().is_empty and (invitation := self._controls(self.window.steps.step())):
                self._drag(f"{step}, empty", self.window.canvas, point_to_grab(self.window))
                self._work(step, invitation[0])
            opened, shown = self.session.document, self.window.steps.step()
            self._drag(step, self.window.canvas, point_to_grab(self.window))
            for plot in filter(QWidget.isVisible, plots_in(shown.plots)):
                self._drag(f"{step}, {plot.accessibleName()}", plot)
            if controls:
                self._work_all(step, shown, opened)
            if controls or len(opened.scenes) != len(self._document.scenes):
                self.reset()
        self.reset()

    def panels(self):
        self._work_all("Window", self.window.centralWidget(), self._document)

    def _controls(self, panel):
        kinds = QAbstractButton, QAbstractSlider, QComboBox
        return [each for kind in kinds for each in panel.findChildren(kind) if each.isVisible() and each.isEnabled()]

    def _work_all(self, name, panel, document):
        self.reset(document)
        for control in self._controls(panel):
            if isValid(control) and control.isVisible() and control.isEnabled():
                self._work(name, control)
                self.reset(document)

    def _work(self, name, control):
        """A slider goes to its end, and a list to its last entry."""
        if isinstance(control, QAbstractButton):
            self.time(f"{name}: {control.text() or control.accessibleName()}", control.click)
        else:
            self.time(
                f"{name}: {control.accessibleName() or 'scroll'}", partial(QTest.keyClick, control, Qt.Key.Key_End)
            )

    def _drag(self, name, plot, at=None):
        top, at = self.window.windowHandle(), plot.mapTo(self.window, at or plot.rect().center())
        to, before = at + QPoint(30, -40), self.session.history.revision
        self.time(f"{name}: hover", partial(QTest.mouseMove, top, at))
        self.time(f"{name}: press", partial(QTest.mousePress, top, LEFT, PLAIN, at))
        self.time(f"{name}: move", partial(QTest.mouseMove, top, to))
        self.time(f"{name}: release", partial(QTest.mouseRelease, top, LEFT, PLAIN, to))
        if self.session.history.revision is not before:
            self.time(f"{name}: undo", self.session.undo)

    def finish(self):
        self.time(
            "Delete a point", partial(self.session.edit, "Delete", lambda scene: edits.delete_points(scene, _FIRST))
        )
        for _ in range(2):
            self.time("Present, with every step built", self.window.commands["present"].trigger)
        self.time("Autosave", self.window.documents.recovery.update_copy, self._patient)
        self.time("Quit, saving", self.window.close, self._patient)


def walk(path, quick, whole):
    """To be run in a new process, so that each first use is among what is timed."""
    made = Walk(Path(path), patience=0.1 if quick else 3)
    floor = Floor()
    floors = [floor()]
    for part in (
        made.start,
        partial(made.commands, library=whole),
        partial(made.steps, controls=not quick, drag_all=whole),
        *[made.panels] * (not quick),
        made.finish,
    ):
        made.window.raise_()
        made.window.activateWindow()
        QApplication.processEvents()
        part()
        while threading.active_count() > 1:  # work that was left behind would raise the floor
            QTest.qWait(5)
        floors.append(floor())
    made.check_faults()
    longest = sorted(made.blocks.items(), key=lambda block: -block[1])
    return {
        "over_floor": longest[0][1] / statistics.median(floors),
        "floor_ms": statistics.median(floors),
        "actions": len(longest),
        "peak_mb": megabytes("VmHWM"),
        "longest_ms": dict(longest[:12]),
        "never_enabled": made.not_reached,
    }
