"""Points and tables for a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats, Ints
from core.base.bidi import one_line
from core.base.language import tr, trc
from core.base.numbers import show_level
from core.base.progress import Progress, no_progress
from core.base.undefined import Undefined
from core.document.column import Column
from core.document.data import Data
from core.document.points import Block
from core.document.scene import Scene, fitted_flags
from core.document.words import word_places
from core.exports.report import points_note
from core.fitting.fit import Fit
from core.topics.fit.abbreviations import SE
from core.topics.fit.coefficients import coefficients
from core.topics.fit.subject import Subject

_ROWS_AT_ONCE = 10_000
GROUP_HEADING = tr("Group")
CSV_GROUP_HEADING = "Group"  # not translated

Written = tuple[str, list[str]]
"""A column's heading and cells."""


def as_cell(text: str) -> str:
    """Returns the text on one line, after an apostrophe if a spreadsheet would run it as a formula."""
    text = one_line(text)
    return f"'{text}" if re.match(r"\s*[=+\-@]", text) else text


def delimited(rows: Iterable[Sequence[str]], separator: str) -> str:
    out = io.StringIO()
    plain = csv.writer(out, delimiter=separator, lineterminator="\n")
    quoted = csv.writer(out, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for row in rows:
        # Spreadsheets in many countries also split at a semicolon, and could run what follows it as a formula.
        (quoted if ";" in "".join(row) else plain).writerow(row)
    return out.getvalue()


def _numbers(values: Floats) -> list[str]:
    return [repr(value).removesuffix(".0") if math.isfinite(value) else "" for value in values.tolist()]


def _with_mark(numbers: list[str], mark: str) -> list[str]:
    """Returns the numbers with that decimal mark.

    If every mark could also be read as separating thousands, each decimal gets a last zero, so that the column pastes
    back unchanged.
    """
    if all(re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", number) for number in numbers if "." in number):
        numbers = [f"{number}0" if "." in number else number for number in numbers]
    return [number.replace(".", mark) for number in numbers]


def _written_column(column: Column, ids: Ints, mark: str | None = None) -> Written:
    values = column.cells.take(ids)
    if column.kind == "text":
        return as_cell(column.name), [as_cell(column.text(value)) for value in values.tolist()]
    if column.kind == "number":
        texts = list(map(column.padded, _numbers(values))) if column.digits else _numbers(values)
        texts = _with_mark(texts, mark) if mark else texts
    else:
        texts = list(map(column.text, values.tolist()))
    for row in np.flatnonzero(word_places(values) >= 0).tolist():
        texts[row] = as_cell(column.text(values[row]))
    return as_cell(column.name), texts


def _point_columns(scene: Scene, points: Block, group_heading: str, mark: str | None = None) -> list[Written]:
    """Returns x, y and any group of these points, in the columns' own units."""
    columns = [
        _written_column(scene.data.column("x"), points.ids, mark),
        _written_column(scene.data.column("y"), points.ids, mark),
    ]
    if scene.grouped:
        names = [as_cell(group.name) for group in scene.groups]
        columns.append((group_heading, [names[group] for group in points.group.tolist()]))
    return columns


def _table(columns: list[Written], separator: str, header: bool = True) -> str:
    names, cells = zip(*columns, strict=True)
    return delimited([*([names] if header else []), *zip(*cells, strict=True)], separator)


def copied_points(scene: Scene, points: Block, mark: str = ".", progress: Progress = no_progress) -> str:
    """Returns the points with that decimal mark, separated by tabs, which spreadsheets read in every country."""
    pieces = []
    for start in range(0, len(points) or 1, _ROWS_AT_ONCE):
        progress(start / (len(points) or 1))
        some = points.take(np.arange(start, min(start + _ROWS_AT_ONCE, len(points))))
        pieces.append(_table(_point_columns(scene, some, GROUP_HEADING, mark), "\t", header=not start))
    return "".join(pieces)


def copied_cells(columns: Sequence[Column], ids: Ints, mark: str) -> str:
    """Returns a range of a table, with no header. Its rows are in the order of the ids, which need not be sorted."""
    rising = np.sort(ids)
    rows = list(zip(*(_written_column(column, rising, mark)[1] for column in columns), strict=True))
    return delimited((rows[place] for place in rising.searchsorted(ids)), "\t")


def copied_coefficients(analysis: Analysis, mark: str = ".") -> str:
    """Returns the coefficient table at full precision and in plain digits, which a spreadsheet can compute with."""
    level = show_level(analysis.level)
    # Translators: These head the two ends of a confidence interval. {level} is a percentage.
    ends = tr("{level} low", level=level), tr("{level} high", level=level)
    rows = [[trc("of a polynomial", "Term"), trc("noun", "Estimate"), SE, "t", "p", *ends]]
    for coefficient in coefficients(Subject(analysis)):
        values = (each.value for each in coefficient.quantities)
        cells = ("" if isinstance(value, Undefined) else repr(value).replace(".", mark) for value in values)
        rows.append([coefficient.estimate.symbol, *cells])
    return delimited(rows, "\t")


def _changes(data: Data, ids: Ints) -> list[str]:
    moved, added = (np.isin(ids, each, kind="table") for each in (data.changes.moved, data.changes.added))
    return list(np.select([moved, added], ["moved", "added"], "").tolist())


def as_csv(analysis: Analysis) -> Iterator[str]:  # not translated
    """Yields the file in pieces. Programs look for its headings and codes, so they are the same in every language."""
    scene, fit, data = analysis.scene, analysis.fit, analysis.scene.data
    on_scale = f" of {scene.y_axis.name}" if data.scale("y") else ""
    roles = data.roles
    adjust = None if data.pooled or roles.adjust in (roles.x, roles.y, roles.label, roles.uncertainty) else roles.adjust
    further = roles.label, roles.uncertainty, adjust
    others = [data.table.columns[at] for at in further if at is not None and at != roles.group]
    has_absent_rows = data.absences() or data.unplotted.outside_scale or data.table.withheld
    yield "\ufeff"  # Without this mark Excel misreads UTF-8.
    for index, block in enumerate(scene.points.blocks or (scene.points.all,)):
        residuals = fit.residuals(block.x, block.y) if isinstance(fit, Fit) else np.full(len(block), np.nan)
        columns = _point_columns(scene, block, CSV_GROUP_HEADING) + [
            _written_column(column, block.ids) for column in others
        ]
        scaled = (data.scale("x"), scene.x_axis, block.x), (data.scale("y"), scene.y_axis, block.y)
        columns += [(as_cell(axis.name), _numbers(values)) for scale, axis, values in scaled if scale]
        columns.append((as_cell(f"Fitted value{on_scale}" if on_scale else "Fitted"), _numbers(block.y - residuals)))
        columns.append((as_cell(f"Residual{on_scale}"), _numbers(residuals)))
        columns.append(("In the fit", ["yes" if flag else "no" for flag in fitted_flags(block, scene).tolist()]))
        if len(data.changes.moved) or len(data.changes.added):
            columns.append(("What-if", _changes(data, block.ids)))
        if has_absent_rows:
            # The note goes in the first row's last cell, because a comment line would trip programs that read CSV.
            note = [as_cell(points_note(analysis))] if index == 0 else []
            columns.append(("Note", (note + [""] * len(block))[: len(block)]))
        yield _table(columns, ",", header=index == 0)
