"""Where a table came from. Its credit and its truth go wherever it goes."""

from msgspec import Struct

from core.document.truth import Truth


class Entered(Struct, frozen=True, tag="entered"):
    """Points that the user clicked in. Changing such points is part of making them, so no change is tracked."""


class Typed(Struct, frozen=True, tag="typed"):
    """Measurements that the user typed. Typing corrects them, and a click or drag is a what-if."""


class Demo(Struct, frozen=True, tag="demo"):
    """The points that the app starts with, until they are touched."""


class Imported(Struct, frozen=True, tag="imported"):
    """A table that was opened from a file or pasted."""


class BuiltIn(Struct, frozen=True, tag="example"):
    credit: str


class Simulated(Struct, frozen=True, tag="simulated"):
    truth: Truth
    drawn: int = 1
    """How many samples of the truth's stream have been drawn. The table is the last of them."""
    from_fit: bool = False
    """Whether the truth was copied from a fit, and so would give that fit away."""


class Generated(Struct, frozen=True, tag="made"):
    """Points that were made with the sliders of the Simulate step of Simpson's paradox."""


Origin = Entered | Typed | Demo | Imported | BuiltIn | Simulated | Generated


def credit_of(origin: Origin) -> str:
    match origin:
        case BuiltIn(credit):
            return credit
        case Demo():
            return "Simulated data"
        case Simulated():
            return "Simulated from the true model"
        case Generated():
            return "Simulated groups"
    return ""
