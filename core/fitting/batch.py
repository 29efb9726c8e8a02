"""Fitting very many samples at once, whatever their source: a true model, a shuffle or a bootstrap."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import numpy as np

from core.base.arrays import Floats, exponent_of
from core.base.limits import MAX_RESAMPLES, RefusedError
from core.base.progress import Progress, no_progress
from core.fitting.basis import arnoldi, combined, powers_of
from core.fitting.distributions import t_critical
from core.fitting.model import Model

_SMALLEST_STEP = 1e-13
"""Where less than this share of a vector is new, only rounding tells the sample's x apart."""


class Source(Protocol):
    """A seeded stream of samples of n points, with x from low to high."""

    @property
    def n(self) -> int: ...
    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...
    @property
    def centre(self) -> float: ...
    @property
    def redraw_x(self) -> bool: ...
    @property
    def batch_size(self) -> int: ...

    def batch(self, index: int) -> tuple[Floats, Floats]:
        """x and y with a sample to a row; x has one row unless it is redrawn."""


S = TypeVar("S", bound=Source)


@dataclass(frozen=True, eq=False)
class Resamples(Generic[S]):
    """One row for each sample that allowed a fit. Columns are powers of x, from 0."""

    source: S
    model: Model
    drawn: int
    coefficients: Floats
    unit_errors: Floats
    """The standard errors that σ̂ = 1 would give."""
    root_rss: Floats
    shapes: Floats
    """The same curves in powers of u, the distance from the centre in half-ranges of x."""

    @staticmethod
    def none(source: S, model: Model) -> "Resamples[S]":
        empty = np.empty((0, model.degree + 1))
        return Resamples(source, model, 0, empty, empty, np.empty(0), empty)

    def __len__(self) -> int:
        return len(self.root_rss)

    @property
    def without_fit(self) -> int:
        return self.drawn - len(self)

    @property
    def df(self) -> int:
        return self.source.n - self.model.terms

    @property
    def work_each(self) -> int:
        """What one more sample costs, in values times coefficients."""
        terms = self.model.terms
        return (self.source.n + 20) * terms * (terms if self.source.redraw_x else 1)

    def curves(self, x: Floats, count: int, latest: bool = True) -> Floats:
        with np.errstate(all="ignore"):
            powers = _unit(self.source, x) ** np.arange(self.model.degree + 1)[:, None]
            return (self.shapes[-count:] if latest else self.shapes[:count]) @ powers

    def sigma2(self, unbiased: bool) -> Floats:
        divisor = self.df if unbiased else self.source.n
        return self.root_rss**2 / divisor if divisor > 0 else np.empty(0)

    def intervals(self, power: int, level: float) -> tuple[Floats, Floats]:
        """Empty where there are no residual degrees of freedom."""
        if self.df <= 0:
            return np.empty(0), np.empty(0)
        reach = t_critical(self.df, level) / math.sqrt(self.df) * self.root_rss * self.unit_errors[:, power]
        return self.coefficients[:, power] - reach, self.coefficients[:, power] + reach

    def extended(self, drawn: int, progress: Progress = no_progress) -> "Resamples[S]":
        """With the stream's further samples, up to `drawn` in all."""
        if not 1 <= drawn <= MAX_RESAMPLES:
            raise RefusedError(f"One run holds from 1 to {MAX_RESAMPLES:,} samples.")
        source, size = self.source, self.source.batch_size
        parts: list[Sequence[Floats]] = [(self.coefficients, self.unit_errors, self.root_rss, self.shapes)]
        to_x, design = _to_powers_of_x(source, self.model), None
        for index in range(self.drawn // size, -(-drawn // size)) if self.df >= 0 else ():
            progress(index * size / drawn)
            x, y = source.batch(index)
            wanted = slice(max(self.drawn - index * size, 0), drawn - index * size)
            if source.redraw_x or design is None:
                design = _Design(source, self.model, x[wanted] if source.redraw_x else x[0], to_x)
            parts.append(design.fit(y[wanted]))
        return Resamples(source, self.model, drawn, *map(np.concatenate, zip(*parts, strict=True)))


def _half(source: Source) -> float:
    return (source.high - source.low) / 2 or abs(source.centre) or 1.0


def _unit(source: Source, x: Floats) -> Floats:
    return (x - source.centre) / _half(source)


def _to_powers_of_x(source: Source, model: Model) -> Floats:
    """Row j holds uʲ in powers of x."""
    powers, stretch = range(model.degree + 1), np.float64(_half(source))
    with np.errstate(all="ignore"):
        shift = -source.centre / stretch
        rows = np.array([[math.comb(j, p) * shift ** max(j - p, 0) / stretch**p for p in powers] for j in powers])
    rows[:, : not model.intercept] = 0.0
    return rows


class _Design:
    """The orthonormal basis for one sample's x, or for a stack of them."""

    def __init__(self, source: Source, model: Model, x: Floats, to_x: Floats) -> None:
        self._intercept, self._df, self._to_x = model.intercept, source.n - model.terms, to_x
        u, offset = _unit(source, x), source.centre / _half(source)
        self._basis, recurrence = arnoldi(u, np.ones(source.n) if model.intercept else u + offset, model.terms)
        whole = np.sqrt(np.einsum("...ij,...ij->...j", recurrence, recurrence))
        self._usable = (recurrence.diagonal(0, -2, -1) > _SMALLEST_STEP * whole).all(axis=-1)
        with np.errstate(all="ignore"):
            self._in_u = powers_of(recurrence).swapaxes(-2, -1)
            if not model.intercept:  # every polynomial has the factor u + offset
                size = model.terms, model.terms + 1
                self._in_u = self._in_u @ (offset * np.eye(*size) + np.eye(*size, 1))
            self._spreads = np.hypot.reduce(np.abs(np.tensordot(self._in_u, to_x, 1)), axis=-2)

    def fit(self, y: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        level = y[:, :1] if self._intercept else np.zeros((len(y), 1))
        scale = 2.0 ** exponent_of(y)
        left = (y - level) / scale
        effects = left @ self._basis.T if self._basis.ndim == 2 else np.matvec(self._basis, left)
        left -= combined(effects, self._basis)
        root_rss = np.sqrt(np.vecdot(left, left))
        root_rss = scale * np.where((root_rss > 2e-15 * math.sqrt(y.shape[1])) & (self._df > 0), root_rss, 0.0)
        usable = np.broadcast_to(self._usable, len(y))
        with np.errstate(all="ignore"):
            shapes = scale * combined(effects, self._in_u)
            shapes[:, :1] += level
            found = shapes @ self._to_x, np.broadcast_to(self._spreads, shapes.shape), root_rss, shapes
        coefficients, errors, root_rss, shapes = (each.compress(usable, axis=0) for each in found)
        return coefficients, errors, root_rss, shapes
