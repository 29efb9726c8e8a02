"""Corrections: the master's present solutions, carried over to the questions as they were issued."""

import re
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial

import numpy as np

from core.base.markup import keys_in
from core.document.data import Data
from core.document.derived import needed_for
from core.document.keys import COLUMN_KINDS, group_keys, owner_key, points_named, split_owner, with_question_keys
from core.document.reveal import is_staged, on_side
from core.document.scene import Document, HandOut, Scene
from core.document.worksheet import SheetQuestion, Solution

_LEAST_LIKENESS = 0.7


def _same_column(target: Data, source: Data, index: int) -> int | None:
    """Finds the source's column in the target, whatever it is called there. A column of a new table is not found."""
    ids = np.arange(min(target.table.rows, source.table.rows))
    given = source.table.columns[index].as_given
    for place, column in enumerate(target.table.columns):
        if target.id_of(place) == source.id_of(index):
            is_same = column.as_given is given or np.array_equal(column.as_given.take(ids), given.take(ids), True)
            return place if is_same else None
    return None


def _owners_in(target: Data, owner: str, source: Data) -> list[str] | None:
    """Returns what the target calls that group, point or column. It is None where only the name can tell."""
    kind, group_column = owner.partition("[")[0], source.roles.group
    if kind in COLUMN_KINDS:
        named = (at for at, column in enumerate(source.table.columns) if owner_key(kind, column.name) == owner)
        places = (_same_column(target, source, index) for index in named)
        return [owner_key(kind, target.table.columns[at].name) for at in places if at is not None] or None
    if kind == "point" and _same_column(target, source, source.roles.x) is not None:
        ids = points_named(source, owner)
        return [owner_key(kind, name) for name in target.names_of(ids[ids < target.table.rows]) if name] or None
    if target.roles.group is None:
        return None
    if owner not in group_keys(source):
        # The source may have been ungrouped since the key was written. It still keeps the names of those groups.
        group_column = _same_column(source, target, target.roles.group)
        source = replace(source, roles=replace(source.roles, group=group_column), bins=target.bins)
    if group_column is None or owner not in (owners := group_keys(source)):
        return None
    if (_same_column(target, source, group_column), source.bins) != (target.roles.group, target.bins):
        return None
    level = source.grouping.levels[owners.index(owner)]
    return [own for own, each in zip(group_keys(target), target.grouping.levels, strict=True) if each == level]


def key_in(target: Scene, source: Scene, key: str) -> str:
    """Translates a key to another state of the same scene, in which what it names may have another name."""
    owner, rest = split_owner(key)
    found = _owners_in(target.data, owner, source.data) if owner else None
    return key if found is None else f"{found[0] if found else 'group[?]'}.{rest}"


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


def corrected_question(issued: SheetQuestion, then: Scene, question: SheetQuestion, now: Scene) -> SheetQuestion | None:
    """Returns the issued question with the solution that the master now has for it, or None if that does not fit it.

    `then` and `now` are the scenes that hold the issued question and the master's.
    """
    if question.kind != issued.kind or (question.follows_reveal and is_staged(now) and not is_staged(then)):
        return None
    on_sides = (partial(key_in, on_side(then, after), on_side(now, after)) for after in (False, True))
    question = with_question_keys(question, *on_sides)
    solution, before = question.solution or Solution(), issued.solution or Solution()
    to_issued = partial(key_in, on_side(then, solution.after_reveal), on_side(now, solution.after_reveal))
    formulas = tuple(each.with_inputs_changed(to_issued) for each in needed_for(now.derived, [question.quantity]))
    if formulas != needed_for(then.derived, [question.quantity]):
        solution = replace(solution, derived=formulas)
    owner, groups = split_owner(question.quantity)[0], on_side(then, solution.after_reveal).data
    if owner.startswith(("group[", "bin[")) and owner not in group_keys(groups):
        return None
    if question.kind == "choice":
        fitted = _for_issued_choices(solution, question, issued)
    else:
        fitted = replace(solution, choice=before.choice, limits=before.limits, outcomes=before.outcomes)
    if not fitted:
        return None
    # The unit that stood beside a student's box stays the one that is accepted.
    corrected = replace(issued, solution=fitted, unit=issued.unit or question.unit)
    return replace(corrected, digits=question.digits, tolerance=question.tolerance, points=question.points)


def mended_text(issued: SheetQuestion, now: SheetQuestion, has_new_answer: bool) -> str:
    """Returns the master's present words for an issued question, unless they may ask something else.

    Words with other figures in them do, except where the right answer was corrected along with them.
    """
    if now.kind != issued.kind or now.text == issued.text or keys_in(now.text) != keys_in(issued.text):
        return issued.text
    has_same_figures = re.findall(r"\d+", issued.text) == re.findall(r"\d+", now.text)
    is_alike = SequenceMatcher(None, issued.text, now.text, autojunk=len(now.text) > 1000).ratio() >= _LEAST_LIKENESS
    return now.text if now.text.strip() and (has_new_answer or (has_same_figures and is_alike)) else issued.text


def corrections_of(hand_out: HandOut, document: Document) -> dict[str, SheetQuestion | None]:
    """Returns `corrected_question` for each issued question that the master still has, by key."""
    present = {question.key: (question, scene) for scene in document.scenes for question in scene.questions}
    return {
        issued.key: corrected_question(issued, scene, *present[issued.key])
        for scene in hand_out.scenes
        for issued in scene.questions
        if issued.key in present
    }


def with_corrections_kept(document: Document, keys: set[str]) -> Document:
    """Records those questions' corrections in the hand-outs, so that their marks stay.

    Call it before the questions leave the master, or change their kind or choices.
    """

    def kept(hand_out: HandOut) -> HandOut:
        issued = {each.key: each for scene in hand_out.scenes for each in scene.questions}
        corrections = {each.key: each for each in hand_out.corrections}
        for key, question in corrections_of(hand_out, document).items():
            if key in keys and question and question != corrections.get(key, issued[key]):
                corrections[key] = question
        return replace(hand_out, corrections=tuple(corrections.values()))

    return replace(document, hand_outs=tuple(map(kept, document.hand_outs)))
