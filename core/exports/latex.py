"""Results as LaTeX that needs no package."""

import unicodedata
from collections.abc import Iterator

from core.base.latex import maths, tabular, text
from core.exports.report import Report, Section
from core.fitting.equation import Equation

_MISSING_FROM_OT1 = {
    **{"„": ("quotedblbase",), "‚": ("quotesinglbase",), "‹": ("guilsinglleft",), "›": ("guilsinglright",)},
    **{"«": ("guillemetleft", "guillemotleft"), "»": ("guillemetright", "guillemotright")},
    **{"þ": ("th",), "Þ": ("TH",), "ð": ("dh",), "Ð": ("DH",), "đ": ("dj",), "Đ": ("DJ",), "ŋ": ("ng",), "Ŋ": ("NG",)},
}
"""pdfLaTeX knows these characters by these commands, but stops at them because its default fonts lack them."""
_OGONEK = "\u0328"


def _tables(section: Section) -> Iterator[str]:
    """Yields the section's table, cut into several if it is wider or longer than a page."""
    width, length = 5, 40
    for first in range(1, len(section.header), width):
        header, *rows = ((row[0], *row[first : first + width]) for row in (section.header, *section.rows))
        for start in range(0, len(rows), length):
            table = tabular(" & ".join(map(text, header)), rows[start : start + length])
            yield rf"\noindent{{\footnotesize{table}}}\medskip"


def equation_latex(equation: Equation) -> str:
    """Returns the equation in line, so that it can break between terms. One with names or scales is set as text."""
    is_plain = (equation.predictor, equation.response) == ("x", "ŷ")
    return f"${maths(str(equation))}$" if is_plain else text(str(equation))


def as_latex(report: Report) -> str:
    blocks = [rf"\section*{{{text(report.title)}}}"]
    if report.equation:
        blocks.append(rf"\begin{{center}}{equation_latex(report.equation)}\end{{center}}")
    blocks += (rf"\noindent {text(note)}" for note in report.notes)  # not translated
    for section in report.sections:
        blocks += [rf"\subsection*{{{text(section.title)}}}", *_tables(section)]
        blocks += (rf"\noindent {text(note)}" for note in section.notes)  # not translated
    body = "".join(blocks)
    preamble = [r"\documentclass{article}", *_from_other_fonts(body), *_character_fallbacks(body), r"\begin{document}"]
    return "\n\n".join(["\n".join(preamble), *blocks, "\\end{document}\n"])


def _from_other_fonts(body: str) -> Iterator[str]:
    """Yields preamble lines that take characters such as « from LaTeX's T1 fonts."""
    for command in (each for char, commands in _MISSING_FROM_OT1.items() if char in body for each in commands):
        yield rf"\DeclareTextSymbolDefault{{\{command}}}{{T1}}"
    if _OGONEK in unicodedata.normalize("NFD", body):
        yield r"\DeclareTextAccentDefault{\k}{T1}"
    if "\u202f" in body:  # Many languages separate thousands with this narrow space.
        yield r"\ifdefined\DeclareUnicodeCharacter\DeclareUnicodeCharacter{202F}{\,}\fi"


def _character_fallbacks(body: str) -> list[str]:
    """Returns preamble lines that print a character's code if pdfLaTeX has no font for it.

    Without them pdfLaTeX would stop at such a character. They do not affect other engines.
    """
    rule = r"\ifdefined\DeclareUnicodeCharacter\ifcsname u8:\detokenize{%s}\endcsname\else"  # not translated
    rule += r"\DeclareUnicodeCharacter{%04X}{{\tiny[%04X]}}\fi\fi"
    return [rule % (char, ord(char), ord(char)) for char in sorted(set(body)) if not char.isascii()]
