"""`regression-lab report`: the answer key."""

import json
from argparse import Namespace

from cli.source import source_of
from core.analysis import Analysis
from core.conceal import disclosed
from core.exports.plain import as_text, one_line
from core.exports.results import results_of
from core.numbers import counted
from core.report import report_of

_MOST_LISTED = 20


def run(arguments: Namespace) -> None:
    source = source_of(arguments)
    analysis = Analysis(disclosed(source.scene))
    if arguments.json:
        skipped = [{"line": row.line, "reason": row.reason} for row in source.skipped]
        report = report_of(analysis, arguments.points) | {"skipped": skipped}
        print(json.dumps(report, ensure_ascii=False, allow_nan=False, indent=None if arguments.points else 2))
        return
    print(as_text(results_of(analysis, arguments.points)), end="")
    if source.skipped:
        print(f"\nSkipped {counted(len(source.skipped), 'row')}")
        for row, _ in zip(source.skipped, range(_MOST_LISTED), strict=False):
            print(f"  line {row.line}: {one_line(row.reason)}")
        if len(source.skipped) > _MOST_LISTED:
            print("  --json lists them all.")
