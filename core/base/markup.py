"""A lecturer's text: paragraphs, bullet lists, *emphasis*, **bold**, $formulas$, $$displayed ones$$ and {live} numbers.

A formula may also stand in \\(…\\), and a displayed one in \\[…\\]. Nothing else is markup, and a backslash before
\\, *, $, { or a bullet makes that sign plain.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from types import MappingProxyType
from typing import Literal

from core.base.latex import as_plain_text
from core.base.numbers import DASH
from core.base.spoken_formula import formula_in_words
from core.base.spoken_symbols import NO_VALUE, as_sentences, in_words

MOST_CHARACTERS = 20_000
"""The most characters of one text that are shown."""

Numbers = Mapping[str, str]
"""The live numbers as they are shown, and the LaTeX of the `SYMBOLS`, by key. Other words in braces stay as typed."""
NO_NUMBERS: Numbers = MappingProxyType({})
COEFFICIENT, NOISE = r"\coef", r"\noise"
SYMBOLS = {COEFFICIENT: r"\beta", NOISE: r"\varepsilon"}
"""In a formula these commands follow the course's notation. Each has its usual letter here."""
BULLET = "•"

_KEY = r"\{(?P<number>[^\W\d_](?:\w*\[[^\[\]{}\\$\n]*\]\.)?[\w.@+-]*)\}"
_TOKEN = re.compile(
    r"\\(?P<escaped>[\\*${]|[-•](?=[ \t]))"
    r"|(?P<bullet>(?:\n|(?<![^\n]))[ \t]*[-*•][ \t]+(?=\S))"
    r"|\s?\\\[(?P<in_brackets>(?:\\[^\[\]]|[^\\])+)\\\]\s?"
    r"|\\\((?P<in_parentheses>(?:\\[^()]|[^\\])+)\\\)"
    r"|\s?\$\$(?P<displayed>(?:\\.|[^$\\])+)\$\$\s?"
    # Money has a space before its second $, or a digit after it. Plain LaTeX may have spaces inside both.
    r"|(?<![A-Za-z0-9])\$(?P<formula>(?:(?!\s)(?:\\.|[^$\\])+(?<!\s)|(?= [^$]*[\\^_])(?:\\.|[^$\\])+ ))\$(?!\d)"
    rf"|{_KEY}|(?P<stars>\*+)|(?P<text>[^\\*${{\s]+|.)",
    re.DOTALL,
)
_FORMULA_KINDS = {
    "formula": "formula",
    "in_parentheses": "formula",
    "displayed": "displayed",
    "in_brackets": "displayed",
}
# Braces straight after a command, a script's sign or other braces are LaTeX's own: \frac{rss}{n} holds no number.
_IN_FORMULA = re.compile(rf"(?P<symbol>\\(?:coef|noise)(?![A-Za-z]))|(?:\\[A-Za-z]+|[_^}}])\{{|\\.|{_KEY}")
# So are braces where LaTeX expects an argument, even after a space: \sqrt {n} holds none, but \times {n} does.
_ARGUMENT = r"(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\\[A-Za-z]+|\w)"
_TAKE_TWO = "[cdt]?frac|[dt]?binom|overset|underset|stackrel"
_TAKE_ONE = (
    "(?:wide)?(?:hat|tilde)|bar|vec|d?dot|(?:over|under)(?:line|brace)|(?:text|math)[a-z]{0,6}|operatorname|mbox"
    r"|boldsymbol|boxed|begin|end|color|sqrt(?:\s*\[[^\[\]]*\])?"
)
_BEFORE_ARGUMENTS = (
    re.compile(rf"(?=((?:\\(?:{_TAKE_ONE}|{_TAKE_TWO})|[_^])\s*)\{{)"),
    re.compile(rf"(?=(\\(?:{_TAKE_TWO})\s*{_ARGUMENT}\s*)\{{)"),
)
_IN_PROSE = re.compile(r"(?:\\[A-Za-z]+|[_^}])\{|\\.|\{(?P<word>[^{}\\$\n]{1,300})\}")


@dataclass(frozen=True)
class Span:
    """A run of text in one style, a live number's key, a formula, or the bullet that starts an item."""

    text: str
    kind: Literal["text", "number", "formula", "displayed", "bullet"] = "text"
    italic: bool = False
    bold: bool = False


Paragraph = tuple[Span, ...]


def escaped(text: str) -> str:
    """Returns the markup that shows exactly this text."""
    return re.sub(r"(?m)^([ \t]*)(?=[-•][ \t])", r"\1\\", re.sub(r"[\\*${]", r"\\\g<0>", text))


@lru_cache(maxsize=256)
def parsed(source: str) -> tuple[Paragraph, ...]:
    """Splits markup into paragraphs of spans. A blank line starts a paragraph, and a single line break is kept."""
    shown = source if len(source) <= MOST_CHARACTERS else source[:MOST_CHARACTERS] + "…"
    return tuple(_paragraph(part.strip()) for part in re.split(r"\n\s*\n", shown) if part.strip())


