"""Text files as they come, each with the values that it must give."""

from datetime import datetime

import numpy as np
import pytest

import resources
from core.base.limits import RefusedError
from core.tables.loading.reading import read_table, table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import AmbiguousError, ReadOptions

POINTS = [(0.5, 1), (1.5, 0), (2.5, -2)]
BODY = "0.5,1\n1.5,0\n2.5,-2\n"
COMMA_BODY = "0,5;1\n1,5;0\n2,5;-2\n"
SPACED_BODY = "  0.5    1\n  1.5    0\n  2.5   -2\n"
DATA = resources.ROOT.parent / "resources" / "data"


def load(text, **options):
    return to_scene(table_from_text(text), ReadOptions(**options))


def points(imported):
    rows = imported.scene.points.all
    return list(zip(rows.x.tolist(), rows.y.tolist(), strict=True))


def column(cells, **options):
    """The values of these cells as the x column of a tab-separated text."""
    return load("x\ty\n" + "".join(f"{cell}\t1\n" for cell in cells), **options).scene.points.all.x.tolist()


def skipped_lines(imported):
    return [skipped.line for skipped in imported.skipped]


LAYOUTS = {
    "clean": "x,y\n" + BODY,
    "windows": ("x,y\n" + BODY).replace("\n", "\r\n"),
    "old mac": ("x,y\n" + BODY).replace("\n", "\r"),
    "semicolons": "x;y\n" + COMMA_BODY,
    "tabs": "x\ty\n" + COMMA_BODY.replace(";", "\t"),
    "lining-up tabs": "x\t\ty\n0.5\t\t1\n1.50000000\t0\n2.5\t\t-2\n",
    "tabs with blanks": "x\tnote\ty\n0.5\t\t1\n1.5\tsee 10 20\t0\n2.5\t\t-2\n",
    "declared": "sep=^\nx^y\n" + BODY.replace(",", "^"),
    "quoted": '"x", "y"\n"0,5", "1"\n"1,5", "0"\n"2,5", "-2"',
    "aligned": "Bench 2 results of today\n    x    y\n  ---  ---\n" + SPACED_BODY,
    "aligned commas": "x y\n0,5 1,0\n1,5 0,0\n2,5 -2,0\n",
    "aligned labels": "run name   x   y\nfirst go   0.5   1\nsecond   1.5   0\nthe last go   2.5   -2\n",
    "markdown": "```\n| x | y |\n|:--|--:|\n|---|---|\n| 0.5 | 1 |\n| 1.5 | 0 |\n| 2.5 | -2 |\n```\n",
    "title": "Lab 3, Monday\nResults,\n,\nx,y\n" + BODY,
    "metadata": "Exported,2026-01-01\nRate,10,Gain,2\nBy,Ann\n\nx,y\n" + BODY,
    "comments": '# a 5" disk, 1, 2\nx,y\n0.5,1\n# 9,9\n1.5,0\n\n2.5,-2\n',
    "long preamble": "# note\n" * 3000 + "x,y\n" + BODY,
    "commented header": "# made today\n# x y\n" + SPACED_BODY,
    "units": "x,y\ns,m/s\n" + BODY,
    "bracketed units": "x,y\n[furlong],-\n" + BODY,
    "no units": "x,y\n-,-\n" + BODY,
    "two header rows": "Input,Output\nx,y\n" + BODY,
    "trailing separators": "x,y,\n0.5,1,\n1.5,0,\n2.5,-2,\n,,\n",
    "pandas": ",x,y\n0,0.5,1\n1,1.5,0\n7,2.5,-2\n",
    "pandas twice": ",Unnamed: 0,x,y\n0,0,0.5,1\n1,1,1.5,0\n2,2,2.5,-2\n",
    "write.table": '"x" "y"\n"1" 0.5 1\n"2" 1.5 0\n"3" 2.5 -2\n',
    "write.table commas": "x,y\n4,0.5,1\n5,1.5,0\n9,2.5,-2\n",
    "write.table names": "x\ty\nFiat 128\t0.5\t1\nVolvo\t1.5\t0\nFord\t2.5\t-2\n",
    "write.table with text": '"g" "x" "y"\n"1" "a" 0.5 1\n"2" "b" 1.5 0\n"3" "a" 2.5 -2\n',
    "write.table text between": "x\tg\ty\n1\t0.5\ta\t1\n2\t1.5\tb\t0\n3\t2.5\ta\t-2\n",
    "labels with a hash": "id,x,y\n#1,0.5,1\n#2,1.5,0\n#3,2.5,-2\n",
    "a student named Max": "name,x,y\nAnn,0.5,1\nBo,1.5,0\nMax,2.5,-2\n",
    "a group named Average": "level,x,y\nAverage,0.5,1\nHigh,1.5,0\nAverage,2.5,-2\n",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts_give_the_same_points(text):
    imported = load(text)
    assert points(imported) == POINTS
    assert (imported.scene.x_axis.name, imported.scene.y_axis.name) == ("x", "y")
    assert not imported.skipped


@pytest.mark.parametrize("text", [BODY, COMMA_BODY, SPACED_BODY, "My data\n" + BODY, "Lab 3,\n" + BODY])
def test_no_header(text):
    assert not table_from_text(text).has_header
    assert points(load(text)) == POINTS


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (",0,1\n0,0.5,1\n1,1.5,0\n2,2.5,-2\n", ("0", "1")),
        ("Land,2019,2020\nA,0.5,1\nB,1.5,0\nC,2.5,-2\n", ("2019", "2020")),
        ("Time (s) Height (m)\n" + SPACED_BODY, ("Time (s)", "Height (m)")),
        ("Länge, cm;Masse, kg\n" + COMMA_BODY, ("Länge, cm", "Masse, kg")),
        ("# of pets,score\n" + BODY, ("# of pets", "score")),
        ("Na,K\n" + BODY, ("Na", "K")),
        ("v,v\n" + BODY, ("v", "v (2)")),
    ],
)
def test_unusual_names(text, names):
    imported = load(text)
    assert points(imported) == POINTS
    assert (imported.scene.x_axis.name, imported.scene.y_axis.name) == names


