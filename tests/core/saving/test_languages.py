"""What is saved, and every key, is the same in any language. Only what is shown differs."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.analysis.notes import data_notes
from core.base.language import CATALOGUE_VARIABLE
from core.base.numbers import abridged, show_interval
from core.document.absences import Absence
from core.document.cells import Cells
from core.document.column import Column
from core.document.data import Data
from core.document.keys import group_keys
from core.document.origin import BuiltIn, Imported
from core.document.recipe import Condition
from core.document.scene import Document, Scene
from core.document.table import Table
from core.document.worksheet import Master, SheetQuestion, Solution, Variation
from core.editing.cells import delete_rows
from core.editing.columns import set_filter, set_groups
from core.editing.groups import change_group, with_label
from core.editing.scenes import copy_name
from core.editing.sharing import shareable
from core.saving.loader import decoded, load_document
from core.saving.writer import encoded
from core.worksheets.copies import Worksheet
from scripts.messages.source import PROJECT
from tests.scenes import set_cell

HERE = Path(__file__).parent


def saved(document):
    return b"".join(encoded(document)).decode()


def binned():
    x = np.arange(1500.0)
    values = {"x": x, "y": x % 7, "z": np.where(x % 5, x % 11, np.nan), "w": x % 3}
    table = Table(tuple(Column(name, Cells.of(each)) for name, each in values.items()), len(x), origin=Imported())
    scene = set_filter(set_groups(Scene(Data(table)), 2, 2), (Condition(3, "!=", None), Condition(0, ">", 2.0)))
    return change_group(set_cell(delete_rows(scene, np.array([8])), 9, 1, ""), 2, colour=7)


def lasting_and_shown():
    scene = binned()
    questions = tuple(
        SheetQuestion(key, "number", "?", solution=Solution(key)) for key in ("group[(none)].slope", "rows.kept")
    )
    master = Scene(scene.data, questions=questions, variation=Variation("subset", 1200))
    copy = Worksheet.of(Document((master,), master=Master("secret", practice=True))).copy_for("Ann")
    shared, unnamed = saved(shareable(Document.of(scene))), json.loads(saved(Document()))
    del unnamed["scenes"][0]["name"]
    with_blank = set_cell(Scene(Data.of([1, 2], [1, 2], 0, ("a",))), 1, 2, "")
    lasting = {
        "keys": group_keys(scene.data),
        "names": scene.data.lasting_names,
        "(none) is the blank group": with_label(with_blank, 2, "(none)")[0] is with_blank,
        "shared": shared,
        "copy": saved(copy),
        "default name": decoded(json.dumps(unnamed).encode()).scenes[0].name,
        "old files": [saved(load_document(path)) for path in sorted(HERE.glob("*.reglab"))],
    }
    shown = [
        *(group.name for group in scene.groups),
        *data_notes(Analysis(decoded(shared.encode()).scenes[0])),
        copy.scenes[0].credit,
        list(abridged(show_interval((1.23456, 9.87654), 6)))[-2],
        copy_name(copy_name("x")),
    ]
    return lasting, shown


def test_only_what_is_shown_follows_the_language(made_up_catalogue):
    code = f"import json, {__name__} as this; print(json.dumps(this.lasting_and_shown()))"
    environment = os.environ | {CATALOGUE_VARIABLE: str(made_up_catalogue)}
    foreign = json.loads(subprocess.check_output([sys.executable, "-c", code], cwd=PROJECT, env=environment))
    lasting, shown = lasting_and_shown()
    assert foreign[0] == lasting
    assert lasting["keys"] == ["bin[1]", "bin[2]", "group[(none)]"]
    assert shown == [
        "z 0 to 5",
        "z 5 to 10",
        "(none)",
        "1 deleted before export",
        "1 with no value before export",
        "3 filtered out (kept: w is not blank, x > 2) before export",
        "A random subset of 1,200 rows.",
        "1 to 10",
        "x (copy)",
    ]
    # The made-up language has no English letters, so only the columns' names are left.
    assert {letter for letter in "".join(foreign[1]) if letter.isascii() and letter.isalpha()} == set("xzw")
    assert foreign[1][-1].count("(") == 1


def as_format_2(**fields):
    root = json.loads(saved(Document())) | {"version": 2}
    root["scenes"][0]["data"]["table"] |= fields
    return decoded(json.dumps(root).encode()).scenes[0]


def test_old_phrases_become_facts_and_read_the_same():
    phrases = ["1,200 deleted", "1 moved", "3 filtered out (by the hidden groups, by ward, site = a, b)", "a remark"]
    scene = as_format_2(withheld=phrases)
    filtered = Absence("filtered", 3, (None, "ward"), old_conditions="site = a, b")
    assert scene.data.table.withheld == (Absence("deleted", 1200), Absence("moved", 1), filtered, "a remark")
    assert data_notes(Analysis(scene)) == [f"{each} before export" for each in phrases]


@pytest.mark.parametrize(
    ("credit", "origin"),
    [
        ("Simulated data", BuiltIn(simulated="data")),
        ("Simulated from the true model", BuiltIn(simulated="truth")),
        ("A random subset of 1,200 rows.", BuiltIn(subset_rows=1200)),
        ("A random subset of 30 rows. Galton, 1886", BuiltIn("Galton, 1886", subset_rows=30)),
    ],
)
def test_old_credits_become_facts_and_read_the_same(credit, origin):
    scene = as_format_2(origin={"type": "example", "credit": credit})
    assert (scene.data.table.origin, scene.credit) == (origin, credit)
