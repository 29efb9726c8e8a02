"""The estimators, and which of them a scene shows."""

from core.document.scene import Scene
from core.fitting.model import LINE
from core.topics.other_fits.absolute import Absolute
from core.topics.other_fits.estimator import Estimator
from core.topics.other_fits.lines import Perpendicular, SdLine, XOnY
from core.topics.other_fits.nearby import Nearby
from core.topics.other_fits.ridge import Ridge
from core.topics.other_fits.weighted import Weighted

ESTIMATORS: dict[str, Estimator] = {
    kind.key: kind() for kind in (Absolute, Perpendicular, XOnY, SdLine, Weighted, Nearby, Ridge)
}

_OF_STEPS: dict[tuple[str, object], tuple[type[Estimator], ...]] = {
    ("other-fits", None): (Absolute, Perpendicular),
    ("other-fits", "distance"): (Absolute, Perpendicular),
    ("other-fits", "two-regressions"): (SdLine, XOnY),
    ("other-fits", "error-bars"): (Weighted,),
    ("other-fits", "nearby"): (Nearby,),
    ("overfitting", "penalty"): (Ridge,),
}


def of_open_step(scene: Scene) -> list[Estimator]:
    """A step compares like with like, so it shows no line beside a curve."""
    kinds = _OF_STEPS.get((scene.look.topic, scene.look.display.get(f"{scene.look.topic}.step")), ())
    return [ESTIMATORS[kind.key] for kind in kinds if scene.model == LINE or not kind.always_a_line]


def chosen_in(scene: Scene) -> list[Estimator]:
    """Returns the estimators that the canvas draws and a figure holds."""
    of_step = of_open_step(scene)
    return [each for each in ESTIMATORS.values() if each in of_step or each.kept.of(scene)]


def reported_in(scene: Scene) -> list[Estimator]:
    """Returns the estimators that the report, the results and the scripts hold."""
    chosen = chosen_in(scene)
    return [each for each in ESTIMATORS.values() if each in chosen or each.is_asked_for(scene)]
