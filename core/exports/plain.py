"""Results as aligned text and as Markdown."""

import re
import unicodedata

from core.base.bidi import one_line
from core.exports.report import Report, Section

_INVISIBLE = "Cf"  # not translated
"""Unicode's category of marks that only steer the layout."""


def text_width(text: str) -> int:
    """Returns how many places of a terminal the text takes."""
    if text.isascii():
        return len(text)
    seen = (char for char in text if not unicodedata.combining(char) and unicodedata.category(char) != _INVISIBLE)
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in seen)


def _aligned(section: Section) -> list[str]:
    rows = [list(map(one_line, row)) for row in (section.header, *section.rows)]
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - text_width(cell)) for cell, width in zip(row, widths, strict=True)]
        lines.append("  " + "  ".join([row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:])]))
    return lines


def as_text(report: Report) -> str:
    lines = [
        one_line(report.title),
        *([str(report.equation)] if report.equation else []),
        *map(one_line, report.notes),
    ]
    for section in report.sections:
        lines += ["", one_line(section.title), *_aligned(section), *(f"  {one_line(note)}" for note in section.notes)]
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    """Returns the text with a backslash before any punctuation that Markdown could take for markup."""
    return re.sub(r"([\\`*_{}\[\]<>#+|~$&!=^@]|:(?! )|^-|(?<=\d)[.)](?= ))", r"\\\1", one_line(text).strip())


def _escaped_names(equation: str) -> str:
    """Escapes only underscores, because a name in an equation has only letters, digits and underscores."""
    return equation.replace("_", r"\_")


def as_markdown(report: Report) -> str:
    blocks = [
        f"# {_escaped(report.title)}",
        *([f"**{_escaped_names(str(report.equation))}**"] if report.equation else []),
    ]
    blocks += map(_escaped, report.notes)
    for section in report.sections:
        header, *rows = (list(map(_escaped, row)) for row in (section.header, *section.rows))
        rule = [":--", *["--:"] * (len(header) - 1)]
        table = "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
        blocks += [f"## {_escaped(section.title)}", table, *map(_escaped, section.notes)]
    return "\n\n".join(blocks) + "\n"
