"""Line geometry in pixels. Qt's stroker is slow on long, wide or far-reaching paths, so they are cut down first."""

import numpy as np

from core.arrays import Floats
from gui.plotting.viewport import Viewport

_OVERHANG = 8.0


def joined(px: Floats, py: Floats) -> Floats:
    """The segments of a polyline, as rows of x0, y0, x1, y1."""
    return np.column_stack([px[:-1], py[:-1], px[1:], py[1:]])


def simplified(px: Floats, py: Floats) -> tuple[Floats, Floats]:
    """An evenly sampled curve with only the vertices that it takes to stay within a fraction of a pixel."""
    if len(px) < 4:
        return px, py
    rise = np.diff(py)
    steepness = np.hypot(1, np.minimum(np.abs(rise[1:]), np.abs(rise[:-1])) / (px[1] - px[0] or 1.0))
    bend = np.sqrt(np.abs(np.diff(rise)) / steepness)
    passed = np.floor(np.cumsum(np.where(bend < 2, bend, 2.0)))
    keep = np.concatenate([[True], np.diff(passed, prepend=0.0) > 0, [True]])
    return px[keep], py[keep]


def clipped(segments: Floats, viewport: Viewport) -> Floats:
    """The visible parts. Segments with an undefined end are dropped."""
    low = np.array([viewport.left, viewport.top]) - _OVERHANG
    high = np.array([viewport.right, viewport.bottom]) + _OVERHANG
    ends = segments.reshape(-1, 2)
    if ((ends >= low) & (ends <= high)).all():
        return segments
    start, run = segments[:, :2], segments[:, 2:] - segments[:, :2]
    run = np.where(run == 0, 1e-9, run)
    to_low, to_high = (low - start) / run, (high - start) / run
    enter = np.maximum(np.minimum(to_low, to_high).max(axis=1), 0.0)[:, None]
    leave = np.minimum(np.maximum(to_low, to_high).min(axis=1), 1.0)[:, None]
    return np.compress((enter < leave)[:, 0], np.hstack([start + enter * run, start + leave * run]), axis=0)


def dashed(segments: Floats, dash: float, gap: float) -> Floats:
    """Dashes that run on evenly from one segment into the next."""
    run = segments[:, 2:] - segments[:, :2]
    lengths = np.hypot(run[:, 0], run[:, 1])
    ends = np.concatenate([[0.0], np.cumsum(lengths)])
    starts = np.arange(0.0, ends[-1], dash + gap)
    cuts = np.unique(np.concatenate([ends, starts, np.minimum(starts + dash, ends[-1])]))
    middles = (cuts[:-1] + cuts[1:]) / 2
    inked = middles % (dash + gap) < dash
    owner = np.minimum(np.searchsorted(ends, middles[inked]) - 1, len(segments) - 1)
    direction = run[owner] / np.maximum(lengths[owner, None], 1e-9)
    pieces = (segments[owner, :2] + direction * (at[inked] - ends[owner])[:, None] for at in (cuts[:-1], cuts[1:]))
    return np.hstack(list(pieces))
