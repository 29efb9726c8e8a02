"""Words among numbers are kept, whatever the rows' order and the share of words."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.base.limits import RefusedError
from core.document.cells import NO_LABELS
from core.document.scene import Document
from core.editing import columns, edits, groups
from core.editing.sharing import shareable
from core.exports.spreadsheet import as_csv
from core.saving.loader import decoded
from core.saving.writer import encoded
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene, with_merged_groups, with_values
from core.tables.parsing.conditions import condition_of
from core.tables.parsing.options import AmbiguousError, ReadOptions
from core.tables.parsing.typed import typed_value
from main import main
from tests.scenes import set_cell

FEW = ["5", "10", "placebo", "20", "5", "none", "10", "20"]
DOSES = {
    "few words": FEW,
    "most are words": ["placebo", "sham", "placebo", "5", "none", "10", "placebo", "20"],
    "words come late": ["5", "10", "20"] * 400 + ["placebo"] * 3,
    "numbers come late": ["placebo"] * 1100 + ["5", "10", "20"] * 400,
    "too many to list in the file": FEW * 3000,
}


def text_of(doses):
    return "x,y,dose\n" + "".join(f"{row},{row * 7 % 11},{dose}\n" for row, dose in enumerate(doses))


def opened(doses, **options):
    return to_scene(table_from_text(text_of(doses)), ReadOptions(**options)).scene


def cells(scene, index=2):
    column = scene.data.table.columns[index]
    return list(map(column.text, column.cells.take(scene.data.table.live_ids).tolist()))


def reopened(scene):
    return decoded(b"".join(encoded(Document.of(scene)))).scenes[0]


def where(scene, relation, value):
    return columns.set_filter(scene, (condition_of(scene.data.table, 2, relation, value, typed_value),))


def sizes(scene):
    return Counter(scene.groups[index].name for index in scene.points.all.group.tolist())


@pytest.mark.parametrize("options", [{}, {"x": "dose", "y": "y"}, {"group": "dose"}, {"group": "dose", "bins": 2}])
@pytest.mark.parametrize("doses", DOSES.values(), ids=DOSES)
def test_every_cell_survives_being_an_axis_and_bins_and_saving(doses, options):
    scene = opened(doses, **options)
    assert cells(scene) == doses
    plotted = columns.set_groups(columns.set_axis_column(with_values(scene, 2), "x", 2), 2, bins=2)
    assert plotted.points.all.x.tolist() == [float(dose) for dose in doses if dose.isdecimal()]
    back = reopened(columns.set_groups(columns.set_axis_column(reopened(plotted), "x", 0), 2))
    assert cells(back) == doses
    assert sizes(back) == Counter(doses)


@pytest.mark.parametrize("as_document", [False, True])
@pytest.mark.parametrize("doses", DOSES.values(), ids=DOSES)
def test_filters_keep_the_same_rows_whatever_the_column_became(doses, as_document, tmp_path, capsys):
    path = tmp_path / ("doses.reglab" if as_document else "doses.csv")
    path.write_bytes(b"".join(encoded(Document.of(opened(doses)))) if as_document else text_of(doses).encode())
    counts = {
        "dose != 5": len(doses) - doses.count("5"),
        "dose = Placebo": doses.count("placebo"),
        "dose != placebo": len(doses) - doses.count("placebo"),
        "dose > 5": doses.count("10") + doses.count("20"),
        "dose = 10.0": doses.count("10"),
    }
    for condition, count in counts.items():
        assert main(["report", str(path), "--json", "--where", condition]) == 0
        assert json.loads(capsys.readouterr().out)["n"] == count, condition


def test_a_filter_and_a_group_that_is_left_out_outlast_reading_text_as_values():
    scene = columns.set_groups(where(opened(DOSES["most are words"]), "!=", "sham"), 2)
    scene = groups.change_group(scene, [group.name for group in scene.groups].index("5"), included=False)
    read = reopened(with_values(scene, 2))
    assert (read.data.table.columns[2].kind, sizes(read)) == ("number", sizes(scene))
    assert [group.name for group in read.groups if not group.included] == ["5"]


def test_a_word_can_be_overwritten_cleared_and_restored():
    scene = set_cell(set_cell(set_cell(opened(FEW), 2, 2, 7.0), 5, 2, ""), 0, 2, "none")
    assert cells(scene) == ["none", "10", "7", "20", "5", "", "10", "20"]
    assert cells(columns.restored(reopened(scene))) == FEW


def test_a_new_point_can_join_the_group_of_a_word():
    scene = columns.set_groups(opened(FEW), 2)
    assert cells(edits.add_points(scene, 9.0, 1.0, group=2)) == [*FEW, "placebo"]


def test_marks_for_missing_values_alone_are_blank():
    assert cells(opened(["5", "NA", "-", "7"])) == ["5", "", "", "7"]
    assert cells(opened(["5", "999", "sham", "7"], missing=("999",))) == ["5", "", "sham", "7"]


def test_words_among_dates_are_kept():
    days = ["2026-01-01", "pending", "2026-01-03"]
    assert cells(reopened(opened(days))) == days


def test_exports_have_the_words_of_their_rows_and_no_others():
    scene = columns.set_label_column(opened(["5", "=sham", "secret", "20", "7"]), 2)
    scene = edits.delete_points(scene, np.array([2]))
    assert [line.split(",")[2] for line in "".join(as_csv(Analysis(scene))).splitlines()[1:]] == [
        "5",
        "'=sham",
        "20",
        "7",
    ]
    written = b"".join(encoded(shareable(Document.of(scene))))
    assert b"secret" not in written
    assert cells(decoded(written).scenes[0]) == ["5", "=sham", "20", "7"]


def test_a_document_whose_word_is_missing_is_refused():
    scene = opened(FEW)
    table = scene.data.table
    with pytest.raises(RefusedError, match="a word is missing"):
        reopened(edits.with_data(scene, table=table.with_column(2, replace(table.columns[2], labels=NO_LABELS))))


@pytest.mark.parametrize("others", [["Hard"], ["1", "2", "3", "4"]], ids=["text", "numbers"])
def test_labels_that_differ_in_case_raise_the_question_after_opening_too(others):
    scene = where(opened(["Easy", "easy", "Easy", *others]), "!=", others[0])
    with pytest.raises(AmbiguousError, match='"easy" and "Easy"'):
        with_merged_groups(scene, 2)
    assert with_merged_groups(scene, 2, ReadOptions(group_case="keep")) is scene
    merged = reopened(with_merged_groups(scene, 2, ReadOptions(group_case="merge")))
    assert (cells(merged), len(merged.points)) == (["Easy"] * 3 + others, len(scene.points))
