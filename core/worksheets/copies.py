"""A student's copy of a master. It is built up from what a student may see, so that nothing else can slip in."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from core.base.bidi import isolated
from core.base.lazy import cached_property
from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress, reporting
from core.base.undefined import Undefined
from core.document.conceal import FIT_LOCKED, is_hidden, with_hidden, withheld
from core.document.data import Data
from core.document.options import column_settings
from core.document.origin import Example, Made, Origin, Simulated, credit_of
from core.document.records import new_hand_out, noted_as_issued
from core.document.reveal import REVEALED
from core.document.scene import Document, HandOut, Look, Scene, fitted_flags
from core.document.view import View, round_step, round_to_step
from core.document.worksheet import Issued, SheetQuestion, Solution
from core.editing.edits import change_points, kept_in_view, with_data, with_marks, with_view
from core.editing.sharing import narrowed
from core.worksheets.answers import Key, expected_of, predictor_columns
from core.worksheets.editions import described, described_as_in_format_2
from core.worksheets.responses import RightNumber
from core.worksheets.variants import Sides, keyed, variant, with_reveal, without_originals

COMMON = ""
"""The name whose data go to a class with no list."""


class Worksheet:
    """One hand-out of a master, ready to give copies and right answers. What is the same for all is worked out once."""

    def __init__(self, record: HandOut, corrections: Iterable[SheetQuestion] = ()) -> None:
        """`corrections` are issued questions whose solutions replace the issued ones. They change nobody's data."""
        self.record, self.title, self.practice = record, record.title, record.master.practice
        self._secret = record.master.secret
        issued = {question.key: question for scene in record.scenes for question in scene.questions}
        self._questions = issued | {each.key: each for each in corrections if each.key in issued}
        self.questions = list(self._questions.values())
        self._scenes = list(map(Sides.of, record.scenes))
        self._same_keys: dict[int, Key] = {}
        self._same_scenes: dict[int, Scene] = {}
        self.family, self.common = self._digest("family"), self._digest("common")

    @staticmethod
    def of(document: Document, title: str = "") -> "Worksheet":
        """Returns the master as it is now."""
        return Worksheet(new_hand_out(document, title))

    def _digest(self, *parts: object) -> str:
        return keyed(self._secret, *parts).hex()[:20]

    def _edition(self, describe: Callable[[Sides], list[object]]) -> str:
        asked = (each for each in self._scenes if each.before.questions)
        drawn = (self._variant(each, COMMON) if each.variation.source == "sample" else each for each in asked)
        return self._digest("edition", [part for sides in drawn for part in describe(sides)])

    @cached_property
    def edition(self) -> str:
        """It changes with what students are asked and given, but not with the look or a corrected solution."""
        return self.record.edition or self._edition(described)

    @cached_property
    def _edition_of_format_2(self) -> str:
        return self._edition(described_as_in_format_2)

    def could_have_issued(self, issued: Issued) -> bool:
        if issued.family != self.family:
            return False
        if not self.record.edition and issued.edition == self._edition_of_format_2:
            return True
        return issued.edition == self.edition

    def _variant(self, master: Sides, name: str) -> Sides:
        with _about(master.before):
            return variant(master, self._secret, name)

    def _key(self, index: int, own: Sides, name: str) -> Key:
        master = self._scenes[index]
        is_same = own is master
        if is_same and index in self._same_keys:
            return self._same_keys[index]
        questions = tuple(self._questions[each.key] for each in master.before.questions)
        if master.after is master.before and any(each.follows_reveal for each in questions):
            master = Sides.of(replace(self.record.scenes[index], questions=questions))
            own = with_reveal(own, master, self._secret, name)
        key = {question.key: expected_of(question, master, own) for question in questions}
        return self._same_keys.setdefault(index, key) if is_same else key

    def key_for(self, name: str) -> Key:
        key: Key = {}
        for index, master in enumerate(self._scenes):
            if master.before.questions:
                key |= self._key(index, self._variant(master, name), name)
        return key

    def copy_for(self, name: str, progress: Progress = no_progress) -> Document:
        scenes: list[Scene] = []
        tables: dict[Hashable, Data] = {}
        for index, master in enumerate(reporting(self._scenes, progress)):
            own = self._variant(master, name)
            scene = self._same_scenes.get(index) or noted_as_issued(_for_a_student(master, own, tables))
            if own is master:
                self._same_scenes[index] = scene
            key = self._key(index, own, name) if self.practice else {}
            questions = tuple(_asked(self._questions[each.key], key) for each in master.before.questions)
            scenes.append(replace(scene, questions=questions))
        issued = Issued(self.title, self.family, self.edition, self.common if name == COMMON else "", self.practice)
        return Document(tuple(scenes), issued=issued, student=name)


