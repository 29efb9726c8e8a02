"""One student's data. It follows from the master's secret and the student's id or name, and from nothing else."""

import hmac
import json
import math
import threading
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Flags, Floats, Ints, among, sorted_unique
from core.base.language import show_count, tr, trn
from core.base.lazy import cached_property
from core.base.limits import RefusedError
from core.document.cells import Cells
from core.document.conceal import as_author_sees
from core.document.derived import keys_behind
from core.document.keys import points_named, split_owner
from core.document.noise import NOISES
from core.document.origin import Simulated
from core.document.recipe import Condition
from core.document.reveal import on_side, only_side_on_show
from core.document.scene import Scene
from core.document.truth import Truth
from core.document.worksheet import FEWEST_ROWS, SheetQuestion, Student, Variation
from core.editing.edits import with_data
from core.editing.sharing import needed_rows
from core.tables.parsing.cells import tidy


def identity(name: str) -> str:
    """Returns the form that two spellings of one name share, whatever their letter case or spacing."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def identity_of(student: Student) -> str:
    """Returns what tells a student from all others: the id if there is one, and otherwise the name.

    The capitals keep an id from ever matching a name, which is in lower case.
    """
    return f"ID {identity(student.id)}" if student.id else identity(student.name)


def keyed(secret: str, *parts: object) -> bytes:
    """Returns a digest of the parts that nobody can work out without the secret."""
    return hmac.digest(secret.encode(errors="replace"), json.dumps(parts).encode(), "sha256")


@lru_cache(maxsize=8)
def _generator_of(thread: int) -> "np.random.RandomState":
    """Returns that thread's own generator. Seeding one again is many times quicker than making another."""
    return np.random.RandomState()


def _rng(secret: str, student: Student, *stream: object) -> "np.random.RandomState":
    # RandomState promises the same draws in every numpy release. The seed is too long to be searched for.
    rng = _generator_of(threading.get_ident())
    rng.seed(np.frombuffer(keyed(secret, "data", identity_of(student), *stream), "<u4"))
    return rng


@dataclass(frozen=True)
class Sides:
    """A scene as prepared, and as its reveal has it."""

    before: Scene
    after: Scene

    @staticmethod
    def of(scene: Scene) -> "Sides":
        """Returns the scene's two sides. They are one object unless a question is tied to the reveal."""
        before = only_side_on_show(on_side(scene, False))
        tied = any(each.follows_reveal for each in scene.questions)
        return Sides(before, only_side_on_show(on_side(scene, True)) if tied else before)

    @property
    def variation(self) -> Variation:
        return self.before.variation or Variation()

    @property
    def related(self) -> tuple[Scene, ...]:
        """The sides that are made of the table that the student gets."""
        first, second = self.before.data.table, self.after.data.table
        names = zip(first.columns, second.columns, strict=False)
        alike = first.given_rows == second.given_rows and any(one.name == other.name for one, other in names)
        return (self.before, self.after) if alike and self.after is not self.before else (self.before,)

    @property
    def settled(self) -> set[Condition]:
        """The filter's conditions that all of `rows` meet."""
        return set.intersection(*(set(side.data.where) for side in self.related))

    @property
    def rows(self) -> Ints:
        """The ids of the rows that a student needs for the questions."""
        needed = np.concatenate([needed_rows(side.data) for side in self.related])
        return among(self.before.data.table.live_ids, needed)

    @cached_property
    def strata(self) -> tuple[Ints, Ints, Flags]:
        """What a subset is drawn from: `rows`, with each one's group and whether it is singled out."""
        grouped = next((side for side in reversed(self.related) if side.grouped), self.before).points.all
        groups = np.full(max(side.data.table.rows for side in self.related), -1)
        groups[grouped.ids] = grouped.group
        rows = self.rows
        group = np.unique(groups[rows], return_inverse=True)[1].astype(np.uint8)
        return rows, group, np.isin(rows, _singled_out(self))

    def side_for(self, question: SheetQuestion) -> Scene:
        return self.after if question.follows_reveal else self.before

    @cached_property
    def _analyses(self) -> dict[int, Analysis]:
        return {}

    def analysis_for(self, question: SheetQuestion) -> Analysis:
        """Returns that side's analysis with nothing hidden. The questions about one side share it, and so its fits."""
        if id(side := self.side_for(question)) not in self._analyses:
            self._analyses[id(side)] = Analysis(as_author_sees(without_originals(side)))
        return self._analyses[id(side)]

    def on_own_rows(self, scene: Scene) -> Scene:
        """Deletes the rows that a student does not get from a scene that is made of the same table."""
        return _without(scene, among(self.before.data.table.live_ids, self.rows, invert=True))


def variant(master: Sides, secret: str, student: Student) -> Sides:
    """Returns one student's data. If the data are the same for all, it returns `master` itself."""
    if master.variation.source == "same":
        return master
    if master.variation.source == "sample":
        if not can_be_sampled(master.before):
            raise RefusedError(tr("Its points no longer come from a true model, so there is none to sample from."))
        sides = [_resampled(side, secret, student) for side in master.related]
    else:
        dropped = _dropped(master, _rng(secret, student, "subset"))
        sides = [_without(side, dropped) for side in master.related]
    unrelated = len(sides) == 1 and master.after is not master.before
    return Sides(sides[0], master.after if unrelated else sides[-1])


