"""Where a table came from. Its credit and its truth go wherever it goes."""

from typing import Literal

from msgspec import Struct, structs

from core.base.language import tr, trn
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
    """A table that came with the app or with a worksheet. `credit_of` puts all its fields into words."""

    credit: str = ""
    simulated: Literal["", "data", "truth"] = ""
    """It is "data" for made-up points, and "truth" for a sample whose true model is no longer kept."""
    subset_rows: int = 0
    """The size of the random subset that a student was given, or 0 for a whole table."""


class Simulated(Struct, frozen=True, tag="simulated"):
    truth: Truth
    drawn: int = 1
    """How many samples of the truth's stream have been drawn. The table is the last of them."""
    from_fit: bool = False
    """Whether the truth was copied from a fit, and so would give that fit away."""


class Generated(Struct, frozen=True, tag="made"):
    """Points that were made with the sliders of the Simulate step of Simpson's paradox."""


Origin = Entered | Typed | Demo | Imported | BuiltIn | Simulated | Generated


def as_built_in(origin: Origin, subset_rows: int = 0) -> BuiltIn:
    """Returns the origin for a student's copy of a table, which tells nothing of a true model."""
    if not isinstance(origin, BuiltIn):
        origin = BuiltIn(simulated="data" if isinstance(origin, Demo | Simulated | Generated) else "")
    return structs.replace(origin, subset_rows=subset_rows or origin.subset_rows)


def credit_of(origin: Origin) -> str:
    match origin:
        case BuiltIn(subset_rows=rows) if rows:
            subset = trn("A random subset of {count} row.", "A random subset of {count} rows.", rows)
            return f"{subset} {credit_of(structs.replace(origin, subset_rows=0))}".strip()
        case Demo() | BuiltIn(simulated="data"):
            return tr("Simulated data")
        case Simulated() | BuiltIn(simulated="truth"):
            return tr("Simulated from the true model")
        case Generated():
            return tr("Simulated groups")
        case BuiltIn(credit):
            return credit
    return ""
