"""Files as instruments, agencies and survey tools write them."""

from datetime import date, datetime, time, timedelta

import pytest

from core.base.limits import RefusedError
from core.tables.loading.importing import read_columns
from core.tables.loading.reading import read_table, table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import AmbiguousError, ReadOptions
from main import main

POINTS = [(1, 2.5), (2, 4.5), (3, 5.5)]
BODY = "1,2.5\n2,4.5\n3,5.5\n"
ALIGNED = "  1   2.5\n  2   4.5\n  3   5.5\n"


def load(text, **options):
    return to_scene(table_from_text(text), ReadOptions(**options))


def points(text, **options):
    rows = load(text, **options).scene.points.all
    return list(zip(rows.x.tolist(), rows.y.tolist(), strict=True))


def x_values(cells, name="t", **options):
    return [x for x, _ in points(f"{name}\ty\n" + "".join(f"{cell}\t1\n" for cell in cells), **options)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        *[(f"{name},a,b\n7,1,2.5\n8,2,4.5\n9,3,5.5\n", "a b") for name in ("rownames", "row.names", "Row ID")],
        ("% Bench two\n% Hour, Depth\n\n" + ALIGNED, "Hour Depth"),
        ("%Hour Depth\n" + ALIGNED, "Hour Depth"),
        ("% Made by Ann, 2026\n% Hour,Depth\n" + BODY, "Hour Depth"),
        ("% cover,species\n" + BODY, "% cover species"),
        ("# Columns: t v\n" + ALIGNED, "t v"),
        *[
            (f"{comment}\n{ALIGNED}", "Column 1 Column 2")
            for comment in ("#Site:  Quay", "# Tank readings", "% Tide table", "# by Ann", "# unit = cm", "# k=2 n=3")
        ],
        ("X,CH2,Start,Increment,\nSequence,Volt,-1e-03,2e-06\n1,2.5,\n2,4.5,\n3,5.5,\n", "X CH2"),
        ("Time,Force,Rate\ns,Newtons,100\n1,2.5,\n2,4.5,\n3,5.5,\n", "Time Force"),
        ("dose,pulse,age\n1,1,2.5,30\n2,2,4.5,40\n3,3,5.5,50\n", "dose pulse"),
        ("     dose  pulse\n1       1    2.5\n2       2    4.5\n3       3    5.5\n", "dose pulse"),
        ("My title\n  a     b\n  1   2.5\n  2   4.5   7\n  3   5.5\n", "a b"),
        ("Date,Time,y\n1,09:00,2.5\n2,09:05,4.5\n3,09:10,5.5\n", "Date y"),
    ],
)
def test_the_right_columns_with_the_right_names(text, names):
    imported = load(text)
    assert f"{imported.scene.x_axis.name} {imported.scene.y_axis.name}" == names
    assert (points(text), imported.skipped) == (POINTS, ())


def test_a_header_one_short_over_whole_numbers():
    assert points("mass,pulse,height\n0,70,60,170\n1,80,66,182\n") == [(70, 60), (80, 66)]
    for text in ("week,staff,sales\n1,4,1,100\n2,5,1,200\n", "mass,staff,sales\n1,4,1,050\n2,5,1,200\n"):
        with pytest.raises(RefusedError, match="4 cells"):
            load(text)


@pytest.mark.parametrize(
    ("line", "cell"),
    [
        ("Missing: -999", "-999.0"),
        ("# Missing months are denoted by -99.99.", "-99.990"),
        ("Missing value,9999", "9999"),
        ("NODATA_value -9999", "-9999"),
        ("# _FillValue = 1e+20", "1.0E20"),
        ("# -9 = missing", "-9"),
        ("# 999.9 indicates no data", "999.9"),
        ('"Missing codes: -88, -77"', "-77"),
    ],
)
def test_a_missing_code_that_the_file_declares(line, cell):
    imported = load(f"{line}\nx,y\n{BODY}4,{cell}\n")
    assert len(imported.scene.points) == 3
    assert [skipped.reason for skipped in imported.skipped] == [f'y has the code for a missing value: "{cell}"']


@pytest.mark.parametrize(
    ("line", "value"),
    [("Missing: 0", 0), ("# missing for 2003", 2003), ("# sensor missing at -20", -20), ("# missing: 1998-99", -99)],
)
def test_other_numbers_near_the_word_missing_stay_values(line, value):
    assert points(f"{line}\nx,y\n{BODY}4,{value}\n")[-1] == (4, value)


