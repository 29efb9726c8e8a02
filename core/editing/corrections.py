"""Corrections: the master's present solutions, carried over to the questions as they were issued."""

from dataclasses import replace

from core.document.conceal import unanswered
from core.document.reveal import is_staged, on_side
from core.document.scene import Document, HandOut, Scene
from core.document.worksheet import SheetQuestion, Solution


def key_in(target: Scene, key: str, source: Scene) -> str | None:
    """Translates a quantity's key between scenes whose groups differ in order. It is None if the group is absent."""
    for index, level in enumerate(source.data.grouping.levels):
        if key.startswith(prefix := f"group_{index + 1}."):
            levels = target.data.grouping.levels
            return f"group_{levels.index(level) + 1}.{key.removeprefix(prefix)}" if level in levels else None
    return key


def _issued_position(position: int, now: tuple[str, ...], issued: tuple[str, ...]) -> int | None:
    """Finds a choice by its words or, if it was reworded, as the one whose words are gone."""
    if now[position] in issued:
        return issued.index(now[position])
    gone = [place for place, choice in enumerate(issued) if choice not in now]
    if len(now) == len(issued) and position in gone:
        return position
    return gone[0] if len(gone) == 1 == len(set(now) - set(issued)) else None


def _for_issued_choices(solution: Solution, now: SheetQuestion, issued: SheetQuestion) -> Solution | None:
    before = issued.solution or Solution()
    were_right = {before.choice, *before.outcomes}

    def moved(position: int) -> int | None:
        # New words in the place of a right choice are taken for its rewording.
        is_reworded = position in were_right and now.choices[position] not in issued.choices
        if is_reworded and len(now.choices) == len(issued.choices):
            return position
        return _issued_position(position, now.choices, issued.choices)

    solution = solution.with_positions(moved)
    needed = {"fixed": (solution.choice,), "number": solution.outcomes, "predictor": ()}[solution.rule]
    return None if None in needed else solution


def corrected(issued: SheetQuestion, then: Scene, question: SheetQuestion, now: Scene) -> SheetQuestion | None:
    """Returns the issued question with the solution that the master now has for it, or None if that does not fit it.

    `then` and `now` are the scenes that hold the issued question and the master's.
    """
    solution, before = question.solution or Solution(), issued.solution or Solution()
    if question.kind != issued.kind or (question.follows_reveal and is_staged(now) and not is_staged(then)):
        return None
    if question.quantity and (question.quantity, solution.after_reveal) != (issued.quantity, before.after_reveal):
        source, target = (on_side(unanswered(scene), solution.after_reveal) for scene in (now, then))
        if not (key := key_in(target, question.quantity, source)):
            return None
        solution = replace(solution, quantity=key)
    if question.kind == "choice":
        fitted = _for_issued_choices(solution, question, issued)
    else:
        fitted = replace(solution, choice=before.choice, limits=before.limits, outcomes=before.outcomes)
    return replace(issued, solution=fitted, digits=question.digits) if fitted else None


def corrections_of(hand_out: HandOut, document: Document) -> dict[str, SheetQuestion | None]:
    """Returns `corrected` for each issued question that the master still has, by key."""
    present = {question.key: (question, scene) for scene in document.scenes for question in scene.questions}
    return {
        issued.key: corrected(issued, scene, *present[issued.key])
        for scene in hand_out.scenes
        for issued in scene.questions
        if issued.key in present
    }


def with_corrections_kept(document: Document, keys: set[str]) -> Document:
    """Call it before those questions leave the master or change their kind or choices, so that their marks stay."""

    def kept(hand_out: HandOut) -> HandOut:
        issued = {each.key: each for scene in hand_out.scenes for each in scene.questions}
        corrections = {each.key: each for each in hand_out.corrections}
        for key, question in corrections_of(hand_out, document).items():
            if key in keys and question and question != corrections.get(key, issued[key]):
                corrections[key] = question
        return replace(hand_out, corrections=tuple(corrections.values()))

    return replace(document, hand_outs=tuple(map(kept, document.hand_outs)))
