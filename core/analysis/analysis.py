"""Everything derived from one scene, computed when first asked for."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

import numpy as np

from core.analysis.fitted import FittedPoints, Sample, joined_by_group
from core.analysis.wording import SolvedEquation, original_equation, with_variable_names
from core.base.arrays import Floats
from core.base.language import tr
from core.base.lazy import cached_property
from core.base.progress import Progress
from core.base.undefined import Undefined
from core.document.conceal import as_audience_sees, is_hidden
from core.document.options import LEVEL
from core.document.points import Block
from core.document.scene import Scene, fitted_flags
from core.fitting.equation import Equation, equation_of
from core.fitting.fit import Fit, NoFit, fit_rows
from core.fitting.model import LINE, Model
from core.fitting.rows import Rows
from core.fitting.simpson import Simpson, simpson_of
from core.fitting.terms import REFINE_UP_TO, Term, terms_of

if TYPE_CHECKING:
    from core.analysis.hold import Hold

T = TypeVar("T")

HIDDEN = NoFit(tr("The fit is hidden."))
PENDING = NoFit(tr("Fitting…"))


class Needs(Enum):
    """What a result is worked out from, which decides when it must be withheld."""

    NOTHING = auto()
    """It is a setting, or follows from the true model."""
    POINTS = auto()
    """It describes the points, and tells nothing of their fit."""
    MEAN_OF_Y = auto()
    """It is y's mean or spread. At degree 0 those are the fit and its σ̂."""
    FIT = auto()
    """It comes from a fit, or would give one away."""


