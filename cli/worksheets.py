"""The arguments that `hand-out` and `mark` take, and their progress."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from cli.parser import CLASS_LIST, COLUMN, ENCODING, FOLDER, NAME, SHEET
from core.base.language import tr, trc


def add_worksheet_arguments(parser: ArgumentParser, command: str) -> None:
    parser.add_argument(
        "master",
        type=Path,
        metavar=trc("a value in the command line's help: the instructor's worksheet", "MASTER"),
        help=tr("the .reglab document with the questions"),
    )
    parser.add_argument("--class", dest="class_name", metavar=NAME, help=tr("the class, if the master serves several"))
    if command == "mark":
        parser.add_argument(
            "folder",
            type=Path,
            metavar=trc("a value in the command line's help", "FOLDER-OR-ZIP"),
            help=tr("the students' files"),
        )
        parser.add_argument("--feedback", type=Path, metavar=FOLDER, help=tr("write a PDF for each marked student"))
        parser.add_argument("--right-answers", action="store_true", help=tr("put the right answers in the feedback"))
        parser.add_argument("--json", action="store_true", help=tr("print JSON, with the right answers"))
        return
    about = tr("a table or a list of names; without it, one file asks for a name")
    parser.add_argument("names", type=Path, nargs="?", metavar=CLASS_LIST, help=about)
    parser.add_argument("folder", type=Path, metavar=FOLDER, help=tr("for the students' files; the key goes beside it"))
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar=COLUMN,
        help=tr("the names' column, by name or position; repeat it to join two"),
    )
    about = tr("the ids' column, by name or position; two students may then share a name")
    parser.add_argument("--id", dest="id_column", metavar=COLUMN, help=about)
    parser.add_argument(
        "--new-version",
        action="store_true",
        help=tr("give the master as it is now to students who already have a file, instead of remaking theirs"),
    )
    parser.add_argument("--sheet", metavar=SHEET, help=tr("a workbook's sheet, by name or position"))
    parser.add_argument("--encoding", metavar=ENCODING, help=tr("the text encoding, such as utf-8 or cp1252"))


def show_progress(done: float) -> None:
    """Prints the share that is done, but only on a terminal, where the next line overwrites it."""
    if sys.stderr.isatty():
        print(f"{done:4.0%}", end="\r", file=sys.stderr, flush=True)
