"""Small data sets whose marks stand apart, and the textbook arithmetic that says where things belong."""

import numpy as np
from scipy import stats

from core.base.axis import Axis
from core.document.view import View
from core.editing.edits import with_view
from scripts.made_up import scene_of
from tests.scenes import with_axes

X = np.array([1.0, 2.1, 3.3, 4.2, 5.4, 6.6, 7.7, 9.1])
Y = np.array([3.9, 1.4, 5.3, 2.6, 6.9, 3.7, 8.3, 5.6])
GROUP = np.array([0, 0, 0, 0, 1, 1, 1, 1])
ACROSS = np.linspace(0.1, 9.9, 131)


def eight(y=Y, view=(-0.5, 10.5, -0.5, 10.5), **how):
    return with_axes(with_view(scene_of(X, y, **how), View(*view)), x_axis=Axis("Dose"), y_axis=Axis("Growth"))


def fitted(x=X, y=Y, degree=1):
    return np.poly1d(np.polyfit(x, y, degree))


def leverage(at, x=X):
    return 1 / len(x) + (at - x.mean()) ** 2 / ((x - x.mean()) ** 2).sum()


def variance(x=X, y=Y):
    return ((y - fitted(x, y)(x)) ** 2).sum() / (len(x) - 2)


def slope_margin(x, y):
    """Half the width of the slope's 95% interval."""
    return stats.t.ppf(0.975, len(x) - 2) * np.sqrt(variance(x, y) / ((x - x.mean()) ** 2).sum())


def in_boxes(x0, y0, x1, y1):
    boxes = list(np.broadcast(x0, y0, x1, y1))
    return lambda x, y: np.any([((x - a) * (x - c) < 0) & ((y - b) * (y - d) < 0) for a, b, c, d in boxes], axis=0)
