"""What the user may choose about a table, and the error that asks for a choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from core.base.language import tr
from core.base.limits import RefusedError
from core.tables.parsing.cells import quoted, tidy
from core.tables.parsing.questions import Choices

NAMES_LISTED = 12
NO_HEADER = 0
NamedKind = Literal["column", "sheet", "scene"]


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

    def __init__(self, option: str, question: str, choices: Choices) -> None:
        flag = "--" + option.replace("_", "-")
        first, second, *third = (f"{flag} {value}" for value, _ in choices)
        if third:
            advice = tr("Use {option1} or {option2} or {option3}.", option1=first, option2=second, option3=third[0])
        else:
            advice = tr("Use {option1} or {option2}.", option1=first, option2=second)
        super().__init__(f"{question} {advice}")
        self.option = option
        self.question = question
        self.choices = choices


def first_names(names: Sequence[str]) -> str:
    """Lists as many of the names as a one-line message has room for."""
    return ", ".join(map(quoted, names[:NAMES_LISTED]))


def position_of(wanted: str, names: Sequence[str], kind: NamedKind) -> int:
    """Returns the index of what is wanted. A name wins over a position, and exact letter case over any other."""
    wanted = tidy(wanted)
    for fold in (str, str.casefold):
        matches = [index for index, name in enumerate(names) if fold(tidy(name)) == fold(wanted)]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise RefusedError(_named_twice(kind, quoted(wanted)))
    positions = {str(index + 1): index for index in range(len(names))}
    if wanted in positions:
        return positions[wanted]
    raise RefusedError(_not_found(kind, quoted(wanted), names))


def _named_twice(kind: NamedKind, name: str) -> str:
    return {
        "column": tr("More than one column is named {name}: give its position instead.", name=name),
        "sheet": tr("More than one sheet is named {name}: give its position instead.", name=name),
        "scene": tr("More than one scene is named {name}: give its position instead.", name=name),
    }[kind]


def _not_found(kind: NamedKind, name: str, names: Sequence[str]) -> str:
    first = first_names(names)
    if len(names) > NAMES_LISTED:
        return {
            "column": tr("There is no column {name}. The columns are {names} and more.", name=name, names=first),
            "sheet": tr("There is no sheet {name}. The sheets are {names} and more.", name=name, names=first),
            "scene": tr("There is no scene {name}. The scenes are {names} and more.", name=name, names=first),
        }[kind]
    return {
        "column": tr("There is no column {name}. The columns are {names}.", name=name, names=first),
        "sheet": tr("There is no sheet {name}. The sheets are {names}.", name=name, names=first),
        "scene": tr("There is no scene {name}. The scenes are {names}.", name=name, names=first),
    }[kind]
