"""Reads a LaTeX formula aloud. Wherever the layout groups terms, the words say where the group ends."""

import re
from functools import lru_cache
from typing import NamedTuple

from core.base.language import trc
from core.base.latex import SYMBOL_OF_COMMAND
from core.base.spoken_symbols import (
    ABSOLUTE_VALUE,
    CLOSE_BRACKET,
    DIVIDED_BY,
    GIVEN,
    OPEN_BRACKET,
    SIGNS,
    greek_letter,
    in_words,
    long_power_in_words,
    power_in_words,
    with_bar,
    with_hat,
)

_DEEPEST = 24
_COMMAND = re.compile(r"\\(?:[A-Za-z]+\*?|.)", re.DOTALL)
# Two letters are a product, as in xy, but a longer run is a name, as RSS is.
_NAME_OR_NUMBER = re.compile(r"[A-Za-z]{3,}|\d+(?:\{,\}\d{3})*(?:\.\d+)?")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_OPTION = re.compile(r"\s*\[([^\[\]]*)\]")
_CLOSING_BAR = re.compile(r"(?:[^|()=]|\([^()|]*\))*\|")
_DOTS = trc("spoken sign", "and so on")
_END_OF_MATRIX, _NEXT_ROW = trc("spoken formula", "end of matrix"), trc("spoken formula", "next row")
_NEXT_LINE = trc("spoken formula", "Next line:")


def _each(commands: str, words: str) -> dict[str, str]:
    return dict.fromkeys((f"\\{name}" for name in commands.split()), words)


_WORDS = {  # not translated
    **{"-": "−", "*": "×", "/": DIVIDED_BY, "~": "", "'": "′", "!": trc("spoken sign", "factorial")},
    **dict.fromkeys(("(", "[", r"\{", r"\langle", r"\lbrace"), OPEN_BRACKET),
    **dict.fromkeys((")", "]", r"\}", r"\rangle", r"\rbrace"), CLOSE_BRACKET),
    **{r"\leq": "≤", r"\geq": "≥", r"\ne": "≠", r"\neq": "≠", r"\lt": "<", r"\gt": ">", r"\simeq": "≈", r"\div": "÷"},
    **{r"\in": "∈", r"\infty": "∞", r"\partial": "∂", r"\propto": "∝", r"\prime": "′", r"\ell": "l", r"\ast": "×"},
    **{
        r"\Sigma": greek_letter("Σ"),
        r"\varphi": "φ",
        r"\vartheta": "θ",
        r"\mid": GIVEN,
        r"\%": "%",
        r"\$": "$",
        r"\&": "&",
        r"\_": " ",
    },
    **_each("quad qquad", ","),
    **_each(", ; : ! textstyle displaystyle scriptstyle limits nolimits rm bf it nonumber hline", ""),
    **_each("big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr middle", ""),
    **_each("dots ldots cdots vdots ddots", _DOTS),
    **_each("sim", trc("spoken sign", "is distributed as")),
    **_each("mp", trc("spoken sign", "minus or plus")),
    **_each("equiv", trc("spoken sign", "is identical to")),
    **_each("ll", trc("spoken sign", "is much less than")),
    **_each("gg", trc("spoken sign", "is much greater than")),
    **_each("to rightarrow longrightarrow", trc("spoken sign", "goes to")),
    **_each("Rightarrow Longrightarrow implies", trc("spoken sign", "implies")),
    **_each("Leftrightarrow iff", trc("spoken sign", "if and only if")),
    **_each("forall", trc("spoken sign", "for all")),
    **_each("perp", trc("spoken sign", "is perpendicular to")),
    **_each("nabla", trc("spoken sign", "the gradient of")),
    **_each("ln", trc("spoken sign", "the natural log of")),
    **_each("sin", trc("spoken sign", "sine")),
    **_each("cos", trc("spoken sign", "cosine")),
    **_each("tan", trc("spoken sign", "tangent")),
}
_FONTS = _each(  # not translated
    "mathrm mathbf mathit mathsf mathtt mathcal mathbb mathscr boldsymbol bm operatorname operatorname* boxed "
    "underline underbrace overbrace",
    "",
)
_TEXTS = _each("text textrm textbf textit texttt mbox", "")  # not translated
_UNSPOKEN_ARGUMENT = _each("color textcolor hspace vspace phantom label tag", "")  # not translated
_BARS = {"|": "|", **_each("vert lvert rvert", "|"), **_each("| Vert lVert rVert", "‖")}  # not translated
_EXTREMES = "min", "max", "argmin", "argmax"


class _Phrase(NamedTuple):
    words: str
    is_simple: bool = True
    """Whether the phrase is one symbol or number, so that a listener needs no word to tell where it ends."""

    @property
    def grouped(self) -> str:
        return self.words if self.is_simple else f"{OPEN_BRACKET} {self.words} {CLOSE_BRACKET}"