@pytest.mark.parametrize("text", ["3\t4.5", "a\tb\n3\t4.5\n", "3 4.5", "3;4,5"])
def test_one_pasted_row(text):
    assert points(load(text)) == [(3, 4.5)]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("x,y\n4,\n5,NA\n" + BODY + "6,inf\n#DIV/0!,7\nabout 3,1\n", [2, 3, 7, 8, 9]),
        (",7\n" + BODY, [1]),
        ("x,y\n" + BODY + "Total,-1\nSource: us\n", [5, 6]),
        ("name,x,y\na,0.5,1\nb,1.5,0\nc,2.5,-2\n\nMean,1.5,-0.3\nSD,1,1.5\n", [6, 7]),
        ("name,x,y\na,0.5,1\nb,1.5,0\nSubtotal,2,1\nc,2.5,-2\nTOTAL:,4.5,-1\n", [4, 6]),
        (",x,y\n0,0.5,1\n1,1.5,0\n2,2.5,-2\nmean,1.5,-0.3\n", [5]),
        ("x,y\n0.5,1\n1.5,0\n2,5,3\n2.5,-2\n", [4]),
        ('x,y,note\n0.5,1,"two\nlines, 1,2"\n1.5,0,\n3,,\n2.5,-2,\n', [5]),
        ("x y z\n0.5 1 7\n1.5 0 7\n3 7\n2.5 -2 7\n", [4]),
        ("10,20\nx,y\n" + BODY, [1]),
        ("Rate,Gain\n10,20\n\nx,y\n" + BODY, [2]),
        ("id,x,y\n#1,0.5,1\n#2,1.5,0\n#3,2.5,-2\nTotal sales,4.5,-1\n", [5]),
        ("dose,24\n" + BODY, [1]),
        ("x,y\n" + BODY + "\nResults\nSlope,Intercept\n2,3\n", [6, 7, 8]),
        ("x,y\n0.5,1\n\nx,y\n1.5,0\n2.5,-2\n", [4]),
    ],
)
def test_unusable_rows_are_listed(text, lines):
    imported = load(text)
    assert points(imported) == POINTS
    assert skipped_lines(imported) == lines


