"""Looks at pixels: whether marks, curves, areas and words are where arithmetic puts them. No picture is stored."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter
from scipy import ndimage, signal

from gui.base.theme import FONT_FAMILIES
from gui.drawing.formula import SIZE
from gui.drawing.maths_text import maths_text
from scripts.driver import viewport_of

SMALL_TYPE = (13, 12, 11, 14, 10, 9)
DASHED = 0.4
"""The share of a dashed curve that is sure to be painted."""


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(np.float32)


def shrunk(values, zoom):
    high, wide = (zoom * (side // zoom) for side in values.shape[:2])
    return sum(values[row:high:zoom, column:wide:zoom] for row in range(zoom) for column in range(zoom)) / zoom**2


@lru_cache(maxsize=2048)
def _lettering(text, size, bold, hinted, zoom, maths, phase):
    """The text's ink from 0 to 1, with a clear pixel all round."""
    font = QFont(FONT_FAMILIES)
    scale, size = size / SIZE, round(size)
    font.setPixelSize(size)
    font.setBold(bold)
    if not hinted:
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    wide = int(QFontMetricsF(font).horizontalAdvance(text)) + 2 * size
    image = QImage(wide * zoom, 3 * size * zoom, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(zoom)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        start = QPointF(size + phase[0], 2 * size + phase[1])
        if maths:
            painter.translate(start)
            painter.scale(scale, scale)
            maths_text(text).draw(painter, 0, 0)
        else:
            painter.setFont(font)
            painter.drawText(start, text)
    ink = shrunk(1 - pixels_of(image).mean(axis=2) / 255, zoom)
    rows, columns = np.nonzero(ink > 0.02)
    return ink[rows.min() - 1 : rows.max() + 2, columns.min() - 1 : columns.max() + 2]


def _best_match(ink, letters):
    """Normalised cross-correlation: the best score, with its row and column."""
    if ink.shape[0] < letters.shape[0] or ink.shape[1] < letters.shape[1]:
        return 0.0, 0, 0
    high, wide = letters.shape
    sums = np.pad(ink.astype(float) ** 2, ((1, 0), (1, 0))).cumsum(0).cumsum(1)
    energy = sums[high:, wide:] - sums[:-high, wide:] - sums[high:, :-wide] + sums[:-high, :-wide]
    scores = signal.fftconvolve(ink, letters[::-1, ::-1], "valid") / np.sqrt((energy + 0.01) * (letters**2).sum())
    return scores.max(), *np.unravel_index(scores.argmax(), scores.shape)


def _worst_letter(seen, letters, size):
    """The largest relative error over the width of a letter, since one wrong digit hardly moves a long text's score."""
    seen = seen * (letters**2).sum() / (seen * letters).sum()
    error, weight = (ndimage.uniform_filter1d((each**2).sum(axis=0), size // 2) for each in (seen - letters, letters))
    return (error / np.maximum(weight, weight.mean())).max()


class Sight:
    """A picture, and for a plot the way from data to its pixels."""

    def __init__(self, pixels, to_pixels=None, rect=None, zoom=1):
        self.pixels, self._to_pixels, self.rect, self.zoom = pixels, to_pixels, rect, zoom
        self.height, self.width = pixels.shape[:2]
        self._masks = {}

    @staticmethod
    def of(widget):
        return Sight(pixels_of(widget.grab().toImage()))

    @staticmethod
    def of_plot(plot):
        assert plot.isVisible()
        pixels, area = pixels_of(plot.grab().toImage()), viewport_of(plot)
        return Sight(pixels, area.to_pixels, area.rect)

    def at(self, x, y):
        """Pixel coordinates, as an array across and an array down."""
        return np.array([self._to_pixels(*each) for each in np.broadcast(x, y)]).T

    @property
    def scale(self):
        """Pixels to a unit of x, and of y."""
        return np.abs(self.at(1.0, 1.0) - self.at(0.0, 0.0)).ravel()

    def tinted(self, colour, least=0.7):
        """Where the paper is covered by that colour, at an opacity of `least` or more."""
        if (colour, least) not in self._masks:
            full, taken = 255 - np.array(QColor(colour).getRgb()[:3], np.float32), 255 - self.pixels
            opacity = taken @ full / (full @ full)
            off_hue = np.einsum("rck,rck->rc", taken, taken) - opacity**2 * (full @ full)
            self._masks[colour, least] = (opacity >= least) & (opacity < 1.15) & (off_hue < (3 + 16 * opacity) ** 2)
        return self._masks[colour, least]

    def _visible(self, x, y):
        px, py = self.at(x, y)
        box = self.rect.adjusted(2, 2, -2, -2)
        inside = (px > box.left()) & (px < box.right()) & (py > box.top()) & (py < box.bottom())
        assert inside.any(), "none of it is in view"
        return px[inside], py[inside]

    @staticmethod
    def _around(mask, px, py, radius):
        """The offsets of the set pixels' centres within a radius of a spot."""
        top, left = max(int(py - radius) - 1, 0), max(int(px - radius) - 1, 0)
        rows, columns = np.nonzero(mask[top : int(py + radius) + 2, left : int(px + radius) + 2])
        offsets = np.array([columns + left + 0.5 - px, rows + top + 0.5 - py]).T
        return offsets[np.hypot(*offsets.T) <= radius]

    def share(self, x, y, colour, least=0.7, radius=1.5):
        """The share of these spots that have the colour."""
        mask = self.tinted(colour, least)
        return np.mean([len(self._around(mask, *spot, radius)) > 0 for spot in zip(*self._visible(x, y), strict=True)])

    def expect_curve(self, x, y, colour, share=0.75, least=0.7):
        """A line along these spots, which is not just part of a patch of colour."""
        found = self.share(x, y, colour, least)
        assert found >= share, f"only {found:.0%} of the {colour} curve is there"
        assert self.tinted(colour, least).mean() < 0.2, f"{colour} floods the plot"

    def expect_segments(self, x0, y0, x1, y1, colour, share=0.7, least=0.6):
        along = np.linspace(0.02, 0.98, 47)[:, None]
        x0, y0, x1, y1 = np.broadcast_arrays(*map(np.atleast_1d, (x0, y0, x1, y1)))
        self.expect_curve(x0 + along * (x1 - x0), y0 + along * (y1 - y0), colour, share, least)

    def expect_marks(self, x, y, colour, radius=7, least=0.7, fill=0.15):
        """A marker on each spot, covering `fill` of that radius's disc. Others may overlap, so centring is a median."""
        mask = self.tinted(colour, least)
        spots = list(zip(*self._visible(x, y), strict=True))
        assert len(spots) == np.broadcast(x, y).size, "some are out of view"
        found = [self._around(mask, *spot, radius) for spot in spots]
        missing = [spot for spot, each in zip(spots, found, strict=True) if len(each) < fill * np.pi * radius**2]
        assert not missing, f"no {colour} marker at the pixels {np.round(missing).tolist()}"
        # A triangle stands on the middle of its box, and a marker that touches a line on its centre of mass.
        middles = np.array([(each.mean(axis=0), (each.min(axis=0) + each.max(axis=0)) / 2) for each in found])
        off = np.median(np.linalg.norm(middles, axis=2).min(axis=1))
        assert off <= 1.5, f"the {colour} markers are {off:.1f} pixels off"

    def expect_rings(self, x, y, colour, radii=(6, 14)):
        """A circle about each spot, whose radius is anything in that range."""
        mask = self.tinted(colour, 0.5)
        for spot in zip(*self._visible(x, y), strict=True):
            offsets = self._around(mask, *spot, radii[1] + 1)
            distance, octant = np.hypot(*offsets.T), np.arctan2(*offsets.T) // (np.pi / 8)
            best = max(len(set(octant[abs(distance - radius) < 1])) for radius in np.arange(*radii, 0.5))
            assert best >= 13, f"no {colour} ring about the pixel {np.round(spot)}"

    def expect_area(self, holds, colour, least, share=0.8):
        """The colour covers where `holds(x, y)` is true, and ends at the edge of that."""
        box, (wide, high), (px, py) = self.rect.toRect().adjusted(2, 2, -2, -2), self.scale, self.at(0.0, 0.0)
        columns, rows = np.arange(box.left(), box.right()), np.arange(box.top(), box.bottom())[:, None]
        seen = self.tinted(colour, least)[rows, columns]
        inside = np.broadcast_to(holds((columns + 0.5 - px) / wide, (py - rows - 0.5) / high), seen.shape)
        core, near, far = ndimage.minimum_filter(inside, 3), *(ndimage.maximum_filter(inside, n) for n in (3, 7))
        rim = core & ~ndimage.minimum_filter(inside, 7)
        for part, name in ((core, "area"), (rim, "area's rim")):
            assert seen[part].mean() >= share, f"only {seen[part].mean():.0%} of the {colour} {name} is there"
        assert seen[far & ~near].mean() < 0.15, f"the {colour} area spills over {seen[far & ~near].mean():.0%}"

    def find(self, text, within=None, sizes=SMALL_TYPE, upright=False, slack=0.12, maths=False):
        """The box of that text's ink, by comparison with a fresh rendering, or None."""
        box = (within or QRectF(0, 0, self.width, self.height)).toRect()
        left, top = max(box.left(), 0), max(box.top(), 0)
        shade = self.pixels[top : max(box.bottom() + 1, 0), left : max(box.right() + 1, 0)] @ np.ones(3, np.float32)
        if not shade.size:
            return None
        ink = np.pad(np.abs(shade - np.median(shade[::2, ::2])) / 765, 2)
        ink = ndimage.gaussian_filter(np.rot90(ink, -1) if upright else ink, 0.6)
        styles = ((s, b, h) for h in (True, False) for s in sizes for b in (False, True))
        for size, bold, hinted in ((each, False, False) for each in sizes) if maths else styles:
            found = self._find_in(ink, (text, size, bold, hinted, self.zoom, maths), slack)
            if found:
                row, column, high, wide = found
                if upright:
                    row, column, high, wide = ink.shape[1] - column - wide, row, wide, high
                return QRectF(left + column - 1, top + row - 1, wide - 2, high - 2)
        return None

    @staticmethod
    def _find_in(ink, style, slack):
        def letters_at(*phase):
            return ndimage.gaussian_filter(_lettering(*style, phase), 0.6)

        letters = letters_at(0, 0)
        score, row, column = _best_match(ink, letters)
        if score < 0.8:
            return None
        top, left = max(row - 2, 0), max(column - 2, 0)
        near = ink[top : row + letters.shape[0] + 2, left : column + letters.shape[1] + 2]
        # Text may start between pixels.
        for phase in ((across, down) for down in (0, 0.5) for across in (0, 0.5, 0.25, 0.75)):
            letters = letters_at(*phase)
            (score, row, column), (high, wide) = _best_match(near, letters), letters.shape
            seen = near[row : row + high, column : column + wide]
            if score > 0.8 and _worst_letter(seen, letters, round(style[1])) < slack:
                return top + row, left + column, high, wide
        return None

    def expect_text(self, text, within=None, **how):
        box = self.find(text, within, **how)
        assert box, f"“{text}” is not to be seen in {within or 'the picture'}"
        return box

    def expect_label(self, text, x, y, reach=45):
        """Words in a plot, beside a spot."""
        (px,), (py,) = self.at(x, y)
        wide = reach + 8 * len(text)
        return self.expect_text(text, QRectF(px - wide, py - reach - 16, 2 * wide, 2 * reach + 32), slack=0.3)

    def has_tick(self, side, value, text=None, **how):
        """Whether the axis has that label, centred on its value."""
        text, (px,), (py,) = text or f"{value:g}".replace("-", "−"), *self.at(value, value)
        if side == "x":
            reach = min(45, 12 + 8 * len(text))  # or "1" is found in the "100" beside it
            box = self.find(text, QRectF(px - reach, self.rect.bottom() + 2, 2 * reach, 28), **how)
            return bool(box) and abs(box.center().x() - px) <= 2.5
        box = self.find(text, QRectF(self.rect.left() - 90, py - 11, 89, 22), **how)
        return bool(box) and abs(box.center().y() - py) <= 2.5

    def expect_key(self, text, colour):
        """A legend's entry: its words, with a swatch of that colour just before them."""
        box = self.expect_text(text, QRectF(0, 0, self.width, self.rect.top() + 40), sizes=(12, 11, 13), slack=0.3)
        row, left = round(box.center().y()), round(box.left())
        swatch = self.tinted(colour, 0.1)[max(row - 5, 0) : row + 5, max(left - 24, 0) : left - 2]
        assert swatch.sum() >= 8, f"“{text}” has no {colour} swatch"