@contextmanager
def _about(scene: Scene) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        raise RefusedError(f"Scene “{isolated(scene.name)}”: {refusal}") from None


def _asked(question: SheetQuestion, key: Key) -> SheetQuestion:
    """With a solution only if the key has one for it."""
    solution = None
    if question.key in key:
        solution = Solution(hint=question.solution.hint if question.solution else "")
        if isinstance(right := key[question.key], RightNumber):
            solution = replace(solution, value=right.value, shown=right.shown)
        elif isinstance(right, str):
            solution = replace(solution, choice=question.choices.index(right))
    return replace(question, choices=question.choices if question.kind == "choice" else (), solution=solution)


def _columns_to_keep(own: Sides) -> list[int]:
    """Those that the author chose, and those without which a question could not be answered."""
    names = set(own.variation.columns)
    for question in (each for each in own.before.questions if each.follows_data):
        scene = own.side_for(question)
        data, of_groups = scene.data, question.quantity.startswith(("group_", "within_", "between_"))
        if not of_groups and all(group.included for group in data.groups):
            data = replace(data, roles=replace(data.roles, group=None))
        data = replace(data, where=tuple(each for each in data.where if each not in own.settled))
        named = predictor_columns(question, scene) if question.asks_for_predictor else []
        needed = data.columns_in_use if isinstance(named, Undefined) else data.columns_in_use + named
        names |= {data.table.columns[index].name for index in needed}
    return [index for index, column in enumerate(own.before.data.table.columns) if column.name in names]


def _ungrouped(scene: Scene) -> Scene:
    """The points of a group that is left out stay out."""
    out, roles = np.flatnonzero(~fitted_flags(scene.points.all, scene)), scene.data.roles
    scene = with_hidden(change_points(scene, out, included=False), "groups", False)
    label = None if roles.label == roles.group else roles.label
    return with_data(scene, roles=replace(roles, group=None, label=label), bins=0, styles=())


def _origin(own: Sides) -> Origin:
    """One that holds no truth, and under which the student's changes are tracked."""
    origin = own.before.data.table.origin
    credit = "Simulated data" if isinstance(origin, Simulated | Made) else credit_of(origin)
    if own.variation.source == "subset":
        credit = f"A random subset of {own.variation.rows:,} rows. {credit}".strip()
    return Example(credit)


def _as_given(data: Data, origin: Origin) -> Data:
    """With no trace of the rows that the author added, unless a filter lets them pass only because they were."""
    table = replace(data.table, origin=origin, withheld=())
    given = replace(data, table=replace(table, given_rows=table.rows, added_rows=0))
    return given if len(given.points) == len(data.points) else replace(data, table=table)


def _roughly(view: View) -> View:
    """The exact edges would tell of the truth, or of rows that the student does not have."""

    def outward(low: float, high: float) -> tuple[float, float]:
        step = round_step((high - low) / 25)
        return round_to_step(math.floor(low / step) * step, step), round_to_step(math.ceil(high / step) * step, step)

    rough = View(*outward(view.left, view.right), *outward(view.bottom, view.top))
    return rough if rough.drawable else view


def _for_a_student(master: Sides, own: Sides, tables: dict[Hashable, Data]) -> Scene:
    scene = _ungrouped(own.before) if is_hidden(own.before, "groups") else own.before
    scene = narrowed(withheld(without_originals(scene)), _columns_to_keep(own), own.rows, own.settled, tables)
    if own is not master:  # these are fits of the author's data
        line = scene.marks.own_line
        scene = with_marks(scene, pins=(), own_line=None if line and line.from_fit else line)
    look = scene.look
    display = {key: value for key, value in look.display.items() if not key.endswith(".seed") and key != REVEALED.key}
    made = Scene(
        _as_given(scene.data, _origin(own)),
        scene.model,
        scene.name,
        caption="\n\n".join(filter(None, (scene.caption, scene.question.text if scene.question else ""))),
        marks=scene.marks,
        settings=column_settings(scene),
        look=Look(look.view, "data" if look.topic == "sampling" else look.topic, display),
        id=scene.id,
        compared=scene.compared,
        title=scene.title,
        try_this=scene.try_this,
        text_only=scene.text_only,
    )
    if is_hidden(made, "fit") and master.before.questions and not master.variation.may_show_fit:
        made = FIT_LOCKED.set(made, True)
    if look.view and (own is not master or isinstance(master.before.data.table.origin, Simulated)):
        return kept_in_view(master.before, with_view(made, _roughly(look.view)))
    return made
