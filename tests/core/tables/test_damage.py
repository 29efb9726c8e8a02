"""Whatever the bytes, the reader gives data or a one-line refusal."""

import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.limits import RefusedError
from core.tables.loading.reading import read_table, table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=int(os.environ.get("EXAMPLES", "150")))
# Each workbook starts a process.
seeded_few = settings(seeded, max_examples=seeded.max_examples // 20)
damages = st.lists(st.tuples(st.integers(0, 10_000), st.binary(max_size=4), st.booleans()), min_size=1, max_size=4)
ROWS = [["x", "y", "g"], [0.5, 1, "a"], [1.5, 3, "b"]]
PIECES = [*',;\t\n\n\r" #|.-x\0', "1", "2.5", "1,250", "NA", "Total", "Max", "01/02/2026", "0001-01-01", "s", "---"]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("damage") / "table"


def damaged(data, changes):
    data = bytearray(data)
    for position, new, keeps_length in changes:
        start = position % len(data)
        data[start : start + (len(new) if keeps_length else 1)] = new
    return bytes(data)


def check(path, data, group=None):
    path.write_bytes(data)
    try:
        rows = to_scene(read_table(path), ReadOptions(group=group)).scene.points.all
    except RefusedError as refusal:
        message = str(refusal)
    else:
        assert len(rows) > 0
        assert np.isfinite([rows.x, rows.y]).all()
        return
    assert len(message.splitlines()) == 1


@seeded
@given(changes=damages, encoding=st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_damaged_text(path, changes, encoding):
    text = 'Lab\nday;Größe;g\n31.01.2026;1,5;"a\nb"\n01.02.2026;1.234,5;c\nTotal;3;\n'
    check(path, damaged(text.encode(encoding), changes), "3")


@seeded
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=40), group=st.sampled_from([None, "1"]))
def test_jumbled_text(path, pieces, group):
    check(path, "".join(pieces).encode(), group)


@seeded
@given(rows=st.lists(st.lists(st.sampled_from(["", *PIECES[8:]]), min_size=1, max_size=4), max_size=6))
def test_jumbled_cells(path, rows):
    check(path, "\n".join(map(";".join, rows)).encode())


@pytest.fixture(scope="module", params=["xlsx", "ods"])
def parts(request, xlsx_parts, ods_parts):
    if request.param == "ods":
        return ods_parts([(1, row) for row in ROWS])
    # The properties hold the time of writing, which would make each run differ.
    return {name: part for name, part in xlsx_parts({"Data": ROWS}).items() if not name.startswith("docProps")}


@seeded_few
@given(changes=damages, data=st.data())
def test_damaged_zipped_workbook(path, make_zip, parts, changes, data):
    name = data.draw(st.sampled_from(sorted(parts)))
    check(path, make_zip(parts | {name: damaged(parts[name], changes)}))
    check(path, damaged(make_zip(parts), changes))


@seeded_few
@given(changes=damages)
def test_damaged_xls(path, changes):
    check(path, damaged(Path(__file__).with_name("lab.xls").read_bytes(), changes))


@seeded
@given(
    rows=st.lists(st.tuples(st.floats(-1e100, 1e100), st.floats(-1e100, 1e100)), min_size=1, max_size=5),
    form=st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", ".")]),
)
def test_written_numbers_come_back_to_the_last_bit(rows, form):
    separator, mark = form
    text = "\n".join(separator.join(repr(value).replace(".", mark) for value in row) for row in rows)
    options = ReadOptions(decimal="dot" if mark == "." else "comma")
    read = to_scene(table_from_text(f"x{separator}y\n{text}"), options).scene.points.all
    assert list(zip(read.x, read.y, strict=True)) == rows
