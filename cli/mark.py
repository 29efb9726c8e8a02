"""The `regression-lab mark` command."""

import json
import sys
from argparse import Namespace

from cli.worksheets import show_progress
from core.base.bidi import isolated, one_line
from core.saving.loader import load_document
from core.worksheets.gradebook import gradebook, result_as_json
from core.worksheets.marking import mark_folder


def run(arguments: Namespace) -> None:
    marks = mark_folder(load_document(arguments.master), arguments.folder, arguments.master, show_progress)
    lines = [*marks.notes, *(f"Not marked: {file}. {reason}" for file, reason in marks.unmarked)]
    for result in (each for each in marks.results if not each.counted):
        name, files = isolated(result.student), "; ".join(isolated(each.file) for each in result.files)
        lines.append(f"Conflict: {name} has different answers in {files}. None counts until you remove all but one.")
    for line in lines:
        print(one_line(line), file=sys.stderr)
    if arguments.json:
        print(json.dumps(list(map(result_as_json, marks.results)), ensure_ascii=False, indent=1))
    else:
        sys.stdout.write(gradebook(marks))
