"""The `regression-lab mark` command."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from cli.worksheets import show_progress
from core.base.bidi import isolated, one_line
from core.base.language import tr, trn
from core.saving.loader import load_document
from core.worksheets.alterations import Alteration, alterations_of
from core.worksheets.decisions import MarksFile
from core.worksheets.gradebook import gradebook, result_as_json
from core.worksheets.marking import mark_folder
from core.worksheets.marks import ClassMarks, Marked
from core.worksheets.returned import FileReader


def _warnings(marks: ClassMarks) -> Iterator[str]:
    yield from marks.notes
    yield from (tr("Not marked: {file}.", file=file) + f" {reason}" for file, reason in marks.unmarked)
    for result in marks.results:
        name, files = result.label, "; ".join(isolated(each.file) for each in result.files)
        if result.is_unlisted:
            yield tr("Not on the class list: {student}, in {files}.", student=name, files=files)
        if result.status == "conflict" and len(result.files) == 1:
            yield tr(
                "Conflict: {student} has only {file}, which you passed over. It counts if you choose it in the window.",
                student=name,
                file=files,
            )
        elif result.status == "conflict":
            yield tr(
                "Conflict: {student} has different answers in {files}. Choose one in the window, or remove the others.",
                student=name,
                files=files,
            )
        for number, answer in enumerate(result.counted.answers if result.counted else (), 1):
            if answer.outdated:
                yield tr(
                    "Changed since you marked it: question {number} of {student}. Your mark and comment are not used.",
                    number=number,
                    student=name,
                )
    for number, left in enumerate(marks.left_to_mark, 1):
        if left:
            yield trn(
                "Question {number} has {count} answer left to mark in the window.",
                "Question {number} has {count} answers left to mark in the window.",
                left,
                number=number,
            )


def _write_feedback(marks: ClassMarks, arguments: Namespace) -> None:
    from PySide6.QtCore import QLocale

    from gui.printing.feedback import write_feedback
    from gui.printing.figure import start_without_window
    from gui.printing.pages import usual_paper

    start_without_window()
    paper = usual_paper(QLocale.system())
    write_feedback(marks, arguments.feedback, paper, arguments.master.stem, arguments.right_answers, show_progress)


def run(arguments: Namespace) -> None:
    if arguments.right_answers and not arguments.feedback:
        arguments.wrong_call(tr("--right-answers needs --feedback"))
    master = load_document(arguments.master)
    kept = MarksFile.beside(master, arguments.master)
    alterations: dict[str, set[Alteration]] = {}

    def compare(marked: Marked, reader: FileReader) -> None:
        alterations[marked.file] = alterations_of(marked, reader)

    own = arguments.master, kept.path
    marks = mark_folder(master, arguments.folder, own, show_progress, arguments.class_name, on_marked=compare)
    marks = marks.with_decisions(kept.read())
    if arguments.feedback:
        _write_feedback(marks, arguments)
    for line in _warnings(marks):
        print(one_line(line), file=sys.stderr)
    if arguments.json:
        print(json.dumps([result_as_json(each, alterations) for each in marks.results], ensure_ascii=False, indent=1))
    else:
        sys.stdout.write(gradebook(marks, alterations))