def test_a_total_with_no_label_is_skipped():
    imported = load("x,y\n1,2\n2,3\n3,5\n4,4\n5,7\n15,21\n")
    assert (len(imported.scene.points), skipped_lines(imported)) == (5, [7])


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("−3.5", -3.5), ("(3.5)", -3.5), ("3.5-", -3.5), ("-$1,200.50", -1200.5), ("$(12)", -12), ("+.5", 0.5)],
        *[("1.234,5 €", 1234.5), ("1\u202f234,5", 1234.5), ("1'234.5", 1234.5), ("12,34,567", 1234567)],
        *[("12.5 %", 12.5), ("１２", 12), ("1,250E+03", 1250), ("1.5D-2", 0.015), ("0,125", 0.125), ("0", 0)],
        *[("1.234.567", 1234567), ("1234,567", 1234.567), ("0.1234567890123456789", 0.1234567890123456789)],
    ],
)
def test_number_spellings(cell, value):
    assert column([cell, 1]) == [value, 1]


@pytest.mark.parametrize("cell", ["10²", "1½", "1_000", "0x10", "<5", "1-2", "1,2,3", "12 34", "5 kg", "--5", "1e"])
def test_near_numbers_are_not_guessed_at(cell):
    assert column([1, cell, 2]) == [1, 2]


@pytest.mark.parametrize(("cell", "dot", "comma"), [("1,250", 1250, 1.25), ("1.250", 1.25, 1250)])
def test_an_ambiguous_mark_is_asked_about(cell, dot, comma):
    with pytest.raises(AmbiguousError, match="--decimal") as refusal:
        column([7, cell])
    assert f'Line 3: "{cell}"' in refusal.value.question
    answers = [column([7, cell], **{refusal.value.option: value}) for value, _ in refusal.value.choices]
    assert answers == [[7, dot], [7, comma]]


def test_other_cells_settle_the_mark():
    assert points(load("x;y\n0,5;1.250\n")) == [(0.5, 1250)]
    assert points(load("x,y\n1,1.250\n")) == [(1, 1.25)]
    assert points(load("x;y;z\n1;2;1,250\n")) == [(1, 2)]


@pytest.mark.parametrize("other", ["1", "0.5"])
def test_the_last_row_of_a_long_file_can_settle_the_mark(other):
    imported = load("x\ty\n" + f"1.250\t{other}\n" * 5000 + "2,5\t1\n")
    assert set(imported.scene.points.all.x) == {1250, 2.5}


@pytest.mark.parametrize(
    "cell",
    [
        *["2026-01-31", "2026/1/31", "31/01/2026", "1/31/26", "31.01.2026", "31 Jan 2026", "31-Jan-26", "31JAN2026"],
        *["January 31st, 2026", "Sat, 31 Jan 2026", "31. Januar 2026", "2026-01-31T01:30:00+01:30"],
        *["1/31/2026 12:00 AM", "2026-01-31 00:00:00.000Z"],
    ],
)
def test_date_spellings(cell):
    scene = load(f"day\ty\n2026-02-02 18:00\t1\n{cell}\t2\n").scene
    assert scene.points.all.x.tolist() == [2.75, 0]
    assert scene.x_axis.epoch == datetime(2026, 1, 31)


