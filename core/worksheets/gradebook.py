"""A class's marks as CSV and as JSON. Other programs read the headings and codes, so no language changes them."""

from collections.abc import Callable
from typing import Any

from core.base.undefined import Undefined
from core.exports.spreadsheet import as_cell, delimited
from core.worksheets.alterations import Alteration, Alterations
from core.worksheets.marks import Answer, ClassMarks, Result
from core.worksheets.responses import RightNumber

_FLAGS: dict[str, Callable[[Answer], bool]] = {  # not translated
    "To mark": lambda answer: answer.needs_marking,
    "Carried forward": lambda answer: answer.verdict == "carried",
    "Overruled": lambda answer: answer.is_overruled,
}


def _changed(result: Result, alterations: Alterations) -> list[Alteration]:
    return sorted(alterations[result.counted.file]) if result.counted else []


def gradebook(marks: ClassMarks, alterations: Alterations) -> str:
    """Returns CSV, with each question's points and response. A student in conflict has no points.

    The id and the status come after the questions, so that the columns of release 0.2.0 keep their places.
    """
    head = ["Student", "File", "Points", "Out of"]  # not translated
    has_points = [question.kind != "text" for question in marks.questions]
    for place, question in enumerate(marks.questions):
        has_points[place] |= bool(question.out_of) or any(each.out_of for _, each in marks.answers_to(place))
        response = f"Q{place + 1} response"  # not translated
        head += [f"Q{place + 1}", response] if has_points[place] else [response]
    rows = [[*head, "Id", "Class", "Status", *_FLAGS, "Changed"]]  # not translated
    for result in marks.results:
        answers = result.counted.answers if result.counted else []
        if marked := result.counted:
            row = [as_cell(result.student), as_cell(marked.file), str(marked.points), str(marked.out_of)]
        else:
            row = [as_cell(result.student), "", *(("", "") if result.files else ("0", str(result.out_of)))]
        for answer, is_scored in zip(answers, has_points, strict=False):
            if is_scored:
                row.append("" if answer.points is None else str(answer.points))
            row.append(as_cell(answer.response))
        flags = (" ".join(f"Q{at}" for at, each in enumerate(answers, 1) if test(each)) for test in _FLAGS.values())
        row += [""] * (len(head) - len(row))
        changed = " ".join(_changed(result, alterations))
        rows.append([*row, as_cell(result.id), as_cell(result.class_name), result.status, *flags, changed])
    return delimited(rows, ",")


def _entry(answer: Answer) -> dict[str, Any]:
    expected = None if isinstance(answer.expected, Undefined) else answer.expected
    entry: dict[str, Any] = {
        "key": answer.question.key,
        "kind": answer.question.kind,
        "response": answer.response,
        "expected": expected.value if isinstance(expected, RightNumber) else expected,
        "correct": answer.correct,
        "points": answer.points,
        "out_of": answer.out_of,
        "carried": answer.verdict == "carried",
        "overruled": answer.is_overruled,
        "to_mark": answer.needs_marking,
        "comment": answer.comment,
    }
    if isinstance(answer.expected, Undefined):
        entry["undefined"] = {"expected": answer.expected.reason}
    return entry


def result_as_json(result: Result, alterations: Alterations) -> dict[str, Any]:
    """Returns one student's entry in the JSON."""
    marked = result.counted
    entry = {
        "student": result.student,
        "id": result.id or None,
        "class": result.class_name or None,
        "file": marked.file if marked else None,
        "points": marked.points if marked else 0,
        "out_of": result.out_of,
        "status": result.status,
        "changed": _changed(result, alterations),
        "answers": list(map(_entry, marked.answers)) if marked else [],
    }
    return entry | {"files": [each.file for each in result.files]} if result.status == "conflict" else entry