class Analysis:
    """The one source of numbers for panels, overlays, reports and exports. This form is of a scene at rest."""

    moving: ClassVar[bool] = False
    pending: ClassVar[bool] = False
    hold: "Hold | None" = None
    """While points are dragged with their fits, this says which they are and where they are now."""

    def __init__(self, scene: Scene) -> None:
        self._source = scene
        self.scene = as_audience_sees(scene)
        """The scene as it may be shown."""
        self.fit_hidden = is_hidden(scene, "fit")
        self.groups_hidden = is_hidden(scene, "groups")
        self._points = FittedPoints.of(self.scene)
        self.large = self._points.large
        self.degree = self._points.degree
        """The highest degree that `rows` and `group_rows` can be fitted at in a large scene."""
        self._memo: dict[Hashable, Any] = {}

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Computes a topic's own result once for each key, so that its panel, plots and overlays share it."""
        if key not in self._memo:
            self._memo[key] = compute()
        return cast(T, self._memo[key])

    @property
    def at_rest(self) -> "Analysis":
        """During a drag this is the analysis from before it, for whatever must not follow the points."""
        return self

    @property
    def slow(self) -> bool:
        """Whether the first fit would take longer than a few frames."""
        return self._points.slow

    def prepare(self, progress: Progress) -> None:
        """Does the slow part of the first fit. It may run on any thread."""
        self._points.prepare(progress)

    @property
    def group_rows(self) -> tuple[Rows, ...]:
        return self._points.group_rows

    @property
    def rows(self) -> Rows:
        return self._points.rows

    @property
    def level(self) -> float:
        """The confidence level that every interval in the scene uses."""
        return LEVEL.of(self.scene)

    @property
    def left_out(self) -> int:
        """The number of points that are left out of the fit, singly or with their group."""
        return sum(int(np.count_nonzero(~fitted_flags(block, self.scene))) for block in self.scene.points.blocks)

    def withheld(self, needs: Needs) -> NoFit | None:
        """Says why a result may not be shown just now, or returns None. Every result passes through here."""
        gives_fit_away = needs is Needs.FIT or (needs is Needs.MEAN_OF_Y and self.scene.model.degree == 0)
        if self.fit_hidden and gives_fit_away:
            return HIDDEN
        return PENDING if self.pending and needs is not Needs.NOTHING else None

    @property
    def unavailable(self) -> NoFit | None:
        """The reason why nothing fitted may be shown just now, or None if it may."""
        return self.withheld(Needs.FIT)

    def fit_of(self, rows: Rows, model: Model) -> Fit | NoFit:
        return self.unavailable or fit_rows(rows, model)

    @property
    def fit(self) -> Fit | NoFit:
        return self.fit_of(self.rows, self.scene.model)

    @property
    def line(self) -> Fit | NoFit:
        """The least-squares line, whatever the model."""
        return self.fit_of(self.rows, LINE)

    @property
    def group_fits(self) -> tuple[Fit | NoFit, ...]:
        return tuple(self.fit_of(rows, self.scene.model) for rows in self.group_rows)

    @cached_property
    def equation(self) -> Equation | Undefined:
        """The fitted equation on the scales, with the columns' names if they are short enough."""
        plain = equation_of(self.fit) if isinstance(self.fit, Fit) else self.fit
        return plain if isinstance(plain, Undefined) else with_variable_names(plain, self.scene.data)

    @cached_property
    def original_equation(self) -> SolvedEquation | None:
        """The equation solved for y in its own units, such as y = a·x^b. It is None if there is no such form."""
        fit, equation = self.fit, self.equation
        if isinstance(fit, NoFit) or isinstance(equation, Undefined):
            return None
        return original_equation(equation, fit, self.scene.data)

    @cached_property
    def simpson(self) -> Simpson | None:
        """The slopes within and between the groups. It is None without groups, or while the fit is unavailable."""
        return simpson_of(self.group_rows, self.rows) if self.scene.grouped and not self.unavailable else None

    def terms(self, fit: Fit, origin: float = 0.0) -> tuple[Term, ...]:
        """Returns the coefficients of one of this analysis's fits, to the last digit if it is small and at rest."""
        return terms_of(fit, origin, refine=not self.moving and self.rows.n * fit.model.terms <= REFINE_UP_TO)

    @property
    def points_in_fit(self) -> Block:
        """Every point in the fit. In a large scene this is a copy: use it off the drag path."""
        return self._points.every

    @property
    def complete_sample(self) -> Sample | Block:
        """Every fitted point, up to date in a drag unless the scene is large."""
        return self.points_in_fit if self.large else self.sample

    @property
    def sample(self) -> Sample:
        return self._points.sample

    def with_groups_shifted(self, dx: Floats, dy: Floats) -> "Held":
        """Returns an analysis in which each group has moved by its own dx and dy."""
        groups, sample = tuple(map(Rows.shifted, self.group_rows, dx, dy)), self.sample
        moved = replace(sample, x=sample.x + dx[sample.group], y=sample.y + dy[sample.group])
        return Held(self, groups, Rows.joined(groups), moved)


class Pending(Analysis):
    """A stand-in while `prepare` runs on another thread. Its points can be drawn, but it has no fits yet."""

    pending = True

    @cached_property
    def group_rows(self) -> tuple[Rows, ...]:
        return joined_by_group([], self.scene)

    @cached_property
    def rows(self) -> Rows:
        return Rows.joined(self.group_rows)


class HeldPending(Pending):
    """The analysis during a drag of points whose fits are not ready."""

    moving = True


class Held(Analysis):
    """The analysis during a drag. `sample` and the fits follow the points, but `scene` and `points_in_fit` do not."""

    moving = True

    def __init__(
        self, resting: Analysis, group_rows: tuple[Rows, ...], rows: Rows, sample: Sample, hold: "Hold | None" = None
    ) -> None:
        super().__init__(resting._source)
        self._group_rows, self._rows, self._sample = group_rows, rows, sample
        self._resting, self.hold = resting, hold

    @property
    def at_rest(self) -> Analysis:
        return self._resting.at_rest

    @property
    def group_rows(self) -> tuple[Rows, ...]:
        return self._group_rows

    @property
    def rows(self) -> Rows:
        return self._rows

    @property
    def sample(self) -> Sample:
        return self._sample
