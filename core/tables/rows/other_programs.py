"""Recognising the files of other statistics programs, to say how their data can be opened."""

import re
from typing import NamedTuple

from core.base.language import tr
from core.base.limits import RefusedError


class _Program(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    signature: bytes
    """A pattern that only this program's files start with. Some of its files, such as compressed ones, lack it."""


_PROGRAMS = (  # not translated
    _Program("SPSS", (".sav", ".zsav", ".por"), rb"\$FL[23]@|.{0,60}SPSS PORT FILE"),
    _Program("Stata", (".dta",), rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00"),
    _Program("R", (".rds", ".rda", ".rdata"), rb"RD[ABX][23]\n|X\n\x00\x00\x00[\x02\x03]"),
    _Program("jamovi", (".omv", ".omt"), rb"PK\x03\x04.*jamovi-Archive-Version"),
    _Program("Logger Pro", (".cmbl", ".xmbl"), rb"(?:\xef\xbb\xbf)?(?:<\?xml[^>]*>\s*)?<Document>.*Logger ?Pro"),
)
# This matches an archive, XML, or control characters that no text has. A table that merely has one of the suffixes is
# still read.
_NO_TABLE = re.compile(rb"PK\x03\x04|BZh|(?:\xef\xbb\xbf)?\s*<|(?!\xff\xfe|\xfe\xff).*[\x00-\x08]", re.DOTALL)
_BYTES_LOOKED_AT = 2000


def refuse_other_programs(data: bytes, suffix: str) -> None:
    start = data[:_BYTES_LOOKED_AT]
    for program in _PROGRAMS:
        has_its_suffix = suffix.lower() in program.suffixes
        if re.match(program.signature, start, re.DOTALL) or (has_its_suffix and _NO_TABLE.match(start)):
            raise RefusedError(
                tr(
                    "This file is in {program}'s own format, which Regression Lab cannot read. "
                    "Open it in {program}, export the data as a CSV file, and open that.",
                    program=program.name,
                )
            )
