"""The size of a figure, and which of its parts it includes."""

from dataclasses import dataclass, replace

from core.base.language import tr
from core.base.limits import RefusedError
from gui.base.theme import LIGHT, Theme

DPI = 96  # At any other resolution, Qt scales the text but not the drawing.
CM_PER_PIXEL = 2.54 / DPI
WIDTH, HEIGHT = 1280, 720
SLIDE = replace(LIGHT, scale=1.4)
SMALLEST_CM, LARGEST_CM = 5.0, 100.0
SMALLEST_TYPE = 0.85
"""No text in a figure is smaller than this share of the theme's usual size."""
_LEAST_SCALE = 0.88
"""At this scale the smallest text is 10 pixels high, which is 7.5 points."""
_PRINT_DPI, _MOST_PIXELS = 300, 16e6


@dataclass(frozen=True)
class FigureLayout:
    width_cm: float = WIDTH * CM_PER_PIXEL
    height_cm: float = HEIGHT * CM_PER_PIXEL
    title: bool = True
    """Whether the equations and the step's finding head the figure. A note on changed points does in any case."""
    side_plots: bool = True

    def __post_init__(self) -> None:
        if not all(SMALLEST_CM <= side <= LARGEST_CM for side in (self.width_cm, self.height_cm)):
            raise RefusedError(
                tr(
                    "A figure's width and height must each be from {low} to {high} cm.",
                    low=f"{SMALLEST_CM:g}",
                    high=f"{LARGEST_CM:g}",
                )
            )

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width_cm / CM_PER_PIXEL), round(self.height_cm / CM_PER_PIXEL)

    @property
    def theme(self) -> Theme:
        """Text and marks shrink with the figure, but only until the type is as small as a journal allows."""
        width, height = self.pixels
        share = min(width / WIDTH, height / HEIGHT)
        return SLIDE if share == 1 else replace(LIGHT, scale=max(SLIDE.scale * share, _LEAST_SCALE))

    @property
    def pixel_ratio(self) -> float:
        """The number of an image's pixels along each of the layout's. A small figure is for print, and gets more."""
        width, height = self.pixels
        return min(2.0 if width >= WIDTH else _PRINT_DPI / DPI, float((_MOST_PIXELS / (width * height)) ** 0.5))


AS_SLIDE = FigureLayout()
