"""Turns the symbols in plain text into words, since a screen reader skips many of them or reads out their codes."""

import re
import unicodedata
from functools import lru_cache

from core.base.bidi import without_isolates
from core.base.language import tr, trc
from core.base.numbers import DASH

_GREEK = {
    "α": trc("Greek letter", "alpha"),
    "β": trc("Greek letter", "beta"),
    "γ": trc("Greek letter", "gamma"),
    "δ": trc("Greek letter", "delta"),
    "ε": trc("Greek letter", "epsilon"),
    "ζ": trc("Greek letter", "zeta"),
    "η": trc("Greek letter", "eta"),
    "θ": trc("Greek letter", "theta"),
    "ι": trc("Greek letter", "iota"),
    "κ": trc("Greek letter", "kappa"),
    "λ": trc("Greek letter", "lambda"),
    "μ": trc("Greek letter", "mu"),
    "ν": trc("Greek letter", "nu"),
    "ξ": trc("Greek letter", "xi"),
    "π": trc("Greek letter", "pi"),
    "ρ": trc("Greek letter", "rho"),
    "σ": trc("Greek letter", "sigma"),
    "τ": trc("Greek letter", "tau"),
    "υ": trc("Greek letter", "upsilon"),
    "φ": trc("Greek letter", "phi"),
    "χ": trc("Greek letter", "chi"),
    "ψ": trc("Greek letter", "psi"),
    "ω": trc("Greek letter", "omega"),
}
SIGNS = {
    "−": trc("spoken sign", "minus"),
    "+": trc("spoken sign", "plus"),
    "±": trc("spoken sign", "plus or minus"),
    "×": trc("spoken sign", "times"),
    "÷": trc("spoken sign", "divided by"),
    "=": trc("spoken sign", "equals"),
    "≠": trc("spoken sign", "is not equal to"),
    "≈": trc("spoken sign", "is about"),
    "<": trc("spoken sign", "is less than"),
    ">": trc("spoken sign", "is greater than"),
    "≤": trc("spoken sign", "is at most"),
    "≥": trc("spoken sign", "is at least"),
    "∝": trc("spoken sign", "is proportional to"),
    "∈": trc("spoken sign", "in"),
    "∞": trc("spoken sign", "infinity"),
    "∂": trc("spoken sign", "partial"),
    "√": trc("spoken sign", "the square root of"),
    "Σ": trc("spoken sign", "the sum of"),
    "′": trc("spoken sign", "prime"),
    "ᵀ": trc("spoken sign", "transposed"),
    "↑": trc("spoken sign", "Up arrow"),
    "↓": trc("spoken sign", "Down arrow"),
    "←": trc("spoken sign", "Left arrow"),
    "→": trc("spoken sign", "Right arrow"),
}
SIGNS |= {"·": SIGNS["×"], "⋅": SIGNS["×"], "∑": SIGNS["Σ"], "•": "", "✓": "", "✗": "", "›": "", "‹": ""}
OPEN_BRACKET, CLOSE_BRACKET = trc("spoken sign", "open bracket"), trc("spoken sign", "close bracket")
DIVIDED_BY, GIVEN = SIGNS["÷"], trc("spoken sign; the bar in E(Y | X)", "given")
ABSOLUTE_VALUE, NO_VALUE = (
    trc("spoken formula", "the absolute value of"),
    trc("a dash in place of a number", "no value"),
)
_BRACKET_KEYS = {"[": trc("spoken sign", "left square bracket"), "]": trc("spoken sign", "right square bracket")}
_HAT, _BAR = "\u0302", "\u0304"
_COMPOSED = str.maketrans({"ŷ": f"y{_HAT}", "Ŷ": f"Y{_HAT}", "ȳ": f"y{_BAR}", "Ȳ": f"Y{_BAR}"})
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ʲᵉⁿ"


def with_hat(symbol: str) -> str:
    # Translators: This is how a symbol with a circumflex, such as ŷ, is read aloud.
    return tr("{symbol} hat", symbol=symbol)


def with_bar(symbol: str) -> str:
    # Translators: This is how a symbol with a line over it, such as ȳ, is read aloud.
    return tr("{symbol} bar", symbol=symbol)


