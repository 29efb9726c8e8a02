"""Which line is the header, and when only the user can say."""

import json

import pytest

from core.base.limits import RefusedError
from core.tables.loading.reading import read_table, table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import AmbiguousError, ReadOptions
from core.tables.structure.extra_headers import extra_header_rows
from main import main

POINTS = [(1.292, 0.681), (0.864, 0.472), (2.213, 1.154), (0.531, 0.312)]
BARE = "".join(f"{x},{y}\n" for x, y in POINTS)
WELLS = "".join(f"A{well},{x},{y}\n" for well, (x, y) in enumerate(POINTS))
COUNTS = "France,67,551\nSpain,47,505\nItaly,59,301\nPoland,38,312\n"
LARGE = "Aa,310000,420000\nBb,520000,540000\nCc,900,1300000\nDd,1400000,1350\n"
MARKS = "Ann,11,5,58\nBo,12,6,66\nCy,13,7,61\n"


def read(text, header=None, **options):
    """The names of x and y, the points, and the lines that were skipped."""
    imported = to_scene(table_from_text(text, ReadOptions(header=header)), ReadOptions(**options))
    scene, rows = imported.scene, imported.scene.points.all
    points = list(zip(rows.x.tolist(), rows.y.tolist(), strict=True))
    return (scene.x_axis.name, scene.y_axis.name), points, [row.line for row in imported.skipped]


@pytest.mark.parametrize(
    ("top", "body"),
    [
        *[(top, WELLS) for top in ("Sample,260,280", "Sample ID,280,260", "actin gel,260,280", ",260,280", "Well,1,2")],
        *[(top, WELLS) for top in ("Dose (mg),20.5,41.5", "Sample,260 nm,280 nm", "Rat,1 h,2 h", "Race,5k,10k")],
        *[(f"{title}\nSample,260,280", WELLS) for title in ("Plate 3", ",Absorbance,", "Run,Tuesday", "Read,A,A")],
        *[
            (f"{name},{years}", LARGE)
            for name in ("country", "geo")
            for years in ("2060,2100", "2023,2022", "1700,1750")
        ],
        *[(f"geo,{dates}", LARGE) for dates in ("2020Q1,2020Q2", "1/22/20,1/23/20", "2020-01,2020-02")],
        ("geo,2019,2020", "Aa,1400,2500\nBb,900,3100\nCc,1750,2200\nDd,800,700\n"),
    ],
)
@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_header_of_numbers(top, body, separator):
    names, points, skipped = read(f"{top}\n{body}".replace(",", separator), decimal="dot")
    assert (names, len(points), skipped) == (tuple(top.split(",")[-2:]), 4, [])


def test_a_heading_over_a_column_of_values_beside_numbers():
    text = "Time,260,280\n" + "".join(f"{time},{x},{y}\n" for time, (x, y) in enumerate(POINTS))
    assert read(text, x="260", y="280") == (("260", "280"), POINTS, [])


@pytest.mark.parametrize(
    ("first", "body"),
    [
        ("China,1400,9600", COUNTS),
        ("Student,50,400", COUNTS),
        ("Cuvette,260,280", "A1,292,681\nB1,164,472\nA2,213,154\nB2,531,312\n"),
        ("Lot 1,1850,1900", "Lot 2,1500,2700\nLot 3,2400,2500\nLot 4,900,1200\nLot 5,3000,3300\n"),
        *[(first, BARE) for first in ("260,280", "2019,2020", "0,1", "<0.1,<0.2")],
    ],
)
def test_a_first_row_that_may_be_either_is_asked_about(first, body):
    text = f"{first}\n{body}"
    with pytest.raises(AmbiguousError, match=r"Line 1 may be the header.*--header 1 or --header 0"):
        read(text)
    names, points, skipped = read(text, header=1)
    assert (names, len(points), skipped) == (tuple(first.split(",")[-2:]), 4, [])
    names, points, skipped = read(text, header=0)
    assert (names[0][:6], len(points) + len(skipped)) == ("Column", 5)


