"""Where an axis has its ticks, and what they say."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np
import shiboken6
from pyqtgraph import DateAxisItem
from PySide6.QtGui import QFontMetrics

from core.numbers import rounded, show, superscript
from core.view import round_step, round_to_step
from gui.theme import theme

_UNIX = datetime(1970, 1, 1)
_DAY = 86_400


@dataclass(frozen=True)
class Scale:
    """An axis's title and how to read its values."""

    title: str = ""
    epoch: datetime | None = None
    log: bool = False
    """The values are base-10 logarithms."""
    whole: bool = False
    names: tuple[str, ...] | None = None
    """Labels for the values 0, 1, 2 and so on."""


@dataclass(frozen=True)
class Ticks:
    values: list[float]
    labels: list[str]
    step: float


def ticks_of(scale: Scale, low: float, high: float, pixels: float, room_for: Callable[[str], float]) -> Ticks:
    """As many round ticks as leave each label the room that it needs."""
    if scale.names is not None:
        every = math.ceil(max(map(room_for, scale.names), default=1) / 2 * (high - low) / pixels) or 1
        return Ticks(list(map(float, range(len(scale.names))))[::every], list(scale.names[::every]), 1.0)
    if scale.epoch is not None and (dates := _date_ticks(scale.epoch, low, high, pixels, room_for)):
        return dates
    step = round_step(max((high - low) * room_for("0") / pixels, 1.0 if scale.whole else 0.0))
    if scale.log and high - low < 2:
        return _fine_log_ticks(low, high, pixels / room_for("0"))
    step = max(step, 1.0) if scale.log else step
    while True:
        values = [
            round_to_step(index * step, step) for index in range(math.ceil(low / step), math.floor(high / step) + 1)
        ]
        labels = [_power_label(round(value)) for value in values] if scale.log else _number_labels(values, step)
        if len(values) < 3 or max(map(room_for, labels)) <= step / (high - low) * pixels:
            return Ticks(values, labels, step)
        step = round_step(step * 1.1)


def _number_labels(values: list[float], step: float) -> list[str]:
    """All in full, or all with a power of ten."""
    largest = max(map(abs, values), default=0.0)
    if 1e-4 <= largest < 1e7 or (largest > 1 and step < 1e6 and largest < 1e15):
        return [show(value, 15) for value in values]
    power = math.floor(math.log10(largest or 1.0))
    digits = max(1, power - math.floor(math.log10(step)) + 1)
    return [
        f"{show(rounded(value / 10.0**power, digits), 15)}×10{superscript(power)}" if value else "0" for value in values
    ]


def _power_label(power: int) -> str:
    return show(10.0**power) if -3 <= power <= 4 else f"10{superscript(power)}"


def _fine_log_ticks(low: float, high: float, most: float) -> Ticks:
    digits = (1, 2, 5) if 3 * (high - low) <= most + 1 else (1, 3)
    rounds = [float(f"{digit}e{power}") for power in range(math.floor(low), math.ceil(high) + 1) for digit in digits]
    rounds = [value for value in rounds if value > 0 and low <= math.log10(value) <= high]
    return Ticks([math.log10(value) for value in rounds], [show(value) for value in rounds], 1.0)


def _date_ticks(
    epoch: datetime, low: float, high: float, pixels: float, room_for: Callable[[str], float]
) -> Ticks | None:
    """None outside the calendar, where plain days have to do."""
    start = (epoch - _UNIX).total_seconds()
    first, last = start + low * _DAY, start + high * _DAY
    if not (first > -5e10 and last < 2e11 and last - first > 5):
        return None
    axis = DateAxisItem(utcOffset=0)
    axis.fontMetrics = QFontMetrics(theme().font())
    levels = axis.tickValues(first, last, pixels)
    shiboken6.delete(axis)  # here, and not on whichever thread next collects garbage
    seconds = np.unique([float(tick) for _, ticks in levels for tick in ticks if first <= tick <= last])
    if len(seconds) < 2:
        return None
    spacing = min(spacing for spacing, ticks in levels if len(ticks))
    forms = ((300 * _DAY, "%Y"), (27 * _DAY, "%b %Y"), (_DAY, "%d %b %Y"), (60, "%d %b %H:%M"), (0, "%H:%M:%S"))
    form = next(form for shortest, form in forms if spacing >= shortest)
    if _DAY <= spacing < 27 * _DAY:
        # Its days restart with each month, which spaces them unevenly.
        needed = room_for("00 Mmm 0000") * (high - low) / pixels
        every = _DAY * next((days for days in (1, 2, 7, 14) if days >= needed), 28)
        seconds = np.arange(math.ceil(first / every), last / every) * every
    values: list[float] = []
    labels: list[str] = []
    for second in seconds.tolist():
        value, label = (second - start) / _DAY, (_UNIX + timedelta(seconds=second)).strftime(form)
        if not values or (value - values[-1]) / (high - low) * pixels >= room_for(label):
            values.append(value)
            labels.append(label)
    return Ticks(values, labels, round_step(spacing / _DAY))
