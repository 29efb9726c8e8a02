"""The symbols that a course uses."""

import re
from dataclasses import dataclass

from core.base.bidi import isolated
from core.base.language import tr
from core.base.markup import COEFFICIENT, NOISE
from core.base.numbers import HAT, show_coordinate, subscript
from core.document.column import Column
from core.document.data import Data
from core.document.options import NOTATION
from core.document.scene import Scene

LETTERS = "x", "y"
_LONGEST_SYMBOL = 12


@dataclass(frozen=True)
class Notation:
    letter: str
    latex: str
    noise: str
    noise_latex: str

    @property
    def symbols(self) -> dict[str, str]:
        """The LaTeX that a scene's formulas get in place of each command that follows the notation."""
        return {COEFFICIENT: self.latex, NOISE: self.noise_latex}

    def true(self, power: int) -> str:
        return self.letter + subscript(power)

    def estimate(self, power: int) -> str:
        return self.letter + HAT + subscript(power)


NOTATIONS = {
    "beta": Notation("β", r"\beta", "ε", r"\varepsilon"),
    "theta": Notation("θ", r"\theta", "W", "W"),
    "c": Notation("c", "c", "ε", r"\varepsilon"),
}


def notation_of(scene: Scene) -> Notation:
    return NOTATIONS[NOTATION.of(scene)]


def _short_name(column: Column) -> str:
    """Returns the column's name without its unit in brackets, or "" if it would not read as one variable."""
    name = re.sub(r"\s+[(\[][^(\[]*[)\]]$", "", column.name)
    reads_well = all(word.isidentifier() for word in name.split(" ")) and isolated(name) == name
    return name if reads_well and len(name) <= _LONGEST_SYMBOL and column.kind == "number" else ""


def symbols_of(data: Data) -> tuple[str, str]:
    """Returns what an equation calls x and y: their columns' names if both are suitable, and otherwise letters."""
    x, y = _short_name(data.column("x")), _short_name(data.column("y"))
    if x and y and x != y:
        return x, y
    # After a swap, a letter must not contradict the axis that bears it.
    return ("y", "x") if data.column("x").name == "y" or data.column("y").name == "x" else LETTERS


def units_note(scene: Scene) -> str:
    """Returns sentences that say what x and y mean in the equation, where a column holds dates or times."""
    notes = []
    for symbol, column in zip(symbols_of(scene.data), (scene.data.column("x"), scene.data.column("y")), strict=True):
        if column.epoch:
            notes.append(
                tr(
                    "{symbol} is days since {date}.",
                    symbol=symbol,
                    date=show_coordinate(column.scale.centre, column.axis),
                )
            )
        elif column.kind == "time":
            notes.append(tr("{symbol} is in seconds.", symbol=symbol))
    return " ".join(notes)
