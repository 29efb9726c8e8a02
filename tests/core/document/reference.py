"""What a scene's table means, written as plainly as can be: a list of rows, and loops."""

import math
import operator
from dataclasses import dataclass, field
from fractions import Fraction

TEXTS = ("oak", "elm", "fir")
NUMBERS, TEXT = range(4), 4
FUNCTIONS = {
    "none": float,
    "ln": math.log,
    "log10": math.log10,
    "sqrt": math.sqrt,
    "reciprocal": lambda value: 1 / value,
    "square": lambda value: value * value,
}
RELATIONS = dict(
    zip(
        ("=", "!=", "<", "<=", ">", ">="),
        (getattr(operator, name) for name in ["eq", "ne", "lt", "le", "gt", "ge"]),
        strict=True,
    )
)


@dataclass
class Row:
    cells: list
    given: list | None
    """None for a row that was added."""
    deleted: bool = False
    left_out: bool = False


def cuts_of(values, count):
    """R's unique(quantile(values, 0:count / count)), in exact fractions. A single bin is cut near the middle."""
    ordered, cuts = sorted(map(Fraction, values)), set()
    for step in range(count + 1):
        place = Fraction((len(ordered) - 1) * step, count)
        low, high = ordered[math.floor(place)], ordered[math.ceil(place)]
        cuts.add(low + (high - low) * (place % 1))
    if len(cuts) == 2:
        changes = [at for at in range(1, len(ordered)) if ordered[at - 1] < ordered[at]]
        at = min(changes, key=lambda at: abs(at - len(ordered) / 2))
        cuts.add((ordered[at - 1] + ordered[at]) / 2)
    return sorted(cuts)


def bin_of(value, cuts):
    """R's cut(value, cuts, include.lowest = TRUE), from 0. What lies beyond an end joins the bin there."""
    return sum(value > cut for cut in cuts[1:-1])


@dataclass
class Reference:
    rows: list
    x: int = 0
    y: int = 1
    group: int | None = None
    bins: int = 0
    where: list = field(default_factory=list)
    scales: list = field(default_factory=lambda: ["none"] * 4)

    def plotted(self, row, column):
        try:
            return FUNCTIONS[self.scales[column]](row.cells[column])
        except (ValueError, ZeroDivisionError):
            return None

    def passes(self, row):
        def meets(cell, relation, value):
            if cell is None and row.given is None:
                return True
            return (relation in ("=", "!=") or cell is not None) and RELATIONS[relation](cell, value)

        return all(meets(row.cells[column], relation, value) for column, relation, value in self.where)

    def state(self, row):
        if row.deleted:
            return "DELETED"
        if not self.passes(row):
            return "FILTERED_OUT"
        if None in (row.cells[self.x], row.cells[self.y]):
            return "MISSING"
        if None in (self.plotted(row, self.x), self.plotted(row, self.y)):
            return "OUTSIDE_SCALE"
        return "LEFT_OUT" if row.left_out else "FITTED"

    def ids(self, *states):
        return [place for place, row in enumerate(self.rows) if self.state(row) in states]

    @property
    def points(self):
        return self.ids("FITTED", "LEFT_OUT")

    def levels(self):
        """What puts each point in its group: its cell, or the number of its bin."""
        rows = [self.rows[place] for place in self.points]
        cells = [None if self.group is None else row.cells[self.group] for row in rows]
        if not self.bins:
            return cells
        given = [row.given[self.group] for row in rows if row.given and row.given[self.group] is not None]
        cuts = cuts_of(given or [cell for cell in cells if cell is not None] or [0], self.bins)
        return [None if cell is None else bin_of(cell, cuts) for cell in cells]

    def changes(self):
        used = {self.x, self.y, self.group, *(column for column, _, _ in self.where)} - {None}
        given = [(place, row) for place, row in enumerate(self.rows) if row.given]
        moved = [at for at, row in given if not row.deleted and any(row.cells[c] != row.given[c] for c in used)]
        return moved, [at for at in self.points if not self.rows[at].given], sum(row.deleted for _, row in given)

    def restore(self):
        for row in self.rows:
            row.cells, row.deleted = list(row.given or [None] * 5), row.given is None
