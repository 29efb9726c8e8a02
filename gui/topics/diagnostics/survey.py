"""The points that the diagnostics draw and rank: all of them, or a large scene's sample with its extremes."""

import numpy as np
from PySide6.QtCore import QObject

from core.analysis.analysis import Analysis
from core.analysis.extremes import Survey, survey_of
from core.analysis.fitted import SAMPLE_SIZE, Sample
from core.analysis.hold import Hold
from core.base.arrays import Ints
from core.base.progress import Progress
from core.document.points import NO_ROWS, Block
from core.document.scene import fitted_flags
from core.fitting.fit import Fit, NoFit
from gui.session.deferred import Deferred
from gui.session.session import Session

_MOST_HELD = 200


class Surveyor:
    """Looks at every point of one fit, off the main thread. A drag goes on with the extremes that it found last."""

    def __init__(self, session: Session, parent: QObject) -> None:
        self._session = session
        self._deferred = Deferred[Survey](session, parent)
        self.survey: Survey | None = None
        self.catching_up = False
        self._picked: tuple[object, Block] = None, NO_ROWS

    def points(self, analysis: Analysis, fit: Fit | NoFit, group: int | None = None) -> Sample | Block:
        """Those of one group or of all, of which `fit` is the fit."""
        scene, sample = analysis.scene, analysis.sample
        self.survey, self.catching_up = None, False
        if not analysis.large or isinstance(fit, NoFit):
            mine = slice(None) if group is None else sample.group == group
            return Sample(sample.ids[mine], sample.x[mine], sample.y[mine], sample.group[mine], sample.thinned)

        def wanted(block: Block) -> Block:
            return block.take(fitted_flags(block, scene) & (group is None or block.group == group))

        def compute(progress: Progress) -> Survey:
            typical = 0 if group is None else SAMPLE_SIZE  # of the scene's own sample, one group has only a few
            return survey_of(fit, map(wanted, scene.points.blocks), progress, typical)

        key = scene.points.blocks, scene.groups, fit.model, group
        self.survey, self.catching_up = self._deferred.get(key, compute, slow=True), self._deferred.stale
        hold = self._session.hold if analysis is self._session.analysis else None
        if self._picked[0] != (key, self.survey, hold):
            ids = np.unique(np.concatenate([sample.ids, _held_ids(hold), (self.survey or NO_ROWS).ids]))
            self._picked = (key, self.survey, hold), wanted(scene.points.with_ids(ids))
        picked = self._picked[1]
        return analysis.cached(picked, lambda: hold.carried(picked)) if hold else picked


def _held_ids(hold: Hold | None) -> Ints:
    return hold.points.ids[:_MOST_HELD] if hold else NO_ROWS.ids
