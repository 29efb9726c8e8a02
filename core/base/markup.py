"""A lecturer's text: paragraphs, *emphasis*, **bold**, $formulas$, $$displayed ones$$ and {live} numbers.

Nothing else is markup, and a backslash before \\, *, $ or { makes that sign plain.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from types import MappingProxyType
from typing import Literal

from core.base.latex import as_plain_text

MOST_CHARACTERS = 20_000
"""The most characters of one text that are shown."""

Numbers = Mapping[str, str]
"""The live numbers as they are shown, by key. Any other word in braces stays as it was typed."""
NO_NUMBERS: Numbers = MappingProxyType({})

_KEY = r"\{(?P<number>[A-Za-z](?:\w*\[[^\[\]{}\\$\n]*\]\.)?[\w.@+-]*)\}"
_TOKEN = re.compile(
    r"\\(?P<escaped>[\\*${])"
    r"|\s?\$\$(?P<displayed>(?:\\.|[^$\\])+)\$\$\s?"
    # Money has a space before its second $, or a digit after it. Plain LaTeX may have spaces inside both.
    r"|(?<![A-Za-z0-9])\$(?P<formula>(?:(?!\s)(?:\\.|[^$\\])+(?<!\s)|(?= [^$]*[\\^_])(?:\\.|[^$\\])+ ))\$(?!\d)"
    rf"|{_KEY}|(?P<stars>\*+)|(?P<text>[^\\*${{\s]+|.)",
    re.DOTALL,
)
# Braces straight after a command, a script's sign or other braces are LaTeX's own: \frac{rss}{n} holds no number.
_IN_FORMULA = re.compile(rf"(?:\\[A-Za-z]+|[_^}}])\{{|\\.|{_KEY}")
_IN_PROSE = re.compile(r"(?:\\[A-Za-z]+|[_^}])\{|\\.|\{(?P<word>[^{}\\$\n]{1,300})\}")


@dataclass(frozen=True)
class Span:
    """A run of text in one style, a live number's key, or a formula."""

    text: str
    kind: Literal["text", "number", "formula", "displayed"] = "text"
    italic: bool = False
    bold: bool = False


Paragraph = tuple[Span, ...]


def escaped(text: str) -> str:
    """Returns the markup that shows exactly this text."""
    return re.sub(r"[\\*${]", r"\\\g<0>", text)


@lru_cache(maxsize=256)
def parsed(source: str) -> tuple[Paragraph, ...]:
    """Splits markup into paragraphs of spans. A blank line starts a paragraph, and a single line break is kept."""
    shown = source if len(source) <= MOST_CHARACTERS else source[:MOST_CHARACTERS] + "…"
    return tuple(_paragraph(part.strip()) for part in re.split(r"\n\s*\n", shown) if part.strip())


def _paragraph(source: str) -> Paragraph:
    spans: list[Span] = []
    opened: dict[int, int] = {}  # This maps a number of stars to the span where they wait for their match.
    for token in _TOKEN.finditer(source):
        kind = token.lastgroup
        if kind in ("number", "formula", "displayed"):
            spans.append(Span(token[kind].strip(), kind))  # type: ignore[arg-type]
            continue
        spans.append(Span(token["escaped"] or token[0]))
        if kind == "stars" and (stars := len(token[0])) <= 3:
            before, after = source[token.start() - 1 : token.start()] or " ", source[token.end() :][:1] or " "
            closing = [stars] if stars in opened else [1, 2] if stars == 3 and opened.keys() == {1, 2} else []
            if closing and not before.isspace() and not _joins(after):
                for count in closing:
                    _emphasise(spans, opened.pop(count), count)
            elif not after.isspace() and not _joins(before):
                opened[stars] = len(spans) - 1
    return tuple(span for span in spans if span.text)


def _joins(char: str) -> bool:
    """Says whether a star beside this character is inside a word, so that 2*x*y stays a product."""
    return char.isascii() and char.isalnum()


def _emphasise(spans: list[Span], first: int, stars: int) -> None:
    spans[first] = spans[-1] = Span("")
    spans[first:] = [replace(s, italic=s.italic or stars != 2, bold=s.bold or stars > 1) for s in spans[first:]]


def _keys_in_formula(latex: str) -> list[str]:
    return [match["number"] for match in _IN_FORMULA.finditer(latex) if match["number"]]


def with_numbers(latex: str, numbers: Numbers, written: Callable[[str], str]) -> str:
    """Returns the formula with each live number replaced by the LaTeX that `written` gives for its key."""
    return _IN_FORMULA.sub(lambda match: written(match["number"]) if match["number"] in numbers else match[0], latex)


def with_keys_changed(source: str, change: Callable[[str], str]) -> str:
    """Returns the markup with each word in braces replaced by what `change` makes of it."""

    def with_key(match: re.Match[str]) -> str:
        return f"{{{change(match['number'])}}}" if match["number"] else match[0]

    def with_token(token: re.Match[str]) -> str:
        return _IN_FORMULA.sub(with_key, token[0]) if token["formula"] or token["displayed"] else with_key(token)

    return "".join(_TOKEN.sub(with_token, part) for part in re.split(r"(\n\s*\n)", source))


@lru_cache(maxsize=256)
def keys_in(source: str) -> frozenset[str]:
    """Returns the words in braces that may be the keys of live numbers."""
    spans = [span for paragraph in parsed(source) for span in paragraph if span.kind != "text"]
    return frozenset(key for s in spans for key in ([s.text] if s.kind == "number" else _keys_in_formula(s.text)))


@lru_cache(maxsize=256)
def braced_words(source: str) -> tuple[tuple[str, bool], ...]:
    """Returns whatever stands in braces and may be meant for a key, each with whether it is in a formula."""
    shown = source[:MOST_CHARACTERS]
    prose = _TOKEN.sub(lambda token: " " if token["formula"] or token["displayed"] else token[0], shown)
    formulas = (span.text for each in parsed(source) for span in each if span.kind in ("formula", "displayed"))
    found = [(match["word"], False) for match in _IN_PROSE.finditer(prose) if match["word"]]
    return tuple(dict.fromkeys([*found, *((key, True) for latex in formulas for key in _keys_in_formula(latex))]))


def plain(source: str, numbers: Numbers = NO_NUMBERS) -> str:
    """Returns the markup as plain text, for a screen reader, a tooltip or a text file."""

    def read(span: Span) -> str:
        if span.kind == "text":
            return span.text
        if span.kind == "number":
            return numbers.get(span.text, f"{{{span.text}}}")
        formula = as_plain_text(with_numbers(span.text, numbers, numbers.__getitem__))
        return f" {formula} " if span.kind == "displayed" else formula

    return "\n\n".join("".join(map(read, paragraph)).strip() for paragraph in parsed(source))
