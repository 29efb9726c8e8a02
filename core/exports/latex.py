"""Results as LaTeX that needs no package."""

from collections.abc import Iterator

from core.base.latex import maths, tabular, text
from core.exports.report import Report, Section
from core.fitting.equation import Equation


def _tables(section: Section) -> Iterator[str]:
    """A table wider or longer than a page is cut into several."""
    width, length = 5, 40
    for first in range(1, len(section.header), width):
        header, *rows = ((row[0], *row[first : first + width]) for row in (section.header, *section.rows))
        for start in range(0, len(rows), length):
            table = tabular(" & ".join(map(text, header)), rows[start : start + length])
            yield rf"\noindent{{\footnotesize{table}}}\medskip"


def equation_latex(equation: Equation) -> str:
    """In line, so that a long one can break between its terms. One with names or scales is set as text."""
    is_plain = (equation.predictor, equation.response) == ("x", "ŷ")
    return f"${maths(str(equation))}$" if is_plain else text(str(equation))


def as_latex(report: Report) -> str:
    blocks = [rf"\section*{{{text(report.title)}}}"]
    if report.equation:
        blocks.append(rf"\begin{{center}}{equation_latex(report.equation)}\end{{center}}")
    blocks += (rf"\noindent {text(note)}" for note in report.notes)
    for section in report.sections:
        blocks += [rf"\subsection*{{{text(section.title)}}}", *_tables(section)]
        blocks += (rf"\noindent {text(note)}" for note in section.notes)
    preamble = [r"\documentclass{article}", *_stand_ins("".join(blocks)), r"\begin{document}"]
    return "\n\n".join(["\n".join(preamble), *blocks, "\\end{document}\n"])


def _stand_ins(body: str) -> list[str]:
    """pdfLaTeX stops at a letter that it has no font for, so each is set as its code. Other engines are left alone."""
    rule = r"\ifdefined\DeclareUnicodeCharacter\ifcsname u8:\detokenize{%s}\endcsname\else"
    rule += r"\DeclareUnicodeCharacter{%04X}{{\tiny[%04X]}}\fi\fi"
    return [rule % (char, ord(char), ord(char)) for char in sorted(set(body)) if not char.isascii()]
