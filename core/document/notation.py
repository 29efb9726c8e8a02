"""The symbols that a course uses."""

from dataclasses import dataclass

from core.base.numbers import HAT, show_coordinate, subscript
from core.document.options import NOTATION
from core.document.scene import Scene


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


def units_note(scene: Scene) -> str:
    """What x and y mean in the equation, where an axis shows dates."""
    axes = (("x", scene.x_axis), ("y", scene.y_axis))
    return " ".join(f"{side} is days since {show_coordinate(0.0, axis)}." for side, axis in axes if axis.epoch)
