"""Worksheets and challenges across languages. The module is also the program that the other language's process runs."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from core.base.language import CATALOGUE_VARIABLE, show_count
from core.challenges.catalogue import CHALLENGES
from core.document.data import Data
from core.document.scene import Document, Scene
from core.document.worksheet import Master, SheetQuestion, Solution, Student, Variation
from core.library.worksheets import WORKSHEETS
from core.saving.loader import load_document
from core.saving.writer import save_document
from core.worksheets.class_list import read_class_list
from core.worksheets.decisions import MarksFile
from core.worksheets.handing_out import Recipients
from core.worksheets.marking import mark_folder
from core.worksheets.shipped import load_shipped_master
from tests.core.worksheets.classroom import answer, gradebook_of, hand_out

ROOT = Path(__file__).parents[3]
SIMPSON = next(path for path in WORKSHEETS.values() if "simpson" in path.name)


def write_master(path):
    """A subset with a blank group, whose counts are large enough for a thousands mark."""
    x, group = np.arange(1500.0), np.resize([0, np.nan], 1500)
    data = Data.of(x, 2 * x + np.sin(x), group, ("A",))
    keys = "slope", "n", "group[(none)].slope", "test.df"
    questions = [SheetQuestion(f"q{at}", "number", "What?", solution=Solution(key)) for at, key in enumerate(keys)]
    questions.append(SheetQuestion("way", "choice", "It", ("rises", "falls"), solution=Solution(choice=0)))
    scene = Scene(data, questions=tuple(questions), variation=Variation("subset", 1200))
    save_document(Document((scene,), master=Master("secret", practice=True)), path)


def hand_out_and_answer(folder):
    master, done = hand_out(load_document(folder.parent / "master.reglab"), ["Jörg"], folder / "own")
    save_document(master, folder / "recorded.reglab")
    answer(done.files[0], q0="2,00", q1=show_count(1200), q2="3", q3=show_count(1198), way="rises")
    marks = mark_folder(master, folder / "own")
    result = marks.results[0]
    MarksFile.beside(master, folder / "recorded.reglab").write(result.deciding({}, result.counted.answers[2], 0.5, ""))
    _, done = hand_out(load_shipped_master(SIMPSON), ["Right", "Wrong"], folder / "shipped")
    for path, choice in zip(done.files, (1, 0), strict=True):
        answer(path, q2=load_document(path).questions[1][1].choices[choice])


def marked(folder):
    """Marks with the record and without it, and with the shipped master as this language's gallery opens it."""
    recorded = load_document(path := folder / "recorded.reglab")
    marks = mark_folder(recorded, folder / "own").with_decisions(MarksFile.beside(recorded, path).read())
    unrecorded = mark_folder(load_document(folder.parent / "master.reglab"), folder / "own")
    shipped = mark_folder(load_shipped_master(SIMPSON), folder / "shipped")
    return {
        "gradebook": gradebook_of(marks),
        "points": [[each.points for each in file.answers] for file in (*marks.counted, *unrecorded.counted)],
        "shipped": [(each.answers[1].verdict, f"{each.answers[0].expected.value:.9g}") for each in shipped.counted],
        "outdated": len(Recipients(recorded, "Bills", [Student("Jörg")]).outdated),
    }


def played():
    rounds = [challenge.round("1234", index) for challenge in CHALLENGES for index in range(5)]
    answers = (getattr(each, "solution", each.scene) for each in rounds)
    return [(own.points.all.y.tolist(), each.judge(own).score) for each, own in zip(rounds, answers, strict=True)]


def test_marks_files_and_challenges_are_the_same_in_every_language(tmp_path, made_up_catalogue):
    english, other = tmp_path / "english", tmp_path / "other"
    write_master(tmp_path / "master.reglab")
    hand_out_and_answer(english)
    command = sys.executable, "-m", "tests.core.worksheets.test_languages", other, english
    environment = os.environ | {CATALOGUE_VARIABLE: str(made_up_catalogue)}
    there = json.loads(subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, check=True).stdout)
    here, crossed = marked(english), marked(other)

    assert here["points"] == [[1, 1, 0.5, 1, 1], [1, 1, 0, 1, 1]]
    assert ([verdict for verdict, _ in here["shipped"]], here["outdated"]) == (["right", "wrong"], 0)
    assert there == json.loads(json.dumps([here, played()]))
    assert crossed | {"gradebook": ""} == here | {"gradebook": ""}
    assert (other / "own key.csv").read_bytes() == (english / "own key.csv").read_bytes()
    copies = [json.loads((each / "own" / "Jörg.reglab").read_bytes()) | {"responses": {}} for each in (english, other)]
    assert copies[0] == copies[1]
    choices = [load_document(each / "shipped" / "Right.reglab").questions[1][1].choices for each in (english, other)]
    assert not set(choices[0]) & set(choices[1])


@pytest.mark.parametrize(
    "text",
    [
        "Nr.;Nachname;Vorname;Matr.-Nr.\n1;Ruiz Gil;Ana;77\n",
        "Vorname,Nachname,Anmeldename\nAna,Ruiz Gil,77\n",
        "DNI;Primer apellido;Segundo apellido;Nombre\n77;Ruiz;Gil;Ana\n",
        "Nombre,Apellido(s),Correo electrónico\nAna,Ruiz Gil,77\n",
    ],
)
def test_a_class_list_with_german_or_spanish_headings_is_understood(tmp_path, text):
    (path := tmp_path / "class.csv").write_text(text, encoding="utf-8")
    found = read_class_list(path)
    assert found.students_in(found.likely_columns, found.likely_id_column) == [Student("Ana Ruiz Gil", "77")]


if __name__ == "__main__":
    own_folder, english_folder = map(Path, sys.argv[1:])
    hand_out_and_answer(own_folder)
    print(json.dumps([marked(english_folder), played()]))
