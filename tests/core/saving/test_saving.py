import base64
import json
import os
import subprocess
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import resources
from core.analysis.analysis import Analysis
from core.analysis.prediction import predicted_at
from core.base.axis import Axis
from core.base.limits import RefusedError
from core.base.markup import plain
from core.base.progress import CancelledError
from core.document.column import Column
from core.document.conceal import is_hidden, with_revealed
from core.document.data import Data
from core.document.marks import OwnLine
from core.document.origin import BuiltIn, Generated
from core.document.recipe import Condition, Group
from core.document.scales import FUNCTIONS, Scale
from core.document.scene import Document, Look, Question, Scene
from core.document.truth import Truth
from core.document.view import View
from core.editing import columns, edits
from core.editing.groups import change_group
from core.fitting.model import Model
from core.saving.loader import decoded, load_document
from core.saving.writer import encoded, save_document
from core.topics.sampling.settings import samples_drawn, truth_of
from scripts.made_up import cloud
from tests.reports import json_report
from tests.scenes import content_of
from tests.thorough import one_in

ROOT = resources.ROOT.parent
values = st.floats(-1e100, 1e100)
stored = st.dictionaries(
    st.text(max_size=5), st.booleans() | st.integers() | values | st.text() | st.tuples(values, values), max_size=3
)


def built(rows, names, axis, scale, moves, **rest):
    x, y, group, out = map(np.array, zip(*rows, strict=True))
    scene = Scene(Data.of(x, y, group, names, (axis, Axis("y")), BuiltIn("Someone (1930)")), **rest)
    scene = edits.change_points(change_group(scene, 0, colour=7), np.flatnonzero(out), included=False)
    scene = edits.with_marks(scene, own_line=OwnLine((0.0, 1.0), (2.0, 3.5)), sigma=0.1)
    scene = edits.add_points(edits.change_points(scene, np.array([0]), *moves), *moves)
    return columns.set_filter(columns.set_scale(scene, "y", Scale(scale)), (Condition(0, ">", -1.5),))


scenes = st.builds(
    built,
    rows=st.lists(st.tuples(values, values, st.integers(0, 1), st.booleans()), min_size=1),
    names=st.tuples(st.text(), st.text()),
    axis=st.builds(Axis, st.text(), st.none() | st.datetimes()),
    scale=st.sampled_from(list(FUNCTIONS)),
    moves=st.tuples(values, values),
    model=st.builds(Model, st.integers(1, 30), st.booleans()),
    caption=st.text(),
    question=st.none() | st.builds(Question, st.text(), st.text()),
    settings=stored,
    look=st.builds(Look, st.sampled_from([None, View(0.1, 0.3, -1e-9, 7)]), st.text(), stored),
)


def contents(document):
    return list(map(content_of, document.scenes))


def as_bytes(document):
    return b"".join(encoded(document))


_ROWS = [(0, 1, 0, False), (1, 3, 0, True), (2, 2, 1, False), (3, 6, 1, False)]
_SCENE = built(_ROWS, ("a", "b"), Axis("x"), "ln", (0.5, 2.0), question=Question("?"), settings={"a": (1.0,)})
SAMPLE = as_bytes(Document.of(edits.framed(_SCENE)))
FORMAT_1 = Path(__file__).with_name("version-1-every-kind.reglab").read_bytes()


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
    assert json_report(Analysis(scene))["fit"]["coefficients"] == [0.9, 1.4]