@pytest.mark.parametrize(
    "text",
    [
        "1,2\n" + BARE,
        "0,0\n10,50\n11,52\n12,55\n13,54\n",
        "Germany,83,357\n" + COUNTS,
        "B1,31.5,44.5\n" + WELLS,
        "France,1400,9600\n" + COUNTS,
        "Bach,1685,1750\nLiszt,1811,1886\nRavel,1875,1937\nHolst,1874,1934\nSatie,1866,1925\n",
    ],
)
def test_a_first_row_of_data_raises_no_question(text):
    assert len(read(text)[1]) == 5


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("x,y\n<0.1,<0.2\n" + BARE, [2]),
        ("id,x,y\nA1,absent,excused\n" + WELLS, [2]),
        ("id,x,y\nZ,absent,excused\n" + WELLS + "Y,absent,3\n", [2, 7]),
    ],
)
def test_a_row_of_data_with_words_does_not_replace_the_header(text, skipped):
    assert read(text) == (("x", "y"), POINTS, skipped)


@pytest.mark.parametrize(
    "text", ["Kid,6,12,18\nAnn,7,9,12\nBo,8,10,11\nCy,7,9,12\n", "Ann,absent,ill\nBo,1,2\nCy,2,3\nDi,4,absent\n"]
)
def test_even_steps_or_a_word_that_the_data_share_raise_the_question(text):
    assert "Line 1 may be the header" in str(table_from_text(text).doubt)


@pytest.mark.parametrize(
    "names", ["6,12,18", "18,12,6", "5,10,30", "3,6,24", "1,7,28", "2,4,8", "0.5,1,1.5", "0.1,0.2,0.3", "-5,0,5"]
)
def test_a_series_over_measurements_raises_the_question_though_a_row_has_even_steps(names):
    text = f"Kid,{names}\nAnn,7,9,11\nBo,8,10,14\nCy,6,11,12\nDi,5,11,13\n"
    assert "Line 1 may be the header" in str(table_from_text(text).doubt)


@pytest.mark.parametrize("text", ["Ann,5,10,25\nBo,10,15,30\nCy,5,15,20\nDi,0,10,25\n", "Ann,7,7,7\n" + MARKS])
def test_numbers_that_are_as_round_as_the_others_or_all_alike_are_data(text):
    assert len(read(text)[1]) == 4


def test_a_usual_heading_settles_which_of_two_lines_is_the_header():
    assert read("Operator,Ann,Lab\nname,x,y\n" + WELLS) == (("x", "y"), POINTS, [])


def test_two_lines_that_may_each_be_the_header_are_asked_about():
    text = "name,x,y\nAnn,absent,excused\n" + WELLS
    with pytest.raises(AmbiguousError, match="--header 2 or --header 1"):
        read(text)
    assert read(text, header=1) == (("x", "y"), POINTS, [2])


def test_words_in_the_second_row_of_a_table_without_a_header_are_asked_about():
    with pytest.raises(AmbiguousError, match="Line 2 may be the header"):
        read("1.1,0.5\nspilt,broken\n" + BARE)


def test_flagged_numbers_and_an_empty_column_under_years():
    text = "unit,geo\t2023 \t2022 \t2021 \nPC,AA\t: \t10.1 \t11.0 \nPC,BB\t: \t12.0 p\t13.2 p\nPC,CC\t: \t8.4 \t9.9 e\n"
    assert read(text) == (("2022", "2021"), [(10.1, 11), (12, 13.2), (8.4, 9.9)], [])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("x,y\nlow,high\n", 1),
        ("1,2\n3,4\n\nx,y\n", 4),
        ("# x,y\n# made,today\n# by,Ann\n", 1),
        ("7,8\n" * 1500 + "x,y\n", 1501),
    ],
    ids=["upper", "under numbers", "comment", "far down"],
)
def test_the_user_chooses_the_line(text, line):
    assert read(text + BARE, header=line)[:2] == (("x", "y"), POINTS)


@pytest.mark.parametrize(("line", "words"), [(2, "Line 2 cannot be the header"), (6, "under line 6"), (99, "line 99")])
def test_a_line_that_cannot_be_the_header(line, words):
    with pytest.raises(RefusedError, match=words):
        read("x,y\n\n" + BARE, header=line)


def test_a_workbook_is_asked_about_by_its_own_row_numbers(tmp_path, make_zip, xlsx_parts):
    (tmp_path / "book").write_bytes(make_zip(xlsx_parts({"Data": [["Plate 3"], [], [260, 280], *POINTS]})))
    assert "Line 3 may be the header" in str(read_table(tmp_path / "book").doubt)
    scene = to_scene(read_table(tmp_path / "book", ReadOptions(header=3))).scene
    assert (scene.x_axis.name, len(scene.points)) == ("260", 4)


