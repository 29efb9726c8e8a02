"""Opening keeps every column."""

from datetime import datetime
from math import nan

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from core.base.limits import MAX_TABLE_COLUMNS, RefusedError
from core.tables.loading.importing import read_columns
from core.tables.loading.reading import read_table, table_from_text
from core.tables.parsing.columns import as_values, could_be_values
from core.tables.parsing.options import AmbiguousError, ReadOptions
from core.tables.structure.grid import TooWideError

SURVEY = """Survey of 2026
name,x,y,,day,lap,mass
Ann,1,2,,2026-01-03,0:01:05,60.5
# Bo was ill
Bo,,3,,2026-01-01,,NA
Cy,NA,NA,,,0:02:00,about 70
Di,,,,,,
 Ann ,4,5,,2026-01-04 12:00,1:00:00,0
Total,5,10,,,,
Source: the class

Results,Slope,Intercept
fit,1,1
"""


def read(text, **options):
    return read_columns(table_from_text(text), ReadOptions(**options))


def beside(cells, **options):
    """These cells as a column beside x and y."""
    return read("x\ty\tz\n" + "".join(f"1\t2\t{cell}\n" for cell in cells), **options).columns[2]


def test_every_row_of_data_is_kept_in_every_column_that_holds_something():
    imported = read(SURVEY)
    kinds = {"name": "text", "x": "number", "y": "number", "day": "date", "lap": "time", "mass": "number"}
    assert {column.name: column.kind for column in imported.columns} == kinds
    expected = [
        [0, 1, 2, 3, 0],
        [1, nan, nan, nan, 4],
        [2, 3, nan, nan, 5],
        [2, 0, nan, nan, 3.5],
        [65, nan, 120, nan, 3600],
        [60.5, nan, nan, nan, 0],
    ]
    assert_array_equal([column.values for column in imported.columns], expected)
    assert imported.columns[0].labels == ("Ann", "Bo", "Cy", "Di")
    assert imported.columns[3].epoch == datetime(2026, 1, 1)
    assert (imported.x, imported.y, imported.group) == (1, 2, None)
    assert [skipped.line for skipped in imported.skipped] == [5, 6, 7, 9, 10, 12, 13]


def test_a_chosen_date_starts_at_the_earliest_usable_row():
    day = read(SURVEY, x="day", y="mass").columns[3]
    assert (day.epoch, day.values[1]) == (datetime(2026, 1, 3), -2)


@pytest.mark.parametrize(("keep", "names"), [((), ["x", "y"]), (("MASS", "1"), ["name", "x", "y", "mass"])])
def test_keeping_some_columns(keep, names):
    imported = read(SURVEY, keep=keep)
    assert [column.name for column in imported.columns] == names
    assert (names[imported.x], names[imported.y]) == ("x", "y")
    assert imported.skipped == read(SURVEY).skipped
    assert len(imported.columns[0].values) == 5


def test_too_many_columns():
    def text(filled, empty=0):
        return ",".join(f"c{index}" for index in range(filled + empty)) + "\n" + "1," * filled + "\n"

    assert len(read(text(MAX_TABLE_COLUMNS, 50)).columns) == MAX_TABLE_COLUMNS
    with pytest.raises(TooWideError, match="1,000 columns"):
        read(text(MAX_TABLE_COLUMNS + 1))
    assert len(read(text(MAX_TABLE_COLUMNS + 1), keep=("c1000",)).columns) == 3


def test_too_many_cells(monkeypatch):
    monkeypatch.setattr("core.tables.structure.grid.MAX_TABLE_CELLS", 300)
    text = "a,b,c\n" + "1,2,3\n" * 100
    assert len(read(text + "Total,200,300\n").columns) == 3
    with pytest.raises(TooWideError, match="300 cells"):
        read(text + "1,2,3\n")
    assert len(read(text + "1,2,3\n", keep=()).columns) == 2


@pytest.mark.parametrize(
    ("cells", "option", "answer", "values"),
    [
        (["1,250", "", "7", "1,250"], "decimal", "comma", [1.25, nan, 7, 1.25]),
        (["01/03/2026", "01/02/2026", "NA"], "dates", "dmy", [28, 0, nan]),
        (["1/31/60", "2/14/60"], "century", "1900", [0, 14]),
    ],
)
def test_a_doubt_in_another_column_waits_until_it_is_wanted(cells, option, answer, values):
    column = beside(cells)
    assert column.kind == "text"
    assert could_be_values(column.labels)
    with pytest.raises(AmbiguousError) as doubt:
        as_values(column, ReadOptions())
    assert doubt.value.option == option
    for settled in (as_values(column, ReadOptions(**{option: answer})), beside(cells, **{option: answer})):
        assert settled.kind != "text"
        assert_array_equal(settled.values, values)


