"""`regression-lab hand-out`."""

import sys
from argparse import Namespace

from cli.worksheets import show_progress
from core.base.bidi import isolated
from core.saving.loader import load_document
from core.tables.options import NAMES_LISTED, ReadOptions
from core.worksheets.class_list import read_class_list
from core.worksheets.copies import Worksheet
from core.worksheets.handing_out import HOLDS_ITS_KEY, hand_out


def _names(arguments: Namespace) -> list[str]:
    found = read_class_list(arguments.names, ReadOptions(sheet=arguments.sheet, encoding=arguments.encoding))
    names = found.names(arguments.column)
    accented = [isolated(name) for name in names if not name.isascii()][:NAMES_LISTED]
    if accented and found.may_be_misread and not arguments.encoding:
        advice = "If those are misspelt, hand out again with --encoding."
        print(f"The list was read as {found.encoding}, with {'; '.join(accented)}. {advice}", file=sys.stderr)
    return names


def run(arguments: Namespace) -> None:
    if arguments.names is None and (arguments.column or arguments.folder.is_file()):
        arguments.wrong_call("give the CLASS-LIST and then the FOLDER")
    sheet = Worksheet(load_document(arguments.master), arguments.master.stem)
    names = _names(arguments) if arguments.names else None
    print(hand_out(sheet, names, arguments.folder, show_progress).summary)
    if sheet.practice:
        print(HOLDS_ITS_KEY)
