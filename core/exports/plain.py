"""Results as aligned text and as Markdown."""

import re
import unicodedata

from core.base.bidi import one_line
from core.exports.pieces import Section, UserText
from core.exports.results import Results


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    seen = (char for char in text if not unicodedata.combining(char) and unicodedata.category(char) != "Cf")
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in seen)


def _aligned(section: Section) -> list[str]:
    rows = [
        [one_line(cell) if isinstance(cell, UserText) else cell for cell in row]
        for row in (section.header, *section.rows)
    ]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        lines.append("  " + "  ".join([row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:])]))
    return lines


def as_text(results: Results) -> str:
    lines = [
        one_line(results.title),
        *([str(results.equation)] if results.equation else []),
        *map(one_line, results.notes),
    ]
    for section in results.sections:
        lines += ["", section.title, *_aligned(section), *(f"  {one_line(note)}" for note in section.notes)]
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    """A backslash makes any ASCII punctuation literal."""
    if not isinstance(text, UserText):
        return text.replace("<", r"\<")
    return re.sub(r"([\\`*_{}\[\]<>#+|~$&!=^@]|:(?! )|^-|(?<=\d)[.)](?= ))", r"\\\1", one_line(text).strip())


def _escaped_names(equation: str) -> str:
    """A name stands in an equation only if it is letters, digits and underscores."""
    return equation.replace("_", r"\_")


def as_markdown(results: Results) -> str:
    blocks = [
        f"# {_escaped(results.title)}",
        *([f"**{_escaped_names(str(results.equation))}**"] if results.equation else []),
    ]
    blocks += map(_escaped, results.notes)
    for section in results.sections:
        rule = (":--", *["--:"] * (len(section.header) - 1))
        table = "\n".join(f"| {' | '.join(map(_escaped, row))} |" for row in (section.header, rule, *section.rows))
        blocks += [f"## {section.title}", table, *map(_escaped, section.notes)]
    return "\n\n".join(blocks) + "\n"
