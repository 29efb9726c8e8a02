"""A lecturer's text (see core.base.markup), laid out to a width and painted on a screen or a page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from core.base.markup import BULLET, NO_NUMBERS, Numbers, Paragraph, Span, parsed, plain, with_numbers
from core.base.progress import Progress, with_progress
from gui.base.theme import theme, tint
from gui.drawing.formula import SIZE, TypesetFormula, is_typeset, slot, typeset

_MATHS_SIZE = 1.15  # At this size a formula's letters and digits are as large as the text's.
_DIGIT_HEIGHT, _DIGIT_MARGIN = 0.66 * SIZE, 0.03 * SIZE
_BLANK = "\u00a0"  # This space is stretched to a formula's width.

FormulaRequest = tuple[str, bool]
"""A formula's LaTeX, and whether it is inline."""


def typeset_all(wanted: Sequence[FormulaRequest], progress: Progress) -> None:
    """Typesets the formulas and caches them. This is slow, so it runs on a worker."""
    for each in with_progress(wanted, progress):
        typeset(*each)


def _with_slots(span: Span, numbers: Numbers) -> tuple[FormulaRequest, list[str]]:
    """Returns a span's LaTeX with a blank slot for each number, and the keys of those numbers.

    Only the numbers' lengths go into the LaTeX, so a drag seldom needs it typeset again.
    """
    keys: list[str] = []

    def room_for(key: str) -> str:
        keys.append(key)
        narrow = len(re.findall("[., ]", numbers[key]))
        return slot(len(keys) - 1, "0" + "." * narrow + "0" * (len(numbers[key]) - narrow - 1))

    return (with_numbers(span.text, numbers, room_for), span.kind == "formula"), keys


def formulas_to_typeset(source: str, numbers: Numbers = NO_NUMBERS) -> list[FormulaRequest]:
    """Returns the formulas in a text that have not been typeset yet."""
    spans = (span for paragraph in parsed(source) for span in paragraph if span.kind in ("formula", "displayed"))
    return [wanted for span in spans if not is_typeset(*(wanted := _with_slots(span, numbers)[0]))]


@dataclass
class _Placed:
    formula: TypesetFormula
    keys: list[str]
    scale: float
    index: int
    """The position in the paragraph of the space that stands for the formula."""
    left: float = 0.0
    baseline: float = 0.0