def _paragraph(source: str) -> Paragraph:
    spans: list[Span] = []
    opened: dict[int, int] = {}  # This maps a number of stars to the span where they wait for their match.
    for token in _TOKEN.finditer(source):
        kind = token.lastgroup or ""
        if kind == "bullet":
            spans.append(Span(BULLET, "bullet"))
            opened.clear()
            continue
        if kind == "number" or kind in _FORMULA_KINDS:
            spans.append(Span(token[kind].strip(), _FORMULA_KINDS.get(kind, kind)))  # type: ignore[arg-type]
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


def _with_live_parts(latex: str, written: Callable[[str], str | None]) -> str:
    """Replaces each live number and symbol in a formula with what `written` gives for its key, unless that is None."""
    arguments = {match.end(1) for before in _BEFORE_ARGUMENTS for match in before.finditer(latex)}

    def replaced(match: re.Match[str]) -> str:
        key = match["symbol"] or (match.start() not in arguments and match["number"])
        return (written(key) if key else None) or match[0]

    return _IN_FORMULA.sub(replaced, latex)


@lru_cache(maxsize=256)
def _keys_in_formula(latex: str) -> tuple[str, ...]:
    keys: list[str] = []
    _with_live_parts(latex, keys.append)
    return tuple(keys)


def with_numbers(latex: str, numbers: Numbers, written: Callable[[str], str]) -> str:
    """Returns the formula with its symbols' letters, and with the LaTeX that `written` gives for each live number."""

    def filled(key: str) -> str | None:
        if key in SYMBOLS:
            return f"{{{numbers.get(key, SYMBOLS[key])}}}"
        return written(key) if key in numbers else None

    return _with_live_parts(latex, filled) if _keys_in_formula(latex) else latex


def with_keys_changed(source: str, change: Callable[[str], str]) -> str:
    """Returns the markup with each word in braces replaced by what `change` makes of it."""

    def changed(key: str | None) -> str | None:
        return f"{{{change(key)}}}" if key and key not in SYMBOLS else None

    def with_token(token: re.Match[str]) -> str:
        if token.lastgroup in _FORMULA_KINDS:
            return _with_live_parts(token[0], changed)
        return changed(token["number"]) or token[0]

    return "".join(_TOKEN.sub(with_token, part) for part in re.split(r"(\n\s*\n)", source))


@lru_cache(maxsize=256)
def keys_in(source: str) -> frozenset[str]:
    """Returns the words in braces that may be the keys of live numbers, and the `SYMBOLS` that the text uses."""
    spans = [span for paragraph in parsed(source) for span in paragraph if span.kind != "text"]
    return frozenset(key for s in spans for key in ([s.text] if s.kind == "number" else _keys_in_formula(s.text)))


@lru_cache(maxsize=256)
def braced_words(source: str) -> tuple[tuple[str, bool], ...]:
    """Returns whatever stands in braces and may be meant for a key, each with whether it is in a formula."""
    shown = source[:MOST_CHARACTERS]
    prose = _TOKEN.sub(lambda token: " " if token.lastgroup in _FORMULA_KINDS else token[0], shown)
    formulas = (span.text for each in parsed(source) for span in each if span.kind in ("formula", "displayed"))
    found = [(match["word"], False) for match in _IN_PROSE.finditer(prose) if match["word"]]
    found += [(key, True) for latex in formulas for key in _keys_in_formula(latex) if key not in SYMBOLS]
    return tuple(dict.fromkeys(found))


def plain(source: str, numbers: Numbers = NO_NUMBERS) -> str:
    """Returns the markup as plain text, for a tooltip or a text file."""

    def read(span: Span) -> str:
        if span.kind == "text":
            return span.text
        if span.kind == "bullet":
            return f"\n{BULLET} "
        if span.kind == "number":
            return numbers.get(span.text, f"{{{span.text}}}")
        formula = as_plain_text(with_numbers(span.text, numbers, numbers.__getitem__))
        return f" {formula} " if span.kind == "displayed" else formula

    return "\n\n".join("".join(map(read, paragraph)).strip() for paragraph in parsed(source))


def spoken(source: str, numbers: Numbers = NO_NUMBERS) -> str:
    """Returns the markup as a screen reader should speak it, with its formulas and symbols in words."""
    said = {key: NO_VALUE if text == DASH else text for key, text in numbers.items()}

    def sentences(paragraph: Paragraph) -> list[str]:
        found = [""]
        for span in paragraph:
            if span.kind == "text":
                found[-1] += span.text
            elif span.kind == "number":
                found[-1] += said.get(span.text, span.text)
            elif span.kind == "bullet":
                found.append("")
            else:
                words = formula_in_words(with_numbers(span.text, numbers, lambda key: rf"\text{{{said[key]}}}"))
                found[-1] += f" {as_sentences(words)} " if span.kind == "displayed" else words
        return found

    *first, last = [each for paragraph in parsed(source) for each in sentences(paragraph)] or [""]
    return in_words(f"{as_sentences(*first)} {last}")
