"""The records of what was issued: a master's hand-outs, and the scenes that a student can go back to."""

import secrets
from collections.abc import Iterable
from dataclasses import replace

from core.base.language import tr
from core.base.limits import RefusedError
from core.document.conceal import as_class_first_sees
from core.document.options import Option
from core.document.scene import Document, HandOut, Scene

POSITIVE_ROOT = Option("positive_root", False, undo_label=tr("Change the scale"))
"""In a worksheet of format 2, a prediction under a squared y takes the positive root, as its right answers did."""
_FORMAT_2_ID = "format 2"  # not translated


def check_is_no_copy(document: Document) -> None:
    if document.issued:
        raise RefusedError(tr("This is a student's copy. Handing out and marking need the master."))


def new_hand_out(document: Document, title: str) -> HandOut:
    """Returns a record of the master as it is now, with no edition or students yet."""
    check_is_no_copy(document)
    if not (document.master and document.questions):
        raise RefusedError(tr("The document has no questions yet. Add some with Teach > Add question."))
    return HandOut(
        secrets.token_hex(8), title, document.master, tuple(map(as_class_first_sees, document.renumbered.scenes))
    )


def with_hand_outs(document: Document, others: Iterable[HandOut]) -> Document:
    """Adds the hand-outs and the students that the document lacks. It is returned itself if it lacks none."""
    merged = {each.id: each for each in document.hand_outs}
    for other in others:
        own = merged.setdefault(other.id, other)
        corrections = {each.key: each for each in (*other.corrections, *own.corrections)}
        students = tuple(dict.fromkeys((*own.students, *other.students)))
        if (len(students), len(corrections)) != (len(own.students), len(own.corrections)):
            merged[other.id] = replace(own, students=students, corrections=tuple(corrections.values()))
    hand_outs = tuple(merged.values())
    return document if hand_outs == document.hand_outs else replace(document, hand_outs=hand_outs)


def noted_as_issued(scene: Scene) -> Scene:
    """Returns a student's scene that remembers its present data and model."""
    issued = Scene(scene.data, scene.model, "", marks=scene.marks, settings=scene.settings, look=scene.look)
    return replace(scene, as_issued=issued)


def with_first_records(document: Document) -> Document:
    """Gives a worksheet of format 2 its records.

    That format kept none, so the state in which the file was last saved stands for what was issued.
    """
    if document.issued:
        return document if document.issued.worked_in else document.map_scenes(noted_as_issued)
    if not (document.master and document.questions):
        return document
    # The id is fixed, so that two windows that open the same file make the same record.
    return replace(document, hand_outs=(replace(new_hand_out(document, ""), id=_FORMAT_2_ID),))


def without_records(document: Document) -> Document:
    """Drops the records, because they hold students' names, and rows and columns that an export leaves out."""
    return replace(document, hand_outs=()).map_scenes(lambda scene: replace(scene, as_issued=None))
