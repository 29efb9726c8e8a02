"""Finding what separates the columns of a text."""

import io
import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from core.base.limits import RefusedError
from core.tables.parsing.cells import is_comment, is_value, text_of
from core.tables.parsing.suffixes import rows_without_suffixes
from core.tables.rows.aligned import SPACE, WIDE_GAP, column_spans
from core.tables.rows.delimited import DelimitedText
from core.tables.rows.source import sample_of

_MARKS = ("\t", ";", "|", ",")
_ROWS_TRIED = 300
_CHARACTERS_LOOKED_AT = 1000
_CHARACTERS_AT_ONCE = 2**18
_BYTES_LINED_UP = 50_000
_DECLARED = re.compile(r'\ufeff?"?sep=([^\w\r\n"])"?[,;\t]*[\r\n]', re.IGNORECASE)


class _Trial(NamedTuple):
    source: DelimitedText
    score: int = 0
    """The number of characters that read as values, in rows of one width that hold at least two values."""
    has_header: bool = False
    split_rows: int = 0
    refusal: RefusedError | None = None


def _as_lines(text: str) -> bytes:
    """Returns the text as UTF-8, with a line feed after each line.

    It works a piece at a time, so that the window can respond in between.
    """
    lines, ends = io.BytesIO(), io.IncrementalNewlineDecoder(None, translate=True)
    for start in range(text.startswith("\ufeff"), len(text), _CHARACTERS_AT_ONCE):
        lines.write(ends.decode(text[start : start + _CHARACTERS_AT_ONCE]).encode(errors="replace"))
    if not text.endswith("\n"):  # a last carriage return has been held back, too
        lines.write(b"\n")
    return lines.getvalue()


def split_text(text: str) -> DelimitedText:
    """Returns the text's rows, split at the separator that it declares or else at the one that fits best."""
    start, data = text[:_CHARACTERS_LOOKED_AT], _as_lines(text)
    if declared := _DECLARED.match(start):
        return DelimitedText(data, declared[1])
    trials = [_try(DelimitedText(data, mark)) for mark in _MARKS]
    marked = max(trials, key=lambda trial: (trial.score, trial.split_rows))
    # Tabs may only be there to line the columns up, several in a row.
    if marked.has_header and "\t\t" not in start:
        return marked.source
    spaced = (_try(DelimitedText(data, gap)) for gap in (SPACE, WIDE_GAP))
    aligned = max(spaced, key=lambda trial: (trial.score, trial.has_header))
    lost_header = marked.has_header and not aligned.has_header
    best = aligned if aligned.score > marked.score and not lost_header else marked
    if not best.score:
        for trial in trials:
            if trial.refusal:
                raise trial.refusal
    if best is not aligned:
        return best.source
    lines = data[:_BYTES_LINED_UP].decode(errors="ignore").split("\n")[:-1]
    return replace(best.source, spans=column_spans(lines, best.source.separator))


def _try(source: DelimitedText) -> _Trial:
    try:
        sample = rows_without_suffixes(sample_of(source, _ROWS_TRIED))
    except RefusedError as refusal:
        return _Trial(source, refusal=refusal)
    rows = [row.cells for row in sample if not is_comment(row.cells)] or [row.cells for row in sample]
    values = [[text_of(cell) for cell in cells if is_value(cell)] if len(cells) > 1 else [] for cells in rows]
    scores: Counter[int] = Counter()
    for cells, found in zip(rows, values, strict=True):
        if len(found) >= 2:
            scores[len(cells)] += sum(map(len, found))
    split_rows = sum(len(cells) > 1 for cells in rows)
    if not scores:
        # Names over rows that all split alike make a table, even if few of its cells are values.
        alike = split_rows > 2 and len(set(map(len, rows))) == 1 and not values[0] and any(values)
        return _Trial(source, has_header=alike, split_rows=split_rows)
    ((width, score),) = scores.most_common(1)
    has_header = any(len(cells) == width and not found for cells, found in zip(rows, values, strict=True))
    return _Trial(source, score, has_header, split_rows)
