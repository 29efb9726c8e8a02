"""What a crash leaves, and what the next start makes of it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import resources
from core.document.scene import Document
from core.library import examples
from core.saving import atomic
from core.saving.loader import load_document
from core.saving.writer import save_document
from gui.files import recovery
from tests.gui.files.test_work_is_kept import change_unnoticeably, play, sizes


def crash(lab):
    """Leaves the window's files as they are now, with nobody holding them."""
    keeper = lab.window.documents.recovery
    keeper.copy_now()
    for path in list(keeper.path.parent.glob(f"{keeper.path.stem}.*")):
        if path.suffix != ".lock":
            shutil.copy(path, path.with_stem(f"crashed-{path.stem}"))
    keeper.stop()


@pytest.fixture
def start(new_lab):
    def started(path=None):
        lab = new_lab()
        lab.window.start(path)
        lab.settle()
        return lab

    return started


@pytest.fixture
def file(tmp_path):
    save_document(Document.of(examples.five_points(), examples.first_sample()), path := tmp_path / "week.reglab")
    return path


@pytest.mark.parametrize(
    "lock",
    ["", "4321\nregression-lab\nanother-host\n", f"{os.getpid()}\n{Path(sys.executable).resolve().name}\n\n"],
    ids=["empty", "another host", "id in use"],
)
def test_work_is_offered_whatever_its_lock_file_says_and_the_litter_goes(start, answers, lock):
    (folder := recovery.recovery_folder()).mkdir()
    save_document(Document.of(examples.five_points()), folder / "old.reglab")
    for name in ("old.lock", "lone.lock", ".0123456789ab.part"):
        (folder / name).write_text(lock)
    answers.will("Recover it", "Don't save")
    lab = start()
    assert len(lab.points) == 5
    lab.window.close()
    assert list(folder.iterdir()) == []


def test_recovered_work_has_its_staging_its_scene_and_its_file(start, answers, file):
    lab = start(file)
    lab.keys("PgDown", "E")
    assert lab.window.documents.recovery.copy_now()
    lab.keys("Ctrl+3")
    crash(lab)
    answers.will("Recover it")
    lab = start(file)
    assert ("week.reglab" in answers.seen[0], lab.session.scene_index, lab.session.unsaved) == (True, 1, True)
    lab.keys("Ctrl+S")
    assert load_document(file).scenes[1].look.topic == "diagnostics"


def test_recovered_work_asks_before_replacing_a_file_that_changed_meanwhile(start, answers, file):
    lab = start(file)
    lab.keys("+")
    crash(lab)
    theirs = change_unnoticeably(file)
    answers.will("Recover it", "Cancel")
    start().keys("Ctrl+S")
    assert ("changed week.reglab" in answers.seen[-1], file.read_bytes()) == (True, theirs)


def test_the_work_on_two_files_is_not_mixed(start, answers, file):
    labs = [start(file), start(Path(shutil.copy(file, file.with_stem("other"))))]
    for lab in labs:
        lab.session.edit("Clear", lambda _: examples.curve())
        crash(lab)
    answers.will("Recover it", "Recover it")
    first, second = start(), start()
    assert {lab.window.documents.title for lab in (first, second)} == {"week", "other"}
    assert len(first.session.document.scenes) == 2


def test_a_crash_while_presenting_keeps_what_was_added_as_new_scenes(start, answers):
    lab = start()
    play(lab)
    crash(lab)
    answers.will("Recover it")
    assert sizes(start().session.document) == [12, 13, 2]


WRITER = """
import sys
from pathlib import Path
from core.saving import atomic
if sys.argv[2] == "named":
    atomic._nameless_file = lambda folder: None
def slowly():
    yield b"x" * 100_000
    print("half way", flush=True)
    input()
atomic.write_atomically(Path(sys.argv[1]), slowly())
"""


@pytest.mark.parametrize("draft", ["nameless", "named"])
def test_a_kill_leaves_no_draft_or_one_that_the_next_write_clears(file, draft):
    if draft == "nameless":
        (atomic._nameless_file(file.parent) or pytest.skip("this system has no nameless files")).close()
    call, root = [sys.executable, "-c", WRITER, file, draft], resources.ROOT.parent
    with subprocess.Popen(call, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        save_document(Document(), file)
        writer.kill()
    assert len(list(file.parent.glob("*.part"))) == (draft == "named")
    save_document(Document(), file)
    assert list(file.parent.iterdir()) == [file]