def test_the_command_line_asks_unless_a_name_settles_it(tmp_path, capsys):
    (path := tmp_path / "a.csv").write_text("260,280\n" + BARE)
    for options in ([], ["--x", "1", "--y", "2"], ["--label", "260"]):
        assert main(["report", str(path), *options]) == 1
        assert "--header 1 or --header 0" in capsys.readouterr().err
    for options, n in ((["--header", "1"], 4), (["--header", "0"], 5), (["--x", "260"], 4)):
        assert main(["report", str(path), "--json", *options]) == 0
        assert json.loads(capsys.readouterr().out)["n"] == n


@pytest.mark.parametrize(
    ("extra", "skipped"),
    [
        ("    Points Possible,,10.00,100.00\n", [2]),
        (",,Manual Posting,Manual Posting\nPoints Possible,,10,(read only)\n", [3]),
        ("Max points,0,10,100\n", [2]),
        ("Maximum,,10,100\n", [2]),
        ("Mögliche Punkte,,10,100\n", [2]),
        ('Full Name,Your id,Hours?,Score?\n"{""ImportId"":""a""}"' + ',"{""ImportId"":""b""}"' * 3 + "\n", []),
        ("Who?,Your id,Hours?,Score?\n{'ImportId': 'a'},{'ImportId': 'b'},{'ImportId': 'c'},{'ImportId': 'd'}\n", []),
        ("Full Name,Your id,Hours?,Score?\n", []),
    ],
)
@pytest.mark.parametrize("header", [None, 1])
def test_extra_header_rows(extra, skipped, header):
    text = "FullName,ID,Q1,Q2\n" + extra + MARKS
    assert read(text, header, x="Q1", y="Q2") == (("Q1", "Q2"), [(5, 58), (6, 66), (7, 61)], skipped)


@pytest.mark.parametrize("first", ["Max,,10,100", "Points,10,10,100", "Di,,10,100", "Di,,,"])
def test_a_student_is_no_extra_header_row(first):
    below = [row.split(",") for row in [first, *MARKS.split()]]
    assert extra_header_rows(["Name", "ID", "Q1", "Q2"], below) == 0


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("t\tHeat\n0\t16.3\t20.5\t16\t\n2\t17.1\t20.4\t17\t\n", ("t", "Heat")),
        ("t;Heat\n0;16,3;20,5;16\n2;17,1;20,4;17\n", ("t", "Heat")),
        ("t,Heat\n0,16.3,20.5,16\n2,17.1,20.4,17\n", ("t", "Heat")),
        ("t,Heat\n0.0,16.3,20.5\n2.0,17.1,20.4\n", ("t", "Heat")),
        ("t Heat\n0.0 16.3 20.5\n2.0 17.1 20.4\n", ("t", "Heat")),
    ],
)
def test_a_short_header_names_the_first_columns(text, names):
    assert read(text) == (names, [(0, 16.3), (2, 17.1)], [])


def test_quoted_row_numbers_tell_that_the_header_lacks_their_name():
    assert read('"age","pulse"\n"3",21,62\n"7",35,69\n') == (("age", "pulse"), [(21, 62), (35, 69)], [])


@pytest.mark.parametrize(
    "text",
    [
        "age,pulse\n1,21,62\n2,35,69\n",
        "rate,sales\n0.5,1,200.50\n1.5,2,100.25\n",
        "name,x,y\nLee, Ann,1.5,2.5\nLee, Bo,2.5,3.5\n",
    ],
)
def test_extra_cells_that_a_comma_may_have_cut_are_refused(text):
    with pytest.raises(RefusedError, match=r"cells|Two columns"):
        read(text)


@pytest.mark.parametrize(
    "remark", ["Means (-9.99 missing)", "-9.99 missing values", "-9.99 if missing", "999 missing; -9.99 no data"]
)
def test_a_code_before_the_word_missing(remark):
    assert read(f"# {remark}\nx,y\n{BARE}3,-9.99\n")[1:] == (POINTS, [7])


def test_a_count_before_the_word_missing_is_no_code():
    assert read(f"# 99 missing values were removed\nx,y\n{BARE}3,99\n")[1][-1] == (3, 99)


@pytest.mark.parametrize("top", ["Height", "Class 4\n\nHeight", "Height\ncm", "Body height (cm)"])
def test_a_single_column_keeps_its_header(top):
    with pytest.raises(RefusedError, match=r"has only .(Height|Body height \(cm\))"):
        read(f"{top}\n171.5\n164\n180\n")