def _accented(command: str, symbol: str) -> str | None:
    match command:
        case r"\hat" | r"\widehat":
            return with_hat(symbol)
        case r"\bar" | r"\overline":
            return with_bar(symbol)
        case r"\tilde" | r"\widetilde":
            return trc("spoken formula", "{symbol} tilde", symbol=symbol)
        case r"\dot":
            return trc("spoken formula", "{symbol} dot", symbol=symbol)
        case r"\ddot":
            return trc("spoken formula", "{symbol} double dot", symbol=symbol)
        case r"\vec":
            return trc("spoken formula", "vector {symbol}", symbol=symbol)
    return None


def _operator(command: str, low: str, high: str) -> str:
    """Returns the words for a sum, a product or an integral with its limits, either of which may be empty."""
    if command == r"\sum":
        if high:
            return trc("spoken formula", "the sum from {low} to {high} of", low=low, high=high)
        return trc("spoken formula", "the sum over {index} of", index=low) if low else SIGNS["Σ"]
    if command == r"\prod":
        if high:
            return trc("spoken formula", "the product from {low} to {high} of", low=low, high=high)
        if low:
            return trc("spoken formula", "the product over {index} of", index=low)
        return trc("spoken formula", "the product of")
    if high:
        return trc("spoken formula", "the integral from {low} to {high} of", low=low, high=high)
    if low:
        return trc("spoken formula", "the integral over {region} of", region=low)
    return trc("spoken formula", "the integral of")


def _subscript(base: str, index: _Phrase) -> str:
    if base in _EXTREMES:
        # Translators: {function} is min, max, argmin or argmax.
        return trc("spoken formula", "{function} over {range} of", function=base, range=index.words)
    if base == "lim":
        return trc("spoken formula", "the limit as {approach} of", approach=index.words)
    if index.words.isdigit() and not base.endswith((",", CLOSE_BRACKET)):
        return f"{base} {index.words}"
    if all(map(str.isalnum, index.words.split())) and (index.is_simple or len(index.words) <= len("i j k")):
        return trc("spoken formula", "{symbol} sub {index}", symbol=base, index=index.words)
    return trc("spoken formula", "{symbol} sub {index}, end of subscript,", symbol=base, index=index.words)


def _superscript(exponent: _Phrase) -> str:
    marks = {"T": "ᵀ", "top": "ᵀ", "intercal": "ᵀ", "′": "′", "×": trc("spoken after a symbol", "star"), "circ": "°"}
    if exponent.words in marks:
        return marks[exponent.words]
    if exponent.is_simple or re.fullmatch(r"− [\w.]+", exponent.words):
        return power_in_words(exponent.words)
    return long_power_in_words(exponent.words)


