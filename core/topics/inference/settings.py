"""A scene's settings for the Inference topic. The report holds only the analyses that these ask for."""

from collections.abc import Sequence

from core.base.language import show_count, tr, trc, trn
from core.base.limits import MAX_RESAMPLES, MAX_VALUE, RefusedError
from core.document.options import ColumnOption, Option
from core.document.scene import Scene
from core.document.truth import MAX_SEED

SHUFFLES = Option("inference.shuffles", 0, bounds=(0, MAX_RESAMPLES), undo_label=trc("verb", "Shuffle"))
BOOTSTRAPS = Option("inference.bootstraps", 0, bounds=(0, MAX_RESAMPLES), undo_label=tr("Bootstrap"))
SEED = Option("inference.seed", 1, bounds=(0, MAX_SEED), undo_label=tr("Change the seed"))
NULL_SLOPE = Option[tuple[float, ...]]("inference.null_slope", (), undo_label=tr("Change the null slope"))
READINGS = ColumnOption("inference.readings", ("y",), undo_label=tr("Change the readings"))
"""The readings of the unknown. They are in y's own units, so they outlast a change of scale."""
MOST_READINGS = 1_000


def null_slope_of(scene: Scene) -> float | None:
    return next(iter(NULL_SLOPE.of(scene)), None)


def with_null_slope(scene: Scene, slope: float) -> Scene:
    return NULL_SLOPE.set(scene, (float(slope),))


def readings_of(scene: Scene) -> tuple[float, ...]:
    return READINGS.of(scene)


def with_readings(scene: Scene, readings: Sequence[float]) -> Scene:
    if len(readings) > MOST_READINGS:
        raise RefusedError(
            trn(
                "One unknown takes at most {count} reading.",
                "One unknown takes at most {count} readings.",
                MOST_READINGS,
            )
        )
    if not all(abs(reading) <= MAX_VALUE for reading in readings):
        raise RefusedError(tr("No value of y lies there."))
    return READINGS.set(scene, tuple(map(float, readings)))


def with_seed(scene: Scene, seed: float) -> Scene:
    if not (0 <= seed <= MAX_SEED and seed % 1 == 0):
        raise RefusedError(tr("The seed must be a whole number from 0 to {most}.", most=show_count(MAX_SEED)))
    return SEED.set(scene, int(seed))
