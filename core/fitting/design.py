"""Least squares for a batch of samples: with one x for all, an x for each, or the same points counted anew."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.base.arrays import Floats, exponent_of
from core.base.lazy import cached_property
from core.fitting.basis import arnoldi, combined, powers_of
from core.fitting.model import Model

_SMALLEST_STEP = 1e-13
"""Where less than this share of a vector is new, only rounding tells the sample's x apart."""
_SMALLEST_PIVOT = 1e-4
"""Sums of products lose the digits that a pivot lacks, so this leaves twelve."""


class Fits(NamedTuple):
    """The results for a batch, with a row for each sample. Columns are powers, from 0."""

    coefficients: Floats
    unit_errors: Floats
    root_rss: Floats
    shapes: Floats


@dataclass(frozen=True)
class Family:
    """A model's curves in powers of u, the distance from a centre in half-ranges of x."""

    model: Model
    centre: float
    half: float

    def unit(self, x: Floats) -> Floats:
        return (x - self.centre) / self.half

    @cached_property
    def _to_x(self) -> Floats:
        """The matrix whose row j holds uʲ in powers of x."""
        powers, stretch = range(self.model.degree + 1), np.float64(self.half)
        shift = -self.centre / stretch
        rows = np.array([[math.comb(j, p) * shift ** max(j - p, 0) / stretch**p for p in powers] for j in powers])
        if not self.model.intercept:
            rows[:, 0] *= 0.0
        return rows

    def fits(self, shapes: Floats, polynomials: Floats, root_rss: Floats) -> Fits:
        """Converts curves in powers of u to coefficients of x, with their standard errors for σ̂ = 1.

        `polynomials` holds the orthonormal ones, indexed by term, then by sample if they differ, then by power of u.
        """
        in_x = np.abs(polynomials @ self._to_x)
        largest = in_x.max(axis=0)
        errors = largest * np.sqrt((np.square(in_x / (largest + (largest == 0)))).sum(axis=0))
        return Fits(shapes @ self._to_x, np.broadcast_to(errors, shapes.shape), root_rss, shapes)


class Design:
    """The orthonormal basis for one sample's x, or for a stack of them. Unusable samples make numpy warn."""

    def __init__(self, family: Family, x: Floats) -> None:
        self._family, model = family, family.model
        u, offset = family.unit(x), family.centre / family.half
        self._basis, recurrence = arnoldi(u, np.ones(u.shape[-1]) if model.intercept else u + offset, model.terms)
        whole = np.sqrt(np.einsum("...ij,...ij->...j", recurrence, recurrence))
        self._usable = (recurrence.diagonal(0, -2, -1) > _SMALLEST_STEP * whole).all(axis=-1)
        self._in_u = powers_of(recurrence).swapaxes(-2, -1)
        if not model.intercept:  # Every polynomial then has the factor u + offset.
            size = model.terms, model.terms + 1
            self._in_u = self._in_u @ (offset * np.eye(*size) + np.eye(*size, 1))

    def _solve(self, y: Floats) -> tuple[Floats, Floats, float]:
        """Returns the curves in powers of u, the residuals, and the unit that the residuals are in."""
        level = y[:, :1] if self._family.model.intercept else np.zeros((len(y), 1))
        scale = 2.0 ** exponent_of(y)
        left = (y - level) / scale
        effects = left @ self._basis.T if self._basis.ndim == 2 else np.matvec(self._basis, left)
        left -= combined(effects, self._basis)
        shapes = scale * combined(effects, self._in_u)
        shapes[:, :1] += level
        return shapes, left, scale

    def fit(self, y: Floats) -> Fits:
        """Fits each row of y, and leaves out the samples that allow no fit."""
        shapes, left, scale = self._solve(y)
        n, root_rss = y.shape[1], np.sqrt(np.vecdot(left, left))
        is_exact = (root_rss <= 2e-15 * math.sqrt(n)) | (n <= self._family.model.terms)
        root_rss *= np.where(is_exact, 0.0, scale)
        fits = self._family.fits(shapes, np.moveaxis(self._in_u, -2, 0), root_rss)
        return fits if self._usable.all() else Fits(*(each[np.broadcast_to(self._usable, len(y))] for each in fits))

    def recounted(self, y: Floats, counts: Floats) -> Fits | None:
        """Fits one x and y many times, with each point counted as often as a row of `counts` says.

        The basis is then nearly orthonormal already, and one matrix product tells how to correct it. Returns None if it
        is far from orthonormal for some row, as when a far point is left out.
        """
        shape, left, scale = self._solve(y[None])
        length, terms = math.sqrt(np.vdot(left, left)), len(self._basis)
        vectors = np.vstack([self._basis, left / length])
        # Each vector's row holds its inner products with the others, then its powers of u. The last axis is samples.
        table = np.zeros((terms + 1, terms + 1 + shape.size, len(counts)))
        products = (vectors[:, None] * vectors).reshape(-1, len(y)) @ counts.T
        table[:, : terms + 1] = products.reshape(terms + 1, terms + 1, -1)
        table[:terms, terms + 1 :] = self._in_u[..., None]
        for j in range(terms + 1):
            if not (self._usable and (table[j, j] > _SMALLEST_PIVOT).all()):
                return None
            if j < terms:
                table[j] /= np.sqrt(table[j, j])
                table[j + 1 :] -= table[j, j + 1 : terms + 1, None] * table[j]
        polynomials, unit = table[:, terms + 1 :].swapaxes(1, 2), scale * length
        return self._family.fits(shape - unit * polynomials[-1], polynomials[:-1], unit * np.sqrt(table[terms, terms]))
