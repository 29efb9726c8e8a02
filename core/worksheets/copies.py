"""A student's copy of a master. It is built up from what a student may see, so that nothing else can slip in."""

import hashlib
import math
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, replace

import numpy as np

from core.base.bidi import isolated
from core.base.lazy import cached_property
from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress, reporting
from core.document.conceal import FIT_LOCKED, is_hidden, unanswered, with_hidden, withheld
from core.document.data import Data
from core.document.origin import Example, Made, Origin, Simulated, credit_of
from core.document.reveal import REVEALED
from core.document.scene import Document, Look, Scene, fitted_flags
from core.document.view import View, round_step, round_to_step
from core.document.worksheet import Issued, SheetQuestion, Solution
from core.editing.edits import change_points, kept_in_view, with_data, with_marks, with_view
from core.editing.sharing import narrowed
from core.worksheets.answers import Key, expected_of
from core.worksheets.variants import Sides, keyed, variant, without_originals

COMMON = ""
"""The name whose data go to a class with no list."""


class Worksheet:
    """A master, ready to be handed out or marked from. What is the same for all is worked out once."""

    def __init__(self, document: Document, title: str = "") -> None:
        if document.issued:
            raise RefusedError("This is a student's copy. Handing out and marking need the master.")
        if not (document.master and document.questions):
            raise RefusedError("The document has no questions yet. Add some with Worksheet > Add question.")
        self.title, self.practice, self._secret = title, document.master.practice, document.master.secret
        self.questions = [question for _, question in document.questions]
        self._scenes = [Sides.of(unanswered(scene)) for scene in document.scenes]
        self._same_keys: dict[int, Key] = {}
        self._same_scenes: dict[int, Scene] = {}
        self.family, self.common = self._digest("family"), self._digest("common")

    def _digest(self, *parts: object) -> str:
        return keyed(self._secret, *parts).hex()[:20]

    @cached_property
    def edition(self) -> str:
        """It changes with what students were asked and given, but not with the look or a corrected key."""
        described: list[object] = []
        for master in (each for each in self._scenes if each.before.questions):
            variation = master.variation
            scene = (self._variant(master, COMMON) if variation.source == "sample" else master).before
            described += [[(each.key, each.kind, each.text, each.choices) for each in scene.questions]]
            described += [variation.source, variation.rows * (variation.source == "subset")]
            described += [astuple(scene.model), _fingerprint(scene)]
        return self._digest("edition", described)

    def _variant(self, master: Sides, name: str) -> Sides:
        with _about(master.before):
            return variant(master, self._secret, name)

    def _key(self, master: Sides, own: Sides) -> Key:
        if own is master and id(master) in self._same_keys:
            return self._same_keys[id(master)]
        key = {question.key: expected_of(question, master, own) for question in master.before.questions}
        return self._same_keys.setdefault(id(master), key) if own is master else key

    def key_for(self, name: str) -> Key:
        asked = (master for master in self._scenes if master.before.questions)
        return {key: value for each in asked for key, value in self._key(each, self._variant(each, name)).items()}

    def copy_for(self, name: str, progress: Progress = no_progress) -> Document:
        scenes: list[Scene] = []
        tables: dict[Hashable, Data] = {}
        for master in reporting(self._scenes, progress):
            own = self._variant(master, name)
            scene = self._same_scenes.get(id(master)) or _for_a_student(master, own, tables)
            if own is master:
                self._same_scenes[id(master)] = scene
            key = self._key(master, own) if self.practice else {}
            scenes.append(replace(scene, questions=tuple(_asked(each, key) for each in master.before.questions)))
        issued = Issued(self.title, self.family, self.edition, self.common * (name == COMMON), self.practice)
        return Document(tuple(scenes), issued=issued, student=name)


@contextmanager
def _about(scene: Scene) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        raise RefusedError(f"Scene “{isolated(scene.name)}”: {refusal}") from None


def _fingerprint(scene: Scene) -> str:
    """Of the points in their columns' own units, which no machine's logarithm can alter."""
    data, points, digest = scene.data, scene.points.all, hashlib.sha256()
    used = [index for index in (data.roles.x, data.roles.y, data.roles.group) if index is not None]
    cells = (np.nan_to_num(data.table.columns[index].cells.take(points.ids), nan=np.inf) for index in used)
    for values in (points.ids, fitted_flags(points, scene), *cells, [data.bins]):
        digest.update(np.asarray(values, "<f8").tobytes())
    for scale in (data.scale("x"), data.scale("y")):
        digest.update(f"{scale.kind} {float(scale.centre)}".encode())
    return digest.hexdigest()


def _asked(question: SheetQuestion, key: Key) -> SheetQuestion:
    """With a solution only if the key has one for it."""
    solution, own = None, question.solution or Solution()
    if question.key in key:
        value = key[question.key]
        choice = own.choice if question.kind == "choice" else None
        solution = Solution(value=value if isinstance(value, float) else None, choice=choice, hint=own.hint)
    return replace(question, choices=question.choices if question.kind == "choice" else (), solution=solution)


def _columns_to_keep(own: Sides) -> list[int]:
    """Those that the author chose, and those without which a question could not be answered."""
    names = set(own.variation.columns)
    for question in own.before.questions:
        if question.kind == "number" and (solution := question.solution) and solution.quantity:
            data = (own.after if solution.after_reveal else own.before).data
            of_groups = solution.quantity.startswith(("group_", "within_", "between_"))
            if not of_groups and all(group.included for group in data.groups):
                data = replace(data, roles=replace(data.roles, group=None))
            data = replace(data, where=tuple(each for each in data.where if each not in own.settled))
            names |= {data.table.columns[index].name for index in data.columns_in_use}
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
