"""Numbers as the window shows them, and choices that follow the data."""

from dataclasses import replace

import numpy as np
import pytest

from core.base.undefined import Undefined
from core.document.data import Data
from core.document.scene import Document, Scene
from core.document.worksheet import Master, SheetQuestion, Solution, Student, Variation
from core.editing.questions import with_choices
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions
from core.worksheets.answers import stated_answer
from core.worksheets.checking import check_copies
from core.worksheets.copies import Worksheet
from core.worksheets.responses import RightNumber, is_right


def sheet_of(scene, question, variation=None):
    scene = replace(scene, questions=(question,), variation=variation)
    return Worksheet.of(replace(Document.of(scene), master=Master("secret", practice=True)))


def noisy_line(noise, n=8):
    x = np.arange(n)
    return Scene(Data.of(x, x + noise * np.resize([1, -1, -1, 1], n)))


@pytest.mark.parametrize(
    ("scene", "quantity", "digits", "right", "wrong"),
    [
        (
            noisy_line(2),
            "slope.p",
            3,
            ["0.031", "p = 0.031", "0,031", "0.0309"],
            ["0.03", "0.032", "< 0.0001", "< 0.031"],
        ),
        (noisy_line(0.1), "slope.p", 3, ["< 0.0001", "<.0001", "p < 0,0001"], ["0.0001", "> 0.0001", "< 0.05", "0"]),
        (noisy_line(1e-3, 400), "slope.p", 3, ["< 0.0001", "0"], ["0.0001"]),
        (noisy_line(1e-6), "r_squared", 3, ["> 0.999999", "R² > 0.999999", "1"], ["< 0.999999"]),
        (noisy_line(2), "slope.se", 5, ["0.356", "0.3563", "0.35635"], ["0.36", "0.357"]),
        (noisy_line(2), "sigma2_unbiased", 5, ["5.333", "5.3333"], ["5.33"]),
    ],
)
def test_a_number_typed_as_the_window_shows_it_is_right(scene, quantity, digits, right, wrong):
    question = SheetQuestion("q", "number", digits=digits, solution=Solution(quantity))
    sheet = sheet_of(scene, question)
    for expected in (sheet.key_for("Ann")["q"], stated_answer(sheet.copy_for("Ann").scenes[0].questions[0])):
        assert [text for text in right + wrong if is_right(question, text, expected)] == right


@pytest.mark.parametrize("text", ["3.1×10^-5", "3.1*10^-5", "3.10 x 10^-5", "3,1×10⁻⁵", "p = 3.1e-5"])
def test_an_answer_may_have_a_power_of_ten(text):
    assert [is_right(SheetQuestion("q", "number"), text, RightNumber(value)) for value in (3.1e-5, 3.1e-4)] == [
        True,
        False,
    ]


def rivals():
    """Two columns predict y about equally well. A third is best of all, but only on rows that have no x."""
    a, b, c, noise = np.random.RandomState(3).normal(size=(4, 300))
    y = a + b + noise
    c[:30] = y[:30] = np.linspace(-300, 300, 30)
    rows = (f"{'' if at < 30 else a[at]},{y[at]},{b[at]},{c[at]},{at}" for at in range(300))
    table = table_from_text("\n".join(["Rain (mm),Yield,Sun hours,Wind,Private", *rows]))
    return to_scene(table, ReadOptions(x="Rain (mm)", y="Yield")).scene


def columns_of(copy):
    table = copy.scenes[0].data.table
    return {column.name: column.cells.take(table.live_ids) for column in table.columns}


def test_the_best_predictor_is_that_of_each_students_own_table():
    question = SheetQuestion("q", "choice", choices=("rain", "Sun", "Wind"), solution=Solution(rule="predictor"))
    sheet, seen = sheet_of(rivals(), question, Variation("subset", 15)), set()
    for name in "ABCDEFGHIJKL":
        columns = columns_of(copy := sheet.copy_for(name))
        y = columns.pop("Yield")
        assert list(columns) == ["Rain (mm)", "Sun hours", "Wind"]
        best = question.choices[np.argmax([abs(np.corrcoef(x, y)[0, 1]) for x in columns.values()])]
        assert sheet.key_for(name)["q"] == stated_answer(copy.scenes[0].questions[0]) == best
        seen.add(best)
    assert seen >= {"rain", "Sun"}
    assert doubted_questions(sheet) == []
    assert "“Snu”" in sheet_of(rivals(), replace(question, choices=("rain", "Snu"))).key_for("A")["q"].reason


@pytest.mark.parametrize(
    ("solution", "rule"),
    [
        (Solution("r", limits=(0.0,), outcomes=(2, 0)), lambda r: "c" if r < 0 else "a"),
        (
            Solution("r", limits=(0.4, 0.8), outcomes=(0, 1, 2), ignores_sign=True),
            lambda r: "a" if abs(r) < 0.4 else "b" if abs(r) < 0.8 else "c",
        ),
    ],
)
def test_a_choice_follows_the_sign_or_size_of_a_number(solution, rule):
    question = SheetQuestion("q", "choice", choices=("a", "b", "c"), solution=replace(solution, rule="number"))
    question = with_choices(question, "new\nc\nb\na")
    sheet = sheet_of(Scene(Data.of(*np.random.RandomState(0).rand(2, 99))), question, Variation("subset", 4))
    wanted = {name: rule(np.corrcoef(*columns_of(sheet.copy_for(name)).values())[0, 1]) for name in "ABCDEFGHIJKL"}
    assert {name: sheet.key_for(name)["q"] for name in wanted} == wanted
    assert len(set(wanted.values())) == len(solution.outcomes)
    assert isinstance(sheet_of(noisy_line(1), with_choices(question, "b\nc")).key_for("A")["q"], Undefined)


def test_a_fixed_key_is_doubted_only_on_varying_data():
    typed = SheetQuestion("q", "number", solution=Solution(value=1.0))
    assert [doubted_questions(sheet_of(noisy_line(1), typed, Variation(each, 4))) for each in ("same", "subset")] == [
        [],
        [1],
    ]


def doubted_questions(sheet):
    return [each.number for each in check_copies({Student("A"): sheet}, [Student("A")]).doubts]
