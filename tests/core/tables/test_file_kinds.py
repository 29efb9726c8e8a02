"""Encodings, other programs' files, and a workbook whose process does not start."""

import gzip
import multiprocessing.spawn
import sys

import pytest

from core.base.limits import RefusedError
from core.tables.loading.reading import read_rows, read_table
from core.tables.parsing.options import ReadOptions
from core.tables.rows.decoding import EncodingError
from main import main

BODY = "50,100\n60,130\n80,170\n"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    def save(name, encoding, computers="UTF-8"):
        monkeypatch.setattr("locale.getencoding", lambda: computers)
        (tmp_path / "a.csv").write_bytes(f"x,{name}\n{BODY}".encode(encoding))
        return tmp_path / "a.csv"

    return save


@pytest.mark.parametrize("name", ["Price (£)", "Area (m²)", "m³", "Año", "Coût ¥", "Høyde", "Età", "Preço ½", "Œuvre"])
def test_western_names_are_read_as_western(saved, name):
    table = read_table(saved(name, "cp1252"))
    assert (table.default_y, table.encoding, table.encoding_is_assumed) == (name, "cp1252", True)


@pytest.mark.parametrize(
    ("name", "own"), [("Łódź", "cp1250"), ("Año", "cp1250"), ("рост", "cp1251"), ("身長", "cp932")]
)
def test_the_computers_own_encoding_is_the_only_legacy_one(saved, name, own):
    written_in = "cp1252" if name == "Año" else own
    table = read_table(saved(name, written_in, own))
    assert (table.default_y, table.encoding_is_assumed) == (name.encode(written_in).decode(own), True)


@pytest.mark.parametrize(("name", "encoding"), [("y", "ascii"), ("£", "utf-8"), ("£", "utf-8-sig"), ("£", "utf-16")])
def test_unicode_is_no_assumption(saved, name, encoding):
    path = saved(name, encoding, "cp1250")
    assert (read_table(path).default_y, read_table(path).encoding_is_assumed) == (name, False)
    assert read_rows(path)[1] is None


def test_bytes_that_do_not_decode_ask_for_the_encoding(saved):
    path = saved("気温、湿度", "cp932")
    for read in (read_table, read_rows):
        with pytest.raises(EncodingError, match="--encoding"):
            read(path)
    table = read_table(path, ReadOptions(encoding="shift-jis"))
    assert (table.default_y, table.encoding_is_assumed) == ("気温、湿度", False)


def test_the_command_line_names_what_it_assumed(saved, capsys):
    path = str(saved("Łódź", "cp1250"))
    for options, status, said in (([], 0, 1), (["--y", "Łódź"], 1, 1), (["--encoding", "cp1250"], 0, 0)):
        assert main(["report", path, *options]) == status
        assert ["read as cp1252" in line for line in capsys.readouterr().err.splitlines()] == [True] * said


@pytest.mark.parametrize(
    ("name", "data", "program"),
    [
        ("a.sav", b"$FL2@(#) IBM SPSS STATISTICS\x02\0\0\0", "SPSS"),
        ("renamed.csv", b"$FL3@(#) IBM SPSS STATISTICS\x02\0\0\0", "SPSS"),
        ("a.dta", b"<stata_dta><header><release>118</release>", "Stata"),
        ("old.dta", b"\x72\x02\x01\x00\x03\x00", "Stata"),
        ("a.rds", gzip.compress(b"X\n\0\0\0\3"), "R"),
        ("a.RData", gzip.compress(b"RDX3\nX\n"), "R"),
        ("a.omv", b"PK\x03\x04\x14\0", "jamovi"),
        ("a.cmbl", b"<Document>\n<ColumnCells>\n1 2\n3 4\n</ColumnCells>", "Logger Pro"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_programs_file_is_named(tmp_path, name, data, program):
    (tmp_path / name).write_bytes(data)
    for read in (read_table, read_rows):
        with pytest.raises(RefusedError, match=f"Open it in {program}, export the data as a CSV"):
            read(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_table_with_another_programs_suffix_is_read(tmp_path, encoding):
    (tmp_path / "a.dta").write_bytes(f"x,y\n{BODY}".encode(encoding))
    assert read_table(tmp_path / "a.dta").default_y == "y"


@pytest.mark.parametrize("failure", ["is not allowed", "ends at once"])
def test_a_workbook_is_not_blamed_when_its_process_does_not_start(tmp_path, monkeypatch, make_zip, xlsx_parts, failure):
    def refuse(_):
        raise PermissionError(13, "Access is denied")

    (tmp_path / "book").write_bytes(make_zip(xlsx_parts({"Data": [[1, 2], [3, 4]]})))
    if failure == "is not allowed":
        monkeypatch.setattr("multiprocessing.context.SpawnProcess.start", refuse)
    else:
        monkeypatch.setattr(multiprocessing.spawn, "get_command_line", lambda **_: [sys.executable, "-c", ""])
    with pytest.raises(RefusedError, match="could not be started") as refusal:
        read_table(tmp_path / "book")
    assert "damaged" not in str(refusal.value)
