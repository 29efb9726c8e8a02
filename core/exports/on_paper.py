"""The small tables that go with a scene on paper. They hold only what the scene has on show."""

from typing import NamedTuple

import numpy as np

from core.analysis.analysis import Analysis
from core.analysis.prediction import estimates_median, predicted_at, prediction_of
from core.analysis.quantities import Quantity, coefficients, divisor_of, statistics
from core.base.arrays import Floats
from core.base.bidi import isolated
from core.base.numbers import digits_for, show, show_level
from core.document.column import Column
from core.document.options import SHOW_INFERENCE
from core.document.scene import fitted_flags
from core.document.showing import PREDICTION, is_shown
from core.fitting.equation import form_of

_SUMMARY = ("n", "rss", "sigma2_unbiased", "sigma2_mle", "r_squared", "r")
_ROWS_ABREAST, _MOST_ROWS = 6, 24
_LONGEST_NUMBER = 13


class Tabled(NamedTuple):
    title: str
    rows: list[list[str]]
    headed: bool = True
    names: int = 1


def coefficient_table(analysis: Analysis) -> Tabled:
    scene, form = analysis.scene, form_of(analysis.equation)
    wide = SHOW_INFERENCE.of(scene)

    def text(quantity: Quantity, digits: int) -> str:
        return quantity.text(digits) if is_shown(scene, quantity.key) else ""

    rows = []
    for term in () if analysis.unavailable else coefficients(analysis, form):
        digits = digits_for(term.estimate.value, term.se.value, form.digits) if wide else form.digits
        more = ((term.se, 3), (term.t, 3), (term.p, 3), (term.low, digits), (term.high, digits)) if wide else ()
        if is_shown(scene, term.estimate.key):
            name = f"{term.estimate.symbol}  {term.estimate.name}"
            rows.append([name, term.estimate.text(digits), *(text(*each) for each in more)])
    head = [["", "estimate", "SE", "t", "p", f"{show_level(analysis.level)} from", "to"]] if wide and rows else []
    return Tabled(f"In powers of {form.variable}" if form.origin else "Coefficients", head + rows, wide)


def summary_table(analysis: Analysis) -> Tabled:
    keys = _SUMMARY[:1] if analysis.unavailable else _SUMMARY
    shown = (each for each in statistics(analysis) if each.key in keys and is_shown(analysis.scene, each.key))
    rows = [
        [f"{each.symbol} = {divisor}" if (divisor := divisor_of(analysis, each.key)) else each.symbol, each.text()]
        for each in shown
    ]
    scene, x = analysis.scene, predicted_at(analysis.scene)
    if x is not None and is_shown(scene, PREDICTION) and not analysis.unavailable:
        found, x_column, y_column = prediction_of(analysis, x), scene.data.column("x"), scene.data.column("y")
        name = f"{isolated(y_column.name)} at {isolated(x_column.name)} = {x_column.text(x)}"
        remarks = ", a median" * estimates_median(scene) + ", outside the data" * found.extrapolating
        rows.append([name + remarks, found.shown(found.y, y_column.axis)])
    return Tabled("The fit", rows, headed=False)


def _listed(column: Column, values: Floats) -> list[str]:
    """Under its name. Numbers with more digits than anyone measures are rounded, and the name says so."""
    texts = list(map(column.text, values.tolist()))
    if column.kind != "number" or max(map(len, texts), default=0) <= _LONGEST_NUMBER:
        return [column.name, *texts]
    spread = float(np.nanmax(values) - np.nanmin(values)) / 100
    short = [
        text and show(value, digits_for(value, spread, 5)) for value, text in zip(values.tolist(), texts, strict=True)
    ]
    return [f"{isolated(column.name)}, rounded", *short]


def data_tables(analysis: Analysis) -> list[Tabled]:
    """A few points whole, or the first of many: in the columns that are in use, and in their own units."""
    scene, data = analysis.scene, analysis.scene.data
    count = len(scene.points)
    points = scene.points.take(np.arange(count if count <= _MOST_ROWS else _ROWS_ABREAST))
    roles, secret = data.roles, data.roles.group if analysis.groups_hidden else None
    others = (index for index in data.columns_with_roles if index not in (roles.x, roles.y, secret))
    columns = [data.table.columns[index] for index in (roles.x, roles.y, *others)]
    cells = [_listed(column, column.cells.take(points.ids)) for column in columns]
    flags = {
        "moved": np.isin(points.ids, data.changes.moved),
        "added": np.isin(points.ids, data.changes.added),
        "left out": ~fitted_flags(points, scene),
    }
    notes = [", ".join(word for word, flagged in flags.items() if flagged[row]) for row in range(len(points))]
    head, *rows = map(list, zip(*cells, *([["", *notes]] if any(notes) else []), strict=True))
    title = "Data" if len(points) == count else f"The first {len(points)} of {count:,} points"
    return [
        Tabled("" if first else title, [head, *rows[first : first + _ROWS_ABREAST]], names=0)
        for first in range(0, len(rows), _ROWS_ABREAST)
    ]
