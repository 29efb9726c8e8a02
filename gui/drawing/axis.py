"""pyqtgraph's axis, with the app's numbers, dates and type."""

import math
from datetime import datetime, timedelta
from itertools import pairwise

import pyqtgraph as pg
from pyqtgraph.graphicsItems.DateAxisItem import TickSpec, ZoomLevel, makeMSStepper, makeSStepper, makeYStepper
from PySide6.QtCore import QLocale, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QFontMetricsF, QPainter, QPen

from core.base.language import current_language
from core.base.numbers import rounded, show, show_time, superscript
from core.document.view import round_step, round_to_step
from gui.base.guard import guarded
from gui.base.theme import Theme, tint
from gui.drawing.frame import AxisSpec
from gui.drawing.text import in_lines

_UNIX = datetime(1970, 1, 1)
_DAY = 86_400
_MONTH = "***"
"""This stands for the month's name in a date's format, since `strftime` would use the system's language."""
_TIME_STEPS = [
    *(unit * count for unit in (1, 60) for count in (1, 2, 5, 10, 15, 30)),
    *(3600 * h for h in (1, 2, 3, 6)),
]
_BELOW_A_SMALL_AXIS = 42
_ELIDE = Qt.TextElideMode.ElideMiddle  # names often differ only at the end


def _month_name(second: float) -> str:
    month = (_UNIX + timedelta(seconds=second)).month
    return QLocale(current_language()).monthName(month, QLocale.FormatType.ShortFormat)


