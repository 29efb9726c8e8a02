import json
import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import resources
from core.analysis.analysis import Analysis
from core.base.axis import Axis
from core.base.limits import RefusedError
from core.document.points import Points
from core.document.scene import Document, Group, Look, Question, Scene
from core.document.view import View
from core.editing import edits
from core.exports.report import report_of
from core.fitting.model import Model
from core.saving.loader import decoded, load_document
from core.saving.writer import encoded, save_document
from scripts.made_up import cloud

ROOT = resources.ROOT.parent
values = st.floats(-1e100, 1e100)
stored = st.dictionaries(
    st.text(max_size=5), st.booleans() | st.integers() | values | st.text() | st.tuples(values, values), max_size=3
)
scenes = st.builds(
    Scene,
    points=st.lists(st.tuples(values, values, st.integers(0, 1), st.booleans()), min_size=1).map(
        lambda rows: Points.of(*zip(*rows, strict=True))
    ),
    groups=st.tuples(*[st.builds(Group, st.text(), st.integers(0, 9), st.integers(0, 10), st.booleans())] * 2),
    x_axis=st.builds(Axis, st.text(), st.none() | st.datetimes()),
    model=st.builds(Model, st.integers(1, 30), st.booleans()),
    caption=st.text(),
    question=st.none() | st.builds(Question, st.text(), st.text(), st.sampled_from(["text", "fit", "groups"])),
    settings=stored,
    look=st.builds(Look, st.sampled_from([None, View(0.1, 0.3, -1e-9, 7)]), st.text(), stored),
)


def contents(document):
    return [(replace(scene, points=None), [c.tobytes() for c in scene.points.all.columns]) for scene in document.scenes]


def as_bytes(document):
    return b"".join(encoded(document))


SAMPLE = as_bytes(Document.of(edits.framed(replace(cloud(4, 2), question=Question("?"), settings={"a": (1.0,)}))))


@given(st.lists(scenes, min_size=1, max_size=3))
def test_a_document_comes_back_to_the_last_bit(made):
    document = Document.of(*made)
    assert contents(decoded(as_bytes(document))) == contents(document)


def test_shared_points_are_stored_once_and_stay_shared():
    scene = cloud(100_000)
    document = Document.of(scene, scene, edits.change_points(scene, np.array([3]), y=0.0))
    data = as_bytes(document)
    again = decoded(data)
    assert len(data) < 1.2 * len(as_bytes(Document.of(scene)))
    assert contents(again) == contents(document)
    assert again.scenes[0].points.blocks[1] is again.scenes[2].points.blocks[1]


def test_a_version_1_file_opens_whole():
    scene = load_document(Path(__file__).with_name("version-1.reglab")).scenes[0]
    assert (scene.x_axis, scene.model, scene.look.view) == (
        Axis("Day", datetime(2026, 1, 1)),
        Model(1),
        View(-1, 4, 0, 7),
    )
    assert report_of(Analysis(scene))["fit"]["coefficients"] == [0.9, 1.4]


def opens_or_is_refused(data):
    with suppress(RefusedError):
        for scene in decoded(data).scenes:
            assert report_of(Analysis(scene))["n"] <= len(scene.points)


@settings(max_examples=300)
@given(
    st.integers(0, len(SAMPLE)),
    st.integers(0, 12),
    st.binary(max_size=3) | st.sampled_from([b"9", b"-", b"e999", b"[", b'"']),
)
def test_damaged_bytes_give_a_document_or_a_refusal(place, cut, insert):
    opens_or_is_refused(SAMPLE[:place] + insert + SAMPLE[place + cut :])


def test_any_value_replaced_by_any_other_gives_a_document_or_a_refusal():
    def variations(node):
        yield from (None, True, -1, 300, 10**400, float("nan"), "\ud800", "AAAA", [], [[0]], {}, [0, 0])
        for key, child in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
            for other in variations(child):
                changed = node.copy()
                changed[key] = other
                yield changed

    for variation in variations(json.loads(SAMPLE)):
        opens_or_is_refused(json.dumps(variation).encode())


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (SAMPLE[:-40], "cut short"),
        (SAMPLE.replace(b'"version": 1', b'"version": 2'), "newer version"),
        (b"[" * 200_000, "nested too deeply"),
        (b"[" + b"[]," * 2_000_000, "limit"),
        (b'{"a": 1}', "not a Regression Lab document"),
    ],
    ids=range(5),
)
def test_a_refusal_names_its_cause(data, words):
    with pytest.raises(RefusedError, match=words):
        decoded(data)


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "big.reglab").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(RefusedError, match="200 MB"):
        load_document(path)


@pytest.fixture
def old_file(tmp_path):
    (path := tmp_path / "work.reglab").write_bytes(SAMPLE)
    return path


def test_a_kill_in_mid_save_leaves_the_old_file_whole(old_file):
    program = """
import sys, time
from pathlib import Path
from core.saving.atomic import write_atomically
def slowly():
    yield b"x" * 1_000_000
    print("half way", flush=True)
    time.sleep(60)
write_atomically(Path(sys.argv[1]), slowly())
"""
    with subprocess.Popen(
        [sys.executable, "-c", program, old_file], cwd=ROOT, stdout=subprocess.PIPE, text=True
    ) as saver:
        assert saver.stdout.readline() == "half way\n"
        saver.kill()
    assert old_file.read_bytes() == SAMPLE


@pytest.mark.parametrize("failing", ["fsync", "access"])
def test_a_full_disk_or_a_read_only_file_leaves_the_old_one_and_no_litter(old_file, monkeypatch, failing):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, failing, full if failing == "fsync" else lambda *_: False)
    with pytest.raises(RefusedError, match=r"No space|read-only"):
        save_document(Document(), old_file)
    assert list(old_file.parent.iterdir()) == [old_file]
    assert old_file.read_bytes() == SAMPLE
