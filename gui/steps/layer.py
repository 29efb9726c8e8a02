"""Something that is drawn on the canvas beside the points and the fit."""

from typing import ClassVar

from gui.drawing.frame import Key
from gui.drawing.sketch import Sketch
from gui.plots.gesture import Gesture, Pointer


class Layer:
    """The canvas paints a list of these, and knows none by name."""

    bends: ClassVar[bool] = False
    """Whether all that it draws comes out right on a BentSketch. If not, the original axes go without it."""

    @property
    def draws(self) -> bool:
        hooks = ("paint_under", "paint_curves", "paint_over")
        return any(getattr(type(self), hook) is not getattr(Layer, hook) for hook in hooks)

    def legend(self) -> list[Key]:
        return []

    def captions(self) -> list[tuple[list[str], str]]:
        """Lines for the head of an exported figure: the pieces of each, and its colour."""
        return []

    def paint_under(self, sketch: Sketch) -> None:
        """Areas and segments, beneath everything else."""

    def paint_curves(self, sketch: Sketch) -> None:
        """Curves, just beneath the fit."""

    def paint_over(self, sketch: Sketch) -> None:
        """Handles and labels, above the points."""

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        return None
