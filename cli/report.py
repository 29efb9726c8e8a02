"""`regression-lab report`: the answer key."""

import json
from argparse import Namespace

from cli.source import source_of
from core.analysis import Analysis
from core.conceal import disclosed
from core.exports.plain import as_text, one_line
from core.exports.results import results_of
from core.numbers import DASH, counted
from core.report import Json, point_entries, report_of

_MOST_LISTED = 20
_COLUMNS = {
    **{"x": "x", "y": "y", "fitted": "Fitted", "residual": "Residual", "leverage": "Leverage"},
    **{"standardized_residual": "Standardized", "cooks_distance": "Cook's"},
}


def run(arguments: Namespace) -> None:
    source = source_of(arguments)
    analysis = Analysis(disclosed(source.scene))
    if arguments.json:
        skipped = [{"line": row.line, "reason": row.reason} for row in source.skipped]
        _print_json(report_of(analysis) | {"skipped": skipped}, analysis if arguments.points else None)
        return
    print(as_text(results_of(analysis)), end="")
    if arguments.points:
        _print_points(analysis)
    if source.skipped:
        print(f"\nSkipped {counted(len(source.skipped), 'row')}")
        for row in source.skipped[:_MOST_LISTED]:
            print(f"  line {row.line}: {one_line(row.reason)}")
        if len(source.skipped) > _MOST_LISTED:
            print("  --json lists them all.")


def _print_json(report: Json, with_points_of: Analysis | None) -> None:
    text = json.dumps(report, ensure_ascii=False, allow_nan=False, indent=2)
    if with_points_of is None:
        print(text)
        return
    print(text.removesuffix("\n}"), ',\n  "points": [', sep="")
    for index, entries in enumerate(point_entries(with_points_of)):
        print("," * (index > 0), json.dumps(entries, ensure_ascii=False, allow_nan=False)[1:-1])
    print("]}")


def _print_points(analysis: Analysis) -> None:
    print("\nPoints\n" + "".join(title.rjust(14) for title in _COLUMNS.values()))
    reasons: dict[str, None] = {}
    for entries in point_entries(analysis):
        for entry in entries:
            print("".join(DASH.rjust(14) if entry[key] is None else f"{entry[key]:14.7g}" for key in _COLUMNS))
            reasons |= dict.fromkeys(entry.get("undefined", {}).values())
    for reason in reasons:
        print(f"  {DASH} {reason}")
