"""Everything derived from one scene, computed when first asked for."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from core.analysis.wording import Formula, original_equation, worded
from core.base.arrays import Flags, Floats, Ints, scattered
from core.base.progress import Progress
from core.base.undefined import Undefined
from core.document.conceal import is_hidden, withheld
from core.document.points import Block
from core.document.scene import Scene, fitted_flags
from core.fitting.equation import Equation, equation_of
from core.fitting.fit import Fit, NoFit, fit_rows
from core.fitting.model import LINE, Model
from core.fitting.rows import Rows
from core.fitting.simpson import Simpson, simpson_of
from core.fitting.terms import REFINE_UP_TO, Term, terms_of

T = TypeVar("T")

LARGE = 5_000
"""Above this many points a scene is fitted from condensed blocks, and overlays draw a sample."""
SAMPLE_SIZE = 1_500
HIDDEN = NoFit("The fit is hidden.")
PENDING = NoFit("Fitting…")

_condensing = threading.Lock()


@dataclass(frozen=True, eq=False)
class Sample:
    """Fitted points for an overlay to draw: all of them, or an even spread of a large scene's."""

    ids: Ints
    x: Floats
    y: Floats
    group: Ints
    thinned: bool

    def __len__(self) -> int:
        return len(self.ids)


def rows_by_group(block: Block, wanted: Flags) -> dict[int, Rows]:
    groups = block.group[wanted]
    x, y = block.x[wanted], block.y[wanted]
    present = np.flatnonzero(np.bincount(groups)).tolist()
    if len(present) == 1:
        return {present[0]: Rows.of(x, y)}
    return {group: Rows.of(x[groups == group], y[groups == group]) for group in present}


def joined_by_group(parts: list[dict[int, Rows]], scene: Scene) -> tuple[Rows, ...]:
    """Each group's rows from all the parts; none for a group that is left out."""
    return tuple(
        Rows.joined([part[index] for part in parts if index in part and group.included])
        for index, group in enumerate(scene.groups)
    )


def condensed_block(block: Block, degree: int) -> dict[int, Rows]:
    """Each group's included points in a few rows. An edit redoes this only for the blocks that it touched."""
    with _condensing:
        if block.memo.get("degree", -1) < degree:
            groups = rows_by_group(block, block.included)
            block.memo.update(degree=degree, rows={group: rows.condensed(degree) for group, rows in groups.items()})
        return cast(dict[int, Rows], block.memo["rows"])