def power_in_words(exponent: str) -> str:
    """Returns the words that follow a base, such as "squared"."""
    usual = {"2": trc("spoken after a symbol", "squared"), "3": trc("spoken after a symbol", "cubed")}
    return usual.get(exponent) or trc("spoken after a symbol", "to the power {exponent}", exponent=exponent)


def long_power_in_words(exponent: str) -> str:
    """Returns the words for an exponent of several terms, which say where it ends."""
    return trc("spoken after a symbol", "to the power {exponent}, end of power,", exponent=exponent)


def greek_letter(letter: str) -> str:
    name = _GREEK.get(letter.lower())
    if name is None:
        return letter
    return name if letter.islower() else trc("Greek letter", "capital {letter}", letter=name)


def _digits(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0])


_RULES = (
    (r"\^\(([^()]*)\)", lambda match: f" {long_power_in_words(match[1])} "),
    # Brackets are spoken only where they group arithmetic, and not around a remark.
    (
        r"\(([^()]* [−+±] [^()]*)\)|(?<=[/√])\(([^()]*)\)",
        lambda match: f" {OPEN_BRACKET} {match[1] or match[2]} {CLOSE_BRACKET} ",
    ),
    (r"(?<!\S)[\[\]](?![^\s.,])", lambda match: _BRACKET_KEYS[match[0]]),
    # This sign also parts the steps of a path through the menus, as in "View > Language".
    (r"(?<=[^\W\d]{3}) > (?!S[xy]{2})(?=[A-ZÄÖÜ][^\W\dA-Z]{2})", lambda _: ", "),
    (r"(?<![A-Za-z\d|])\|([^|\s][^|]{0,40})\|", lambda match: f" {ABSOLUTE_VALUE} {match[1]}, "),
    (r"(?<=\S) \| (?=[^()]{0,40}\))", lambda _: f" {GIVEN} "),
    (r"(?<!\S)Σ(?=\.?$|[.:] )", lambda _: trc("spoken sign; a row of totals", "sum")),
    (r"(?<![Ά-ώ])Σ(?=[α-ω](?![Ά-ώ]))", lambda _: f" {SIGNS['Σ']} "),
    (f"(?<=[=≈] ){DASH}", lambda _: NO_VALUE),
    (" · ", lambda _: ", "),
    (r"(?<=\s)/(?=\s)|/(?=\s?[√Σσ])|(?<=[²³])/|(?<=\d)/(?=[^\W\d])|(?<=RSS)/", lambda _: f" {DIVIDED_BY} "),
    (r"(?<=\S)/(?=\s)|(?<=\s)/(?=\S)", lambda _: f" {DIVIDED_BY} "),
    (f"(.)([{_HAT}{_BAR}])", lambda match: f" {(with_hat if match[2] == _HAT else with_bar)(match[1])} "),
    (f"[{_RAISED}]+", lambda match: f" {power_in_words(_digits(match))} "),
    (r"\^(−?[\w.]*\w)", lambda match: f" {power_in_words(match[1])} "),
    ("[₀-₉]+", lambda match: f" {_digits(match)} "),
    # A Greek letter beside another is part of a Greek word, which must stay whole.
    ("(?<![Ά-ώ])[Α-ω](?![Ά-ώ])", lambda match: f" {SIGNS.get(match[0]) or greek_letter(match[0])} "),
    (f"(?!Σ[Ά-ώ]|(?<=[Ά-ώ])Σ)[{re.escape(''.join(SIGNS))}]", lambda match: f" {SIGNS[match[0]]} "),
)


@lru_cache(maxsize=512)
def in_words(text: str) -> str:
    """Returns the text as it should be spoken, so that "σ̂² = −2" becomes "sigma hat squared equals minus 2"."""
    text = without_isolates(text).translate(_COMPOSED)
    for pattern, replacement in _RULES:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r", *(?=[,.:])", "", text)
    return re.sub(r" (?=[,.;:?!)]+(?: |$))", "", " ".join(text.split()).replace("( ", "("))


def as_sentences(*parts: str) -> str:
    """Joins texts so that a voice pauses after each, whether or not it ends in a full stop."""
    kept = filter(None, map(str.strip, parts))
    return " ".join(part if part.rstrip("”)")[-1:] in ".?!:…" else f"{part.rstrip(',')}." for part in kept)
