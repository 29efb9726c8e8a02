"""Fitting very many samples at once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, exponent_of
from core.base.limits import MAX_RESAMPLES, RefusedError
from core.document.truth import Truth
from core.fitting.distributions import t_critical
from core.fitting.model import Model


@dataclass(frozen=True, eq=False)
class Resamples:
    """One row for each sample that allowed a fit. Columns are powers of x, from 0."""

    truth: Truth
    model: Model
    drawn: int
    coefficients: Floats
    unit_errors: Floats
    """The standard errors that σ̂ = 1 would give."""
    root_rss: Floats
    shapes: Floats
    """The same curves in powers of u, which runs from −1 to 1 over the x range."""

    @staticmethod
    def none(truth: Truth, model: Model) -> "Resamples":
        empty = np.empty((0, model.degree + 1))
        return Resamples(truth, model, 0, empty, empty, np.empty(0), empty)

    def __len__(self) -> int:
        return len(self.root_rss)

    @property
    def without_fit(self) -> int:
        return self.drawn - len(self)

    @property
    def df(self) -> int:
        return self.truth.n - self.model.terms

    def curves(self, x: Floats, latest: int) -> Floats:
        powers = _unit(self.truth, x) ** np.arange(self.model.degree + 1)[:, None]
        return self.shapes[-latest:] @ powers

    def sigma2(self, unbiased: bool) -> Floats:
        divisor = self.df if unbiased else self.truth.n
        return self.root_rss**2 / divisor if divisor > 0 else np.empty(0)

    def intervals(self, power: int, level: float) -> tuple[Floats, Floats]:
        """Empty where there are no residual degrees of freedom."""
        if self.df <= 0:
            return np.empty(0), np.empty(0)
        reach = t_critical(self.df, level) / math.sqrt(self.df) * self.root_rss * self.unit_errors[:, power]
        return self.coefficients[:, power] - reach, self.coefficients[:, power] + reach

    def extended(self, drawn: int) -> "Resamples":
        """With the stream's further samples, up to `drawn` in all."""
        if not 1 <= drawn <= MAX_RESAMPLES:
            raise RefusedError(f"One run holds from 1 to {MAX_RESAMPLES:,} samples.")
        truth, size = self.truth, self.truth.batch_size
        parts: list[Sequence[Floats]] = [(self.coefficients, self.unit_errors, self.root_rss, self.shapes)]
        design = None
        for index in range(self.drawn // size, -(-drawn // size)) if self.df >= 0 else ():
            x, y = truth.batch(index)
            wanted = slice(max(self.drawn - index * size, 0), drawn - index * size)
            if truth.redraw_x or design is None:
                design = _Design(truth, self.model, x[wanted] if truth.redraw_x else x)
            parts.append(design.fit(y[wanted]))
        return Resamples(truth, self.model, drawn, *map(np.concatenate, zip(*parts, strict=True)))


def _unit(truth: Truth, x: Floats) -> Floats:
    half = (truth.high - truth.low) / 2
    return (x - (truth.low + half)) / half


class _Design:
    """The Arnoldi basis of `core.fitting.basis`, for a stack of x at once."""

    def __init__(self, truth: Truth, model: Model, x: Floats) -> None:
        self._model, self._df = model, truth.n - model.terms
        u, half = _unit(truth, x), (truth.high - truth.low) / 2
        offset, width = truth.low / half + 1, model.degree + 1
        self._basis = np.zeros((len(x), model.terms, truth.n))
        self._in_u = np.zeros((len(x), model.terms, width))
        self._usable = np.ones(len(x), np.bool_)
        vector, polynomial = np.ones_like(u) if model.intercept else u + offset, np.zeros((len(x), width))
        polynomial[:, : 2 - model.intercept] = [1.0] if model.intercept else [offset, 1.0]
        for j in range(model.terms):
            before = np.linalg.norm(vector, axis=1)
            for _ in range(2 if j else 0):
                overlap = np.einsum("skn,sn->sk", self._basis[:, :j], vector)
                vector = vector - np.einsum("sk,skn->sn", overlap, self._basis[:, :j])
                polynomial = polynomial - np.einsum("sk,skp->sp", overlap, self._in_u[:, :j])
            length = np.linalg.norm(vector, axis=1)
            self._usable &= length > 1e-13 * before
            length = np.where(self._usable, length, np.inf)[:, None]
            self._basis[:, j], self._in_u[:, j] = vector / length, polynomial / length
            vector, polynomial = u * self._basis[:, j], np.roll(self._in_u[:, j], 1, axis=1)
        with np.errstate(all="ignore"):
            shift, stretch = np.float64(-offset), np.float64(half)
            self._to_x = np.array(
                [[math.comb(j, p) * shift ** max(j - p, 0) / stretch**p for p in range(width)] for j in range(width)]
            )
            self._to_x[:, 0] *= model.intercept
            self._spreads = np.hypot.reduce(np.abs(self._in_u @ self._to_x), axis=1)

    def fit(self, y: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        level = y[:, :1] if self._model.intercept else np.zeros((len(y), 1))
        scale = 2.0 ** exponent_of(y)
        left = (y - level) / scale
        if len(self._basis) == 1:
            effects = left @ self._basis[0].T
            left -= effects @ self._basis[0]
            shapes = scale * effects @ self._in_u[0]
        else:
            effects = np.einsum("skn,sn->sk", self._basis, left)
            left -= np.einsum("sk,skn->sn", effects, self._basis)
            shapes = scale * np.einsum("sk,skp->sp", effects, self._in_u)
        shapes[:, :1] += level
        root_rss = np.sqrt(np.einsum("sn,sn->s", left, left))
        root_rss = scale * np.where((root_rss > 2e-15 * math.sqrt(y.shape[1])) & (self._df > 0), root_rss, 0.0)
        usable = np.broadcast_to(self._usable, len(y))
        with np.errstate(all="ignore"):
            errors = np.broadcast_to(self._spreads, shapes.shape)
            return (shapes @ self._to_x)[usable], errors[usable], root_rss[usable], shapes[usable]
