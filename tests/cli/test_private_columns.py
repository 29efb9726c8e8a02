import json

import pytest

from core.analysis.analysis import Analysis
from core.analysis.notes import data_notes
from core.base.numbers import show_share, show_with_symbol
from core.document.recipe import Condition
from core.document.scene import Document
from core.editing import columns
from core.editing.sharing import shareable
from core.exports.on_paper import data_tables
from core.saving.loader import load_document
from core.saving.writer import save_document
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions
from tests.core.exports.test_honest_exports import run
from tests.scenes import set_cell

TABLE = """name,code,mass (kg),brain (g),site,ward,age,card
Alice,001,1,3,007,secret,20,12345678901234567891
Bob,007,2,4,007,secret,31,12345678901234567892
Cy,010,5,11,07,secret,32,12345678901234567893
Di,120,9,14,07,secret,33,12345678901234567894
Ed,121,20,30,007,secret,34,12345678901234567895
"""
AXES = "--x", "3", "--y", "4"


@pytest.fixture
def table(tmp_path):
    (tmp_path / "lab.csv").write_text(TABLE)
    return tmp_path / "lab.csv"


def opened(x="3"):
    return to_scene(table_from_text(TABLE), ReadOptions(x=x, y="4")).scene


@pytest.mark.parametrize("label", ["name", "code"])
@pytest.mark.parametrize("suffix", [".csv", ".md", ".py", ".reglab"])
def test_a_filter_gives_no_cell_away(table, capsys, suffix, label):
    where = "--where", "name != Alice", "--where", "ward = secret", "--where", "age >= 30"
    run(capsys, "export", table, out := table.with_name(f"out{suffix}"), *AXES, *where, "--label", label)
    written = out.read_text(encoding="utf-8")
    assert ("Alice" in written, "secret" in written) == (False, False)
    assert label == "name" or "Bob" not in written
    if suffix == ".reglab":
        written = data_notes(Analysis(load_document(out).scenes[0]))[0]
    assert "1 filtered out (by name, by ward, kept: age " in written.replace("\\", "")


def test_only_the_window_shows_the_whole_filter():
    analysis = Analysis(columns.set_filter(opened(), (Condition(0, "!=", 0.0),)))
    assert data_notes(analysis, on_screen=True) == ["1 filtered out (kept: name ≠ Alice)"]
    assert data_tables(analysis)[0].rows[0] == ["mass (kg)", "brain (g)"]


def test_a_row_that_was_typed_past_the_filter_is_still_told():
    scene = set_cell(columns.set_filter(opened(), (Condition(6, ">", 30.0),)), 0, 6, 40.0)
    assert data_notes(Analysis(shareable(Document.of(scene)).scenes[0])) == ["1 moved before export"]


@pytest.mark.parametrize("x", ["code", "3"])
def test_codes_stay_as_written(tmp_path, capsys, x):
    save_document(Document.of(scene := opened(x)), path := tmp_path / "lab.reglab")
    assert [column.kind for column in load_document(path).scenes[0].data.table.columns[1::3]] == [
        "number",
        "text",
        "text",
    ]
    written = list(zip(*(line.split(",") for line in TABLE.splitlines()[1:]), strict=True))
    for index in (1, 4, 7):
        report = json.loads(run(capsys, "report", path, "--json", "--points", "--label", index + 1))
        assert tuple(point["label"] for point in report["points"]) == written[index]
        assert {group.name for group in columns.set_groups(scene, index).groups} == set(written[index])
    run(capsys, "export", path, out := tmp_path / "out.csv", *AXES, "--label", "code")
    assert "\n2,4,007," in out.read_text(encoding="utf-8")


def test_the_verdict_drops_units_inside_a_scale(table, capsys):
    printed = run(capsys, "report", table, *AXES, "--group", "site", "--x-scale", "ln", "--y-scale", "sqrt")
    assert "√brain rises with ln(mass) in each of the groups" in printed


def test_a_bound_takes_no_equals_sign():
    assert [show_with_symbol("r", show_share(r)) for r in (0.25, 1 - 1e-15)] == ["r = 0.25", "r > 0.999999"]