@pytest.mark.parametrize(("cells", "words"), [(["1", "1e200"], "1e100"), (["26-01-02"], "no numbers"), (["a"], "no n")])
def test_what_cannot_be_values_is_text_and_is_refused_only_when_wanted(cells, words):
    column = beside(cells)
    assert column.labels == tuple(cells)
    with pytest.raises(RefusedError, match=words):
        as_values(column, ReadOptions())


def test_words_could_not_be_values():
    assert not could_be_values(("Ann", "Bo", "7"))
    assert not could_be_values(())


def test_a_column_is_judged_by_its_later_rows_too():
    assert beside([""] * 1500 + ["2.5", "NA"]).values[1500] == 2.5
    assert beside(["1"] * 1000 + ["A 5"] * 1001).labels == ("1", "A 5")
    assert beside(["1"] * 1000 + ["NA"] * 1001).kind == "number"


@pytest.mark.parametrize(
    ("cells", "labels", "values"),
    [
        (["3", "", "1.5", "-2"], (), [3, nan, 1.5, -2]),
        (["01", "2"], ("01", "2"), [0, 1]),
        (["1.0", "1"], ("1.0", "1"), [0, 1]),
        (["1", "NA", "None", ""], ("1", "NA", "None"), [0, 1, 2, nan]),
        (["2026-01-01"], ("2026-01-01",), [0]),
        (["1.125", "2"], ("1.125", "2"), [0, 1]),
        (["AA", "b", "aa."], ("AA", "b"), [0, 1, 0]),
    ],
)
def test_the_group_column(cells, labels, values):
    column = beside(cells, group="z", group_case="merge")
    assert (column.kind, column.labels) == ("text" if labels else "number", labels)
    assert_array_equal(column.values, values)


def test_only_bins_lift_the_limit_on_groups():
    cells = [f"{number}.50" for number in range(200)]
    assert beside(cells, group="z", bins=4).values[-1] == 199.5
    for many in (cells, range(101)):
        with pytest.raises(RefusedError, match="100 groups"):
            beside(many, group="z")
    with pytest.raises(RefusedError, match="bins"):
        beside(["a", "b"], group="z", bins=2)


def test_x_can_also_make_the_groups():
    assert read("x,y\n1,2\n3,4\n", x="x", group="x").group == 0
    imported = read("x,y\n1.50,2\n3,4\n", x="x", group="x")
    assert (imported.columns[imported.x].kind, imported.columns[imported.group].labels) == ("number", ("1.50", "3"))


@pytest.mark.parametrize("odd_row", ["", '1,2,"say ""so""",3\n'], ids=["split by numpy", "split by csv"])
def test_texts_of_any_length_and_script_come_whole(odd_row):
    texts = ["é" * 20, "é" * 21, "a, b", "長" * 5000, "", "z"]
    imported = read("x,y,note,z\n" + "".join(f'1,2,"{text}", 3\n' for text in texts) + ",,,\n\n" + odd_row)
    note = imported.columns[2]
    assert [note.labels[int(place)] if place >= 0 else "" for place in note.values[:6]] == texts
    assert set(imported.columns[3].values) == {3}
    assert not imported.skipped


def test_a_workbook_keeps_its_columns(tmp_path, make_zip, xlsx_parts):
    rows = [["x", "y", "code", "mass"], [1, 2, "a", 1.125], [2, None, 7, "2.5"], [3, 4, "b", None]]
    (tmp_path / "book").write_bytes(make_zip(xlsx_parts({"Data": rows})))
    _, y, code, mass = read_columns(read_table(tmp_path / "book")).columns
    assert code.labels == ("a", "7", "b")
    assert_array_equal([y.values, mass.values], [[2, nan, 4], [1.125, 2.5, nan]])


def test_columns_stay_in_step_through_a_long_file_with_odd_lines():
    values = np.arange(120_000.0).reshape(-1, 3)
    lines = [f"{a:.0f};{b:.0f},0;{c:.0f}" for a, b, c in values]
    lines[30_000:30_000] = ["# pause", "a;b;c", "1;2;3;4"]
    imported = read("a;b;c\n" + "\n".join(lines))
    assert_array_equal([column.values for column in imported.columns], values.T)
    assert [skipped.line for skipped in imported.skipped] == [30_003, 30_004]
