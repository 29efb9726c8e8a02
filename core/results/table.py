"""A table of quantities. The panel, the report and a handout each lay out the same one in their own way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, overload

from core.base.lazy import cached_property
from core.base.numbers import DASH, digits_for, show_interval, show_range
from core.base.undefined import VANISHING_P, Undefined
from core.document.scene import Scene
from core.document.showing import is_shown, leaves_any_off_show
from core.results.quantity import Quantity, Sentence


class ResultCell(NamedTuple):
    sources: tuple[Quantity | Sentence, ...] = ()
    write: Callable[[int], str] = lambda _: ""
    """Returns the cell's text, given the fewest digits that the output wants: 0 on screen, and more in a report."""
    strong: bool = False
    muted: bool = False
    tone: str = ""
    """A strong cell has this colour of the theme's, if that is not its row's."""
    wins: Callable[[], bool] | None = None
    """In a comparison, this says whether the cell holds the best value. The best is strong, and the rest are muted."""
    about: Callable[[], str] | None = None
    """This returns the tooltip of a cell that holds no quantity."""

    @property
    def tip(self) -> str:
        if self.about:
            return self.about()
        for source in self.sources:
            if isinstance(source, Quantity):
                return source.tip
        return ""

    @property
    def reason(self) -> str:
        """Says why the cell holds a dash. It is empty if the cell does not."""
        for source in self.sources:
            found = source.value if isinstance(source, Quantity) else source.words
            if isinstance(found, Undefined) and found is not VANISHING_P:
                return found.reason
        return ""


def number(
    quantity: Quantity, digits: int = 4, error: Quantity | None = None, strong: bool = False, muted: bool = False
) -> ResultCell:
    """Makes a cell for one quantity. Given its `error`, the cell has enough digits to reach down to that."""

    def write(fewest: int) -> str:
        wanted = max(digits, fewest)
        return quantity.text(digits_for(quantity.value, error.value, wanted) if error else wanted)

    return ResultCell((quantity,), write, strong, muted)


def interval(low: Quantity, high: Quantity, strong: bool = False, own_format: bool = False) -> ResultCell:
    """Makes a cell for an interval. With `own_format`, each end is written by its own formatter, as a date must be."""

    def write(fewest: int) -> str:
        ends = low.value, high.value
        if all(isinstance(end, Undefined) for end in ends):
            return DASH
        if own_format or isinstance(ends[0], Undefined) or isinstance(ends[1], Undefined):
            return show_range(low.text(max(fewest, 4)), high.text(max(fewest, 4)))
        return show_interval((ends[0], ends[1]), max(fewest, 3))

    return ResultCell((low, high), write, strong)


def filled(phrase: Callable[..., str], strong: bool = False, digits: int = 4, **quantities: Quantity) -> ResultCell:
    """Sets several numbers in a phrase, which takes their texts by keyword. It is a dash if any of them is."""

    def write(fewest: int) -> str:
        texts = {name: each.text(max(digits, fewest)) for name, each in quantities.items()}
        return DASH if DASH in texts.values() else phrase(**texts)

    return ResultCell(tuple(quantities.values()), write, strong)


def words(source: Sentence | str, muted: bool = False) -> ResultCell:
    if isinstance(source, str):
        return ResultCell((), lambda _: source, muted=muted)
    return ResultCell((source,), lambda _: DASH if isinstance(source.words, Undefined) else source.text, muted=muted)


class ResultColumn(NamedTuple):
    title: str
    tip: str = ""
    key: str = ""
    """A column with a key can be left off show by itself."""
    tone: str | int = ""
    """A heading with a tone stands out in that colour, as a row's label does."""


@dataclass(frozen=True, eq=False)
class ResultRow:
    key: str
    """A scene leaves the row off show by this key. It is a name, never a position, and never changes."""
    label: str
    contents: Sequence[ResultCell] | Callable[[], Sequence[ResultCell]]
    """A row of a long table gives a function, so that only the rows on screen are built."""
    tip: str = ""
    tone: str | int = ""
    """The row's colour is one of the theme's by name, such as "error", or a place in the groups' palette."""
    group: int | None = None
    """The index of the group whose marker is drawn beside the row, if any."""
    strong: bool = False

    @cached_property
    def cells(self) -> Sequence[ResultCell]:
        return self.contents() if callable(self.contents) else self.contents

    @property
    def quantities(self) -> list[Quantity]:
        return [source for cell in self.cells for source in cell.sources if isinstance(source, Quantity)]


def row_of(quantity: Quantity, label: str = "", tone: str | int = "", error: Quantity | None = None) -> ResultRow:
    """Makes the usual row: one quantity beside its name."""
    cell = number(quantity, error=error, strong=True)
    return ResultRow(quantity.key, label or quantity.name, [cell], quantity.tip, tone)


@dataclass(frozen=True, eq=False)
class LazyRows(Sequence[ResultRow]):
    """Rows that are built when they are read, for a table with a row for every point. They have no keys."""

    length: int
    build: Callable[[int], ResultRow]

    def __len__(self) -> int:
        return self.length

    @overload
    def __getitem__(self, index: int) -> ResultRow: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[ResultRow]: ...
    def __getitem__(self, index: int | slice) -> ResultRow | Sequence[ResultRow]:
        places = range(self.length)[index]
        return self.build(places) if isinstance(places, int) else list(map(self.build, places))


@dataclass(frozen=True, eq=False)
class ResultTable:
    key: str
    title: str
    rows: Sequence[ResultRow]
    columns: Sequence[ResultColumn] = ()
    """These head the cells, after the rows' labels. A table of single numbers needs none."""
    corner: str = ""
    """This heads the labels in a report."""

    @property
    def quantities(self) -> Iterator[Quantity]:
        rows = () if isinstance(self.rows, LazyRows) else self.rows
        return (quantity for row in rows for quantity in row.quantities)

    def on_show(self, scene: Scene, prefix: str) -> "ResultTable":
        """Returns the table without what the scene has off show. The keys of its rows start with `prefix`."""
        if isinstance(self.rows, LazyRows) or (self.rows and not leaves_any_off_show(scene)):
            return self
        rows = [row for row in self.rows if is_shown(scene, prefix + row.key)]
        if not any(column.key for column in self.columns):
            return replace(self, rows=rows)

        def shows(row: ResultRow, column: ResultColumn) -> bool:
            return not column.key or is_shown(scene, f"{prefix}{row.key}.{column.key}")

        kept = [(at, column) for at, column in enumerate(self.columns) if any(shows(row, column) for row in rows)]
        rows = [
            replace(row, contents=[row.cells[at] if shows(row, column) else ResultCell() for at, column in kept])
            for row in rows
        ]
        return replace(self, rows=rows, columns=[column for _, column in kept])

    def as_text(self, fewest_digits: int = 0) -> list[list[str]]:
        """Returns every row as its label and its cells, under the headings if there are any."""
        rows = [[row.label, *(cell.write(fewest_digits) for cell in row.cells)] for row in self.rows]
        return [[self.corner, *(column.title for column in self.columns)], *rows] if self.columns and rows else rows

    @property
    def reasons(self) -> list[str]:
        """Says why each dash is one, without repeats."""
        return list(dict.fromkeys(reason for row in self.rows for cell in row.cells if (reason := cell.reason)))


ResultItem = ResultTable | Sentence
