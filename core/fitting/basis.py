"""Polynomials that are orthonormal on the data, and a stable way to evaluate them elsewhere."""

from typing import Any

import numpy as np

from core.base.arrays import Flags, Floats, Ints, norm

_CHUNK = 4_096
_SMALL = 30_000


def _lengths(vectors: Floats) -> Any:
    return np.float64(norm(vectors)) if vectors.ndim == 1 else np.sqrt(np.vecdot(vectors, vectors))


def arnoldi(u: Floats, start: Floats, terms: int) -> tuple[Floats, Floats]:
    """Returns an orthonormal basis of start·uʲ, one vector per row, and its recurrence. A stack of u gives stacks.

    Column j of the recurrence writes `start` (for j = 0) or u·basis[j − 1] in basis[: j + 1].
    Where the data support no further vector, the rest of both is zero.
    """
    *stack, size = u.shape
    basis, recurrence = np.empty((*stack, terms, size)), np.zeros((*stack, terms, terms))
    for j in range(terms):
        vector, earlier = u * basis[..., j - 1, :] if j else start, basis[..., :j, :]
        length = _lengths(vector)
        # A far point can cancel nearly all of the vector, so repeat until little is removed.
        for attempt in range(40 if j else 0):
            overlap = np.matvec(earlier, vector)
            vector -= combined(overlap, earlier)
            recurrence[..., :j, j] += overlap
            before, length = length, _lengths(vector)
            if attempt and (length >= before / 2).all():
                break
        recurrence[..., j, j] = length
        np.divide(vector, (length + (length == 0))[..., None], out=basis[..., j, :])
    return basis, recurrence


def combined(weights: Floats, basis: Floats) -> Floats:
    """Returns the weighted sum of a basis's vectors, or one such sum for each basis in a stack."""
    total: Floats = weights @ basis if basis.ndim == 2 else np.einsum("sk,skn->sn", weights, basis)
    return total


def powers_of(recurrence: Floats) -> Floats:
    """Returns a matrix whose column j holds basis polynomial j in rising powers of u. A stack gives a stack."""
    powers = np.zeros_like(recurrence)
    powers[..., 0, 0] = 1 / recurrence[..., 0, 0]
    for j in range(1, recurrence.shape[-1]):
        powers[..., 1:, j] = powers[..., :-1, j - 1]
        powers[..., j] -= np.matvec(powers[..., :j], recurrence[..., :j, j])
        powers[..., j] /= recurrence[..., j, j, None]
    return powers


def pivots(basis: Floats) -> Ints:
    """Returns the rows that pivoted QR picks. Interpolation through them is well conditioned on the data."""
    unexplained = np.einsum("ij,ij->j", basis, basis)
    directions = np.zeros((len(basis), len(basis)))
    chosen = np.empty(len(basis), np.intp)
    for j in range(len(basis)):
        chosen[j] = row = unexplained.argmax()
        direction = basis[:, row] - (directions @ basis[:, row]) @ directions
        directions[j] = direction / norm(direction)
        unexplained -= (directions[j] @ basis) ** 2
    return chosen


def interpolate(nodes: Floats, values: Floats, at: Floats) -> Floats:
    """Interpolates `values`, whose last axis follows the nodes, by Lagrange's formula.

    Far from the nodes the result may be inf or NaN.
    """
    if len(at) > _CHUNK:
        pieces = [interpolate(nodes, values, at[start : start + _CHUNK]) for start in range(0, len(at), _CHUNK)]
        return np.concatenate(pieces, axis=-1)
    count = len(nodes)
    with np.errstate(all="ignore"):
        gaps = nodes - nodes[:, None]
        if count * count * len(at) < _SMALL:
            # Each ratio is taken before any product, so that close nodes cannot underflow one.
            ratios = (at - nodes[:, None])[:, None, :] / gaps[:, :, None]
            ratios.reshape(count * count, len(at))[:: count + 1] = 1.0
            cardinal = ratios.prod(axis=0)
        else:
            cardinal = _cardinal_by_weights(nodes, gaps, at)
        interpolated: Floats = values @ cardinal
    return interpolated


def _cardinal_by_weights(nodes: Floats, gaps: Floats, at: Floats) -> Floats:
    """Evaluates the Lagrange polynomials in barycentric form, whose cost is linear in the number of nodes."""
    away, weights = at - nodes[:, None], (gaps + np.eye(len(nodes))).prod(axis=0)
    whole = away.prod(axis=0)
    cardinal: Floats = whole / away / weights[:, None]
    # On a node that is 0 / 0, and extreme spacings leave the range of a double.
    unsafe = np.flatnonzero(~_moderate(whole) | ~_moderate(weights).all())
    step = max(1, (_SMALL - 1) // len(nodes) ** 2)
    for start in range(0, len(unsafe), step):
        some = unsafe[start : start + step]
        cardinal[:, some] = interpolate(nodes, np.eye(len(nodes)), at[some])
    return cardinal


def _moderate(values: Floats) -> Flags:
    size = np.abs(values)
    return (size > 1e-140) & (size < 1e140)