def _next_month(second: float, months: int, first: bool) -> float:
    """Returns the next tick of a step of that many months, counted from January.

    pyqtgraph counts from the edge of the view, so its ticks would shift as the view pans.
    """
    now = _UNIX + timedelta(seconds=second)
    year, month = divmod((12 * now.year + now.month - 1) // months * months + months, 12)
    return (datetime(year, month + 1, 1) - _UNIX).total_seconds()


# Each level is used while the room for a label spans fewer seconds than its key. Unlike pyqtgraph's labels, each of
# these can be read without its neighbours.
_DATE_LEVELS = {
    most: ZoomLevel(
        [TickSpec(spacing, stepper, form, skips)], datetime(2000, 3, 20).strftime(form.replace(_MONTH, "%b")) + "0000"
    )
    for most, spacing, stepper, form, skips in (
        (math.inf, 365 * _DAY, makeYStepper(1), "%Y", [1, 2, 5]),
        (179 * _DAY, 30 * _DAY, _next_month, f"{_MONTH} %Y", [1, 2, 3, 6]),
        (13.9 * _DAY, _DAY, makeSStepper(_DAY), f"%d {_MONTH} %Y", [1, 2, 7, 14]),
        (11.9 * 3600, 3600, makeSStepper(3600), f"%d {_MONTH} %H:%M", [1, 2, 3, 6, 12]),
        (1799, 60, makeSStepper(60), f"%d {_MONTH} %H:%M", [1, 2, 5, 10, 15, 30]),
        (29.9, 1, makeSStepper(1), "%H:%M:%S", [1, 2, 5, 10, 15, 30]),
        (0.499, 0.001, makeMSStepper(0.001), "%H:%M:%S.%f", [1, 2, 5]),
    )
}


def _number_labels(values: list[float], step: float) -> list[str]:
    """Returns the labels of the ticks, which are either all written in full or all with a power of ten."""
    values = [round_to_step(value, step) for value in values]
    largest = max(map(abs, values), default=0.0)
    if 1e-4 <= largest < 1e7 or (largest > 1 and step < 1e6 and largest < 1e15):
        return [show(value, 15) for value in values]
    power = math.floor(math.log10(largest or 1.0))
    digits = max(1, power - math.floor(math.log10(step)) + 1)
    return [
        f"{show(rounded(value / 10.0**power, digits), 15)}×10{superscript(power)}" if value else "0" for value in values
    ]


def _log_label(value: float) -> str:
    is_power = abs(value - round(value)) < 1e-9
    return f"10{superscript(round(value))}" if is_power and not -4 <= value <= 4 else show(rounded(10.0**value, 1))


@guarded
class PlotAxis(pg.DateAxisItem):  # type: ignore[misc]
    """An axis that shows dates only if its scale has an epoch, so that one plot can serve every scene."""

    linkToView = pg.AxisItem.linkToView

    def __init__(self, orientation: str) -> None:
        self._bounds, self._upright = QRectF(), orientation == "left"
        super().__init__(orientation, utcOffset=0)
        self.zoomLevels = _DATE_LEVELS
        self.step = 1.0
        """The distance between grid lines, in data units."""

    def apply_theme(self, colours: Theme, small: bool) -> None:
        """Sets the axis's fonts and pens from the theme."""
        font = colours.font(0.88 if small else 0.95)
        # pyqtgraph replaces these metrics with whole-pixel ones as it paints, so finer ones would make the plot jump.
        self._colours, self._small, self.fontMetrics = colours, small, QFontMetrics(font)
        self._title_font = font if small else colours.font(1.05, bold=True)
        self.setStyle(tickFont=font, tickLength=0, tickTextOffset=colours.px(6 if self._upright else 3))
        self.setPen(QPen(tint(colours.grey), max(1, colours.px(0.8))))
        self.setTextPen(tint(colours.muted))

    def thickness(self, has_title: bool) -> int:
        """Returns the height of a horizontal axis, or the width of a vertical one without its labels."""
        labels = self._colours.px(6) if self._upright else self.fontMetrics.height() + self._colours.px(3)
        return round(labels + (QFontMetricsF(self._title_font).height() if has_title else 0))

    def measure(self, scale: AxisSpec, low: float, high: float, length: float, thickest: float = 0.0) -> int:
        """Sets the title and ticks for that range and length in pixels. Returns an upright axis's width."""
        px, metrics, self._scale = self._colours.px, self.fontMetrics, scale
        title_metrics, longest = QFontMetricsF(self._title_font), length + px(24)
        fits = title_metrics.horizontalAdvance(scale.caption) <= longest  # If not, the name matters more than its note.
        title = scale.caption if fits else scale.title or scale.caption
        if self._upright and self._small and not fits:  # A small plot is often lower than its title is long.
            self._title = in_lines(title, self._title_font, length + px(_BELOW_A_SMALL_AXIS), 2)
        else:
            self._title = [title_metrics.elidedText(title, _ELIDE, longest)]
        ticks, room = self._ticks(low, high, length), 0
        if self._upright:
            thickest *= 1.5 if scale.names else 1  # A name cannot be rounded as a number can.
            widest = min(max((metrics.horizontalAdvance(text) for _, text in ticks), default=0.0), thickest)
            # The width is rounded up, so that the plot seldom shifts as labels change.
            room = px(12) * math.ceil(max(widest, px(20 if self._small else 34)) / px(12))
            ticks = [(value, metrics.elidedText(text, _ELIDE, room + 1)) for value, text in ticks]
        elif scale.log:
            ticks = self._apart(ticks, length / (high - low))
        self.ticks = dict(ticks)
        self.setTicks([ticks])
        return room + self.thickness(bool(self._title[0])) + round((len(self._title) - 1) * title_metrics.height())

    def _apart(self, ticks: list[tuple[float, str]], pixels_per_unit: float) -> list[tuple[float, str]]:
        """Returns the ticks, or every second or third of them if their labels would touch."""
        width, gap = self.fontMetrics.horizontalAdvance, self._colours.px(4)

        def is_clear(kept: list[tuple[float, str]]) -> bool:
            pairs = pairwise(kept)
            return all((b - a) * pixels_per_unit >= (width(one) + width(two)) / 2 + gap for (a, one), (b, two) in pairs)

        return next(filter(is_clear, (ticks[::every] for every in range(1, len(ticks) + 2))))

    def widen_bounds(self, whole: QRectF) -> None:
        """Widens the axis's bounds to cover its outermost labels, since pyqtgraph drops a label outside them."""
        own, rise = self.geometry(), self.fontMetrics.height()
        strip = (
            own.adjusted(0, -rise, 1, 3 * rise) if self._upright else own.adjusted(-own.left(), 0, whole.width(), rise)
        )
        if (bounds := (strip & whole).translated(-own.topLeft())) != self._bounds:
            self.prepareGeometryChange()
            self._bounds = bounds

    @property
    def title_box(self) -> QRectF:
        box, high = self.geometry(), QFontMetricsF(self._title_font).height() * len(self._title)
        return QRectF(
            box.adjusted(0, 0, high - box.width(), 0) if self._upright else box.adjusted(0, box.height() - high, 0, 0)
        )

    def _room_for(self, text: str) -> float:
        if self._upright:
            return float(self.fontMetrics.height() * (1.5 if self._small else 2.4))
        return float(self.fontMetrics.horizontalAdvance(text) + self._colours.px(30 if self._small else 44))

    def _ticks(self, low: float, high: float, length: float) -> list[tuple[float, str]]:
        scale = self._scale
        if scale.names is not None:
            every = math.ceil(max(map(self._room_for, scale.names), default=1) / 2 * (high - low) / length) or 1
            return [(float(place), name) for place, name in enumerate(scale.names)][::every]
        if scale.epoch is not None and (dates := self._date_ticks(scale.epoch, low, high, length)):
            return dates
        if scale.clock and (times := self._time_ticks(low, high, length)):
            return times
        if scale.log:
            powers = ((end - scale.unity) / scale.decade for end in (low, high))
            ticks = self._log_ticks(next(powers), next(powers), length)
            return [(scale.unity + power * scale.decade, label) for power, label in ticks]
        ((self.step, values),) = pg.AxisItem.tickValues(self, low, high, length)
        return list(zip(values, _number_labels(values, self.step), strict=True))

    def _log_ticks(self, low: float, high: float, length: float) -> list[tuple[float, str]]:
        """Returns the ticks for a range of base-10 logarithms."""
        ((self.step, values),) = pg.AxisItem.tickValues(self, low, high, length)
        # The range may be too short to hold two ticks at 1, 2 or 5 times a power of ten.
        if high - low < 0.8 and abs(low) < 290:
            step = round_step((10.0**high - 10.0**low) / min(max(length / self._room_for("0.00") / 1.5, 3), 6))
            counts = range(math.ceil(10.0**low / step), math.floor(10.0**high / step) + 1)
            values = [count * step for count in counts]
            return list(zip(map(math.log10, values), _number_labels(values, step), strict=True))
        has_room = 3 * (high - low) <= length / self._room_for("0" if high - low < 2 else "0.0005") + 1
        if high - low < (4 if has_room else 2) and abs(low) < 290:
            digits = (1, 2, 5) if has_room else (1, 3)
            values = [
                power + math.log10(digit) for power in range(math.floor(low), math.floor(high) + 1) for digit in digits
            ]
        return [(value, _log_label(value)) for value in values]

    def _time_ticks(self, low: float, high: float, length: float) -> list[tuple[float, str]]:
        """Returns ticks labelled as times, or no ticks if the range is too narrow or too large for a clock."""
        if high - low < 1e-5 or max(-low, high) > 1e9:
            return []
        least = self._room_for(max(map(show_time, (round(low), round(high))), key=len)) * (high - low) / length
        if least < 1:  # The labels also need room for a fraction of a second.
            self.step = round_step(least * (1 if self._upright else 1.4))
        else:
            self.step = next((step for step in _TIME_STEPS if step >= least), 0) or 3600 * round_step(least / 3600)
        steps = range(math.ceil(low / self.step), math.floor(high / self.step) + 1)
        return [(count * self.step, show_time(count * self.step)) for count in steps]

    def _date_ticks(self, epoch: datetime, low: float, high: float, length: float) -> list[tuple[float, str]]:
        """Returns ticks labelled as dates, or no ticks outside the calendar, where plain days are used instead."""
        start = (epoch - _UNIX).total_seconds()
        first, last = start + low * _DAY, start + high * _DAY
        if not (first > -5e10 and last < 2e11 and last - first > 0.005):
            return []
        ((spacing, seconds),) = super().tickValues(first, last, length / (2.0 if self._upright else 1.0))
        self.step = round_step(spacing / _DAY)
        labels = super().tickStrings([second + 1e-5 for second in seconds], 1.0, spacing)
        return [
            ((second - start) / _DAY, label.replace(_MONTH, _month_name(second + 1e-5)))
            for second, label in zip(seconds, labels, strict=True)
        ]

    def tickSpacing(self, low: float, high: float, length: float) -> list[tuple[float, float]]:
        """Returns the finest round step that leaves room for each label, which pyqtgraph's own choice ignores."""
        per_pixel = (high - low) / length
        step = round_step(max(per_pixel * self._room_for("0"), self._scale.whole or self._scale.log))
        while step < (high - low) / 2:
            ends = _number_labels([low + step, low + 2 * step, high - 2 * step, high - step], step)
            if max(map(self._room_for, ends)) * per_pixel <= step:
                break
            step = round_step(step * 1.1)
        # One or two labels give no sense of scale, so a short axis may set them closer.
        finer = round_step(step / 2.6)
        if high - low < 2.6 * step and finer >= (self._scale.whole or self._scale.log):
            widest = max(map(self.fontMetrics.horizontalAdvance, _number_labels([low, high], finer)))
            needed = (self.fontMetrics.height() if self._upright else widest) + self._colours.px(12)
            step = finer if needed * per_pixel <= finer else step
        return [(step, 0.0)]

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        """Paints without pyqtgraph's QPicture, which rescales the axis on a page of another resolution."""
        painter.setClipRect(self._bounds)  # Otherwise Qt's SVG writer keeps the clip of the previous item.
        if specs := self.generateDrawSpecs(painter):
            self.drawPicture(painter, specs[0], [], specs[2])
        # pyqtgraph's own title would read a user's name as HTML.
        metrics = QFontMetricsF(self._title_font)
        painter.translate((self.title_box.center() - self.pos()).toPoint())
        painter.rotate(-90 if self._upright else 0)
        painter.setFont(self._title_font)
        painter.setPen(tint(self._colours.muted if self._small else self._colours.ink))
        # A small plot's long title reaches further down than up, so that it keeps clear of the heading above.
        overhang = max(map(metrics.horizontalAdvance, self._title)) - self.height() - self._colours.px(12)
        if self._upright and self._small and overhang > 0:
            painter.translate(-overhang / 2, 0)
        for number, line in enumerate(self._title):
            top = (number - len(self._title) / 2) * metrics.height()
            painter.drawText(QPointF(-metrics.horizontalAdvance(line) / 2, top + metrics.ascent()), line)
