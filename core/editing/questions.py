"""Edits to a worksheet's questions."""

from dataclasses import replace

from core.base.limits import RefusedError
from core.document.scene import Document, Scene
from core.document.worksheet import MOST_QUESTIONS, Master, SheetQuestion, new_key


def as_master(document: Document) -> Document:
    """Its first question makes a document a master."""
    needs_secret = not (document.master or document.issued) and any(scene.questions for scene in document.scenes)
    return replace(document, master=Master.new()) if needs_secret else document


def with_question(document: Document, index: int, question: SheetQuestion) -> Document:
    """In that scene: in place of the one with its key, or after the last."""
    scene = document.scenes[index]
    questions = tuple(({each.key: each for each in scene.questions} | {question.key: question}).values())
    if len(questions) > MOST_QUESTIONS:
        raise RefusedError(f"A scene holds at most {MOST_QUESTIONS} questions.")
    if questions == scene.questions:
        return document
    return as_master(document.with_scene(index, replace(scene, questions=questions)))


def without_question(scene: Scene, key: str) -> Scene:
    return replace(scene, questions=tuple(each for each in scene.questions if each.key != key))


def with_question_moved(scene: Scene, key: str, step: int) -> Scene:
    questions = list(scene.questions)
    place = [each.key for each in questions].index(key)
    questions.insert(max(place + step, 0), questions.pop(place))
    return replace(scene, questions=tuple(questions))


def fit_to_join(scene: Scene, document: Document) -> Scene:
    """A copied question is a new one. A student's copy takes no more."""
    questions = () if document.issued else tuple(replace(each, key=new_key()) for each in scene.questions)
    return replace(scene, questions=questions)
