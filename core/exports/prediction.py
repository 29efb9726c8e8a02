"""The prediction at the scene's chosen x."""

from core.analysis.analysis import Analysis
from core.analysis.prediction import MEDIAN_NOTE, estimates_median, predicted_at, prediction_of
from core.base.bidi import isolated
from core.base.numbers import show_coordinate, show_level
from core.base.progress import Progress
from core.base.undefined import Value
from core.exports.pieces import DIGITS, Dashes, Json, Part, Section, UserText, with_reasons
from core.topics.inference.slope import error_bar_notes


def _entries(analysis: Analysis, _: Progress) -> Json:
    if (x := predicted_at(analysis.scene)) is None:
        return {}
    found = prediction_of(analysis, x)
    bands = {"confidence_band": list(found.confidence_band), "prediction_band": list(found.prediction_band)}
    kind = "median" if estimates_median(analysis.scene) else "mean"
    values = {"x": x, "y": found.y, **bands, "estimates": kind, "extrapolating": found.extrapolating}
    return {"prediction": with_reasons(values) | {"notes": error_bar_notes(analysis.scene)}}


def _sections(analysis: Analysis, _: Progress) -> list[Section]:
    scene, dashes = analysis.scene, Dashes()
    if (x := predicted_at(scene)) is None:
        return []
    found, level = prediction_of(analysis, x), show_level(analysis.level)
    across, up = scene.data.column("x").axis, scene.data.column("y").axis

    def shown(*values: Value) -> str:
        return " to ".join(dashes(value, lambda value: found.shown(value, up, DIGITS)) for value in values)

    rows: list[tuple[str, ...]] = [
        (UserText(f"At {isolated(across.name)}"), show_coordinate(x, across)),
        (UserText(f"Predicted {isolated(up.name)}"), shown(found.y)),
        (f"{level} confidence interval", shown(*found.confidence_band)),
        (f"{level} prediction interval", shown(*found.prediction_band)),
    ]
    notes = [MEDIAN_NOTE] * estimates_median(scene) + ["This lies outside the range of the data."] * found.extrapolating
    notes += error_bar_notes(scene)
    return [Section("Prediction", ("Statistic", "Value"), rows, [*notes, *map(UserText, dashes.notes)])]


PREDICTION = Part(_entries, _sections)
