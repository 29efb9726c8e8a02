"""While the fit is hidden, an own line or σ that was left on the best would give it away."""

import math
from collections.abc import Sequence
from typing import Any

from core.document.conceal import Guess
from core.document.scene import Scene
from core.document.view import View
from core.fitting.fit import Fit, fit_rows
from core.fitting.rows import Rows
from core.topics.least_squares.likelihood import SIGMA, deviation_of_y
from core.topics.least_squares.own_curve import HANDLES, own_curve

GUESSES: tuple[Guess[Any], ...] = HANDLES, SIGMA
_NEAR = 0.02


def telling_guesses(scene: Scene, rows: Rows, view: View) -> list[Guess[Any]]:
    """Those that are on the best, or too near it to tell apart."""
    best = fit_rows(rows, scene.model)
    if not isinstance(best, Fit):
        return []
    unseen_gap = _NEAR * deviation_of_y(rows) * math.sqrt(rows.n)
    on_the_line = own_curve(scene, view).root_rss(rows) <= math.hypot(math.sqrt(1 + _NEAR) * best.root_rss, unseen_gap)
    on_the_peak = math.isclose(SIGMA.of(scene), best.root_rss / math.sqrt(rows.n), rel_tol=2 * _NEAR)
    return [guess for guess, tells in zip(GUESSES, (on_the_line, on_the_peak), strict=True) if tells]


def without_guesses(scene: Scene, telling: Sequence[Guess[Any]]) -> Scene:
    """What the user has found since the fit was hidden is theirs, and stays."""
    for guess in telling:
        if not guess.made_unaided(scene):
            scene = guess.set(scene, guess.default)
    return scene
