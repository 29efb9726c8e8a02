"""A worksheet of format 2 gets today's keys, and keeps what is needed to mark the files that it handed out."""

from dataclasses import replace
from functools import partial

from core.document.keys import with_question_keys
from core.document.records import POSITIVE_ROOT
from core.document.reveal import on_side
from core.document.scene import Document, Scene
from core.document.worksheet import Rewording, SheetQuestion, in_new_words
from core.saving.old_keys import number_key


def _key(sides: tuple[Scene, ...], old: str) -> str:
    """Returns today's key for an old one. A missing group keeps its number, so that two choices stay distinct."""
    return number_key(old, sides).replace("group[?]", f"group[?{old.removeprefix('group_').partition('.')[0]}]")


def _with_questions_named(scene: Scene) -> Scene:
    before, after = on_side(scene, False), on_side(scene, True)

    def named(old: SheetQuestion) -> SheetQuestion:
        # In format 2 a figure could be attached to every answer.
        new = replace(with_question_keys(old, partial(_key, (before, after))), wants_figure=True)
        if not (old.solution and old.solution.quantity and new.solution):
            return new
        key = _key((after if old.solution.after_reveal else before,), old.solution.quantity)
        return replace(new, solution=replace(new.solution, quantity=key))

    return replace(scene, questions=tuple(map(named, scene.questions)))


def _with_same_roots(scene: Scene, is_copy: bool) -> Scene:
    """Keeps format 2's positive root of a squared y wherever a question may depend on it.

    A student's copy does not say what its questions ask for, and the student may have to square y, so any number
    question there counts.
    """
    predictions = (each for each in scene.questions if each.quantity.startswith("prediction@"))
    squared = any(on_side(scene, each.follows_reveal).data.scale("y").kind == "square" for each in predictions)
    may_be_asked = is_copy and any(each.kind == "number" for each in scene.questions)
    return POSITIVE_ROOT.set(scene, True) if squared or may_be_asked else scene


def with_questions_migrated(document: Document) -> Document:
    scenes = (_with_questions_named(_with_same_roots(each, document.issued is not None)) for each in document.scenes)
    named = replace(document, scenes=tuple(scenes))
    rewordings = tuple(
        Rewording(was.key, old, new)
        for (_, was), (_, now) in zip(document.questions, named.questions, strict=True)
        for old, new in zip((was.text, *was.choices), (now.text, *now.choices), strict=True)
        if old != new
    )
    chosen = {each.key for _, each in document.questions if each.kind == "choice"}
    return replace(
        named,
        master=document.master and replace(document.master, rewordings=rewordings),
        issued=document.issued and replace(document.issued, rewordings=rewordings),
        responses={
            key: in_new_words(rewordings, key, text) if key in chosen else text
            for key, text in document.responses.items()
        },
    )
