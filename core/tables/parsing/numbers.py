"""The ways people write a number."""

import math
import re
import unicodedata

Readings = tuple[float, float]
"""A cell's value under each of two conventions, with NaN where the cell does not fit one."""

_LONGEST = 400
_PLAIN = re.compile(r"[-+]?(?:\d+(?:([.,])(\d*))?|([.,])\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("’‘", "'") | dict.fromkeys("\u200b\u200e\u200f\ufeff\0", "")
)
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
# A power that was copied from a page may have lost its height. Only its sign then tells 3×10-5 from 3×105.
# A bare 10² is not read, since it may be 10 with a footnote.
_POWER_OF_TEN = re.compile(
    r"(?:(?<=\d)\.?\s?(?P<times>[×xX*·⋅∙✕])\s?|(?<![\w.,' ]))10"
    r"(?:\s?(?:\^|\*\*)\s?(?:[({](?P<bracketed>[-+]?\d+)[)}]|(?P<bare>[-+]?\d+))"
    r"|(?P<raised>(?(times)[⁻⁺]?|⁻)[⁰¹²³⁴⁵⁶⁷⁸⁹]+)|(?(times)(?P<signed>[-+]\d+)|(?!)))"
)
_CURRENCY = r"(?:[A-Z]{0,2}\$|[¢£¤¥₠-₿฿]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|CZK|kr\.?|zł|Kč)"
_ANY_CURRENCY = re.compile(_CURRENCY)
_CURRENCY_SIGNS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "PLN": "zł", "CZK": "Kč"}
_FORMATTED = re.compile(
    rf"'?(?P<before>[-+±]?) ?(?:{_CURRENCY} ?)?(?P<inside>[-+(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?:[eEdD](?P<power>[-+]?\d+))?"
    rf"(?P<close>\)?)(?: ?(?:{_CURRENCY}|[%‰]))?(?P<after>-?)",
    re.ASCII,
)
# Pairs before the last three digits are the Indian grouping, as in 12,34,567.
_WITH_DOT = re.compile(r"(?:\d*|[1-9]\d{0,2}([,' ])(?:\d{3}\1)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?")
_WITH_COMMA = re.compile(r"(?:\d*|[1-9]\d{0,2}([.' ])(?:\d{3}\1)*\d{3})(?:,\d+)?")
_DOT_TO_PLAIN = str.maketrans("", "", ",' ")
_COMMA_TO_PLAIN = str.maketrans(",", ".", ".' ")


def number_readings(text: str) -> Readings | None:
    """Returns the value with a decimal dot and with a decimal comma, or None if the text is not a number."""
    plain = _PLAIN.fullmatch(text)
    if not plain:
        return _formatted_readings(text) if len(text) <= _LONGEST else None
    mark, value = plain[1] or plain[3], float(text.replace(",", "."))
    if not mark:
        return value, value
    if mark == "," and plain[2] == "":
        return None  # The comma is a separator that was not split on.
    other = float(text.replace(mark, "")) if _THOUSANDS.fullmatch(text) else math.nan
    return (value, other) if mark == "." else (other, value)


def currency_of(number: str) -> str:
    """The currency that a number is written in, with one spelling for 5 EUR and €5. It is empty if there is none."""
    found = _ANY_CURRENCY.search(unicodedata.normalize("NFKC", number))
    return _CURRENCY_SIGNS.get(found[0], found[0].rstrip(".")) if found else ""


def _in_e_notation(power: re.Match[str]) -> str:
    exponent = power["bracketed"] or power["bare"] or power["signed"] or power["raised"].translate(_SUPERSCRIPTS)
    return f"e{exponent}" if power["times"] else f"1e{exponent}"


def _formatted_readings(text: str) -> Readings | None:
    if "10" in text:
        text = _POWER_OF_TEN.sub(_in_e_notation, text.translate(_LOOKALIKES).strip())
    if not text.isascii():
        # Superscripts and fractions would be flattened into other numbers: 10² into 102.
        if any(unicodedata.category(character) == "No" for character in text):  # not translated
            return None
        text = unicodedata.normalize("NFKC", text)
    text = text.translate(_LOOKALIKES).strip()
    bracketed = text.startswith("(") and text.endswith(")")
    found = _FORMATTED.fullmatch(text[1:-1] if bracketed else text)
    if not found or (found["inside"] == "(") != bool(found["close"]):
        return None
    signs = ("(" if bracketed else "") + found["before"] + found["inside"] + found["after"]
    if len(signs) > 1:
        return None
    sign = "-" if signs in ("-", "(") else ""
    digits, power = found["digits"], found["power"] or "0"
    dot = comma = math.nan
    # Nobody marks thousands in scientific notation.
    if _WITH_DOT.fullmatch(digits) and not (found["power"] and "," in digits):
        dot = float(f"{sign}{digits.translate(_DOT_TO_PLAIN)}e{power}")
    if _WITH_COMMA.fullmatch(digits) and not (found["power"] and "." in digits):
        comma = float(f"{sign}{digits.translate(_COMMA_TO_PLAIN)}e{power}")
    return None if math.isnan(dot) and math.isnan(comma) else (dot, comma)
