"""What differs between systems, countries and keyboards."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QDir, QEvent, QLocale, QStandardPaths, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit

import resources
from core.document.data import Data
from core.document.scene import Scene
from core.library import examples
from core.library.lessons import LESSONS
from core.saving.loader import load_document
from gui.base.keys import LatinKeys
from gui.base.preferences import preferences
from gui.files import clipboard
from gui.shell.application import OpenRequests
from gui.widgets import dialogs
from tests.scanner import scanning

ROOT = resources.ROOT.parent
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
# A Russian letter's place on a PC keyboard and on a Mac's: under S, D, Z, ], E, A and P.
PLACES = {"ы": (31, 1), "в": (32, 2), "я": (44, 6), "ъ": (27, 30), "у": (18, 14), "ф": (30, 0), "з": (25, 35)}


def press_russian(lab, letter, held=Qt.KeyboardModifier.NoModifier):
    scan_code, mac_code = PLACES[letter]
    scan_code += 0 if sys.platform == "win32" else 8
    event = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), held, scan_code, mac_code, 0, letter * (held != CTRL))
    QApplication.sendEvent(lab.window.windowHandle(), event)
    lab.settle()


@pytest.fixture
def russian(new_lab):
    LatinKeys(owner := QDialog())
    yield new_lab()
    owner.deleteLater()


def test_keys_work_by_their_place_on_a_russian_layout(russian):
    lab, session = russian, russian.session
    before = session.scene.look
    press_russian(lab, "у")
    assert session.scene.look != before
    lab.keys("E")
    press_russian(lab, "ъ")
    assert len(session.selection) == 1
    press_russian(lab, "в", CTRL)
    assert len(session.document.scenes) == 2
    press_russian(lab, "я", CTRL)
    assert len(session.document.scenes) == 1
    press_russian(lab, "з")
    assert len(session.scene.marks.pins) == 1
    press_russian(lab, "з", SHIFT)
    assert not session.scene.marks.pins


def test_a_box_still_takes_russian_letters_once_and_its_own_commands(russian):
    russian.canvas.rename_axis("x")
    russian.settle()
    box, before = QApplication.focusWidget(), russian.session.scene.look
    assert isinstance(box, QLineEdit)
    for letter in "увы":
        press_russian(russian, letter)
    press_russian(russian, "ф", CTRL)
    assert (box.text(), box.selectedText(), russian.session.scene.look) == ("увы", "увы", before)
    russian.keys("Esc")


def test_no_sentence_names_ctrl_outright():
    sources = [path.read_bytes() for path in (ROOT / "gui").rglob("*.py")]
    nodes = [node for source in sources if b"Ctrl" in source for node in ast.walk(ast.parse(source))]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = {str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings}
    assert not [text for text in texts if "Ctrl" in text and " " in text.replace("; ", "")], "use gui.base.keys.CTRL"


@pytest.mark.parametrize(("country", "row"), [("de_DE", "1,5\t-2,5e-07"), ("en_US", "1.5\t-2.5e-07")])
def test_copied_numbers_have_the_systems_decimal_mark(lab, country, row):
    QLocale.setDefault(QLocale(country))
    lab.show(Scene(Data.of([1.5, 2, 3], [-2.5e-7, 3, 4.25])))
    lab.keys("Ctrl+C")
    assert QApplication.clipboard().text().splitlines()[1] == row
    clipboard.copy_coefficients(lab.session)
    slope = QApplication.clipboard().text().splitlines()[2].split("\t")[1:]
    assert all(row[1] in cell for cell in slope)


@pytest.mark.parametrize("country", ["de_DE", "en_US"])
@pytest.mark.parametrize("x", [[1.234, 25.125, 3], [1.5, 1234.567, 1e-9], [1.5]])
def test_copied_points_paste_back_exactly_and_with_no_question(lab, country, x):
    QLocale.setDefault(QLocale(country))
    lab.show(Scene(Data.of(x, [-value for value in x])))
    points = lab.points
    lab.keys("Ctrl+C", "Ctrl+V")
    assert lab.points == points * 2


def test_the_first_save_offers_the_users_documents(lab, monkeypatch, tmp_path):
    offered = []
    monkeypatch.setattr(dialogs, "run", lambda dialog: offered.append(Path(dialog.directory().path())))
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path / "Documents"))
    lab.keys("Ctrl+S")
    (tmp_path / "Documents").mkdir()
    lab.keys("Ctrl+S")
    for last_used in (tmp_path / "unplugged stick", tmp_path):
        preferences().setValue("folder", str(last_used))
        lab.keys("Ctrl+S")
    assert offered == [Path(QDir.homePath()), tmp_path / "Documents", tmp_path / "Documents", tmp_path]


def test_recovery_outlasts_a_scanner_without_a_false_alarm(lab, monkeypatch):
    recovery, notices = lab.window.documents.recovery, []
    lab.session.notice.connect(notices.append)
    recovery.start()
    lab.keys("+")
    assert recovery.copy_now()
    lab.keys("+")
    with scanning(recovery.path, monkeypatch, for_seconds=60):
        assert not recovery.copy_now()
    assert recovery.copy_now()
    with scanning(recovery.path, monkeypatch, for_seconds=0.3):
        recovery.stop()
    assert (notices, list(recovery.path.parent.iterdir())) == ([], [])


def test_a_file_from_finder_waits_for_the_start_and_for_a_dialog(lab, qtbot):
    requests, opened = OpenRequests(lab.window), []
    requests.add(Path("first"))
    qtbot.wait(80)
    dialog = QDialog(lab.window, modal=True)
    dialog.show()
    requests.serve(opened.append)
    requests.add(Path("second"))
    qtbot.wait(80)
    assert not opened
    dialog.close()
    qtbot.waitUntil(lambda: opened == [Path("first"), Path("second")])


_FINDER = """
import os, sys
from PySide6.QtGui import QFileOpenEvent
from gui.shell.application import Application
app = Application()
app.requests.serve(lambda path: (print(path.name, flush=True), os._exit(0)))
app.sendEvent(app, QFileOpenEvent("/a folder/work.reglab"))
app.exec()
"""


def test_the_application_takes_finders_event():
    done = subprocess.run([sys.executable, "-c", _FINDER], cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert done.stdout == "work.reglab\n"


def test_published_figures_are_credited_to_their_publication_alone(tmp_path):
    scenes = [*examples.anscombe(), examples.stopping_distances(), examples.census()]
    credits = {"Anscombe (1973)", "Ezekiel (1930)", "US census, by McNeil (1977)"}
    assert {scene.credit for scene in scenes} == credits
    in_lessons = {scene.credit for path in LESSONS.values() for scene in load_document(path).scenes}
    assert credits - {"Ezekiel (1930)"} <= in_lessons
    assert not [path for path in LESSONS.values() if b"GPL" in path.read_bytes()]

    old = json.loads((ROOT / "tests" / "core" / "saving" / "version-1.reglab").read_bytes())
    words = "Ezekiel (1930), from R's datasets package (GPL-2 or GPL-3)"
    old["scenes"][0] |= {"source": words, "caption": words}
    (path := tmp_path / "old.reglab").write_text(json.dumps(old))
    scene = load_document(path).scenes[0]
    assert (scene.credit, scene.caption) == ("Ezekiel (1930)", words)
