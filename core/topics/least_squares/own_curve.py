"""The user's own curve is stored as the handles that it passes through."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from core.base.arrays import Floats, check_values, norm
from core.base.language import tr
from core.base.lazy import cached_property
from core.base.limits import MAX_VALUE
from core.base.undefined import Undefined, Value
from core.document.conceal import with_guess
from core.document.marks import OwnLine
from core.document.scene import Scene
from core.document.view import View, round_step, round_to_step
from core.fitting.basis import interpolate
from core.fitting.fit import Fit, NoFit, fit_points, fit_rows
from core.fitting.model import Model
from core.fitting.rows import Rows
from core.fitting.terms import terms_of

LABEL = tr("Move your line")
NO_POINTS = Undefined(tr("There are no points to measure the line against."))


@dataclass(frozen=True, eq=False)
class OwnCurve:
    x: Floats
    y: Floats
    model: Model

    def at(self, x: Floats) -> Floats:
        if self.model.intercept:
            return float(self.y[0]) + interpolate(self.x, self.y - self.y[0], x)
        return interpolate(np.append(self.x, 0.0), np.append(self.y, 0.0), x)

    @cached_property
    def _through(self) -> Fit | NoFit:
        return fit_points(self.x, self.y, self.model)

    def coefficients(self, origin: float = 0.0) -> dict[int, Value]:
        """Returns the coefficient of each power of (x − origin)."""
        through = self._through
        if isinstance(through, Fit):
            return {term.power: term.estimate for term in terms_of(through, origin)}
        return dict.fromkeys(self.model.powers, through)

    def with_handle(self, index: int, y: float) -> "OwnCurve":
        return replace(self, y=np.where(np.arange(len(self.y)) == index, y, self.y))

    def plus(self, amount: float, power: int, origin: float = 0.0) -> "OwnCurve":
        with np.errstate(all="ignore"):
            return replace(self, y=self.y + amount * (self.x - origin) ** power)

    def towards(self, fit: Fit, share: float) -> "OwnCurve":
        return replace(self, y=(1 - share) * self.y + share * fit.curve(self.x))

    def stored_in(self, scene: Scene, from_fit: bool = False) -> Scene:
        check_values(self.y)
        return with_guess(scene, OwnLine(tuple(self.x.tolist()), tuple(self.y.tolist()), from_fit))

    def root_rss(self, rows: Rows) -> float:
        """Where there is a fit, this adds the gap from it to the least RSS, so rounding can never give less."""
        best = fit_rows(rows, self.model)
        root_count, own = np.sqrt(rows.count), self.at(rows.x)
        if not isinstance(best, Fit):
            return math.hypot(norm(root_count * (rows.y - own)), rows.root_rss_inside)
        gap = norm(root_count * best.residuals(rows.x, own))
        return math.hypot(best.root_rss, gap if gap > 16 * best.rounding * math.sqrt(best.n) else 0.0)


def own_curve(scene: Scene, view: View) -> OwnCurve:
    """Until it is first moved, the curve lies level in the lower part of the view."""
    return _placed(scene.marks.own_line, scene.model, view)


@lru_cache(maxsize=4)
def _placed(stored: OwnLine | None, model: Model, view: View) -> OwnCurve:
    """Returns the stored curve with handles that lie in the view. Every frame of a drag of points asks for it."""
    if stored is None:
        level = round_to_step(view.bottom + 0.3 * view.height, round_step(view.height / 25))
        spots = _spread(view.left, view.right, model)
        return OwnCurve(
            spots,
            np.full(model.terms, level) if model.intercept else level * spots / spots[np.abs(spots).argmax()],
            model,
        )
    x, y = np.array(stored.x), np.array(stored.y)
    usable = len(x) == model.terms and (model.intercept or x.all())
    if usable and all(map(view.contains, x, y)):
        return OwnCurve(x, y, model)
    before = OwnCurve(x, y, model if usable else Model(len(x) - 1))
    across = np.linspace(view.left, view.right, 200)
    heights = before.at(across)
    seen = across[(heights >= view.bottom) & (heights <= view.top)]
    spots = (
        _spread(seen[0], seen[-1], model)
        if len(seen) > 5 and model.degree <= 1
        else _spread(view.left, view.right, model)
    )
    # A curve keeps its handles if it can, since moving them with every pan would change its last digits.
    keeps_handles = usable and model.degree > 1 and view.left <= x[0] and x[-1] <= view.right
    moved = before if keeps_handles else OwnCurve(spots, before.at(spots), model)
    return moved if (np.abs(moved.y) <= MAX_VALUE).all() else _placed(None, model, view)


def _spread(low: float, high: float, model: Model) -> Floats:
    """Returns the handles' x. Like Chebyshev's points they crowd towards the ends, which keeps the curve calm."""
    shares = 0.5 - 0.44 * np.cos(np.pi * (np.arange(model.terms) + 0.5) / model.terms)
    if not model.intercept and low < 0 < high:
        low, high = (0.0, high) if high > -low else (low, 0.0)
    return low + shares * (high - low)
