"""Fitting very many samples at once, whatever their source: a true model, a shuffle or a bootstrap."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar, runtime_checkable

import numpy as np

from core.base.arrays import Floats
from core.base.language import show_count, tr
from core.base.limits import MAX_RESAMPLES, RefusedError
from core.base.progress import Progress, no_progress
from core.fitting.design import Design, Family
from core.fitting.distributions import t_critical
from core.fitting.model import Model

_FEWEST_RECOUNTED = 16
"""In a smaller batch, setting up the products costs more than it saves."""


class SampleSource(Protocol):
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
        """Returns that batch's x and y, with one sample per row. x has only one row unless it is redrawn."""


@runtime_checkable
class Recounts(Protocol):
    """A source whose samples are all the same points, each taken some number of times."""

    @property
    def x(self) -> Floats: ...
    @property
    def y(self) -> Floats: ...

    def counts(self, index: int) -> Floats:
        """Returns how often each sample of that batch takes each point."""


S = TypeVar("S", bound=SampleSource)


@dataclass(frozen=True, eq=False)
class Resamples(Generic[S]):
    """The fits of many samples, with a row for each sample that allowed one. Columns are powers of x, from 0."""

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
        """The cost of one more sample, in values times coefficients."""
        terms = self.model.terms
        return (self.source.n + 20) * terms * (terms if self.source.redraw_x else 1)

    @property
    def _family(self) -> Family:
        source = self.source
        return Family(self.model, source.centre, (source.high - source.low) / 2 or abs(source.centre) or 1.0)

    def curves(self, x: Floats, count: int, latest: bool = True) -> Floats:
        """Returns the heights at x of the last `count` fitted curves, or of the first ones if `latest` is False."""
        with np.errstate(all="ignore"):
            powers = self._family.unit(x) ** np.arange(self.model.degree + 1)[:, None]
            return (self.shapes[-count:] if latest else self.shapes[:count]) @ powers

    def sigma2(self, unbiased: bool) -> Floats:
        divisor = self.df if unbiased else self.source.n
        return self.root_rss**2 / divisor if divisor > 0 else np.empty(0)

    def intervals(self, power: int, level: float) -> tuple[Floats, Floats]:
        """Returns the ends of each sample's interval for one coefficient. They are empty if `df` is 0 or less."""
        if self.df <= 0:
            return np.empty(0), np.empty(0)
        reach = t_critical(self.df, level) / math.sqrt(self.df) * self.root_rss * self.unit_errors[:, power]
        return self.coefficients[:, power] - reach, self.coefficients[:, power] + reach

    def extended(self, drawn: int, progress: Progress = no_progress) -> "Resamples[S]":
        """Returns these fits together with those of the source's next samples, up to `drawn` in all."""
        if not 1 <= drawn <= MAX_RESAMPLES:
            raise RefusedError(tr("One run holds from 1 to {limit} samples.", limit=show_count(MAX_RESAMPLES)))
        source, size, family = self.source, self.source.batch_size, self._family
        parts: list[Sequence[Floats]] = [(self.coefficients, self.unit_errors, self.root_rss, self.shapes)]
        recounts = source if isinstance(source, Recounts) and size >= _FEWEST_RECOUNTED else None
        shared: Design | None = None
        for index in range(self.drawn // size, -(-drawn // size)) if self.df >= 0 else ():
            progress(index * size / drawn)
            wanted, fits = slice(max(self.drawn - index * size, 0), drawn - index * size), None
            with np.errstate(all="ignore"):
                if recounts:
                    shared = shared or Design(family, recounts.x)
                    fits = shared.recounted(recounts.y, recounts.counts(index)[wanted])
                if fits is None:
                    x, y = source.batch(index)
                    if source.redraw_x:
                        fits = Design(family, x[wanted]).fit(y[wanted])
                    else:
                        shared = shared or Design(family, x[0])
                        fits = shared.fit(y[wanted])
            parts.append(fits)
        return Resamples(source, self.model, drawn, *map(np.concatenate, zip(*parts, strict=True)))