class RichText:
    """Markup laid out in the current theme. If `wait` is false, formulas not yet typeset are left blank."""

    def __init__(
        self,
        source: str,
        width: float,
        size: float = 1.0,
        colour: str = "",
        bold: bool = False,
        numbers: Numbers = NO_NUMBERS,
        centred: bool = False,
        wait: bool = True,
    ) -> None:
        self.source, self.numbers = source, numbers
        """`numbers` may be replaced by others of about the same length, which formulas show at the next paint."""
        self.width = self.height = 0.0
        """The size that the text takes up, in pixels."""
        self.line_ends: list[float] = []
        """The heights at which it can be cut between pages."""
        self._room, self._wait = max(width, 1.0), wait
        self._font, self._colour, self._accent = theme().font(size, bold), colour or theme().ink, theme().accent
        self._layouts: list[QTextLayout] = []
        self._formulas: list[_Placed] = []
        self._indent, self._starts_item = 0.0, False
        self._bullets: list[float] = []
        """The baseline of each bullet."""
        for index, paragraph in enumerate(parsed(source)):
            self.height += round(0.45 * self._font.pixelSize()) if index else 0
            self._lay_out_paragraph(paragraph, centred)

    @property
    def plain(self) -> str:
        return plain(self.source, self.numbers)

    def _lay_out_paragraph(self, paragraph: Paragraph, centred: bool) -> None:
        size, self._indent = self._font.pixelSize(), 0.0
        for kind, spans in groupby(paragraph, lambda span: span.kind if span.kind in ("displayed", "bullet") else ""):
            if kind == "bullet":
                self.height += size // 6 if self.height else 0
                self._indent, self._starts_item = min(size, self._room / 2), True
            elif kind == "displayed":
                for span in spans:
                    self._lay_out((span,), True, size // 4)
            else:
                self._lay_out(tuple(spans), centred and not self._indent, 0)

    def _lay_out(self, spans: Paragraph, centred: bool, margin: int) -> None:
        texts, ranges, index, formulas = [], [], 0, list[_Placed]()
        for span in spans:
            style = QTextCharFormat()
            text = self._style_span(span, style, index, formulas).replace("\n", "\u2028")
            styled = QTextLayout.FormatRange()
            styled.start, styled.length, styled.format = index, len(text.encode("utf-16-le", "replace")) // 2, style
            index += styled.length
            texts.append(text)
            ranges += [styled] if style.propertyCount() else []
        layout = QTextLayout("".join(texts), self._font)
        option = QTextOption(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats(ranges)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self._room - self._indent)
            here = [each for each in formulas if 0 <= each.index - line.textStart() < line.textLength()]
            above = max([line.ascent(), *(margin - each.formula.box.top() * each.scale for each in here)])
            below = max([line.descent(), *(margin + each.formula.box.bottom() * each.scale for each in here)])
            baseline = self.height + round(above)
            line.setPosition(QPointF(self._indent, baseline - line.ascent()))
            if self._starts_item:
                self._bullets.append(baseline)
                self._starts_item = False
            for each in here:
                each.baseline = baseline
            self.width, self.height = max(self.width, self._indent + line.naturalTextWidth()), baseline + round(below)
            self.line_ends.append(self.height)
        layout.endLayout()
        for each in formulas:
            line = layout.lineForTextPosition(each.index)
            each.left = min(line.cursorToX(each.index + end)[0] for end in (0, 1))  # type: ignore[index]
        self._layouts.append(layout)
        self._formulas += formulas

    def _style_span(self, span: Span, style: QTextCharFormat, index: int, formulas: list[_Placed]) -> str:
        """Sets the span's style, and returns the text that stands for it."""
        if span.bold:
            style.setFontWeight(QFont.Weight.Bold)
        if span.italic:
            style.setFontItalic(True)
        if span.kind == "text":
            return span.text
        if span.kind == "number":
            if span.text in self.numbers:
                style.setForeground(tint(self._accent))
            return self.numbers.get(span.text, f"{{{span.text}}}").replace(" ", _BLANK)
        wanted, keys = _with_slots(span, self.numbers)
        if not (self._wait or is_typeset(*wanted)):
            width = min(QFontMetricsF(self._font).horizontalAdvance(span.text) / 2, self._room - 1)
        elif formula := typeset(*wanted):
            room = max(self._room - self._indent - 1, 1)
            scale = min(_MATHS_SIZE * self._font.pixelSize() / SIZE, room / formula.box.width())
            formulas.append(_Placed(formula, keys, scale, index))
            width = formula.box.width() * scale
        else:
            return f"${span.text}$"
        style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
        style.setFontLetterSpacing(width - QFontMetricsF(self._font).horizontalAdvance(_BLANK))
        return _BLANK

    def paint(self, painter: QPainter, left: float = 0.0, top: float = 0.0, only: QRectF | None = None) -> None:
        """Paints the text. If `only` is given, lines outside that rectangle are skipped."""
        painter.save()
        painter.translate(left, top)
        painter.setPen(tint(self._colour))
        for line in (layout.lineAt(index) for layout in self._layouts for index in range(layout.lineCount())):
            if only is None or only.top() <= line.y() + line.ascent() <= only.bottom():
                line.draw(painter, QPointF())
        painter.setFont(self._font)
        for baseline in self._bullets:
            if only is None or only.top() <= baseline <= only.bottom():
                painter.drawText(QPointF(self._font.pixelSize() / 5, baseline), BULLET)
        for placed in self._formulas:
            formula, scale = placed.formula, placed.scale
            formula.paint(painter, placed.left, placed.baseline, self._colour, scale)
            origin = QPointF(placed.left - formula.box.left() * scale, placed.baseline)
            for number, box in formula.slots:
                if number < len(placed.keys):
                    box = box.adjusted(-_DIGIT_MARGIN, 0, _DIGIT_MARGIN, 0)
                    place = QRectF(origin + box.topLeft() * scale, box.size() * scale)
                    self._paint_number(painter, self.numbers[placed.keys[number]], place)
        painter.restore()

    def _paint_number(self, painter: QPainter, text: str, place: QRectF) -> None:
        font = QFont(self._font)
        font.setBold(False)
        font.setPixelSize(max(1, round(place.height() / _DIGIT_HEIGHT * SIZE / _MATHS_SIZE)))
        width = QFontMetricsF(font).horizontalAdvance(text)
        painter.save()
        painter.setFont(font)
        painter.setPen(tint(self._accent))
        painter.translate(place.center().x(), round(place.bottom() - 0.02 * place.height()))
        if width > place.width() + 2:
            painter.scale((place.width() + 2) / width, 1)
        painter.drawText(QPointF(-width / 2, 0), text)
        painter.restore()
