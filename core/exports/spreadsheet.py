"""Points and tables for a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.bidi import one_line
from core.base.numbers import show_coordinate
from core.base.undefined import Undefined
from core.document.notation import notation_of
from core.document.points import Block
from core.document.scene import Scene, fitted_flags
from core.fitting.fit import Fit


def as_cell(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    text = one_line(text)
    return f"'{text}" if re.match(r"\s*[=+\-@]", text) else text


def _delimited(rows: Iterable[Sequence[str]], separator: str) -> str:
    out = io.StringIO()
    plain = csv.writer(out, delimiter=separator, lineterminator="\n")
    quoted = csv.writer(out, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for row in rows:
        # Spreadsheets in many countries also split at a semicolon, which would set what follows free.
        (quoted if ";" in "".join(row) else plain).writerow(row)
    return out.getvalue()


def _numbers(values: Floats, axis: Axis | None = None) -> list[str]:
    if axis and axis.epoch:
        return [show_coordinate(value, axis) for value in values.tolist()]
    return [repr(value).removesuffix(".0") if math.isfinite(value) else "" for value in values.tolist()]


def _point_columns(scene: Scene, points: Block) -> list[tuple[str, list[str]]]:
    columns = [(as_cell(scene.x_axis.name), _numbers(points.x, scene.x_axis))]
    columns.append((as_cell(scene.y_axis.name), _numbers(points.y, scene.y_axis)))
    if scene.grouped:
        names = [as_cell(group.name) for group in scene.groups]
        columns.append(("Group", [names[group] for group in points.group.tolist()]))
    return columns


def _table(columns: list[tuple[str, list[str]]], separator: str, header: bool = True) -> str:
    names, cells = zip(*columns, strict=True)
    return _delimited([*([names] if header else []), *zip(*cells, strict=True)], separator)


def copied_points(scene: Scene, points: Block) -> str:
    return _table(_point_columns(scene, points), "\t")


def copied_coefficients(analysis: Analysis, fit: Fit) -> str:
    """At full precision and in plain digits, which is what a spreadsheet can compute with."""
    rows = [["Term", "Estimate", "SE", "t", "p", "95% low", "95% high"]]
    for term in analysis.terms(fit):
        symbol = notation_of(analysis.scene).estimate(term.power)
        ends = (term.interval,) * 2 if isinstance(term.interval, Undefined) else term.interval
        values = (term.estimate, term.standard_error, term.t, term.p, *ends)
        rows.append([symbol, *("" if isinstance(value, Undefined) else repr(value) for value in values)])
    return _delimited(rows, "\t")


def as_csv(analysis: Analysis) -> Iterator[str]:
    scene, fit = analysis.scene, analysis.fit
    yield "\ufeff"  # without it Excel misreads UTF-8
    for index, block in enumerate(scene.points.blocks or (scene.points.all,)):
        residuals = fit.residuals(block.x, block.y) if isinstance(fit, Fit) else np.full(len(block), np.nan)
        columns = _point_columns(scene, block)
        columns += [("Fitted", _numbers(block.y - residuals, None)), ("Residual", _numbers(residuals))]
        columns.append(("In the fit", ["yes" if flag else "no" for flag in fitted_flags(block, scene).tolist()]))
        yield _table(columns, ",", header=index == 0)