def test_ambiguous_dates_are_asked_about():
    cells = ["01/02/2026", "01/03/2026"]
    with pytest.raises(AmbiguousError, match="--dates"):
        column(cells)
    assert column(cells, dates="dmy") == [0, 28]
    assert column(cells, dates="mdy") == [0, 1]
    assert column([*cells, "01/13/2026"]) == [0, 1, 11]


def test_groups_come_in_order_of_first_appearance():
    scene = load("x,y,g\n1,,z\n1,1,é \n2,2,\n3,3,NA\n4,4, e\u0301\n", group=" G").scene
    assert [group.name for group in scene.groups] == ["é", "(none)", "NA"]
    assert scene.points.all.group.tolist() == [0, 1, 2, 0]


def test_groups_that_differ_in_case_are_asked_about():
    text = "x,y,g\n1,1,AA\n2,2,aa\n"
    with pytest.raises(AmbiguousError, match=r"Line 3.*--group-case"):
        load(text, group="g")
    assert len(load(text, group="g", group_case="keep").scene.groups) == 2
    assert [group.name for group in load(text, group="g", group_case="merge").scene.groups] == ["AA"]


@pytest.mark.parametrize(("separator", "mark"), [(",", "."), (";", ","), ("\t", "."), (" ", ",")])
def test_a_long_file_keeps_its_values_groups_and_lines(separator, mark):
    values = np.random.default_rng(1).normal(size=(6000, 2)).tolist()
    names = ["no.1", "no.2"]
    rows = [[*(repr(value).replace(".", mark) for value in pair), names[row % 2]] for row, pair in enumerate(values)]
    lines = [["x", "y", "g"], *rows[:3000], ["1", "NaN", "no.1"], [], *rows[3000:], ["1", "2", "Total"]]
    imported = load("\n".join(map(separator.join, lines)), group="g")
    assert points(imported) == list(map(tuple, values))
    assert [group.name for group in imported.scene.groups] == names
    assert imported.scene.points.all.group.tolist() == [0, 1] * 3000
    assert skipped_lines(imported) == [3002, 6004]


def test_cells_over_several_lines_keep_the_line_count_in_a_long_file():
    imported = load("x,y,note\n" + '1,2,"a\n3,4,b\nc"\n' * 3000 + "1,,\n")
    assert points(imported) == [(1, 2)] * 3000
    assert skipped_lines(imported) == [9002]


