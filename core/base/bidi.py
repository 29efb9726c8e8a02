"""Names written from right to left, inside sentences that are not."""

import re
import unicodedata

OPEN, CLOSE = "\u2068", "\u2069"
_LINE_BREAKING = ("Cc", "Zl", "Zp")  # not translated
_RIGHT_TO_LEFT = ("R", "AL", "AN", "RLE", "RLO", "RLI")


def isolated(name: str) -> str:
    """Wraps a right-to-left name in Unicode isolates, so that it cannot reorder the words and numbers around it."""
    is_right_to_left = not name.isascii() and any(unicodedata.bidirectional(char) in _RIGHT_TO_LEFT for char in name)
    return f"{OPEN}{without_isolates(name)}{CLOSE}" if is_right_to_left else name


def without_isolates(text: str) -> str:
    """Returns the text without its Unicode isolate marks."""
    return re.sub("[\u2066-\u2069]", "", text)


def words_of(sentence: str) -> list[str]:
    """Splits a sentence into words for line breaking. An isolated name stays in one piece, with its marks."""
    return re.findall(f"(?:{OPEN}[^{CLOSE}]*{CLOSE}|\\S)+", sentence)


def one_line(text: str) -> str:
    """Replaces control characters with spaces, so that a name cannot break a line or drive a terminal."""
    return "".join(" " if unicodedata.category(char) in _LINE_BREAKING else char for char in text)
