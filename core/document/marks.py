"""What the user has put on a plot besides points. It has a meaning only on the axes where it was made."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats
from core.base.language import tr
from core.base.limits import MAX_DEGREE, MAX_VALUE, RefusedError
from core.document.scales import Scale
from core.document.view import View
from core.fitting.basis import interpolate

MOST_PINS = 5
MOST_ANNOTATIONS = 50
LONGEST_ANNOTATION = 200

Spot = tuple[float, float]


@dataclass(frozen=True)
class Polynomial:
    """A polynomial that is stored as points that it passes through, which loses no digits far from 0."""

    x: tuple[float, ...]
    y: tuple[float, ...]

    def __post_init__(self) -> None:
        sized = 0 < len(self.x) == len(set(self.x)) == len(self.y) <= MAX_DEGREE + 1
        if not (sized and all(abs(value) <= 4 * MAX_VALUE for value in (*self.x, *self.y))):
            raise RefusedError(tr("A curve must stay within 1e100, and pass through 1 to 31 points with different x."))

    def curve(self, x: Floats) -> Floats:
        return interpolate(np.array(self.x), np.array(self.y), x)


@dataclass(frozen=True)
class Pin(Polynomial):
    """A fit that stays behind, for comparing before and after."""

    label: str = ""
    """An author's own label is markup, and may hold live numbers. Without one, the pin gets the usual label."""

    @property
    def degree(self) -> int:
        return len(self.x) - 1


@dataclass(frozen=True)
class OwnLine(Polynomial):
    from_fit: bool = False
    """Whether the line was moved onto the fit by the app, and so would give that fit away."""


@dataclass(frozen=True)
class Annotation:
    """A label, perhaps with an arrow."""

    text: str
    at: Spot
    """The label's middle on the axes. If the target is a point, this is measured from that point."""
    target: int | Spot | None = None
    """What the arrow points to: the id of a point, or a place on the axes."""

    def __post_init__(self) -> None:
        if not (self.text.strip() and len(self.text) <= LONGEST_ANNOTATION):
            raise RefusedError(tr("A label holds from 1 to {limit} characters.", limit=LONGEST_ANNOTATION))
        places = (*self.at, *(self.target if isinstance(self.target, tuple) else ()))
        if not all(abs(value) <= 4 * MAX_VALUE for value in places):
            raise RefusedError(tr("A label must stay within 1e100."))

    @property
    def point(self) -> int | None:
        return self.target if isinstance(self.target, int) else None


@dataclass(frozen=True)
class Marks:
    pins: tuple[Pin, ...] = ()
    own_line: OwnLine | None = None
    sigma: float | None = None
    """The user's own guess at the noise."""
    annotations: tuple[Annotation, ...] = ()


@dataclass(frozen=True)
class Plane:
    """A choice of axes."""

    x: int
    y: int
    x_scale: Scale
    y_scale: Scale


@dataclass(frozen=True)
class Shelf:
    """The marks and the view of a pair of axes, kept until the scene returns to those axes."""

    plane: Plane
    marks: Marks
    view: View | None
