"""`regression-lab mark`."""

import json
import sys
from argparse import Namespace

from cli.worksheets import show_progress
from core.base.bidi import one_line
from core.saving.loader import load_document
from core.worksheets.copies import Worksheet
from core.worksheets.marking import as_data, gradebook, mark_folder


def run(arguments: Namespace) -> None:
    sheet = Worksheet(load_document(arguments.master))
    marks = mark_folder(sheet, arguments.folder, arguments.master, show_progress)
    for file, reason in marks.unmarked:
        print(one_line(f"Not marked: {file}. {reason}"), file=sys.stderr)
    if arguments.json:
        print(json.dumps(list(map(as_data, marks.students)), ensure_ascii=False, indent=1))
    else:
        sys.stdout.write(gradebook(marks))
