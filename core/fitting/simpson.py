"""Simpson's paradox: the pooled slope as a mix of the slopes within and between groups."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.base.arrays import EPSILON, Floats, norm
from core.base.language import tr
from core.base.undefined import OUT_OF_RANGE, Undefined, Value, representable, short_of_one, squared
from core.fitting.fit import NO_SPARE_POINTS, Fit, NoFit, fit_rows
from core.fitting.model import LINE, Model
from core.fitting.rows import Rows
from core.fitting.terms import interval_of, slope_of

Verdict = Literal["undefined", "reversal", "partial", "none"]


@dataclass(frozen=True)
class Spread:
    """The centre and spread of a set of points, and their straight line."""

    n: int
    mean_x: float
    mean_y: float
    root_sxx: float
    root_rss: float
    """The √RSS about the line or, if there is no line, about the mean."""
    line: Fit | NoFit

    @property
    def slope(self) -> Value:
        return self.line if isinstance(self.line, NoFit) else slope_of(self.line).estimate


def spread_of(rows: Rows) -> Spread:
    """Returns the centre, spread and line of rows that hold at least one point."""
    if "spread" not in rows.memo:
        x, y = rows.x - rows.x[0] + rows.x_remainder, rows.y - rows.y[0]
        mean_x, mean_y = x @ rows.count / rows.n, y @ rows.count / rows.n
        root_count = np.sqrt(rows.count)
        line = fit_rows(rows, LINE)
        if isinstance(line, Fit):
            root_sxx, root_rss = norm(root_count * (x - mean_x)), line.root_rss
        else:
            root_sxx, root_rss = 0.0, math.hypot(norm(root_count * (y - mean_y)), rows.root_rss_inside)
        centre = float(rows.x[0] + mean_x), float(rows.y[0] + mean_y)
        rows.memo["spread"] = Spread(rows.n, *centre, root_sxx, root_rss, line)
    spread: Spread = rows.memo["spread"]
    return spread


@dataclass(frozen=True)
class Simpson:
    verdict: Verdict
    groups: tuple[Spread | None, ...]
    """Each group's spread, or None for a group with no fitted points."""
    pooled: Spread | None
    pooled_slope: Value
    within_slope: Value
    within_slope_se: Value
    within_df: int
    between_slope: Value
    within_share: Value
    between_share: Value

    def within_interval(self, level: float) -> tuple[float, float] | Undefined:
        return interval_of(self.within_slope, self.within_slope_se, self.within_df, level)

    def pooled_interval(self, level: float) -> tuple[float, float] | Undefined:
        if self.pooled is None or isinstance(self.pooled.line, NoFit):
            return _NO_LINE
        return slope_of(self.pooled.line).interval(level)

    def shifts(self, amount: float) -> tuple[Floats, Floats]:
        """Returns each group's move in x and y that takes it `amount` (0 to 1) of the way to the common centre."""
        whole = self.pooled
        gaps = [(whole.mean_x - g.mean_x, whole.mean_y - g.mean_y) if g and whole else (0.0, 0.0) for g in self.groups]
        dx, dy = amount * np.array(gaps).T
        return dx, dy


_NO_LINE = Undefined(tr("A slope needs 2 points with different x."))
_NO_WITHIN = Undefined(tr("No group has 2 points with different x."))
_SAME_CENTRES = Undefined(tr("The groups have the same mean x, so no line runs through their means."))


def simpson_of(group_rows: Sequence[Rows], pooled_rows: Rows) -> Simpson:
    groups = tuple(spread_of(rows) if rows.n else None for rows in group_rows)
    pooled = spread_of(pooled_rows) if pooled_rows.n else None
    if pooled is None or isinstance(pooled.line, NoFit):
        return Simpson(
            "undefined", groups, pooled, _NO_LINE, _NO_WITHIN, _NO_WITHIN, 0, _SAME_CENTRES, _NO_LINE, _NO_LINE
        )
    filled = [group for group in groups if group]
    root_within = math.hypot(*(group.root_sxx for group in filled))
    negligible = 2 * pooled.line.rounding * math.sqrt(pooled.n)
    df = pooled.n - len(filled) - 1
    within, within_se = _within(filled, root_within, df) if root_within else (_NO_WITHIN, _NO_WITHIN)
    between, root_between = _between(filled, pooled, negligible)
    shares = _share(root_within, root_between), _share(root_between, root_within)
    verdict = _verdict([group.slope for group in filled], within, pooled.slope)
    return Simpson(verdict, groups, pooled, pooled.slope, within, within_se, df, between, *shares)


