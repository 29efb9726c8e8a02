"""The diagnostics draw and rank all the points of a small scene, and a sample of a large one with its extremes."""

from typing import NamedTuple

import numpy as np

from core.analysis.extremes import Survey, survey_of
from core.analysis.fitted import SAMPLE_SIZE, Sample
from core.base.progress import Progress
from core.base.undefined import Undefined
from core.document.points import NO_ROWS, Block
from core.document.scene import fitted_flags
from core.fitting.fit import NoFit
from core.fitting.influence import Influence, influence_of
from core.results.quantity import Outcome
from core.results.results import Results
from core.results.work import Job
from core.topics.fit.subject import Subject

_MOST_HELD = 200


class Surveyed(NamedTuple):
    points: Sample | Block
    survey: Survey | None = None
    """Only a large scene has a survey, and only once the first has arrived."""
    catching_up: bool = False
    """This is True while the extremes are missing or are those of earlier points, as they are during a drag."""


def surveyed(results: Results, group: int | None = None, name: str = "survey") -> Surveyed:
    """Returns the points of one group, or of all. Surveys that are wanted together need different names."""
    analysis, scene, sample = results.analysis, results.scene, results.analysis.sample
    if not analysis.large or isinstance(fit := Subject(analysis, group).fit, NoFit):
        mine = slice(None) if group is None else sample.group == group
        return Surveyed(Sample(sample.ids[mine], sample.x[mine], sample.y[mine], sample.group[mine], sample.thinned))

    def wanted(block: Block) -> Block:
        return block.take(fitted_flags(block, scene) & (group is None or block.group == group))

    def look_at_all(progress: Progress) -> Survey:
        # The scene's own sample has only a few points of any one group.
        typical = 0 if group is None else SAMPLE_SIZE
        return survey_of(fit, map(wanted, scene.points.blocks), progress, typical)

    inputs, hold = (scene.points.blocks, scene.groups, fit.model, group), analysis.hold
    found, stale = results.latest(Job(name, inputs, look_at_all, slow=True))
    survey = None if isinstance(found, Undefined) else found

    def pick(_: Progress) -> Block:
        held = (hold.points if hold else NO_ROWS).ids[:_MOST_HELD]
        return wanted(scene.points.with_ids(np.unique(np.concatenate([sample.ids, held, (survey or NO_ROWS).ids]))))

    picked = results.current(Job((name, "points"), (inputs, survey, hold), pick, slow=False))
    assert isinstance(picked, Block)
    return Surveyed(hold.carried(picked) if hold else picked, survey, stale)


def influences(results: Results) -> Outcome[Influence]:
    """The outcome has a row for each of the surveyed points."""

    def compute() -> Influence | Undefined:
        fit, points = results.analysis.fit, results.of(surveyed).points
        return fit if isinstance(fit, NoFit) else influence_of(fit, points.x, points.y)

    return results.outcome(compute)
