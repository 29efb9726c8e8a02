"""Keeping a master's hand-outs in its file, which other windows and the command line may also write."""

from contextlib import suppress
from pathlib import Path

from core.base.language import tr
from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress, part_of
from core.document.records import with_hand_outs
from core.document.scene import Document
from core.saving.file_state import FileState
from core.saving.loader import load_document, load_submission
from core.saving.writer import save_document


def with_saved_hand_outs(document: Document, home: FileState, target: Path | None = None) -> Document:
    """Adds the hand-outs that the document's own file has gained since it was read.

    If `target` is about to be replaced and is another version of the same master, its hand-outs are added too.
    """
    if document.issued:
        return document
    if home.path and home.would_lose_changes(home.path):
        with suppress(RefusedError):  # A file that has gone or is damaged holds nothing to keep.
            document = with_hand_outs(document, load_document(home.path).hand_outs)
    if target and target.absolute() != home.path and document.master:
        with suppress(RefusedError):
            if (other := load_submission(target).master) and other.secret == document.master.secret:
                document = with_hand_outs(document, load_document(target).hand_outs)
    return document


def check_holds_no_record(path: Path) -> None:
    """Refuses to replace a master that has been handed out, since its students' files are marked from it."""
    try:
        has_record = any(each.students for each in load_document(path).hand_outs)
    except RefusedError:  # There is no such file, or it is no document.
        return
    if has_record:
        raise RefusedError(tr("{file} holds the record of what was handed out. Choose another name.", file=path.name))


def add_hand_outs(document: Document, home: FileState, progress: Progress = no_progress) -> str | None:
    """Writes the hand-outs of a document that is otherwise saved into its file, and returns the new fingerprint.

    If somebody else has changed the file, it keeps their changes, and None is returned.
    """
    if home.path is None:
        raise RefusedError(tr("It comes with the app, and has no file of your own."))
    with suppress(OSError):
        if not home.path.stat().st_mode & 0o222:  # An administrator could write it, but has not asked to.
            raise RefusedError(tr("{file} is read-only.", file=home.path.name))
    if not home.would_lose_changes(home.path):
        return save_document(document, home.path, progress)
    saved = load_document(home.path, part_of(progress, 0.0, 0.5))
    if saved.issued:
        raise RefusedError(tr("{file} has been replaced by a student's copy.", file=home.path.name))
    save_document(with_hand_outs(saved, document.hand_outs), home.path, part_of(progress, 0.5, 1.0))
    return None