def _share(root: float, other_root: float) -> float:
    return short_of_one((root / math.hypot(root, other_root)) ** 2) if other_root else 1.0


def _within(groups: list[Spread], root_sxx: float, df: int) -> tuple[Value, Value]:
    # Rounding is judged group by group, so that one far group cannot make the others' slopes pass for rounding.
    negligible = 2 * math.hypot(*(g.line.rounding * math.sqrt(g.n) for g in groups if isinstance(g.line, Fit)))
    # A slope times its √Sxx has the size of y, so these sums cannot overflow.
    rises = np.array([group.line.effects[1] if isinstance(group.line, Fit) else 0.0 for group in groups])
    shares = np.array([group.root_sxx / root_sxx for group in groups])
    rise = float(rises @ shares)
    slope = representable(rise / root_sxx, nonzero=True) if abs(rise) > negligible else 0.0
    if df <= 0:
        return slope, NO_SPARE_POINTS
    root_rss = math.hypot(norm(rises - rise * shares), *(group.root_rss for group in groups))
    return slope, representable(root_rss / math.sqrt(df) / root_sxx, nonzero=True) if root_rss > negligible else 0.0


def _between(groups: list[Spread], pooled: Spread, negligible: float) -> tuple[Value, float]:
    root_n = np.sqrt([group.n for group in groups])
    x = root_n * [group.mean_x - pooled.mean_x for group in groups]
    y = root_n * [group.mean_y - pooled.mean_y for group in groups]
    root_sxx = norm(x)
    if root_sxx <= 4 * EPSILON * (abs(pooled.mean_x) * math.sqrt(pooled.n) + pooled.root_sxx):
        return _SAME_CENTRES, 0.0
    rise = float((x / root_sxx) @ y)
    return representable(rise / root_sxx, nonzero=True) if abs(rise) > negligible else 0.0, root_sxx


def sign(slope: Value) -> int:
    return 0 if isinstance(slope, Undefined) else (slope > 0) - (slope < 0)


def _verdict(group_slopes: list[Value], within: Value, pooled: Value) -> Verdict:
    slopes = [slope for slope in group_slopes if not isinstance(slope, Undefined)]
    if len(slopes) < 2 or pooled == OUT_OF_RANGE:
        return "undefined"
    if all(sign(slope) * sign(pooled) < 0 for slope in slopes):
        return "reversal"
    return "partial" if sign(within) * sign(pooled) < 0 else "none"


@dataclass(frozen=True)
class SeparateFits:
    """Every group's own curve, taken together as one model."""

    n: int
    terms: int
    sigma2_unbiased: Value
    sigma2_mle: Value
    r_squared: Value


def separate_fits(group_rows: Sequence[Rows], fits: Sequence[Fit | NoFit], pooled: Fit) -> SeparateFits:
    """Combines the groups' fits as `lm(y ~ group * poly(x))` does.

    A group that is too small for the degree takes the highest that it allows.
    """
    roots, terms = [], 0
    for rows, fit in zip(group_rows, fits, strict=True):
        if isinstance(fit, NoFit) and fit.workable_degree is not None:
            fit = fit_rows(rows, Model(fit.workable_degree, pooled.model.intercept))
        if isinstance(fit, Fit):
            roots.append(fit.root_rss)
            terms += fit.model.terms
        else:
            roots.append(math.hypot(norm(np.sqrt(rows.count) * rows.y), rows.root_rss_inside))
    root_rss, n = math.hypot(*roots), pooled.n
    unbiased = squared(root_rss / math.sqrt(n - terms)) if n > terms else NO_SPARE_POINTS
    r_squared = 1 - (root_rss / pooled.root_tss) ** 2 if pooled.root_tss else pooled.r_squared
    if root_rss and isinstance(r_squared, float):
        r_squared = short_of_one(r_squared)
    return SeparateFits(n, terms, unbiased, squared(root_rss / math.sqrt(n)), r_squared)