def test_missing_codes_that_the_user_gives_hold_in_every_column():
    text = "x;y;z;g\n1;2,5;999;a\n2;999,0;3;refused\n3;-9,9;4;a\n"
    imported = read_columns(table_from_text(text), ReadOptions(missing=("999", "-9.9", "refused")))
    assert [[value >= 0 for value in column.values] for column in imported.columns[1:]] == [
        [True, False, False],
        [False, True, True],
        [True, False, True],
    ]
    assert [skipped.line for skipped in imported.skipped] == [3, 4]
    assert points("x,y\n1,9.999\n2,9999\n", missing=("9999",)) == [(1, 9.999)]


def test_the_command_line_takes_codes_and_a_century(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("born,y\n1/31/60,1\n2/1/60,3\n2/2/60,999\n2/3/60,-9e9\n")
    assert main(["report", str(tmp_path / "a.csv")]) == 1
    assert "--century 1900" in capsys.readouterr().err
    options = ["--century", "1900", "--missing", "999", "--missing", "-9e9", "--json"]
    assert main(["report", str(tmp_path / "a.csv"), *options]) == 0
    out = capsys.readouterr().out
    assert "1960-01-31" in out
    assert out.count("code for a missing value") == 2


@pytest.mark.parametrize("form", ["1/31/{}", "31-Jan-{}", "31.01.{} 08:00"])
def test_a_two_digit_year_far_ahead_is_asked_about(form):
    cells = [form.format(year) for year in ("05", "78", "66")]
    with pytest.raises(AmbiguousError, match=r"Line 4.*1966 or in 2066"):
        x_values(cells)
    for century, years in {"1900": (1905, 1978, 1966), "2000": (2005, 2078, 2066), "past": (2005, 1978, 1966)}.items():
        days = [(date(year, 1, 31) - date(min(years), 1, 31)).days for year in years]
        assert x_values(cells, century=century) == days
    assert x_values([form.format(year) for year in ("99", "00")]) == [0, 365]
    assert x_values([form.format(year) for year in ("2065", "2066")]) == [0, 365]


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2024/05/17 1:30:00 PM GMT+4", datetime(2024, 5, 17, 9, 30)),
        ("2024/05/17 1:30:00 AM UTC-3:30", datetime(2024, 5, 17, 5)),
        ("2024/05/17 1:30:00 AM EST", datetime(2024, 5, 17, 6, 30)),
        ("2024-05-17T01:30+0530", datetime(2024, 5, 16, 20)),
        ("2024-3-5 9:4:1.25", datetime(2024, 3, 5, 9, 4, 1, 250_000)),
        ("25.3.2024 9:4", datetime(2024, 3, 25, 9, 4)),
        *[(cell, datetime(2010, 11, 1)) for cell in ("2010Nov", "NOV2010", "2010November", "2010Nov01")],
    ],
)
def test_date_spellings(cell, moment):
    assert load(f"when;y\n{cell};1\n").scene.x_axis.epoch == moment


@pytest.mark.parametrize(
    ("name", "cells", "seconds"),
    [
        ("t", ["09:00", "9:05:30", "23:59:59.5"], [32_400, 32_730, 86_399.5]),
        ("t", ["12:05 AM", "1:00:01 p.m."], [300, 46_801]),
        ("t", ["36:00:00", "-0:00:30", "1 day, 2:00:00", "0 days 00:05:00"], [129_600, -30, 93_600, 300]),
        ("lap", ["1:02.5", "1:10"], [62.5, 70]),
        ("race", ["19:30", "59:30", "1:02:10"], [1170, 3570, 3730]),
        ("Time (mm:ss)", ["4:05"], [245]),
        ("Worked (h:mm)", ["37:30"], [135_000]),
    ],
)
def test_times_and_durations_are_seconds(name, cells, seconds):
    assert x_values(cells, name) == seconds


def test_times_in_aligned_text():
    assert points("n  at  y\n1 09:00 5\n2 9:05 AM 6\n", x="at") == [(32_400, 1), (32_700, 2)]
    assert points("at y\n2026-01-01 06:00 5\n2026-01-02 18:00 6\n") == [(0, 5), (1.5, 6)]


def test_times_and_durations_in_a_workbook(tmp_path, make_zip, xlsx_parts):
    rows = [["at", "took"], [time(9, 5), timedelta(minutes=2)], [time(13, 0, 1), timedelta(hours=30)]]
    (tmp_path / "book").write_bytes(make_zip(xlsx_parts({"Data": rows})))
    columns = read_columns(read_table(tmp_path / "book")).columns
    assert [(column.kind, *column.values) for column in columns] == [("time", 32_700, 46_801), ("time", 120, 108_000)]


