"""What the user may choose about a table, and the error that asks for a choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from core.base.limits import RefusedError
from core.tables.parsing.cells import quoted, tidy

NAMES_LISTED = 12
NO_HEADER = 0


@dataclass(frozen=True)
class ReadOptions:
    """The user's choices about how a table is read. A sheet or column is given by name, or by position from 1."""

    sheet: str | None = None
    header: int | None = None
    """The line that holds the columns' names, or NO_HEADER. None leaves it to be found."""
    x: str | None = None
    y: str | None = None
    group: str | None = None
    decimal: Literal["dot", "comma"] | None = None
    dates: Literal["dmy", "mdy"] | None = None
    group_case: Literal["keep", "merge"] | None = None
    encoding: str | None = None
    century: Literal["1900", "2000", "past"] | None = None
    """The century of two-digit years. "past" means the hundred years up to this one."""
    missing: tuple[str, ...] = ()
    """Codes that stand for no value, such as 999."""
    keep: tuple[str, ...] | None = None
    """The columns that are wanted besides x, y and the group. None keeps them all."""
    aside: tuple[str, ...] = ()
    """Columns with another role, which become x or y by default only if no others can."""
    bins: int | None = None
    """The number of bins to cut the group column into. When it is set, that column is read as values."""


NO_OPTIONS = ReadOptions()


class AmbiguousError(RefusedError):
    """The table can be read in two ways. Setting the `option` field of ReadOptions to a choice settles it."""

    def __init__(self, option: str, question: str, choices: tuple[tuple[str | int, str], ...]) -> None:
        flag = "--" + option.replace("_", "-")
        super().__init__(f"{question} Use {' or '.join(f'{flag} {value}' for value, _ in choices)}.")
        self.option = option
        self.question = question
        self.choices = choices


def position_of(wanted: str, names: Sequence[str], noun: str) -> int:
    """Returns the index of a sheet or column. A name wins over a position, and exact letter case over any other."""
    wanted = tidy(wanted)
    for fold in (str, str.casefold):
        matches = [index for index, name in enumerate(names) if fold(tidy(name)) == fold(wanted)]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise RefusedError(f"More than one {noun} is named {quoted(wanted)}: give its position instead.")
    positions = {str(index + 1): index for index in range(len(names))}
    if wanted in positions:
        return positions[wanted]
    listed = ", ".join(map(quoted, names[:NAMES_LISTED])) + (" and more" if len(names) > NAMES_LISTED else "")
    raise RefusedError(f"There is no {noun} {quoted(wanted)}. The {noun}s are {listed}.")
