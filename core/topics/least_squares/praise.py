"""Whether the user has brought their own line very near the best one by hand."""

import math

from core.analysis.analysis import Needs
from core.document.conceal import FIT_LOCKED
from core.fitting.fit import Fit, fit_rows
from core.results.results import Results
from core.topics.least_squares.guesses import shown_guesses
from core.topics.least_squares.own_curve import own_curve

NEAR_BEST = 0.02
"""A line is near the best if its RSS exceeds the least by no more than this share."""
_UNSEEN_GAP = 0.01
"""Where the least RSS is next to nothing, a gap of this share of the spread of y also counts as near."""


def is_near_best(root_rss: float, best: Fit) -> bool:
    return root_rss <= max(math.sqrt(1 + NEAR_BEST) * best.root_rss, _UNSEEN_GAP * best.root_tss)


def earns_praise(results: Results) -> bool:
    """Says whether the line on show was placed near the best, and not copied from it.

    It may be true while the fit is hidden, since a line that stays on show then is one that the user found unaided.
    A worksheet that locks the fit marks that very skill, so it gives no such help.
    """
    analysis, scene = results.analysis, results.of(shown_guesses)
    line = scene.marks.own_line
    if line is None or line.from_fit or FIT_LOCKED.of(scene) or analysis.withheld(Needs.POINTS):
        return False
    if not isinstance(best := fit_rows(analysis.rows, scene.model), Fit):
        return False
    root_rss = own_curve(scene, results.view).root_rss(analysis.rows)
    return root_rss != best.root_rss and is_near_best(root_rss, best)
