"""A seeded walk of an instructor who has handed a worksheet out, and goes on to present, reset and edit its master.

Each move names what it was asked to change. Every other cell and setting must stay, and so must every student's marks.
WALKS=20 in the environment takes more seeds.
"""

import os
import random
from dataclasses import replace

import numpy as np
import pytest

from core.analysis.prediction import with_prediction_at
from core.document.conceal import awaits_reveal, hidden_until_reveal
from core.document.options import LEVEL, ORIGINAL_VIEW, chosen_options
from core.document.recipe import Condition
from core.document.reveal import REVEALED, on_side, staged
from core.document.scene import Document
from core.document.worksheet import Master, SheetQuestion, Solution, Variation
from core.editing import columns, edits, groups, scenes
from core.editing.questions import with_choices, with_question, without_question
from core.saving.loader import load_document
from core.saving.writer import save_document
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions
from core.topics.inference.settings import with_readings
from core.topics.other_fits.nearby import with_width
from tests.core.worksheets.classroom import hand_out, right_answers
from tests.thorough import one_in

MOVES = 40
PRIVATE = "Pupil"
TABLE = "Name,Spare,Hours,Sleep,Mark,Dose\n" + "".join(
    f"{PRIVATE} {row},{row % 5},{row % 9 + 1},{row * row % 11},{40 + 2 * row + row**3 % 17},{dose}\n"
    for row, dose in enumerate(["5", "10", "placebo"] * 8)
)
SPARE, HOURS, SLEEP, MARK, DOSE = range(1, 6)
CORRECTIONS = ("slope", "intercept", "placebo", "10")
"""The right answers that the question "corrected" may be given. The last two stand for the slopes of those groups."""
WITH_AXES = ("roles", "marks")


def first_master(doses_are_text):
    """Three scenes: a subset with questions, one whose reveal leaves a point out, and one that reveals its fit."""
    options = ReadOptions(x="Sleep", y="Spare", group="Dose" if doses_are_text else None)
    scene = columns.set_groups(to_scene(table_from_text(TABLE), options).scene, DOSE)
    for x, y in ((SLEEP, SPARE), (HOURS, MARK)):
        scene = columns.set_axis_column(columns.set_axis_column(scene, "x", x), "y", y)
        scene = with_readings(with_width(with_prediction_at(scene, x + 0.5), x + 0.25), (float(y),))
    by_size = Solution("slope", rule="number", limits=(2.0,), outcomes=(0, 1))
    questions = (
        SheetQuestion("corrected", "number", "Which?", solution=Solution("slope", hint="slope")),
        SheetQuestion("low", "number", "From?", solution=Solution("slope.low")),
        SheetQuestion("group", "number", "Placebo?", solution=Solution(key_for(scene, "placebo"))),
        SheetQuestion("size", "choice", "It is", ("flat", "steep"), solution=by_size),
    )
    afterwards = SheetQuestion("after", "number", "Without it?", solution=Solution("slope", after_reveal=True))
    without_one = edits.change_points(scene, np.array([3]), included=False)
    document = Document.of(
        replace(scene, questions=questions, variation=Variation("subset", 18)),
        replace(staged(scene, without_one), questions=(afterwards,)),
        hidden_until_reveal(scene, "fit"),
    )
    return replace(document, master=Master("secret"))


def key_for(scene, correction):
    """It is None if the scene no longer has that group."""
    if correction in ("slope", "intercept"):
        return correction
    return f"group[{correction}].slope" if correction in (group.name for group in scene.groups) else None


def worked_out(path):
    """Each of the corrections, from the points in a student's file."""
    scene = load_document(path).scenes[0]
    points = scene.points.all
    values = dict(zip(CORRECTIONS, np.polyfit(points.x, points.y, 1), strict=False))
    for index, group in enumerate(scene.groups):
        values[group.name] = np.polyfit(points.x[points.group == index], points.y[points.group == index], 1)[0]
    return values


def facts_of(scene):
    """Yields a topic, the ids of the columns that it is about, and a value. None depends on a column's position."""
    data, table = scene.data, scene.data.table

    def id_of(index):
        return None if index is None else data.id_of(index)

    for index, column in enumerate(table.columns):
        yield "name", (id_of(index),), column.name
        yield "scale", (id_of(index),), column.scale
        for topic, cells in (("cells", column.cells), ("cells as given", column.as_given)):
            yield topic, (id_of(index),), [column.text(cells.at(row)) for row in range(table.given_rows)]
    for key, value in {**scene.settings, **chosen_options(scene)}.items():
        topic, *ids = key.split("@")
        if topic not in (REVEALED.key, ORIGINAL_VIEW.key):
            yield topic, tuple(map(int, ids)), value
    yield "roles", (), [id_of(index) for index in (data.roles.x, data.roles.y, data.roles.group, data.roles.label)]
    yield "filter", (), [replace(each, column=id_of(each.column)) for each in data.where]
    yield "rows", (), (table.live_ids.tolist(), table.left_out.take(table.live_ids).tobytes())
    yield "model", (), scene.model
    yield "topic", (), scene.look.topic
    yield "marks", (), scene.marks
    yield "questions", (), (scene.questions, scene.variation)


