"""Colours and sizes. Whatever paints asks `theme()`, so a change needs only a repaint."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QColor, QFont

from core.base.language import trc
from core.document.recipe import Group

# System fonts put the hat of β̂ and σ̂ in the wrong place, so the app brings its own. Inter adds √, ∂ and arrows.
FONT_FAMILIES = ["Noto Sans", "Inter"]  # not translated
TEXT_PIXELS = 13


@dataclass(frozen=True, eq=False)
class Theme:
    paper: str
    """The background colour of plots."""
    panel: str
    raised: str
    border: str
    grid: str
    ink: str
    """The colour of text and of the fitted curve."""
    muted: str
    grey: str
    accent: str
    own: str
    """The colour of the user's own line or curve."""
    truth: str
    error: str
    groups: tuple[str, ...]
    scale: float = 1.0

    def group_colour(self, group: Group) -> str:
        return self.groups[group.colour]

    def px(self, size: float) -> int:
        """Returns a length in pixels, scaled by the text size."""
        return round(size * self.scale)

    def font(self, size: float = 1.0, bold: bool = False) -> QFont:
        return _font(max(1, self.px(TEXT_PIXELS * size)), bold)


@lru_cache(maxsize=64)
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(FONT_FAMILIES)
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


# The first six of each palette are Okabe and Ito's colour-blind-safe set, tuned for contrast with the paper.
COLOUR_NAMES = (
    trc("colour", "Blue"),
    trc("colour", "Orange"),
    trc("colour", "Green"),
    trc("colour", "Pink"),
    trc("colour", "Sky"),
    trc("colour", "Vermilion"),
    trc("colour", "Violet"),
    trc("colour", "Brown"),
    trc("colour", "Olive"),
    trc("colour", "Wine"),
)
_ON_LIGHT = (
    "#0072b2",
    "#d98200",
    "#009e73",
    "#c4649b",
    "#3ba3de",
    "#d24e00",
    "#7355c0",
    "#8c6239",
    "#858523",
    "#882255",
)
_ON_DARK = (
    "#4aa8ee",
    "#f5a623",
    "#2cc79a",
    "#e394c1",
    "#9fdcff",
    "#ff7a45",
    "#ab94f0",
    "#c49a6c",
    "#cfcf5a",
    "#e0608f",
)

LIGHT = Theme(
    *("#ffffff", "#f3f4f6", "#ffffff", "#cfd4db", "#e9ebef", "#1b2028", "#566070", "#8a93a0"),
    *("#0b63c5", "#8a2be2", "#00875a", "#cf4420", _ON_LIGHT),
)
DARK = Theme(
    *("#15181d", "#20242b", "#2c313a", "#444c58", "#282d35", "#eceff3", "#a6b0be", "#7f8997"),
    *("#6cb2ff", "#cd9bff", "#45d6a0", "#ff8a65", _ON_DARK),
)
HIGH_CONTRAST = Theme(
    *("#000000", "#000000", "#000000", "#ffffff", "#3d3d3d", "#ffffff", "#ffffff", "#c4c4c4"),
    *("#ffe600", "#ff9bff", "#4dffb0", "#ff9d7a", _ON_DARK),
)

_current = LIGHT


def theme() -> Theme:
    return _current


def set_theme(new: Theme) -> None:
    global _current
    _current = new


@contextmanager
def themed(temporary: Theme) -> Iterator[None]:
    """Uses another theme for the length of a `with` block."""
    before = theme()
    set_theme(temporary)
    try:
        yield
    finally:
        set_theme(before)


@lru_cache(maxsize=512)
def tint(colour: str, opacity: float = 1.0) -> QColor:
    """Returns the colour with that opacity. The result is cached, so it must not be changed."""
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
