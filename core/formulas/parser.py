"""Reading a formula's text."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from core.base.language import show_count, tr
from core.base.limits import MAX_FORMULA_DEPTH, MAX_FORMULA_LENGTH, MAX_VALUE, RefusedError
from core.formulas.formula import FUNCTIONS, Formula, FormulaError, Instruction, Name
from core.formulas.names import BARE_NAME, BRACKETED_NAME, PI, SUPERSCRIPT_DIGITS, WHICH_LOG, read_name

if TYPE_CHECKING:
    from lark import Lark, Token

_NUMBER = r"(?:[0-9]+(?:[.,][0-9]+)*\.?|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?"
_GRAMMAR = (  # not translated
    rf"""
?sum: product | sum (PLUS | MINUS) product -> operation
?product: signed | product (TIMES | OVER) signed -> operation
?signed: implied | (PLUS | MINUS) signed -> sign
?implied: power | implied power -> side_by_side
?power: raised | raised POWER exponent -> operation
?exponent: power | (PLUS | MINUS) exponent -> sign
?raised: atom | atom SUPERSCRIPT -> superscript
?atom: NUMBER -> number | PI -> pi | NAME -> name | OPEN sum CLOSE -> group | (NAME | PI) OPEN sum CLOSE -> call

NUMBER: /{_NUMBER}/
PI: /{PI}/
NAME: /{BARE_NAME}|{BRACKETED_NAME}/
SUPERSCRIPT: /⁻?[{SUPERSCRIPT_DIGITS}]+/
POWER.2: "^" | "**"
PLUS: "+"
MINUS: /[-−–]/
TIMES: /[*×·⋅]/
OVER: /[\/÷]/
OPEN: "("
CLOSE: ")"
%ignore /\s+/
"""
)
_OPERATORS = {"PLUS": "+", "MINUS": "-", "TIMES": "*", "OVER": "/", "POWER": "^"}
_PLAIN = str.maketrans(f"{SUPERSCRIPT_DIGITS}⁻−,", "0123456789--.")


@dataclass(frozen=True)
class _Part:
    """A stretch of the formula that has been read."""

    steps: tuple[Instruction, ...]
    start: int
    end: int
    depth: int = 0
    first_factor_end: int | None = None
    """Where its first factor ends, if it is an implied multiplication."""
    exponent_start: int | None = None
    """Where its exponent starts, if it ends with one that follows a ^."""

    def __post_init__(self) -> None:
        if self.depth > MAX_FORMULA_DEPTH:
            message = tr("A formula can be nested at most {limit} levels deep.", limit=MAX_FORMULA_DEPTH)
            raise FormulaError(message, self.start, self.end)


class _TwoReadingsError(Exception):
    """An implied multiplication may or may not belong to the divisor or the exponent. It holds both spans."""


def _span(token: "Token") -> tuple[int, int]:
    return token.start_pos or 0, token.end_pos or 0


def _number(token: "Token") -> _Part:
    if re.match(r"[1-9][0-9]{0,2},[0-9]{3}(?![0-9])|.*[.,].*[.,]", token):
        message = tr(
            "“{token}” is not clear. Write it with a decimal point, and with no mark between thousands.", token=token
        )
        raise FormulaError(message, *_span(token))
    if (value := float(token.translate(_PLAIN))) > MAX_VALUE:
        raise FormulaError(tr("A number must be no larger than 1e100 in size."), *_span(token))
    return _Part((value,), *_span(token))


def _pi(token: "Token") -> _Part:
    return _Part((math.pi,), *_span(token))


def _name(token: "Token") -> _Part:
    return _Part((Name(read_name(str(token)), *_span(token)),), *_span(token))


def _group(opening: "Token", inner: _Part, closing: "Token") -> _Part:
    return _Part(inner.steps, _span(opening)[0], _span(closing)[1], inner.depth + 1)


def _call(name: "Token", _opening: "Token", inner: _Part, closing: "Token") -> _Part:
    if name.lower() == "log":
        raise FormulaError(WHICH_LOG, *_span(name))
    if name not in FUNCTIONS:
        known = ", ".join(FUNCTIONS)
        message = tr(
            "“{name}” is not a function. To multiply, put * after it. The functions are {functions}.",
            name=name,
            functions=known,
        )
        raise FormulaError(message, *_span(name))
    return _Part((*inner.steps, str(name)), _span(name)[0], _span(closing)[1], inner.depth + 1)


def _superscript(base: _Part, power: "Token") -> _Part:
    return _Part((*base.steps, float(power.translate(_PLAIN)), "^"), base.start, _span(power)[1], base.depth)


def _sign(sign: "Token", part: _Part) -> _Part:
    steps = (*part.steps, "negate") if sign.type == "MINUS" else part.steps
    return replace(part, steps=steps, start=_span(sign)[0], depth=part.depth + 1)


def _operation(left: _Part, sign: "Token", right: _Part) -> _Part:
    operator = _OPERATORS[sign.type]
    if operator == "/" and right.first_factor_end:
        raise _TwoReadingsError((left.start, right.first_factor_end), (right.start, right.end))
    is_power = operator == "^"
    whole = _Part((*left.steps, *right.steps, operator), left.start, right.end, max(left.depth, right.depth + is_power))
    return replace(whole, exponent_start=right.start) if is_power else whole


def _side_by_side(left: _Part, right: _Part) -> _Part:
    if left.exponent_start:
        raise _TwoReadingsError((left.start, left.end), (left.exponent_start, right.end))
    steps, depth = (*left.steps, *right.steps, "*"), max(left.depth, right.depth)
    return _Part(steps, left.start, right.end, depth, left.first_factor_end or left.end, right.exponent_start)


@cache
def _parser() -> "Lark":
    from lark import Lark, v_args  # Most runs read no formula, so they do not wait for this import.

    # The parser calls the function that the grammar names after an arrow, with the parts and tokens of that rule.
    rules = _number, _pi, _name, _group, _call, _superscript, _sign, _operation, _side_by_side
    builder: Any = SimpleNamespace(**{rule.__name__.removeprefix("_"): v_args(inline=True)(rule) for rule in rules})
    return Lark(_GRAMMAR, start="sum", parser="lalr", lexer="basic", transformer=builder)


def _check_length(text: str) -> None:
    if len(text) > MAX_FORMULA_LENGTH:
        message = tr(
            "A formula can have at most {limit} characters.",
            limit=show_count(MAX_FORMULA_LENGTH),
        )
        raise FormulaError(message, MAX_FORMULA_LENGTH, len(text))


def _check_tokens(text: str) -> None:
    """Finds the mistakes that can be named better here than by the grammar."""
    opened: list[Token] = []
    previous = ""
    for token in _parser().lex(text):
        if token.type == "NUMBER" and previous in ("NUMBER", "NAME", "PI", "CLOSE", "SUPERSCRIPT"):
            raise FormulaError(tr("A sign such as * is missing before “{token}”.", token=token), *_span(token))
        if token.type == "OPEN":
            opened.append(token)
        elif token.type == "CLOSE" and not opened:
            raise FormulaError(tr("A “)” has no “(” before it."), *_span(token))
        elif token.type == "CLOSE":
            opened.pop()
        previous = token.type
    if opened:
        raise FormulaError(tr("A “(” is not closed."), *_span(opened[-1]))


@lru_cache(maxsize=2048)
def parse(text: str) -> Formula:
    """Reads a formula, or raises FormulaError. It does not check that the names exist."""
    from lark import UnexpectedCharacters, UnexpectedToken

    _check_length(text)
    if not text.strip():
        raise FormulaError(tr("The formula is empty."))
    try:
        _check_tokens(text)
        whole: object = _parser().parse(text)
    except _TwoReadingsError as doubt:
        (start, first_end), (second_start, end) = doubt.args
        first = f"({text[start:first_end]})*{text[first_end:end].strip()}"
        second = f"{text[start:second_start]}({text[second_start:end]})"
        message = tr(
            "“{text}” may mean {first} or {second}. Write the one that you mean.",
            text=text[start:end],
            first=first,
            second=second,
        )
        raise FormulaError(message, start, end) from None
    except UnexpectedCharacters as error:
        message = (
            tr("A “[” is not closed.")
            if error.char == "["
            else tr("“{character}” has no meaning in a formula.", character=error.char)
        )
        raise FormulaError(message, error.pos_in_stream or 0, (error.pos_in_stream or 0) + 1) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise FormulaError(tr("A number or a name is missing at the end."), len(text), len(text)) from None
        raise FormulaError(
            tr("A number or a name is missing before “{token}”.", token=error.token), *_span(error.token)
        ) from None
    assert isinstance(whole, _Part)
    return Formula(text, whole.steps)


def with_decimal_points(text: str, read: Callable[[str], float]) -> str:
    """Rewrites each number that has a comma, so that the text means the same to everyone.

    `read` gives a typed number's value. It may ask which decimal mark is meant.
    """

    def rewritten(found: re.Match[str]) -> str:
        if "," not in (found["number"] or ""):
            return found[0]
        try:
            return repr(read(found[0])).removesuffix(".0")
        except RefusedError as refusal:
            raise FormulaError(str(refusal), *found.span()) from None

    _check_length(text)
    return re.sub(rf"{BARE_NAME}|{BRACKETED_NAME}|(?P<number>{_NUMBER})", rewritten, text)


def split_definition(text: str) -> tuple[str, str]:
    """Splits "NAME = FORMULA" into its name and its formula, which is the end of the text as it was typed."""
    found = re.match(r"\s*+(\[[^\[\]]*\]\s*|[^=]+)=\s*", text)
    if not found or not (name := " ".join(found[1].split())):
        raise FormulaError(tr("Write a name, an = sign and a formula, as in “area = pi*radius^2”."), 0, len(text))
    return read_name(name) if re.fullmatch(BRACKETED_NAME, name) else name, text[found.end() :]