@pytest.mark.parametrize("saved_again", [False, True])
def test_every_kind_of_state_in_format_1_is_migrated(saved_again):
    document = decoded(FORMAT_1)
    marked, sampled, made = (decoded(as_bytes(document)) if saved_again else document).scenes
    assert (plain(marked.caption), marked.grouped, marked.points.all.ids.tolist()) == (
        "$5 or $6 <b>*x*",
        False,
        [0, 1, 3, 4],
    )
    assert marked.points.all.included.tolist() == [True, False, True, True]
    assert (marked.marks.own_line, marked.marks.sigma) == (OwnLine((1, 3), (2, 4.5)), 0.7)
    assert [(pin.label, pin.curve(np.array([2.0]))[0]) for pin in marked.marks.pins] == [("", 5)]
    assert predicted_at(marked) == 1.5
    assert (truth_of(sampled), samples_drawn(sampled)) == (Truth(sigma=2.0, noise="skewed", n=4, seed=3), 40)
    assert (made.data.table.origin, made.settings, made.question is None) == (Generated(), {"make.slope": 0.5}, False)
    assert [is_hidden(with_revealed(made, after), "groups") for after in (False, True)] == [True, False]
    assert made.groups == (Group("(none)", 3, 4), Group("Out", 1, 1, False), Group("Empty", 2, 2))
    assert not any(scene.data.changes for scene in (marked, sampled, made))


def opens_or_is_refused(data):
    with suppress(RefusedError):
        for scene in decoded(data).scenes:
            assert json_report(Analysis(scene))["n"] <= len(scene.points)


@settings(max_examples=300)
@given(
    st.integers(0, len(SAMPLE)),
    st.integers(0, 12),
    st.binary(max_size=3) | st.sampled_from([b"9", b"-", b"e999", b"[", b'"']),
)
def test_damaged_bytes_give_a_document_or_a_refusal(place, cut, insert):
    opens_or_is_refused(SAMPLE[:place] + insert + SAMPLE[place + cut :])


@pytest.mark.parametrize("sample", [SAMPLE, FORMAT_1], ids=["format 2", "format 1"])
def test_any_value_replaced_by_any_other_gives_a_document_or_a_refusal(sample):
    def variations(node):
        yield from (None, True, -1, 300, 10**400, float("nan"), "\ud800", "AAAA", [], [[0]], {}, [0, 0])
        for key, child in (
            node.items() if isinstance(node, dict) else enumerate(node[:2]) if isinstance(node, list) else ()
        ):
            for other in variations(child):
                changed = node.copy()
                changed[key] = other
                yield changed

    for variation in one_in(5, variations(json.loads(sample))):
        opens_or_is_refused(json.dumps(variation).encode())


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (SAMPLE[:-40], "cut short"),
        (SAMPLE.replace(b'"version": 3', b'"version": 4'), "newer version"),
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
        file.truncate(400_000_001)
    with pytest.raises(RefusedError, match="400 MB"):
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


def test_more_names_than_are_packed_at_once_come_back_the_same():
    names = tuple(f"Zoë {'語' * (number % 4)}{number}" for number in range(40_001))
    data = Data.of([1.0, 2.0], [3.0, 4.0], [0, 40_000], names)
    loaded = decoded(b"".join(encoded(Document.of(Scene(data)))))
    assert loaded.scenes[0].data.table.columns[2].labels.texts == names


def test_many_names_are_read_back_whole_with_progress_that_can_cancel(tmp_path):
    names = tuple(f"Straße {number} 名前" for number in range(60_000))
    data = Data.of(np.arange(60_000.0), np.arange(60_000.0))
    table = data.table.with_column(2, Column.of_texts("name", np.arange(60_000), names))
    save_document(Document.of(Scene(Data(table))), path := tmp_path / "named.reglab")
    shares = []
    assert load_document(path, shares.append).scenes[0].data.table.columns[2].labels.texts == names
    assert shares == sorted(shares)
    assert shares[0] < 0.1 < 0.8 < shares[-1]

    def cancel(_):
        raise CancelledError

    with pytest.raises(CancelledError):
        load_document(path, cancel)


def test_packed_names_that_end_twice_are_refused_wherever_the_first_end_falls():
    names = Column.of_texts("name", [0], ("a",))
    root = json.loads(b"".join(encoded(Document.of(Scene(Data(Data.of([1], [1]).table.with_column(2, names)))))))
    for length in (8, 2**19):
        first = base64.b64encode(b"a" * (length // 4 * 3 - 2) + b"\n").decode()
        root["labels"] = [first + "Ygo=" if texts else texts for texts in root["labels"]]
        with pytest.raises(RefusedError, match="damaged"):
            decoded(json.dumps(root).encode())
