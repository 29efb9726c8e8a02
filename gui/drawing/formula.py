"""LaTeX, typeset on any thread and painted on the main one."""

import re
import threading
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any
from xml.etree import ElementTree

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from gui.drawing.surfaces import is_vector

SIZE = 15
"""The font size, in the units of a formula's box."""

_LONGEST, _MOST_WORK, _LARGEST, _MOST_KEPT = 2_000, 3_000, 400 * SIZE, 1_000
_DEFINITION = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|DeclareMathOperator)\b")
_SLOT_COLOUR = "#01fe"
_TEXT = re.compile(r"(\\(?:text(?:bf|it|rm|sf|tt)?|mbox))\s*\{((?:\\.|[^{}\\]|\{(?:\\.|[^{}\\]|\{[^{}]*\})*\})*)\}")
_MATHS_IN_TEXT = re.compile(rf"(\{{\\color\{{{_SLOT_COLOUR}..\}}\\text\{{[0.]+\}}\}})|(?<!\\)\$([^$]+)\$")
_STAND_INS = {sign: chr(0xF0000 + ord(sign)) for sign in "%&<>#$_{}"}
_AS_XML = {ord(stand_in): f"&#x{ord(sign):05X};" for sign, stand_in in _STAND_INS.items()}
_LEADING_SPACES = re.compile(r"(<mtext[^<>]*>)((?:&#x000A0;)+)([^<]*)</mtext>")
_typesetting = threading.Lock()  # ziamath's fonts have state
_known: dict[tuple[str, bool], "TypesetFormula | None"] = {}


def slot(number: int, shape: str) -> str:
    """Returns LaTeX that leaves room for the digits in `shape`. That room is listed in the formula's `slots`."""
    return rf"{{\color{{{_SLOT_COLOUR}{number % 256:02x}}}\text{{{shape}}}}}"


