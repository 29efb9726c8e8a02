import json

import numpy as np
import pytest

from core.document.scene import Document
from core.editing import edits
from core.saving.writer import save_document
from core.tables.loading.reading import read_table
from core.tables.loading.scene import to_scene
from main import main

TABLE = """id;town;size;cost;coast;seen;at;void
11;Ash;0;3;yes;01/02/2020;08:00:00;
12;Birch;1;2;no;02/02/2020;09:00:00;
13;Cedar;2;8;yes;03/02/2020;10:00:00;
14;Dale;4;32;yes;04/02/2020;11:00:00;
15;Elm;8;128;;05/02/2020;12:00:00;
16;Fir;16;512;yes;06/02/2020;13:00:00;
"""


@pytest.fixture(params=["table", "document"])
def report(request, tmp_path, capsys):
    path = tmp_path / "towns.csv"
    path.write_text(TABLE)
    if request.param == "document":
        scene, path = to_scene(read_table(path)).scene, tmp_path / "towns.reglab"
        save_document(Document.of(scene), path)

    def call(*options):
        status = main(["report", str(path), "--json", "--points", "--x", "size", "--y", "4", *options])
        out, error = capsys.readouterr()
        return error if status else json.loads(out)

    return call


def test_scales_follow_the_filter_and_both_are_counted(report):
    found = report("--x-scale", "ln", "--y-scale", "ln", "--where", "5 = YES", "--label", "2")
    assert (found["n"], found["filtered_out"], found["outside_scale"]) == (3, 2, 1)
    assert found["fit"]["coefficients"] == pytest.approx([np.log(2), 2])
    assert [point["label"] for point in found["points"]] == ["Cedar", "Dale", "Fir"]


def test_bins_are_cut_on_the_rows_that_remain(report):
    found = report("--group", "id", "--bins", "2", "--where", "size>=2")
    assert [(group["name"], group["n"]) for group in found["groups"]] == [("id 13 to 14.5", 2), ("id 14.5 to 16", 2)]


def test_dates_and_times_can_be_compared(report):
    assert "--dates dmy" in report("--where", "seen > 2020-02-03")
    assert report("--where", "seen > 2020-02-03", "--dates", "dmy")["n"] == 3
    assert report("--where", "at <= 9:00")["n"] == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--where", "height > 3"], "height"),
        (["--where", "size"], "not a condition"),
        (["--where", "size > __import__('os')"], "Type a number"),
        (["--where", "town > Ash"], "holds text"),
        (["--where", "town = Oak"], "never holds"),
        (["--label", "void"], "void"),
        (["--bins", "3"], "group column"),
        (["--group", "town", "--bins", "3"], "bins"),
    ],
)
def test_a_refusal_names_its_cause(report, options, cause):
    assert cause in report(*options)


def test_a_label_is_not_the_default_x_and_one_column_can_take_two_scales(tmp_path, capsys):
    (path := tmp_path / "towns.csv").write_text(TABLE)
    main(["report", str(path), "--json", "--label", "id"])
    assert json.loads(capsys.readouterr().out)["x"] == "size"
    main(["report", str(path), "--json", "--points", "--x", "cost", "--y", "cost", "--y-scale", "square"])
    first = json.loads(capsys.readouterr().out)["points"][0]
    assert (first["x"], first["y"]) == (3, 9)


def test_a_documents_what_ifs_are_counted(tmp_path, capsys):
    (path := tmp_path / "towns.csv").write_text(TABLE)
    scene = edits.change_points(to_scene(read_table(path)).scene, np.array([0, 1]), y=7)
    scene = edits.delete_points(edits.add_points(scene, [1], [1]), np.array([2, 3, 4]))
    save_document(Document.of(scene), tmp_path / "towns.reglab")
    main(["report", str(tmp_path / "towns.reglab"), "--json"])
    assert json.loads(capsys.readouterr().out)["changed"] == {"moved": 2, "added": 1, "deleted": 3}
