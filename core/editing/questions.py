"""Edits to a worksheet's questions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from core.base.language import tr
from core.base.limits import RefusedError
from core.document.carried import with_new_keys
from core.document.records import without_records
from core.document.scene import Document, Scene
from core.document.worksheet import MOST_QUESTIONS, Master, SheetQuestion, Solution, new_key
from core.editing.corrections import with_corrections_kept

T = TypeVar("T")


def as_master(document: Document) -> Document:
    """Makes the document a master if it has a question, and is neither a master nor a student's copy yet."""
    needs_secret = not (document.master or document.issued) and any(scene.questions for scene in document.scenes)
    return replace(document, master=Master.new()) if needs_secret else document


def with_question(document: Document, index: int, question: SheetQuestion) -> Document:
    """Puts the question in that scene, in place of the one with its key or after the last."""
    scene = document.scenes[index]
    questions = tuple(({each.key: each for each in scene.questions} | {question.key: question}).values())
    if len(questions) > MOST_QUESTIONS:
        raise RefusedError(tr("A scene holds at most {limit} questions.", limit=MOST_QUESTIONS))
    if questions == scene.questions:
        return document
    if any(
        each.key == question.key and (each.kind, each.choices) != (question.kind, question.choices)
        for each in scene.questions
    ):
        document = with_corrections_kept(document, {question.key})
    return as_master(document.with_scene(index, replace(scene, questions=questions)))


def without_question(document: Document, index: int, key: str) -> Document:
    scene = document.scenes[index]
    questions = tuple(each for each in scene.questions if each.key != key)
    if questions == scene.questions:
        return document
    return with_corrections_kept(document, {key}).with_scene(index, replace(scene, questions=questions))


def with_question_moved(scene: Scene, key: str, step: int) -> Scene:
    questions = list(scene.questions)
    for place in (place for place, each in enumerate(scene.questions) if each.key == key):  # It may just have gone.
        questions.insert(max(place + step, 0), questions.pop(place))
    return replace(scene, questions=tuple(questions))


def prepared_for_document(scenes: Sequence[Scene], document: Document) -> list[Scene]:
    """Prepares scenes to join the document. Their questions get new keys, or are dropped in a student's copy."""
    if document.issued:
        return [replace(scene, questions=()) for scene in scenes]
    own_keys = [{each.key: new_key() for each in scene.questions} for scene in scenes]
    all_keys = {old: new for keys in own_keys for old, new in keys.items()}
    return [
        replace(
            scene, questions=tuple(with_new_keys(each, all_keys | keys) for each in scene.questions), as_issued=None
        )
        for scene, keys in zip(scenes, own_keys, strict=True)
    ]


def with_choices(question: SheetQuestion, lines: str) -> SheetQuestion:
    """Sets the choices from lines of text. The right one stays right if its line moves or is being edited."""
    old, new = question.choices, tuple(line.strip() for line in lines.splitlines() if line.strip())

    def moved(right: int) -> int | None:
        if len(new) == len(old) and (new[right] == old[right] or old[right] not in new):
            return right
        return new.index(old[right]) if old[right] in new else None

    return replace(question, choices=new, solution=(question.solution or Solution()).with_positions(moved))


def with_practice(document: Document, practice: bool) -> Document:
    document = as_master(document)
    return replace(document, master=document.master and replace(document.master, practice=practice))


def without_answer_key(document: Document) -> Document:
    """Removes the right answers and hints, and replaces the secret with one that says nothing of students' data."""
    scenes = (
        replace(scene, questions=tuple(replace(each, solution=None) for each in scene.questions))
        for scene in document.scenes
    )
    issued = document.issued and replace(document.issued, practice=False)
    return as_master(replace(document, scenes=tuple(scenes), master=None, issued=issued))


def for_colleague(master: Document) -> Document:
    """Returns the master with its solutions, but with nothing of any student.

    It has a new secret, since the old one would give away the right answers of every student who could be named.
    """
    fresh = replace(Master.new(), practice=bool(master.master and master.master.practice))
    return replace(without_records(master), master=fresh, student="", responses={}, figures={})


def _with_entry(entries: Mapping[str, T], key: str, value: T | None) -> dict[str, T]:
    return {each: kept for each, kept in {**entries, key: value}.items() if kept}


def with_response(document: Document, key: str, text: str) -> Document:
    return replace(document, responses=_with_entry(document.responses, key, text))


def with_figure(document: Document, key: str, png: bytes | None) -> Document:
    return replace(document, figures=_with_entry(document.figures, key, png))
