"""Names written from right to left, inside sentences that are not."""

import re
import unicodedata

OPEN, CLOSE = "\u2068", "\u2069"
_RIGHT_TO_LEFT = ("R", "AL", "AN", "RLE", "RLO", "RLI")


def isolated(name: str) -> str:
    """Fenced off where need be, so that it cannot reorder the words and numbers around it."""
    turns = not name.isascii() and any(unicodedata.bidirectional(char) in _RIGHT_TO_LEFT for char in name)
    return f"{OPEN}{unfenced(name)}{CLOSE}" if turns else name


def unfenced(text: str) -> str:
    return re.sub("[\u2066-\u2069]", "", text)


def words_of(sentence: str) -> list[str]:
    """For breaking into lines. An isolated name stays in one piece, with its fences."""
    return re.findall(f"(?:{OPEN}[^{CLOSE}]*{CLOSE}|\\S)+", sentence)


def one_line(text: str) -> str:
    """Without the control characters by which a name could break a line or drive a terminal."""
    return "".join(" " if unicodedata.category(char) in ("Cc", "Zl", "Zp") else char for char in text)
