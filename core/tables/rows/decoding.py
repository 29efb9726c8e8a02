"""Turning a file's bytes into text."""

import codecs
import locale
from typing import NamedTuple

from core.base.limits import RefusedError
from core.tables.parsing.cells import quoted

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese (Shift-JIS)",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
    "mac_roman": "Old Mac",
}
"""The encodings that the window offers, with their names. The command line takes any that Python knows."""

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_ENOUGH_ASCII = 200_000


class EncodingError(RefusedError):
    """The bytes are not text in the encoding that was tried, so the user must choose another."""

    def __init__(self, encoding: str) -> None:
        self.question = f"The file cannot be read as {encoding_name(encoding)} text. Which encoding does it have?"
        super().__init__(f"{self.question} Use --encoding, such as --encoding shift-jis.")


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_assumed: bool
    """Whether the legacy encoding was taken unasked. Nothing in a file says which legacy encoding it has."""


def encoding_name(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def assumption_note(encoding: str) -> str:
    """Returns what the command line says about an assumed encoding."""
    return f"The file is not Unicode, so it was read as {encoding}. If names look wrong, use --encoding."


def decode(data: bytes, chosen: str | None) -> Decoded:
    encoding = chosen or _detect(data)
    try:
        return Decoded(data.decode(encoding), encoding, not chosen and encoding not in _UNICODE)
    except LookupError:
        raise RefusedError(f"There is no text encoding named {quoted(encoding)}.") from None
    except ValueError:
        raise EncodingError(encoding) from None


def _detect(data: bytes) -> str:
    """Returns the data's encoding.

    Only one legacy encoding is a candidate, because a few accents in a header cannot tell two of them apart.
    """
    import chardet

    own = codecs.lookup(locale.getencoding()).name
    legacy = "cp1252" if own in _UNICODE else own
    seen = data[:_ENOUGH_ASCII] if data.isascii() else data  # the one accent may be in the last row
    encoding = chardet.detect(
        seen, max_bytes=len(seen), include_encodings={*_UNICODE, legacy}, no_match_encoding=legacy, compat_names=False
    )["encoding"]
    if encoding is None:
        raise RefusedError("The file is not a table: it is neither text nor an xlsx, xlsb, xls or ods workbook.")
    return encoding