class _Reader:
    """Reads from left to right. It never refuses, since a formula is also spoken while it is half typed."""

    def __init__(self, latex: str, depth: int = 0) -> None:
        self._latex, self._at, self._depth = latex, 0, depth
        self._open_bars: list[str] = []
        self._environments: list[str] = []

    def _peek(self) -> str:
        while self._latex[self._at : self._at + 1].isspace():
            self._at += 1
        return self._latex[self._at : self._at + 1]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._latex, self._at):
            self._at = found.end()
        return found

    def _token(self) -> str:
        char = self._peek()
        if command := self._take(_COMMAND):
            return command[0]
        self._at += len(char)
        return char

    def _raw_argument(self) -> str:
        if (token := self._token()) != "{":
            return token
        start, depth, self._at = self._at, 1, len(self._latex)
        for brace in _BRACE.finditer(self._latex, start):
            if not (depth := depth + (brace[0] == "{") - (brace[0] == "}")):
                self._at = brace.end()
                return self._latex[start : brace.start()]
        return self._latex[start:]

    def _inner(self, latex: str) -> _Phrase:
        return _Reader(latex, self._depth + 1).read()

    def read(self) -> _Phrase:
        phrases = []
        while self._peek():
            name = self._take(_NAME_OR_NUMBER)
            phrases.append(self._with_scripts(_Phrase(name[0].replace("{,}", "")) if name else self._argument()))
        phrases = [each for each in phrases if each.words]
        is_simple = len(phrases) <= 1 and all(each.is_simple for each in phrases)
        return _Phrase(" ".join(each.words for each in phrases), is_simple)

    def _argument(self) -> _Phrase:
        """Reads a group in braces, or else one character or command."""
        if self._depth > _DEEPEST:
            self._at = len(self._latex)
            return _Phrase(_DOTS)
        if self._peek() == "{":
            return self._inner(self._raw_argument())
        self._depth += 1
        phrase = self._phrase(self._token())
        self._depth -= 1
        return phrase

    def _scripts(self) -> dict[str, _Phrase]:
        scripts = {}
        while (sign := self._peek()) in ("_", "^") and sign not in scripts:
            self._at += 1
            scripts[sign] = self._argument()
        return scripts

    def _with_scripts(self, base: _Phrase) -> _Phrase:
        if not (scripts := self._scripts()):
            return base
        words = _subscript(base.grouped, scripts["_"]) if "_" in scripts else base.grouped
        return _Phrase(f"{words} {_superscript(scripts['^'])}", False) if "^" in scripts else _Phrase(words)

    def _phrase(self, token: str) -> _Phrase:
        if token in _FONTS:
            argument = self._raw_argument()
            return _Phrase(argument) if argument.isalpha() else self._inner(argument)
        if token in _TEXTS:
            parts = self._raw_argument().split("$")  # Every other part is a formula inside the text.
            return _Phrase(" ".join(self._inner(part).words if at % 2 else part for at, part in enumerate(parts)))
        if token in _UNSPOKEN_ARGUMENT:
            self._raw_argument()
            return _Phrase("")
        if token in _BARS:
            return _Phrase(self._bar(_BARS[token]))
        if _accented(token, ""):
            return _Phrase(_accented(token, self._argument().grouped) or "")
        if (words := self._structure(token)) is not None:
            return _Phrase(words, is_simple=False)
        return _Phrase(_WORDS.get(token, SYMBOL_OF_COMMAND.get(token, token.strip("\\}^_"))))

    def _structure(self, token: str) -> str | None:
        match token:
            case r"\frac" | r"\dfrac" | r"\tfrac" | r"\cfrac":
                return self._fraction()
            case r"\sqrt":
                return self._root()
            case r"\binom" | r"\dbinom" | r"\tbinom":
                return trc("spoken formula", "{n} choose {k},", n=self._argument().grouped, k=self._argument().grouped)
            case r"\sum" | r"\prod" | r"\int":
                self._take(re.compile(r"\s*\\(?:no)?limits"))
                scripts = self._scripts()
                return _operator(token, *(scripts.get(sign, _Phrase("")).words for sign in "_^"))
            case r"\overset" | r"\stackrel":
                above = self._argument()
                return f"{self._argument().words} {above.words}"
            case r"\underset":
                below = self._argument()
                return _subscript(self._argument().words, below)
            case r"\left" | r"\right":
                self._take(re.compile(r"\s*\."))
                return ""
            case r"\begin" | r"\end" | "\\\\" | "&":
                return self._table(token)
        return None

    def _fraction(self) -> str:
        above, below = self._argument(), self._argument()
        if above.is_simple and below.is_simple and self._depth == 1:
            return trc("spoken formula", "{above} over {below},", above=above.words, below=below.words)
        return trc(
            "spoken formula",
            "the fraction {above} over {below}, end of fraction,",
            above=above.words,
            below=below.words,
        )

    def _root(self) -> str:
        index, inside = self._take(_OPTION), self._argument()
        if index:
            order = self._inner(index[1]).words
            return trc("spoken formula", "root {order} of {value}, end of root,", order=order, value=inside.words)
        return trc("spoken formula", "the square root of {value}, end of root,", value=inside.words)

    def _bar(self, bar: str) -> str:
        """A bar opens or closes an absolute value or a norm, unless it has no partner."""
        is_norm = bar == "‖"
        if self._open_bars[-1:] == [bar]:
            self._open_bars.pop()
            end = trc("spoken formula", "end of norm") if is_norm else trc("spoken formula", "end of absolute value")
            return f", {end},"
        rest = self._latex[self._at : self._at + 500].replace("vert", "|")
        if not (is_norm or _CLOSING_BAR.match(rest)):
            return GIVEN
        self._open_bars.append(bar)
        return trc("spoken formula", "the norm of") if is_norm else ABSOLUTE_VALUE

    def _table(self, token: str) -> str:
        """Reads the marks that lay out a matrix, or equations one under another."""
        if token == r"\begin":
            self._environments.append(name := self._raw_argument())
            if name == "array":
                self._raw_argument()
        is_matrix = any(name.endswith(("matrix", "array")) for name in self._environments[-1:])
        if token == r"\begin":
            return trc("spoken formula", "the matrix") if is_matrix else ""
        if token == r"\end":
            self._raw_argument()
            del self._environments[-1:]
            return f", {_END_OF_MATRIX}," if is_matrix else ""
        if token == "&":
            return "," if is_matrix or self._environments[-1:] == ["cases"] or self._peek() == "&" else ""
        self._take(_OPTION)
        return f", {_NEXT_ROW}," if is_matrix else f". {_NEXT_LINE}"


@lru_cache(maxsize=256)
def formula_in_words(latex: str) -> str:
    return re.sub(r",(?: ?,)*(\.?)", lambda pauses: pauses[1] or ",", in_words(_Reader(latex).read().words)).strip(", ")
