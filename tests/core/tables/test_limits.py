"""Each limit is refused by name in a process that has too little memory to get there by brute force."""

import multiprocessing
import os
import struct
import subprocess
import sys
from pathlib import Path

import pytest

import resources
from core.base.limits import MAX_FILE_BYTES, MAX_GROUPS, MAX_SCENE_POINTS, RefusedError
from core.tables.loading.reading import read_table, table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions

READER = """
import sys
from pathlib import Path
from core.base.limits import RefusedError
from core.tables.loading.reading import read_table
from core.tables.loading.scene import to_scene
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_DATA, (300_000_000, 300_000_000))
try:
    print(len(to_scene(read_table(Path(sys.argv[1]))).scene.points), "points read")
except RefusedError as refusal:
    print(refusal)
"""


@pytest.fixture
def outcome(tmp_path):
    def read(data, size=None):
        with (tmp_path / "table").open("wb") as file:
            file.write(data)
            file.truncate(size)
        return subprocess.run(
            [sys.executable, "-c", READER, tmp_path / "table"],
            cwd=resources.ROOT.parent,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        ).stdout

    return read


def test_points(outcome):
    assert outcome(b"x,y\n" + b"1.5,2\n" * MAX_SCENE_POINTS) == "1000000 points read\n"
    assert "1,000,000 points" in outcome(b"x,y\n" + b"1.5,2\n" * (MAX_SCENE_POINTS + 1))
    assert "1,000,000 points" in outcome(b"x,y\n" + b"1,2\n" * (10 * MAX_SCENE_POINTS))


def test_file_size(outcome):
    assert "200 MB" in outcome(b"x,y\n", size=MAX_FILE_BYTES + 1)


def test_endless_lines(outcome):
    assert "1,000,000 characters" in outcome(b"1," * 10_000_000)
    assert "16,384 columns" in outcome(b"1," * 20_000)


@pytest.mark.parametrize(("stated", "words"), [(2_000_000_000, "1 GB"), (10, "damaged")])
def test_unpacked_size_whether_stated_or_hidden(outcome, make_zip, xlsx_parts, stated, words):
    data = bytearray(make_zip(xlsx_parts({"Data": [[1, 2]]}) | {"padding": b" " * 2_000_000}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, stated)
    assert words in outcome(data)


def test_one_far_cell(outcome, make_zip, xlsx_parts):
    parts = xlsx_parts({"Data": [[1, 2]]}, lambda sheet: sheet.cell(1_048_576, 16_384, 1))
    assert "too large a grid" in outcome(make_zip(parts))


def test_one_far_cell_in_xls(outcome):
    data = Path(__file__).with_name("lab.xls").read_bytes()
    title = struct.pack("<4H", 0x00FD, 10, 0, 0)
    assert "too large a grid" in outcome(data.replace(title, struct.pack("<4H", 0x00FD, 10, 65_535, 65_535)))


def test_repeated_ods_rows(outcome, make_zip, ods_parts):
    assert "too large a grid" in outcome(make_zip(ods_parts([(900_000_000, [1, 2])])))
    assert "1 GB" in outcome(make_zip(ods_parts([(100_000, [1, "a" * 30_000])])))


def test_one_long_text_in_many_cells(outcome, make_zip, xlsx_parts):
    parts = xlsx_parts({"Data": [[1, 2]]})
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'a' * 1_000_000}</t></si></sst>"
    rows = '<row><c t="s"><v>0</v></c></row>' * 2000
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    assert "1 GB" in outcome(make_zip(parts))


def test_a_workbook_is_stopped_where_the_system_would_let_it_grow(tmp_path, monkeypatch, make_zip, xlsx_parts):
    monkeypatch.setattr("core.tables.rows.unpacking._MOST_MEMORY", 150_000_000)
    (tmp_path / "book").write_bytes(make_zip(xlsx_parts({"Data": [[1, 2]]}, lambda sheet: sheet.cell(20_000, 1000, 1))))
    with pytest.raises(RefusedError, match="far from the table"):
        read_table(tmp_path / "book")
    assert not multiprocessing.active_children()


def test_groups():
    def grouped(count):
        text = "x,y,g\n" + "".join(f"1,2,g{number}\n" for number in range(count))
        return to_scene(table_from_text(text), ReadOptions(group="g")).scene

    assert len(grouped(MAX_GROUPS).groups) == MAX_GROUPS
    for count in (MAX_GROUPS + 1, 70_000):
        with pytest.raises(RefusedError, match="100 groups"):
            grouped(count)


@pytest.mark.parametrize("value", ["1.1e100", "-1e999"])
def test_size_of_a_value(value):
    with pytest.raises(RefusedError, match=r"Line 3.*1e100"):
        to_scene(table_from_text(f"x,y\n1,1e100\n2,{value}\n"))
