"""The options that add other fits beside least squares."""

from argparse import Namespace

from cli.parser import COLUMN
from core.base.language import tr
from core.document.scene import Scene
from core.topics.other_fits.chosen import ESTIMATORS, chosen_in
from core.topics.other_fits.nearby import Nearby, with_width
from core.topics.other_fits.ridge import Ridge, with_penalty
from core.topics.other_fits.uncertainty import column_of
from core.topics.other_fits.weighted import Weighted


def _needs(option: str, other: str) -> str:
    return tr("{option} needs {other_option}", option=option, other_option=other)


def with_other_fits(scene: Scene, arguments: Namespace) -> Scene:
    keys = [key.strip().lower() for given in arguments.also or () for key in given.split(",")]
    if unknown := [key for key in keys if key not in ESTIMATORS]:
        arguments.wrong_call(tr("--also takes {keys}, not “{given}”", keys=", ".join(ESTIMATORS), given=unknown[0]))
    if arguments.error is not None:
        keys.append(Weighted.key)
    elif Weighted.key in keys and column_of(scene) is None:
        arguments.wrong_call(_needs(f"--also {Weighted.key}", f"--error {COLUMN}"))  # not translated
    for key in keys:
        scene = ESTIMATORS[key].kept.set(scene, True)
    for option, key, change in (("width", Nearby.key, with_width), ("penalty", Ridge.key, with_penalty)):
        if (value := getattr(arguments, option)) is not None:
            if ESTIMATORS[key] not in chosen_in(scene) and not getattr(arguments, "topic", None):
                arguments.wrong_call(_needs(f"--{option}", f"--also {key}"))  # not translated
            scene = change(scene, value)
    return scene