def with_reveal(own: Sides, master: Sides, secret: str, student: Student) -> Sides:
    """Adds the master's reveal to a student's data that were drawn without it, and keeps the student's rows."""
    if len(master.related) == 1:
        return Sides(own.before, master.after)
    after = _resampled(master.after, secret, student) if master.variation.source == "sample" else master.after
    return Sides(own.before, _without(after, among(master.before.data.table.live_ids, own.rows, invert=True)))


def can_be_sampled(scene: Scene) -> bool:
    table = scene.data.table
    return isinstance(table.origin, Simulated) and table.given_rows == table.origin.truth.n


def _typable(values: Floats, step: float) -> Floats:
    """Returns the values rounded at the first decimal place that is no coarser than the step."""
    places = -math.floor(math.log10(step))
    return np.array([round(value, places) + 0.0 for value in values.tolist()])


def _sample(truth: Truth, secret: str, student: Student) -> tuple[Floats, Floats]:
    """Returns a student's x and y. Scenes with one truth get one sample, so that data can carry over between them."""
    rng = _rng(secret, student, "sample", truth.shape, [float(each) for each in truth.parameters], truth.seed)
    x = np.sort(rng.uniform(truth.low, truth.high, truth.n)) if truth.redraw_x else truth.even_x
    x = _typable(x, (truth.high - truth.low) / max(50, truth.n))
    spread = truth.deviation(np.clip(x, truth.low, truth.high))
    y = truth.mean(x) + spread * NOISES[truth.noise].draw(rng, (1, truth.n))[0]
    return x, _typable(y, max(truth.sigma / 10 or float(np.ptp(y)) / 1e4 or 1e-4, 1e-300))


def _resampled(scene: Scene, secret: str, student: Student) -> Scene:
    """Returns the scene with a student's sample. A point that the author moved or added stays where it was put."""
    table = scene.data.table
    if not (isinstance(table.origin, Simulated) and can_be_sampled(scene)):
        return scene
    drawn = table.columns[:2]
    fresh = among(
        np.arange(table.given_rows), sorted_unique(*(c.cells.differing(c.as_given) for c in drawn)), invert=True
    )
    columns = (
        replace(column, cells=column.cells.written(fresh, values[fresh]))
        for column, values in zip(drawn, _sample(table.origin.truth, secret, student), strict=True)
    )
    return with_data(scene, table=replace(table, columns=(*columns, *table.columns[2:])))


def without_originals(scene: Scene) -> Scene:
    """Returns the scene without the columns' original values, so that the author's changes become the data."""
    table = scene.data.table
    return with_data(scene, table=replace(table, columns=tuple(replace(c, original=None) for c in table.columns)))


def _singled_out(master: Sides) -> Ints:
    """Finds the rows that the author moved, added, named, labelled, asked about or left out, or the reveal changes."""
    first, last = master.before.data.table, master.related[-1].data.table
    pairs: list[tuple[Cells, Cells]] = [(first.deleted, last.deleted)]
    pairs += [(one.cells, other.cells) for one, other in zip(first.columns, last.columns, strict=False)]
    found = [one.differing(other) for one, other in pairs]
    for side in master.related:
        data, labelled = side.data, [each.point for each in side.marks.annotations if each.point is not None]
        found += [data.changes.moved, data.changes.added, data.table.left_out.filled]
        found.append(np.array([*data.named, *labelled], np.int32))
        keys = keys_behind(side.derived, (key for question in side.questions for key in question.keys))
        owners = {split_owner(key)[0] for key in keys}
        found += [points_named(data, owner) for owner in owners if owner.startswith("point[")]
    return sorted_unique(*found)


def _dropped(master: Sides, rng: "np.random.RandomState") -> Ints:
    """Returns the rows outside a student's subset. In the subset each group has its share, and enough for a line."""
    (pool, group, special), wanted = master.strata, master.variation.rows
    if wanted >= len(pool):
        raise RefusedError(
            trn(
                "A subset of {count} row needs more than the {available} that there are.",
                "A subset of {count} rows needs more than the {available} that there are.",
                wanted,
                available=show_count(len(pool)),
            )
        )
    luck = rng.random_sample(master.before.data.table.rows)[pool]
    sizes = np.bincount(group)
    rank = np.empty(len(pool))
    rank[np.lexsort((luck, group))] = np.arange(len(pool)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    turn = np.where(rank < FEWEST_ROWS, rank - FEWEST_ROWS, (rank + 0.5) / sizes[group])
    if 2 * np.count_nonzero(special) <= wanted:
        turn[special] = -np.inf
    dropped: Ints = np.sort(pool[np.lexsort((luck, turn))[wanted:]])
    return dropped


def _without(scene: Scene, ids: Ints) -> Scene:
    table = scene.data.table
    return with_data(scene, table=replace(table, deleted=table.deleted.written(ids[ids < table.rows], 1.0)))
