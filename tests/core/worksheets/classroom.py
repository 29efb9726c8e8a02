"""What the tests of worksheets share: handing out, answering and marking."""

import json

from core.document.worksheet import Student
from core.worksheets.alterations import alterations_in
from core.worksheets.gradebook import gradebook
from core.worksheets.handing_out import Recipients
from core.worksheets.marking import mark_folder
from core.worksheets.responses import RightNumber


def hand_out(master, names, folder, new_version=False, class_name=None):
    """Returns the master with its record, and what was written."""
    students = names and [Student(each) if isinstance(each, str) else each for each in names]
    batch = Recipients(master, "Bills", students, class_name).tried(new_version).batch(folder)
    return batch.master, batch.write()


def answer(path, name=None, **responses):
    data = json.loads(path.read_text(encoding="utf-8"))
    data["responses"] = responses
    data["student"] = data["student"] if name is None else name
    path.write_text(json.dumps(data), encoding="utf-8")


def gradebook_of(marks):
    return gradebook(marks, alterations_in(marks.counted))


def values(key):
    return {each: right.value if isinstance(right, RightNumber) else right for each, right in key.items()}


def right_answers(master, folder):
    """Returns what marking expects, by student and question. Every file must be marked."""
    marks = mark_folder(master, folder)
    assert not marks.unmarked
    return {
        each.student: values({given.question.key: given.expected for given in each.counted.answers})
        for each in marks.results
    }
