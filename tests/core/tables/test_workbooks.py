import struct
from datetime import date, datetime
from pathlib import Path

import pytest

from core.base.limits import RefusedError
from core.tables.loading.reading import read_table
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import AmbiguousError, ReadOptions


@pytest.fixture
def open_parts(tmp_path, make_zip):
    def read(parts, **options):
        # The name must not matter.
        (tmp_path / "book.csv").write_bytes(make_zip(parts))
        return read_table(tmp_path / "book.csv", ReadOptions(**options))

    return read


def values(imported):
    return imported.scene.points.all.x.tolist(), imported.scene.points.all.y.tolist()


def test_xlsx_values_and_lines(open_parts, xlsx_parts):
    rows = [
        [],
        [None, "Lab 3"],
        [None, "day", "y"],
        [None, date(2026, 1, 1), 1.125],
        [None, date(2026, 1, 2), "#DIV/0!"],
        [None, datetime(2026, 1, 3, 12), "0"],
        [None, date(2026, 1, 4), True],
        [None, "Total", 1.125],
    ]
    table = open_parts(xlsx_parts({"Data": rows}))
    imported = to_scene(table)
    assert table.has_two_clear_columns
    assert values(imported) == ([0, 2.5], [1.125, 0])
    assert [skipped.line for skipped in imported.skipped] == [5, 7, 8]
    assert "#DIV/0!" in imported.skipped[0].reason


def test_a_stored_number_does_not_settle_the_mark_of_a_text(open_parts, xlsx_parts):
    with pytest.raises(AmbiguousError):
        to_scene(open_parts(xlsx_parts({"Data": [["x", "y"], [0.5, "1,250"]]})))


def test_the_first_sheet_with_data_is_the_default(open_parts, xlsx_parts):
    parts = xlsx_parts({"Blank": [], "Notes": [["Version", 2]], "One": [[1, 2]], "Two": [[3, 4]]})
    table = open_parts(parts)
    assert (table.sheets, table.sheet) == (("Blank", "Notes", "One", "Two"), "One")
    assert open_parts(parts, sheet="two").preview == open_parts(parts, sheet="4").preview == (("3", "4"),)
    for sheet, words in [("Blank", "empty"), ("Three", 'no sheet "Three"')]:
        with pytest.raises(RefusedError, match=words):
            open_parts(parts, sheet=sheet)


def test_a_merged_label_belongs_to_each_of_its_rows(open_parts, xlsx_parts):
    rows = [["g", "x", "y"], ["a", 1, 1], [None, 2, 2], [7, 3, 3]]
    table = open_parts(xlsx_parts({"Data": rows}, lambda sheet: sheet.merge_cells("A2:A3")))
    scene = to_scene(table, ReadOptions(group="g")).scene
    assert [scene.groups[index].name for index in scene.points.all.group] == ["a", "a", "7"]


def test_a_long_sheet_keeps_its_lines_among_plain_and_odd_rows(open_parts, xlsx_parts):
    rows = [["x", "y"], *([line, line / 2] for line in range(2, 12_101))]
    rows[8_499], rows[8_999] = [], [9_000, "none given"]
    imported = to_scene(open_parts(xlsx_parts({"Data": rows})))
    lines = [line for line in range(2, 12_101) if line not in (8_500, 9_000)]
    assert values(imported) == (lines, [line / 2 for line in lines])
    assert [skipped.line for skipped in imported.skipped] == [9_000]


def test_a_merged_label_reaches_thousands_of_rows_down(open_parts, xlsx_parts):
    rows = [["g", "x", "y"], ["a", 0, 0], *([None, line, 1] for line in range(3, 4_101)), ["b", 1, 2]]
    table = open_parts(xlsx_parts({"Data": rows}, lambda sheet: sheet.merge_cells("A2:A4100")))
    assert to_scene(table, ReadOptions(group="g")).scene.points.all.group.tolist() == [0] * 4_099 + [1]


def test_an_empty_sheet_that_was_asked_for_is_named(open_parts, xlsx_parts):
    with pytest.raises(RefusedError, match='sheet "Spare" is empty'):
        open_parts(xlsx_parts({"Data": [[1, 2]], "Spare": []}), sheet="Spare")


def test_a_far_cell_that_is_only_formatted_does_no_harm(open_parts, xlsx_parts):
    def format_far_cell(sheet):
        sheet["XFD1048576"].number_format = "0.00"

    assert values(to_scene(open_parts(xlsx_parts({"Data": [[1, 2]]}, format_far_cell)))) == ([1], [2])


def test_ods(open_parts, ods_parts):
    rows = [(2, []), (1, ["x", "y"]), (2, [1.125, 2]), (1, [3, "none"]), (1_000_000, [])]
    imported = to_scene(open_parts(ods_parts(rows)))
    assert values(imported) == ([1.125, 1.125], [2, 2])
    assert [skipped.line for skipped in imported.skipped] == [6]


def test_xls():
    imported = to_scene(read_table(Path(__file__).with_name("lab.xls")))
    assert values(imported) == ([0, 1, 10], [1.125, 0, -2])
    assert imported.scene.x_axis.epoch == datetime(2026, 1, 1)


def test_xlsb(open_parts):
    def record(kind, body=b""):
        return bytes([kind] if kind < 128 else [kind % 128 + 128, kind // 128]) + bytes([len(body)]) + body

    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    rows = b"".join(
        record(0, struct.pack("<I13x", row))
        + b"".join(record(5, struct.pack("<I4xd", *cell)) for cell in enumerate(cells))
        for row, cells in enumerate([(1, 2.5), (3, 4.5)])
    )
    link = '<Relationships><Relationship Id="{}" Type="{}" Target="{}"/></Relationships>'.format
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
    sheets = record(156, bytes(8) + text("rId1") + text("Data")) + record(144)
    parts = {
        "_rels/.rels": link("rId1", f"{kinds}officeDocument", "xl/workbook.bin"),
        "xl/_rels/workbook.bin.rels": link("rId1", f"{kinds}worksheet", "worksheets/sheet1.bin"),
        "xl/workbook.bin": sheets + record(157) + record(132),
        "xl/worksheets/sheet1.bin": record(148, bytes(16)) + record(145) + rows + record(146) + record(130),
    }
    assert values(to_scene(open_parts(parts))) == ([1, 3], [2.5, 4.5])


def test_another_kind_of_zip_is_refused(open_parts):
    with pytest.raises(RefusedError, match="not an xlsx"):
        open_parts({"word/document.xml": "<a/>"})