def facts(document):
    """By the scene's name, the side of its reveal, the topic and the columns."""
    return {
        (scene.name, after, topic, ids): value
        for scene in document.scenes
        for after in (False, True)
        for topic, ids, value in facts_of(on_side(scene, after))
    }


def differences(one, other):
    return {key for key in one.keys() | other.keys() if one.get(key) != other.get(key)}


class Instructor:
    """A move returns what it may change in the open scene: topics of `facts_of`, and the ids of whole columns."""

    def __init__(self, lab, answers, folder, seed):
        self.lab, self.session, self.answers, self.random = lab, lab.session, answers, random.Random(seed)
        self.path, self.folder = folder / "master.reglab", folder / "class"
        master = first_master(doses_are_text=seed % 2)
        master = master.with_scenes(replace(each, name=f"Part {each.id}") for each in master.scenes)
        master, written = hand_out(master, ["Ann", "Bo"], self.folder)
        self.values = {path.stem: worked_out(path) for path in written.files}
        self.marks, self.correction = right_answers(master, self.folder), "slope"
        save_document(master, self.path)
        self.reopen()

    @property
    def facts(self):
        return facts(self.session.document)

    @property
    def data(self):
        return self.session.scene.data

    def keys(self, *names):
        self.lab.window.activateWindow()
        self.lab.canvas.setFocus()
        self.lab.keys(*names)

    def edit(self, change):
        self.session.edit("Edit", change)
        self.lab.settle()

    def edit_document(self, change, show=None):
        self.session.edit_document("Edit", change, self.session.scene_index if show is None else show)
        self.lab.settle()

    def any_column(self):
        return self.random.choice([at for at, each in enumerate(self.data.table.columns) if each.kind == "number"])

    def drag(self):
        self.lab.menu("Zoom to data")
        if self.lab.points:
            self.lab.drag(self.random.choice(self.lab.points), self.lab.canvas.rect().center())
            self.session.select([])
        return ("cells",)

    def leave_out(self):
        self.keys("]", "X")
        self.session.select([])
        return ("rows",)

    def degree(self):
        self.keys(self.random.choice("+-"))
        return ("model",)

    def level(self):
        self.session.set(LEVEL, self.random.choice([0.8, 0.9, 0.99]))
        return (LEVEL.key,)

    def residuals(self):
        self.keys("E")
        return ("residuals",)

    def axis(self):
        self.edit(lambda scene: columns.set_axis_column(scene, self.random.choice("xy"), self.any_column()))
        return WITH_AXES

    def regroup(self):
        self.edit(lambda scene: columns.set_groups(scene, self.random.choice([None, self.any_column()])))
        return WITH_AXES

    def filter(self):
        self.edit(lambda scene: columns.set_filter(scene, (Condition(self.any_column(), ">", 5.0),)))
        return ("filter",)

    def rename_column(self):
        self.edit(lambda scene: columns.rename_column(scene, self.any_column(), f"C{self.random.randrange(99)}"))
        return "name", "questions"

    def rename_group(self):
        if not self.session.scene.grouped:
            return ()
        index = self.random.randrange(len(self.data.groups))
        self.edit(lambda scene: groups.rename_group(scene, index, f"G{self.random.randrange(99)}"))
        return "questions", self.data.id_of(self.data.roles.group)

    def restore(self):
        self.edit(columns.restored)
        return "cells", "rows"

    def page(self):
        self.keys(self.random.choice(["PgDown", "PgDown", "PgUp"]))

    def go_to_a_scene(self):
        self.session.go_to(self.random.choice([0, self.random.randrange(len(self.session.document.scenes))]))

    def drop_column(self):
        unused = sorted(set(range(len(self.data.table.columns))) - set(self.data.columns_in_use))
        if not unused:
            return ()
        index, step = self.random.choice(unused), self.lab.open_topic("data/columns")
        step.chooser.activated.emit(index)
        self.lab.settle()
        dropped, before = self.data.id_of(index), self.facts
        self.lab.push(step.drop)
        assert dropped not in map(self.data.id_of, range(len(self.data.table.columns)))
        self.expect_one_undo_gives(before)
        return dropped, "topic", "data.step"

    def reset(self):
        name, before, revision = self.session.scene.name, self.facts, self.session.history.revision
        asked = [replace(each, solution=None) for each in self.session.scene.questions]
        self.keys("R")
        left = {key for key in differences(self.prepared, self.facts) if key[0] == name and key[2] != "questions"}
        assert not left
        if self.session.history.revision is not revision:
            self.expect_one_undo_gives(before)
        assert asked == [replace(each, solution=None) for each in self.session.scene.questions]
        return {key[2] for key in (*before, *self.prepared)}

    def expect_one_undo_gives(self, before):
        after = self.facts
        self.keys("Ctrl+Z")
        assert not differences(before, self.facts)
        self.keys("Ctrl+Y")
        assert not differences(after, self.facts)

    def undo(self):
        """It may change any scene, so all that is checked is that redo is its inverse, and that the marks follow."""
        if self.session.history.undo_label:
            before = self.facts
            self.keys("Ctrl+Z", "Ctrl+Y")
            assert not differences(before, self.facts)
            self.keys("Ctrl+Z")
            self.expected = self.facts

    def change_question(self, change):
        if self.session.scene.questions:
            question = self.random.choice(self.session.scene.questions)
            self.edit_document(lambda document: change(document, self.session.scene_index, question))
        return ("questions",)

    def reword(self):
        def reworded(document, index, question):
            question = with_choices(question, "\n".join(reversed(question.choices)))
            return with_question(document, index, replace(question, text=f"{question.text}!"))

        return self.change_question(reworded)

    def delete_question(self):
        return self.change_question(lambda document, index, question: without_question(document, index, question.key))

    def correct(self):
        """The hint records what the instructor meant, since undo and redo move it along with the solution."""
        scene, correction = self.session.scene, self.random.choice(CORRECTIONS)
        key = key_for(scene, correction)
        is_dose = scene.data.roles.group is not None and scene.data.id_of(scene.data.roles.group) == DOSE
        for question in scene.questions:
            if question.key == "corrected" and key and (is_dose or key == correction):
                new = replace(question, solution=Solution(key, hint=correction))
                self.edit_document(lambda document, new=new: with_question(document, self.session.scene_index, new))
        return ("questions",)

    def delete_scene(self):
        name, index = self.session.scene.name, self.session.scene_index
        if len(self.session.document.scenes) > 2:
            self.edit_document(lambda document: scenes.removed(document, index), 0)
            self.expected = {key: value for key, value in self.expected.items() if key[0] != name}

    def present(self):
        """Nothing that is played may reach the document, and each question stays as the class last saw it."""
        outside = self.prepared, self.expected
        self.keys("Shift+F5")
        self.prepared = self.facts
        assert self.session.presenting
        assert all(awaits_reveal(scene) for scene in self.session.document.scenes if scene.question)
        for _ in range(self.random.randrange(1, 6)):
            self.make(self.random.choice([self.page, self.page, self.drag, self.degree, self.reset, self.undo]))
            assert PRIVATE not in self.on_screen()
        revealed = [REVEALED.of(scene) for scene in self.session.document.scenes]
        self.keys("Esc")
        assert not self.session.presenting
        assert [REVEALED.of(scene) for scene in self.session.document.scenes] == revealed
        self.prepared, self.expected = outside

    def on_screen(self):
        table = getattr(self.lab.topic, "table", None)
        cells = [table.points.text(0, place) for place in range(table.points.columnCount())] if table else []
        return " ".join([self.lab.words(), *cells])

    def reopen(self):
        self.lab.window.documents.open(self.path)
        self.keys()
        self.lab.settle()
        self.prepared = self.facts

    def save(self):
        self.keys("Ctrl+S")
        assert not self.session.unsaved
        self.prepared = self.facts
        self.expect_marks(load_document(self.path))
        if self.random.random() < 0.5:
            self.reopen()

    def make(self, move):
        print(move.__name__, end=" ")
        name, self.expected = self.session.scene.name, self.facts
        asked = set(move() or ())
        self.lab.settle()
        changed = differences(self.expected, self.facts)
        assert not {key for key in changed if key[0] != name or asked.isdisjoint((key[2], *key[3]))}

    def expect_marks(self, master):
        for _, question in master.questions:
            if question.key == "corrected":  # once it is deleted, its last correction stands
                self.correction = question.solution.hint
        for student, marks in right_answers(master, self.folder).items():
            assert marks == self.marks[student] | {"corrected": pytest.approx(self.values[student][self.correction])}

    def move(self):
        often = [self.present, self.reset, self.drop_column, self.undo, self.correct, self.page, self.go_to_a_scene]
        edited = [self.drag, self.leave_out, self.degree, self.level, self.residuals, self.axis, self.regroup]
        edited += [self.filter, self.rename_column, self.rename_group, self.restore, self.reword, self.save]
        self.make(self.random.choice(4 * often + 2 * edited + [self.delete_question, self.delete_scene]))
        self.expect_marks(self.session.kept_document)


@pytest.mark.parametrize("seed", one_in(2, range(2 * int(os.environ.get("WALKS", "1")))))
def test_no_cell_setting_or_mark_changes_unasked(lab, answers, tmp_path, seed):
    instructor = Instructor(lab, answers, tmp_path, seed)
    for _ in range(MOVES):
        instructor.move()
    instructor.make(instructor.save)
