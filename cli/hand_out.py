"""`regression-lab hand-out`."""

from argparse import Namespace

from cli.worksheets import show_progress
from core.saving.loader import load_document
from core.tables import ReadOptions
from core.worksheets.class_list import read_class_list
from core.worksheets.copies import Worksheet
from core.worksheets.handing_out import HOLDS_ITS_KEY, hand_out


def run(arguments: Namespace) -> None:
    if arguments.names is None and (arguments.column or arguments.folder.is_file()):
        arguments.wrong_call("give the CLASS-LIST and then the FOLDER")
    sheet = Worksheet(load_document(arguments.master), arguments.master.stem)
    options = ReadOptions(sheet=arguments.sheet, encoding=arguments.encoding)
    names = arguments.names and read_class_list(arguments.names, options).names(arguments.column)
    print(hand_out(sheet, names, arguments.folder, show_progress).summary)
    if sheet.practice:
        print(HOLDS_ITS_KEY)
