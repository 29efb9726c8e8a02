"""The arguments that `hand-out` and `mark` take, and their progress."""

import sys
from argparse import ArgumentParser
from pathlib import Path


def add_worksheet_arguments(parser: ArgumentParser, command: str) -> None:
    parser.add_argument("master", type=Path, metavar="MASTER", help="the .reglab document with the questions")
    parser.add_argument("--class", dest="class_name", metavar="NAME", help="the class, if the master serves several")
    if command == "mark":
        parser.add_argument("folder", type=Path, metavar="FOLDER-OR-ZIP", help="the students' files")
        parser.add_argument("--feedback", type=Path, metavar="FOLDER", help="write a PDF for each marked student")
        parser.add_argument("--right-answers", action="store_true", help="put the right answers in the feedback")
        parser.add_argument("--json", action="store_true", help="print JSON, with the right answers")
        return
    about = "a table or a list of names; without it, one file asks for a name"
    parser.add_argument("names", type=Path, nargs="?", metavar="CLASS-LIST", help=about)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="for the students' files; the key goes beside it")
    parser.add_argument(
        "--column", action="append", default=[], help="the names' column, by name or position; repeat it to join two"
    )
    about = "the ids' column, by name or position; two students may then share a name"
    parser.add_argument("--id", dest="id_column", metavar="COLUMN", help=about)
    parser.add_argument(
        "--new-version",
        action="store_true",
        help="give the master as it is now to students who already have a file, instead of remaking theirs",
    )
    parser.add_argument("--sheet", help="a workbook's sheet, by name or position")
    parser.add_argument("--encoding", help="the text encoding, such as utf-8 or cp1252")


def show_progress(done: float) -> None:
    """Prints the share that is done, but only on a terminal, where the next line overwrites it."""
    if sys.stderr.isatty():
        print(f"{done:4.0%}", end="\r", file=sys.stderr, flush=True)
