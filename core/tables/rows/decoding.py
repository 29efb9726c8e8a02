"""Turning a file's bytes into text."""

import codecs
import locale
from typing import NamedTuple

from core.base.language import tr, trc
from core.base.limits import RefusedError
from core.tables.parsing.cells import quoted

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": trc("text encoding", "Western"),
    "cp1250": trc("text encoding", "Central European"),
    "cp1257": trc("text encoding", "Baltic"),
    "cp1251": trc("text encoding", "Cyrillic"),
    "cp1253": trc("text encoding", "Greek"),
    "cp1254": trc("text encoding", "Turkish"),
    "cp1255": trc("text encoding", "Hebrew"),
    "cp1256": trc("text encoding", "Arabic"),
    "cp874": trc("text encoding", "Thai"),
    "cp932": trc("text encoding", "Japanese (Shift-JIS)"),
    "gb18030": trc("text encoding", "Simplified Chinese"),
    "big5hkscs": trc("text encoding", "Traditional Chinese"),
    "cp949": trc("text encoding", "Korean"),
    "mac_roman": trc("text encoding", "Old Mac"),
}
"""The encodings that the window offers, with their names. The command line takes any that Python knows."""

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_ENOUGH_ASCII = 200_000


class EncodingError(RefusedError):
    """The bytes are not text in the encoding that was tried, so the user must choose another."""

    def __init__(self, encoding: str) -> None:
        self.question = tr(
            "The file cannot be read as text in the encoding “{encoding}”. Which encoding does it have?",
            encoding=encoding_name(encoding),
        )
        super().__init__(f"{self.question} {tr('Use --encoding, such as --encoding shift-jis.')}")


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_assumed: bool
    """Whether the legacy encoding was taken unasked. Nothing in a file says which legacy encoding it has."""


def encoding_name(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def assumption_note(encoding: str) -> str:
    """Returns what the command line says about an assumed encoding."""
    return tr(
        "The file is not Unicode, so it was read as {encoding}. If names look wrong, use --encoding.", encoding=encoding
    )


def decode(data: bytes, chosen: str | None) -> Decoded:
    encoding = chosen or _detect(data)
    try:
        return Decoded(data.decode(encoding), encoding, not chosen and encoding not in _UNICODE)
    except LookupError:
        raise RefusedError(tr("There is no text encoding named {encoding}.", encoding=quoted(encoding))) from None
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
        raise RefusedError(tr("The file is not a table: it is neither text nor an xlsx, xlsb, xls or ods workbook."))
    return encoding
