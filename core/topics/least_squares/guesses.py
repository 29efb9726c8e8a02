"""While the fit is hidden, an own line or σ that was left on the best would give it away."""

import math
from typing import NamedTuple

from core.analysis.analysis import HIDDEN, Needs
from core.base.undefined import Undefined
from core.document.scene import Scene
from core.document.view import View
from core.editing.edits import with_marks
from core.fitting.fit import Fit, fit_rows
from core.fitting.rows import Rows
from core.results.results import Results
from core.results.work import Job
from core.topics.least_squares.likelihood import deviation_of_y
from core.topics.least_squares.own_curve import own_curve

_NEAR = 0.02


class GuessesOnTheFit(NamedTuple):
    """Each field says whether that guess would give the fit away."""

    own_line: bool = True
    sigma: bool = True


def _telling_guesses(scene: Scene, rows: Rows, view: View) -> GuessesOnTheFit:
    """A guess gives the fit away if it is on the best, or too near it to tell apart."""
    best = fit_rows(rows, scene.model)
    if not isinstance(best, Fit):
        return GuessesOnTheFit(False, False)
    unseen_gap = _NEAR * deviation_of_y(rows) * math.sqrt(rows.n)
    on_the_line = own_curve(scene, view).root_rss(rows) <= math.hypot(math.sqrt(1 + _NEAR) * best.root_rss, unseen_gap)
    on_the_peak = math.isclose(scene.marks.sigma or 0.0, best.root_rss / math.sqrt(rows.n), rel_tol=2 * _NEAR)
    return GuessesOnTheFit(on_the_line, on_the_peak)


def _without_guesses(scene: Scene, telling: GuessesOnTheFit) -> Scene:
    """What the user has found since the fit was hidden is theirs, and stays."""
    own_line, sigma, unaided = scene.marks.own_line, scene.marks.sigma, scene.look.unaided
    return with_marks(
        scene,
        own_line=None if telling.own_line and own_line not in unaided else own_line,
        sigma=None if telling.sigma and sigma not in unaided else sigma,
    )


def shown_guesses(results: Results) -> Scene:
    """Returns the scene to read the user's line and σ from. It lacks those that would give a hidden fit away."""
    analysis, scene, view = results.analysis, results.scene, results.view
    if analysis.withheld(Needs.FIT) is not HIDDEN:
        return scene

    # The guesses are judged by the points at rest, so that the line does not come and go during a drag.
    inputs = scene.points.blocks, scene.groups, scene.model, scene.marks.own_line, scene.marks.sigma, view
    job = Job("guesses", inputs, lambda _: _telling_guesses(scene, analysis.at_rest.rows, view), False, Needs.POINTS)
    telling = results.current(job)
    return _without_guesses(scene, GuessesOnTheFit() if isinstance(telling, Undefined) else telling)