def test_choosing_columns():
    table = table_from_text("name,day,a,B\nAnn,2026-01-01,1,2\n")
    assert [column.kind for column in table.columns] == ["text", "date", "number", "number"]
    assert (table.default_x, table.default_y, table.has_two_clear_columns) == ("day", "a", False)
    assert table.preview == (("Ann", "2026-01-01", "1", "2"),)
    assert points(to_scene(table, ReadOptions(x=" b ", y="3"))) == [(2, 1)]
    assert points(to_scene(table, ReadOptions(y="day"))) == [(1, 0)]
    assert table_from_text(LAYOUTS["pandas"]).has_two_clear_columns


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (" \n", {}, "empty"),
        ("x,y\n", {}, "no rows"),
        ("x\n1\n2\n", {}, "Two columns"),
        ("x,y\n1,2\n", {"y": "score"}, 'no column "score"'),
        ("x,y,g\n1,2,a\n", {"y": "g"}, "not a number"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", {}, "4 cells"),
        ("x,y\n2,2,5\n4,3,5\n", {}, "3 cells"),
        ('x,y,g\n1,2,"a\n3,4,b\n', {}, "Line 2 opens a quote"),
        ('x,y,g\n1,2,"a\n3,4,"b"\n', {}, "Line 2 opens a quote"),
        ('x,y,g\n1,2,"\n3,4,"\n', {}, "ditto"),
        ("x,1,2,3\ny,2,4,6\n", {}, "along the rows"),
        ("x,y\n26-01-02,1\n26-01-03,2\n", {}, "not a clear date"),
    ],
)
def test_refusals_name_the_cause(text, options, words):
    with pytest.raises(RefusedError, match=words):
        load(text, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "Lab 3.csv"
    path.write_bytes(("Größe;Preis €\n" + COMMA_BODY).encode(encoding))
    imported = to_scene(read_table(path))
    assert (imported.scene.name, imported.scene.x_axis.name, imported.scene.y_axis.name) == (
        "Lab 3",
        "Größe",
        "Preis €",
    )
    assert points(imported) == POINTS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("layout", ["lining-up tabs", "declared", "aligned"])
def test_the_encoding_does_not_change_the_separator(tmp_path, encoding, layout):
    (tmp_path / "a.txt").write_bytes(LAYOUTS[layout].encode(encoding))
    assert points(to_scene(read_table(tmp_path / "a.txt"))) == POINTS


def test_a_chosen_encoding(tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes(("рост,вес\n" + BODY).encode("koi8-r"))
    assert read_table(path, ReadOptions(encoding="koi8-r")).default_x == "рост"
    for wrong in ("utf-8", "klingon", "zip"):
        with pytest.raises(RefusedError, match=f"(?i){wrong}"):
            read_table(path, ReadOptions(encoding=wrong))


def test_what_is_no_table_is_refused(tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9)
    for name, words in [("picture", "not a table"), ("absent", "cannot be read"), (".", "folder")]:
        with pytest.raises(RefusedError, match=words):
            read_table(tmp_path / name)


def test_progress_rises_and_can_cancel():
    table = table_from_text("x,y\n" + BODY * 9000)
    reports = []
    to_scene(table, progress=reports.append)
    assert len(reports) > 5
    assert reports == sorted(reports)
    assert reports[-1] == 1
    with pytest.raises(ZeroDivisionError):
        to_scene(table, progress=lambda done: done / 0)


@pytest.mark.parametrize(
    ("name", "rows"), [("anscombe", 44), ("cars", 50), ("census", 19), ("co2", 2225), ("penguins", 342)]
)
def test_the_example_data_read_whole(name, rows):
    imported = to_scene(read_table(DATA / f"{name}.csv"))
    assert (len(imported.scene.points), len(imported.skipped)) == (rows, 2 * (name == "penguins"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sample,450,600\nA,0.5,1\nB,1.5,0\nC,2.5,-2\n", POINTS),
        ("a,1,2\nb,2,4\nc,3,6\nd,4,9\n", [(1, 2), (2, 4), (3, 6), (4, 9)]),
        ("x,y,g\n0.5,1,Partial\n1.5,0,Total\n2.5,-2,Total\n", POINTS),
        ("g,x,y\na,0.5,1\nb,1.5,0\nTotal,2,1\nc,2.5,-2\nTotal,2.5,-2\n", POINTS),
        ("d;y\n01.2024;1\n02.2024;2\n12.2024;4\n", [(0, 1), (31, 2), (335, 4)]),
    ],
)
def test_headers_totals_and_months_that_look_like_something_else(text, expected):
    assert points(load(text)) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [("week,sales\n1,1,100\n2,1,200\n3,2,500\n", "cells"), ("month,y,z\nJan-24,1,5\nFeb-24,2,6\n", "clear date")],
)
def test_what_could_be_read_in_two_ways_is_refused_with_its_cause(text, words):
    with pytest.raises(RefusedError, match=words):
        load(text)


@pytest.mark.parametrize("end", ["\r\n", "\r", "\n"])
@pytest.mark.parametrize("last", [True, False])
def test_line_ends_are_the_same_wherever_a_long_text_is_cut(end, last, monkeypatch):
    lines = ["x,y", *(f"{n},{n * n}" for n in range(30))]
    for size in (1, 2, 7):
        monkeypatch.setattr("core.tables.rows.separators._CHARACTERS_AT_ONCE", size)
        table = table_from_text("\ufeff" + end.join(lines) + end * last)
        assert table.source.data == "".join(f"{line}\n" for line in lines).encode()