@dataclass(eq=False)
class TypesetFormula:
    svg: str
    box: QRectF
    """The formula's bounding box, with the baseline at y = 0."""
    slots: list[tuple[int, QRectF]]
    """The number of each slot, and the box around its digits."""
    _image: tuple[tuple[float, str], QPixmap] | None = field(default=None, init=False)

    def paint(self, painter: QPainter, left: float, baseline: float, colour: str, scale: float = 1.0) -> None:
        place = QRectF(QPointF(left, baseline + scale * self.box.top()), self.box.size() * scale)
        if is_vector(painter):
            self._render(painter, place, colour)
            return
        ratio = painter.deviceTransform().m11()
        if self._image is None or self._image[0] != (ratio * scale, colour):
            pixmap = QPixmap(int(place.width() * ratio) + 2, int(place.height() * ratio) + 3)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as onto:  # The baseline falls between two rows of pixels.
                self._render(onto, QRectF(QPointF(0, self.box.top() * scale * ratio % 1), place.size() * ratio), colour)
            pixmap.setDevicePixelRatio(ratio)
            self._image = (ratio * scale, colour), pixmap
        painter.drawPixmap(QPointF(left, baseline + self.box.top() * scale * ratio // 1 / ratio), self._image[1])

    def _render(self, painter: QPainter, place: QRectF, colour: str) -> None:
        from PySide6.QtSvg import QSvgRenderer

        QSvgRenderer(QByteArray(self.svg.replace('"black"', f'"{colour}"').encode())).render(painter, place)


def is_typeset(latex: str, inline: bool) -> bool:
    """Says whether the formula is cached, so that `typeset` would return at once."""
    return (latex, inline) in _known


def typeset(latex: str, inline: bool = False) -> TypesetFormula | None:
    """Returns the typeset formula, or None if the LaTeX is invalid or too large.

    A new formula takes milliseconds, and the very first takes a tenth of a second.
    """
    try:
        return _known[latex, inline]
    except KeyError:
        with _typesetting:
            if len(_known) >= _MOST_KEPT:
                del _known[next(iter(_known))]
            formula = _known[latex, inline] = _typeset(latex, inline) if _is_safe_to_typeset(latex) else None
            return formula


def _is_safe_to_typeset(latex: str) -> bool:
    """Says whether the LaTeX is short, has balanced braces and defines no macro, which could expand without end."""
    depths = [0, *accumulate({"{": 1, "}": -1}.get(sign, 0) for sign in re.findall(r"\\.|[{}]", latex))]
    return min(depths) == depths[-1] == 0 and len(latex) <= _LONGEST and not _DEFINITION.search(latex)


def _work(element: ElementTree.Element) -> int:
    """Estimates the cost of typesetting. ziamath lays each row out twice, so each level of nesting doubles it."""
    return 1 + (2 if element.tag.endswith("mrow") else 1) * sum(map(_work, element))


def _mended_text(match: re.Match[str]) -> str:
    """Rewrites a \\text{…} for the converter, which copies its contents into XML up to the first closing brace.

    Signs get stand-ins until the XML is made, and live numbers and maths go between the pieces of text.
    """

    def as_sign(found: re.Match[str]) -> str:
        return "" if found[0] in ("{", "}") else _STAND_INS[found[0][-1]]

    pieces = _MATHS_IN_TEXT.split(match[2])
    for at in range(0, len(pieces), 3):
        words = re.sub(r"\\?[%&<>#$_{}]", as_sign, re.sub(r"\\[ ,;]|~", " ", pieces[at]))
        pieces[at] = f"{match[1]}{{{words}}}" if words else ""
    return f"{{{''.join(filter(None, pieces))}}}"


def _with_a_gap(text: re.Match[str]) -> str:
    """Turns a text's leading spaces into a gap, since ziamath would give their colour to the glyph before them."""
    rest = f"{text[1]}{text[3]}</mtext>" if text[3] else ""
    return f'<mrow><mspace width="{text[2].count("&") / 4}em"/>{rest}</mrow>'  # not translated


def _as_mathml(latex: str, inline: bool) -> str:
    import ziamath

    latex = _TEXT.sub(_mended_text, " ".join(latex.split()))
    mathml: str = ziamath.tex.tex2mml(re.sub(r"(?<!\\)%", r"\\%", latex), inline)
    return _LEADING_SPACES.sub(_with_a_gap, mathml.translate(_AS_XML))


def _typeset(latex: str, inline: bool) -> TypesetFormula | None:
    import ziamath

    ziamath.config.svg2 = False  # Qt reads only SVG 1.2 Tiny
    try:
        mathml = _as_mathml(latex, inline)
        if _work(ElementTree.fromstring(mathml)) > _MOST_WORK:
            return None
        made = ziamath.Math(mathml, size=SIZE)
        svg = made.svgxml()
    except Exception:  # its parser raises errors of every kind
        return None
    box = QRectF(*map(float, svg.get("viewBox").split()))
    has_unknown_command = any(re.match(r"\\[A-Za-z]", text) for text in made.mathml.itertext())
    if has_unknown_command or not (0 < box.width() < _LARGEST and 0 < box.height() < _LARGEST / 10):
        return None
    for glyph in svg.findall("path"):
        # Otherwise a PDF outlines the glyph with the last pen.
        glyph.set("stroke-width", glyph.get("stroke-width", "0"))
    slots = _take_slots(svg)
    return TypesetFormula(ElementTree.tostring(svg, encoding="unicode"), box, slots)


def _take_slots(svg: Any) -> list[tuple[int, QRectF]]:
    boxes: dict[int, QRectF] = {}
    for glyph in svg.findall("path"):
        if found := re.fullmatch(_SLOT_COLOUR + "([0-9a-f]{2})", glyph.get("fill", "")):
            svg.remove(glyph)
            number, places = int(found[1], 16), [float(each) for each in re.findall(r"-?[\d.]+", glyph.get("d"))]
            x, y = places[::2], places[1::2]
            boxes[number] = boxes.get(number, QRectF()) | QRectF(QPointF(min(x), min(y)), QPointF(max(x), max(y)))
    return list(boxes.items())
