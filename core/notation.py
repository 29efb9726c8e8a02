"""The symbols that a course uses."""

from dataclasses import dataclass

from core.document import Scene
from core.numbers import subscript
from core.options import NOTATION

HAT = "\u0302"
SIGMA_HAT = f"σ{HAT}"


@dataclass(frozen=True)
class Notation:
    letter: str
    latex: str
    noise: str

    def true(self, power: int) -> str:
        return self.letter + subscript(power)

    def estimate(self, power: int) -> str:
        return self.letter + HAT + subscript(power)


NOTATIONS = {
    "beta": Notation("β", r"\beta", "ε"),
    "theta": Notation("θ", r"\theta", "W"),
    "c": Notation("c", "c", "ε"),
}


def notation_of(scene: Scene) -> Notation:
    return NOTATIONS[NOTATION.of(scene)]
