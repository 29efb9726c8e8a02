"""The `regression-lab hand-out` command."""

import sys
from argparse import Namespace

from cli.parser import CLASS_LIST, FOLDER
from cli.worksheets import show_progress
from core.base.bidi import isolated
from core.base.language import tr, trn
from core.base.limits import RefusedError
from core.base.progress import part_of
from core.document.worksheet import Student
from core.library.worksheets import WORKSHEETS
from core.saving.file_state import FileState, fingerprint_of
from core.saving.hand_outs import add_hand_outs
from core.saving.loader import load_document
from core.tables.parsing.options import NAMES_LISTED, ReadOptions
from core.tables.rows.decoding import assumption_note
from core.worksheets.class_list import TEST_STUDENT_LEFT_OUT, read_class_list
from core.worksheets.handing_out import HOLDS_ITS_KEY, Recipients, not_recorded


def _remade_note(count: int) -> str:
    remade = trn(
        "Remade {count} file as first issued, without your later changes to the master.",
        "Remade {count} files as first issued, without your later changes to the master.",
        count,
    )
    return f"{remade} {tr('To give out the master as it is now, add --new-version.')}"


def _students(arguments: Namespace) -> list[Student]:
    found = read_class_list(arguments.names, ReadOptions(sheet=arguments.sheet, encoding=arguments.encoding))
    students = found.students(arguments.column, arguments.id_column)
    if found.had_test_student:
        print(TEST_STUDENT_LEFT_OUT, file=sys.stderr)
    if found.encoding:
        print(assumption_note(found.encoding), file=sys.stderr)
        if accented := [isolated(each.name) for each in students if not each.name.isascii()][:NAMES_LISTED]:
            print(tr("Some names as they were read: {names}.", names="; ".join(accented)), file=sys.stderr)
    return students


def run(arguments: Namespace) -> None:
    if arguments.names is None and (arguments.column or arguments.id_column or arguments.folder.is_file()):
        arguments.wrong_call(tr("give the {class_list} and then the {folder}", class_list=CLASS_LIST, folder=FOLDER))
    path, new_version = arguments.master, arguments.new_version
    is_shipped = path.resolve() in (each.resolve() for each in WORKSHEETS.values())
    home = FileState(path.stem, None if is_shipped else path, fingerprint_of(path))
    master = load_document(path)
    recipients = Recipients(master, home.title, _students(arguments) if arguments.names else None, arguments.class_name)
    trial = recipients.tried(new_version, part_of(show_progress, 0.0, 0.4))
    batch = trial.batch(arguments.folder)
    for doubt in trial.findings.doubts:
        print(tr("Warning: {problem}", problem=doubt.text), file=sys.stderr)
    if recipients.outdated and not new_version:
        print(_remade_note(len(recipients.outdated)), file=sys.stderr)
    if batch.master is not master:
        try:
            add_hand_outs(batch.master, home)
        except RefusedError as refusal:
            print(not_recorded(refusal), file=sys.stderr)
    print(batch.write(part_of(show_progress, 0.4, 1.0)).summary)
    if any(sheet.practice for _, sheet, _ in batch.copies):
        print(HOLDS_ITS_KEY)