class Analysis:
    """The one source of numbers for panels, overlays, reports and exports."""

    def __init__(self, scene: Scene) -> None:
        self.scene = withheld(scene)
        """The scene as it may be shown."""
        self.fit_hidden = is_hidden(scene, "fit")
        self.groups_hidden = is_hidden(scene, "groups")
        self.large = len(scene.points) > LARGE
        self.degree = max(scene.model.degree, 1)
        """The highest degree that `rows` and `group_rows` can be fitted at in a large scene."""
        self.moving = False
        """True while points are dragged. `sample` and the fits follow them; `scene` and `fitted` do not."""
        self.pending = False
        """True while `prepare` runs elsewhere: the points can be drawn, but there are no fits yet."""
        self._memo: dict[Hashable, Any] = {}

    def for_scene(self, scene: Scene) -> "Analysis":
        """The analysis of `scene`, keeping this one's fits if they still apply."""
        fresh = Analysis(scene)
        old, new = self.scene, fresh.scene
        same = (old.points.blocks, old.groups, self.degree) == (new.points.blocks, new.groups, fresh.degree)
        if same and not self.moving and not self.pending:
            fresh.__dict__.update({name: value for name, value in vars(self).items() if name in _DATA_ONLY})
        return fresh

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """For a topic's own results, so that its panel, plots and overlays share one computation."""
        if key not in self._memo:
            self._memo[key] = compute()
        return cast(T, self._memo[key])

    @property
    def slow(self) -> bool:
        """Whether the first fit would take longer than a few frames."""
        waiting = (block for block in self.scene.points.blocks if block.memo.get("degree", -1) < self.degree)
        return self.large and sum(map(len, waiting)) * (self.degree + 3) > 400_000

    def prepare(self, progress: Progress) -> None:
        """Do the slow part, on any thread."""
        blocks = self.scene.points.blocks
        for done, block in enumerate(blocks):
            progress(done / len(blocks))
            condensed_block(block, self.degree)

    @cached_property
    def group_rows(self) -> tuple[Rows, ...]:
        points = self.scene.points
        if self.large:
            parts = [] if self.pending else [condensed_block(block, self.degree) for block in points.blocks]
        else:
            parts = [rows_by_group(points.all, points.all.included)]
        return joined_by_group(parts, self.scene)

    @cached_property
    def rows(self) -> Rows:
        return Rows.joined(self.group_rows)

    @property
    def left_out(self) -> int:
        return sum(int(np.count_nonzero(~fitted_flags(block, self.scene))) for block in self.scene.points.blocks)

    @property
    def unavailable(self) -> NoFit | None:
        """Why nothing fitted may be shown just now."""
        return HIDDEN if self.fit_hidden else PENDING if self.pending else None

    def _fit(self, rows: Rows, model: Model) -> Fit | NoFit:
        return self.unavailable or fit_rows(rows, model)

    @property
    def fit(self) -> Fit | NoFit:
        return self._fit(self.rows, self.scene.model)

    @property
    def line(self) -> Fit | NoFit:
        """The least-squares line, whatever the model."""
        return self._fit(self.rows, LINE)

    @property
    def group_fits(self) -> tuple[Fit | NoFit, ...]:
        return tuple(self._fit(rows, self.scene.model) for rows in self.group_rows)

    @cached_property
    def equation(self) -> Equation | Undefined:
        """What was fitted: on the scales, and with the columns' names where they fit."""
        plain = equation_of(self.fit) if isinstance(self.fit, Fit) else self.fit
        return plain if isinstance(plain, Undefined) else worded(plain, self.scene.data)

    @cached_property
    def original_equation(self) -> Formula | None:
        """Solved for y in its own units, such as y = a·x^b."""
        fit, equation = self.fit, self.equation
        if isinstance(fit, NoFit) or isinstance(equation, Undefined):
            return None
        return original_equation(equation, fit, self.scene.data)

    @cached_property
    def simpson(self) -> Simpson | None:
        """None while there are no groups to compare, or the fit is hidden."""
        return simpson_of(self.group_rows, self.rows) if self.scene.grouped and not self.unavailable else None

    def terms(self, fit: Fit, origin: float = 0.0) -> tuple[Term, ...]:
        """The coefficients of one of this analysis's fits, to the last digit when at rest and small enough."""
        return terms_of(fit, origin, refine=not self.moving and self.rows.n * fit.model.terms <= REFINE_UP_TO)

    @cached_property
    def points_in_fit(self) -> Block:
        """Every point in the fit. In a large scene this is a copy: use it off the drag path."""
        every = self.scene.points.all
        flags = fitted_flags(every, self.scene)
        return every if flags.all() else every.take(flags)

    @property
    def complete_sample(self) -> Sample | Block:
        """Every fitted point, up to date in a drag unless the scene is large."""
        return self.points_in_fit if self.large else self.sample

    @cached_property
    def sample(self) -> Sample:
        if not self.large:
            return Sample(
                self.points_in_fit.ids,
                self.points_in_fit.x,
                self.points_in_fit.y,
                self.points_in_fit.group,
                thinned=False,
            )
        points = self.scene.points
        rows = np.unique((scattered(SAMPLE_SIZE) * len(points)).astype(np.intp))
        some = points.take(rows)
        some = some.take(fitted_flags(some, self.scene))
        return Sample(some.ids, some.x, some.y, some.group, thinned=True)

    def with_groups_shifted(self, dx: Floats, dy: Floats) -> "Analysis":
        """The fits and sample as if each group had moved. The scene's points stay where they are."""
        moved = self.for_scene(self.scene)
        moved.moving = True
        moved.group_rows = tuple(map(Rows.shifted, self.group_rows, dx, dy))
        moved.rows = Rows.joined(moved.group_rows)
        sample = self.sample
        moved.sample = replace(sample, x=sample.x + dx[sample.group], y=sample.y + dy[sample.group])
        return moved


_DATA_ONLY = ("group_rows", "rows", "points_in_fit", "sample")
