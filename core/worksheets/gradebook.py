"""A class's marks as CSV and as JSON."""

from typing import Any

from core.base.undefined import Undefined
from core.exports.spreadsheet import as_cell, delimited
from core.worksheets.marking import Answer, ClassMarks, Result
from core.worksheets.responses import RightNumber


def gradebook(marks: ClassMarks) -> str:
    """Returns CSV. Each question has its response and, unless it is free text, its 1 or 0. A conflict has no points."""
    head = ["Student", "File", "Points", "Out of", "Status"]
    for number, question in enumerate(marks.questions, 1):
        head += [f"Q{number} response"] if question.kind == "text" else [f"Q{number}", f"Q{number} response"]
    rows = [head]
    for result in marks.results:
        if not (marked := result.counted):
            row = [as_cell(result.student), "", "", "", result.status]
            rows.append(row + [""] * (len(head) - len(row)))
            continue
        row = [as_cell(marked.student), as_cell(marked.file), str(marked.points), str(marked.out_of), result.status]
        for question, answer in zip(marks.questions, marked.answers, strict=True):
            if question.kind != "text":
                row.append("" if answer.correct is None else str(int(answer.correct)))
            row.append(as_cell(answer.response))
        rows.append(row)
    return delimited(rows, ",")


def _entry(answer: Answer) -> dict[str, Any]:
    asked = {"key": answer.question.key, "kind": answer.question.kind, "response": answer.response}
    if isinstance(expected := answer.expected, Undefined):
        return asked | {"expected": None, "correct": None, "undefined": {"expected": expected.reason}}
    right = expected.value if isinstance(expected, RightNumber) else expected
    return asked | {"expected": right, "correct": answer.correct}


def result_as_json(result: Result) -> dict[str, Any]:
    """Returns one student's entry in the JSON."""
    if not (marked := result.counted):
        totals = {"student": result.student, "file": None, "points": 0, "out_of": result.files[0].out_of}
        return totals | {"status": result.status, "answers": [], "files": [each.file for each in result.files]}
    totals = {"student": marked.student, "file": marked.file, "points": marked.points, "out_of": marked.out_of}
    return totals | {"status": result.status, "answers": list(map(_entry, marked.answers))}
