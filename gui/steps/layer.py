"""Something that is drawn on the canvas beside the points and the fit."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from core.document.scene import Scene
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Sketch
from gui.plots.gesture import Gesture, Pointer


class Handle(NamedTuple):
    """A handle that the arrow keys can move up and down."""

    x: float
    y: float
    moved_to: Callable[[float, Scene], Scene]
    """Returns the scene with the handle at another height."""
    undo_label: str


class Layer:
    """The base of everything that the canvas paints besides the points and the fit.

    The canvas paints a list of layers, and knows none by name. A subclass overrides only the hooks that it needs.
    """

    bends: ClassVar[bool] = False
    """Whether the layer draws correctly on a BentSketch. If not, it is left out on the original axes."""

    @property
    def draws(self) -> bool:
        """Says whether the layer overrides any of the painting hooks."""
        hooks = ("paint_under", "paint_curves", "paint_over")
        return any(getattr(type(self), hook) is not getattr(Layer, hook) for hook in hooks)

    def legend(self) -> list[LegendEntry]:
        """Returns the layer's entries in the canvas's legend."""
        return []

    def captions(self) -> list[tuple[list[str], str]]:
        """Returns lines for the head of an exported figure, each as its pieces of text and its colour."""
        return []

    def paint_under(self, sketch: Sketch) -> None:
        """Draws areas and segments on the sketch, beneath everything else."""

    def paint_curves(self, sketch: Sketch) -> None:
        """Draws curves on the sketch, just beneath the fit."""

    def paint_over(self, sketch: Sketch) -> None:
        """Draws handles and labels on the sketch, above the points."""

    def handles(self) -> list[Handle]:
        """Returns the handles that the keyboard can select."""
        return []

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        """Returns the gesture that a press at the pointer would start, or None if the layer has nothing there."""
        return None
