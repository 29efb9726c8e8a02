"""Polynomials that are orthonormal on the data, and a stable way to evaluate them elsewhere."""

import numpy as np

from core.arrays import Floats, Ints, norm

_CHUNK = 4096


def arnoldi(u: Floats, start: Floats, terms: int) -> tuple[Floats, Floats]:
    """An orthonormal basis of start·uʲ, a vector to a row, and its recurrence.

    Column j of the recurrence writes `start` (for j = 0) or u·basis[j − 1] in basis[: j + 1].
    Where the data support no further vector, the rest of both is zero.
    """
    basis = np.zeros((terms, len(u)))
    recurrence = np.zeros((terms, terms))
    for j in range(terms):
        vector = u * basis[j - 1] if j else start.copy()
        length = norm(vector)
        # A far point can cancel nearly all of the vector, so repeat until little is removed.
        for attempt in range(40 if j else 0):
            overlap = basis[:j] @ vector
            vector -= overlap @ basis[:j]
            recurrence[:j, j] += overlap
            before, length = length, norm(vector)
            if length == 0 or (attempt and length > before / 2):
                break
        if length == 0:
            break
        recurrence[j, j] = length
        basis[j] = vector / length
    return basis, recurrence


def powers_of(recurrence: Floats) -> Floats:
    """Column j holds basis polynomial j in rising powers of u."""
    powers = np.zeros_like(recurrence)
    for j in range(len(recurrence)):
        if j:
            powers[1:, j] = powers[:-1, j - 1]
        else:
            powers[0, 0] = 1.0
        powers[:, j] = (powers[:, j] - powers[:, :j] @ recurrence[:j, j]) / recurrence[j, j]
    return powers


def pivots(basis: Floats) -> Ints:
    """The rows that pivoted QR picks: interpolation through them is well conditioned on the data."""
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
    """Lagrange interpolation of `values`, whose last axis follows the nodes. Far away it may give inf or NaN."""
    if len(at) > _CHUNK:
        pieces = [interpolate(nodes, values, at[start : start + _CHUNK]) for start in range(0, len(at), _CHUNK)]
        return np.concatenate(pieces, axis=-1)
    cardinal = np.ones((len(nodes), len(at)))
    with np.errstate(all="ignore"):
        for m, node in enumerate(nodes):
            factor = (at - node) / (nodes - node)[:, None]
            factor[m] = 1.0
            cardinal *= factor
        return values @ cardinal