@pytest.mark.parametrize("separator", [",", ";"])
def test_a_survey_with_wordy_answers_is_not_split_at_spaces(separator):
    answers = ["wait 2 or 3 days", "about 1 2 weeks", "10 20 30", "none of 4", "no"]
    rows = [f'"2026-01-0{number + 1} 09:30"{separator}"{answer}"\n' for number, answer in enumerate(answers)]
    table = table_from_text(f'"When"{separator}"How long?"\n' + "".join(rows))
    assert [column.name for column in table.columns] == ["When", "How long?"]


@pytest.mark.parametrize(
    "header",
    ["North,South\nx,y\n", "x,y\ns,m\n", "Page,Two\n\nx,y\ns,m\n", "Mean,Mean of,\nx,y\n---,---\n"],
)
def test_the_header_may_come_again_with_all_its_lines(header):
    assert points(f"{header}1,2.5\n\n{header}2,4.5\n\n{header}3,5.5\n") == POINTS


@pytest.mark.parametrize(
    "rows",
    [
        ["  1   2.5   10   20", "  2   4.5", "  3   5.5   30   40"],
        ["  1   2.5        20", "  2   4.5   11   21", "  3   5.5   30   40"],
        ["  1   2.5   10*****", "  2   4.5   11   21", "  3   5.5   30   40"],
        ["  1   2.5   10   20  cloudy all day", "  2   4.5   11   21", "  3   5.5   30   40"],
        ["  1   2.5   10", "  2   4.5   11", "  3   5.5   30   40"],
        ["  1   2.5   10   20   99", "  2   4.5   11   21", "  3   5.5   30   40"],
    ],
)
@pytest.mark.parametrize("header", [[], ["  x     y    a    b"]])
def test_aligned_rows_are_not_dropped_over_other_columns(header, rows):
    text = "\n".join(header + rows)
    assert points(text) == POINTS
    assert table_from_text(text).has_header == bool(header)


def test_a_blank_in_aligned_text_does_not_shift_its_neighbours():
    rows = ["site       x     y    z", "Rome       1   2.5    7", "Bern       2          8", "Oslo           4.5    9"]
    text = "\n".join([*rows, "New York   3   5.5    6", "Bonn       4   6.5    5"])
    assert points(text) == [(1, 2.5), (3, 5.5), (4, 6.5)]
    assert points(text, y="z") == [(1, 7), (2, 8), (3, 6), (4, 5)]
    assert read_columns(table_from_text(text)).columns[0].labels == ("Rome", "Bern", "Oslo", "New York", "Bonn")


@pytest.mark.parametrize("before", [2, 3_000])
@pytest.mark.parametrize("others", [[], ["Mary Ann               170      65", "Carl Otto      22      175      72"]])
def test_a_name_of_two_words_does_not_fill_a_blank(before, others):
    plain, odd = (
        ["Alice          30      165      60", "Bob            41      180      80"],
        "Fay Lee        29      161",
    )
    text = "\n".join(["name          age   height  weight", *plain * before, *others, odd, *plain * before])
    assert set(points(text, x="height", y="weight")) == {(165, 60), (180, 80), *[(170, 65), (175, 72)][: len(others)]}
    assert (29, 161) in points(text, x="age", y="height")


@pytest.mark.parametrize("more", [[], ["Graz     7          4"]])
def test_aligned_text_in_which_most_rows_have_a_blank(more):
    rows = [
        "Rome     1   2.5",
        "Bern         9.5    7",
        "Oslo     2   4.5",
        "Bonn     8          6",
        "Linz     3   5.5    5",
    ]
    assert points("\n".join(["site     x     y    z", *rows, *more])) == POINTS


def test_a_long_name_that_pushes_its_row_aside_gives_no_wrong_value():
    text = "site  x  y  z\nRome  1  2  3\nOslo  4  5  6\nLa Plata 7  8  9\nBonn  1  2  3\n"
    assert set(points(text, x="y", y="z")) - {(8, 9)} == {(2, 3), (5, 6)}


def test_a_workbook_that_cannot_be_read_suggests_saving_it_again(tmp_path, make_zip):
    (tmp_path / "book").write_bytes(make_zip({"xl/workbook.xml": "<"}))
    with pytest.raises(RefusedError, match="saving it again"):
        read_table(tmp_path / "book")
