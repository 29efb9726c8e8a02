"""The text and JSON that `regression-lab report` prints."""

import json
from argparse import Namespace

from cli.source import ChosenScene
from core.analysis.analysis import Analysis
from core.base.bidi import one_line
from core.base.language import tr, trc, trn
from core.base.numbers import DASH, show_coordinate
from core.document.conceal import as_author_sees
from core.document.scene import Scene
from core.exports.json_report import Json, json_of
from core.exports.plain import as_text, text_width
from core.exports.point_entries import point_entries
from core.exports.report import report_of
from core.results.results import Results

_MOST_LISTED = 20
_COLUMNS = {
    "x": "x",
    "y": "y",
    "fitted": trc("short for the fitted value", "Fitted"),
    "residual": tr("Residual"),
    "leverage": tr("Leverage"),
    "standardized_residual": trc("short for the standardized residual", "Standardized"),
    "cooks_distance": trc("short for Cook's distance", "Cook's"),
}


def print_report(source: ChosenScene, arguments: Namespace) -> None:
    analysis = Analysis(as_author_sees(source.scene))
    results = Results(analysis, document=source.document)
    if arguments.json:
        skipped = [{"line": row.line, "reason": row.reason} for row in source.skipped]
        _print_json(json_of(results) | {"skipped": skipped}, analysis if arguments.points else None)
        return
    print(as_text(report_of(results)), end="")
    if arguments.points:
        _print_points(analysis)
    if source.skipped:
        print("\n" + trn("Skipped {count} row", "Skipped {count} rows", len(source.skipped)))
        for row in source.skipped[:_MOST_LISTED]:
            print(" ", tr("line {line}: {reason}", line=row.line, reason=one_line(row.reason)))
        if len(source.skipped) > _MOST_LISTED:
            print(" ", tr("--json lists them all."))


def _print_json(report: Json, with_points_of: Analysis | None) -> None:
    text = json.dumps(report, ensure_ascii=False, allow_nan=False, indent=2)
    if with_points_of is None:
        print(text)
        return
    print(text.removesuffix("\n}"), ',\n  "points": [', sep="")
    for index, entries in enumerate(point_entries(with_points_of)):
        print("," if index else "", json.dumps(entries, ensure_ascii=False, allow_nan=False)[1:-1])
    print("]}")


def _cell(key: str, value: float | None, scene: Scene) -> str:
    """Returns a value in plain digits, which a script can read.

    Coordinates keep 15 digits, and no leverage is rounded up to 1.
    """
    if value is None:
        return DASH
    axis = {"x": scene.x_axis, "y": scene.y_axis, "fitted": scene.y_axis}.get(key)
    if axis and axis.epoch:
        return show_coordinate(value, axis).replace(" ", "T")
    text = f"{value:.15g}" if axis else f"{value:.7g}"
    return repr(value) if key == "leverage" and text == "1" and value < 1 else text


def _print_points(analysis: Analysis) -> None:
    scene = analysis.scene
    has_labels = scene.data.roles.label is not None
    needed = [26 if axis.epoch else 21 for axis in (scene.x_axis, scene.y_axis, scene.y_axis)] + [13] * 4
    widths = [max(width, text_width(title) + 1) for width, title in zip(needed, _COLUMNS.values(), strict=True)]
    titles = (" " * (width - text_width(title)) + title for width, title in zip(widths, _COLUMNS.values(), strict=True))
    print("\n" + trc("of the data", "Points"))
    print("", *titles, *([trc("a point's name", "Label")] if has_labels else []))
    reasons: dict[str, None] = {}
    for entries in point_entries(analysis):
        for entry in entries:
            cells = map(str.rjust, (_cell(key, entry[key], scene) for key in _COLUMNS), widths)
            print("", *cells, *([one_line(entry["label"])] if has_labels else []))
            reasons |= dict.fromkeys(entry.get("undefined", {}).values())
    for reason in reasons:
        print(f"  {DASH} {reason}")
