"""The fit read aloud, in the columns' own names and as an association."""

import math
from typing import NamedTuple

from core.analysis.analysis import Analysis
from core.base.bidi import isolated
from core.base.language import tr
from core.base.numbers import digits_for, show
from core.base.undefined import Undefined
from core.document.column import Column
from core.document.scales import Scale
from core.document.showing import is_shown
from core.fitting.fit import Fit
from core.fitting.model import LINE
from core.results.quantity import Sentence
from core.topics.fit.subject import Subject
from core.topics.fit.trend_sentences import trend_sentences

_LOG_UNITS = {"ln": 1.0, "log10": math.log(10)}
"""The natural logarithm of the factor that one unit stands for, on each logarithmic scale."""
_DAY = 86_400
_TIME_UNITS = {"year": 365.25 * _DAY, "day": _DAY, "hour": 3600, "minute": 60, "second": 1, "millisecond": 0.001}
"""The seconds in each unit."""
_LONGEST_NAME = 48
_ROUNDING = 1e-11
_LARGEST_EXPONENT = 30


class _Step(NamedTuple):
    """A step along x."""

    size: float
    """The step's size on the scale of the fit."""
    text: str = ""
    """The size as it is written, if it is a plain number or a percentage."""
    kind: str = "number"
    """This is "number", "doubling" or one of `_TIME_UNITS`. Each has its own sentences."""


def _is_time(column: Column) -> bool:
    return column.epoch is not None or column.kind == "time"


def _name(column: Column) -> str:
    """Returns the column's whole name, which holds its unit. A scale that is not a logarithm is written around it."""
    name = " ".join(column.name.split())
    name = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
    return isolated(name if column.scale.kind in _LOG_UNITS else Scale(column.scale.kind).written_around(name))


def _name_of_y(column: Column) -> str:
    if column.epoch:
        return tr("{column} (days)", column=_name(column))
    return tr("{column} (seconds)", column=_name(column)) if column.kind == "time" else _name(column)


def _step(column: Column, span: float) -> _Step:
    """Returns a step that suits the span of x. It is 1 unless that is too large or too small to mean much."""
    if unit := _LOG_UNITS.get(column.scale.kind):
        doubles = span * unit >= math.log(2)
        return _Step(math.log(2) / unit, kind="doubling") if doubles else _Step(math.log(1.01) / unit, "1%")
    if _is_time(column):
        seconds_in_unit = _DAY if column.epoch else 1
        fitting = (kind for kind, seconds in _TIME_UNITS.items() if 2 * seconds <= span * seconds_in_unit)
        kind = next(fitting, "millisecond")
        return _Step(_TIME_UNITS[kind] / seconds_in_unit, kind=kind)
    power = math.floor(math.log10(span) + _ROUNDING)
    size = 10.0 ** (power if power < 0 else 0 if power < 3 else power - 1)
    return _Step(size, show(size))


def _factor(exponent: float, digits: int) -> str:
    """Writes e to that power, with enough digits to tell it from 1."""
    return show(math.exp(exponent), digits_for(math.exp(exponent), math.expm1(exponent), digits))


def _trend(fit: Fit, slope: float, x_column: Column, y_column: Column) -> str:
    x, y, span = _name(x_column), _name_of_y(y_column), fit.reach[1] - fit.reach[0]
    if abs(slope) * span <= _ROUNDING * fit.root_tss / math.sqrt(fit.n) or not fit.root_tss:
        return tr("The line is flat: it gives the same {y} at any {x}.", y=y, x=x)
    step = _step(x_column, span)
    change = slope * step.size
    if unit := _LOG_UNITS.get(y_column.scale.kind):
        if abs(change * unit) > _LARGEST_EXPONENT:
            return ""
        return trend_sentences(step.kind, x=x, y=y, step=step.text, amount=_factor(change * unit, 3)).multiplies
    sentences = trend_sentences(step.kind, x=x, y=y, step=step.text, amount=show(abs(change), 3))
    return sentences.rises if change > 0 else sentences.falls


def _miss(fit: Fit, y_column: Column, is_y_named: bool) -> str:
    sigma, y = fit.sigma, _name_of_y(y_column)
    if isinstance(sigma, Undefined) or not sigma:
        return ""
    if unit := _LOG_UNITS.get(y_column.scale.kind):
        if sigma * unit > _LARGEST_EXPONENT:
            return ""
        factor = _factor(sigma * unit, 2)
        return (
            tr("A typical miss is a factor of {factor}.", factor=factor)
            if is_y_named
            else tr("A typical miss in {y} is a factor of {factor}.", y=y, factor=factor)
        )
    return (
        tr("A typical miss is {amount}.", amount=show(sigma, 2))
        if is_y_named
        else tr("A typical miss in {y} is {amount}.", y=y, amount=show(sigma, 2))
    )


def _sentences(analysis: Analysis) -> list[str]:
    subject, data = Subject(analysis), analysis.scene.data
    fit, columns = subject.fit, (data.column("x"), data.column("y"))
    # A function of a date depends on where its count of days starts, so it has no plain reading.
    if not isinstance(fit, Fit) or any(_is_time(each) and each.scale.kind != "none" for each in columns):
        return []
    # A curve has no one slope. A line that is forced through zero can rise through points that fall.
    term = subject.term(1) if subject.model == LINE and is_shown(analysis.scene, "slope") else None
    slope = None if term is None or isinstance(term, Undefined) else term.estimate
    trend = _trend(fit, slope, *columns) if isinstance(slope, float) else ""
    miss = _miss(fit, columns[1], is_y_named=bool(trend)) if is_shown(analysis.scene, "sigma2_unbiased") else ""
    found = [each for each in (trend, miss) if each]
    if found and sum(1 for rows in analysis.group_rows if rows.n) > 1:
        found.append(tr("This ignores the groups."))
    return found


def reading(analysis: Analysis) -> Sentence:
    """Says what the fit means. It leaves out numbers that are off show, and what is untrue of this model and scales."""
    return Sentence(analysis, "reading", lambda: _sentences(analysis), otherwise="")
