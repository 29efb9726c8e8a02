"""Line geometry in pixels. Qt's stroker is slow on long, wide or far-reaching paths, so they are cut down first."""

import numpy as np

from core.base.arrays import Curve, Floats
from gui.drawing.area import PlotArea

_OVERHANG = 8.0


def joined(px: Floats, py: Floats) -> Floats:
    """Returns the segments of a polyline, as rows of x0, y0, x1, y1."""
    return np.array([px[:-1], py[:-1], px[1:], py[1:]]).T


def simplified(px: Floats, py: Floats) -> tuple[Floats, Floats]:
    """Returns only those vertices of an evenly sampled curve that keep it true to a fraction of a pixel."""
    if len(px) < 4:
        return px, py
    rise = py[1:] - py[:-1]
    size = np.abs(rise)
    steepness = np.maximum(np.minimum(size[1:], size[:-1]) / (px[1] - px[0] or 1.0), 1.0)
    passed = np.fmin(np.sqrt(np.abs(rise[1:] - rise[:-1]) / steepness), 2.0).cumsum().astype(np.intp)
    keep = np.ones(len(px), np.bool_)
    keep[1], keep[2:-1] = passed[0] > 0, passed[1:] > passed[:-1]
    return px[keep], py[keep]


def traced(curve: Curve, x: Floats, through: Floats | None, area: PlotArea) -> Floats:
    """Returns the segments of a curve that is sampled at the evenly spaced x, with a vertex at each of `through`."""
    if not len(x):
        return np.empty((0, 4))
    px, py = simplified(area.px(x), area.py(curve(x)))
    if through is not None:
        through = through[(through > x[0]) & (through < x[-1])]
        px, py = np.append(px, area.px(through)), np.append(py, area.py(curve(through)))
        order = px.argsort()
        px, py = px[order], py[order]
    return joined(px, py)


def clipped(segments: Floats, area: PlotArea) -> Floats:
    """Cuts the segments off a few pixels outside the plot's area, and drops those with an undefined end.

    Each row is one segment: x₁, y₁, x₂ and y₂, in pixels.
    """
    left, right = area.left - _OVERHANG, area.right + _OVERHANG
    top, bottom = area.top - _OVERHANG, area.bottom + _OVERHANG
    bounds = np.array([[left, top, left, top], [right, bottom, right, bottom]])
    if ((segments >= bounds[0]) & (segments <= bounds[1])).all():
        return segments
    low, high = bounds[:, :2]
    start, run = segments[:, :2], segments[:, 2:] - segments[:, :2]
    run = np.where(run == 0, 1e-9, run)
    to_low, to_high = (low - start) / run, (high - start) / run
    enter = np.maximum(np.minimum(to_low, to_high).max(axis=1), 0.0)[:, None]
    leave = np.minimum(np.maximum(to_low, to_high).min(axis=1), 1.0)[:, None]
    return np.compress((enter < leave)[:, 0], np.hstack([start + enter * run, start + leave * run]), axis=0)


def runs(segments: Floats) -> list[Floats]:
    """Returns the vertices of each unbroken chain of segments."""
    breaks = np.flatnonzero(np.abs(segments[1:, :2] - segments[:-1, 2:]).max(axis=1) > 0.01) + 1
    return [np.concatenate([chain[:, :2], chain[-1:, 2:]]) for chain in np.split(segments, breaks)]
