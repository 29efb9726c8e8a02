"""Matching a header's names to the columns when the rows have more cells than it has names."""

import re
from itertools import pairwise

from core.tables.parsing.cells import SourceRow, filled_width, is_value, text_of
from core.tables.rows.aligned import SPACE, WIDE_GAP

_COUNTER = re.compile(r"(?i)[xtni#]|id|no|nr|time|day|week|month|year|hour|trial|run|step|index|sample|number")
_BEFORE_A_MARK = re.compile(r"[^.]*\d")
_THOUSANDS = re.compile(r"\d{3}(?:[.,]\d+)?")


def fitted_names(names: list[str], rows: list[SourceRow], separator: str) -> list[str]:
    """Returns the names, with an empty one for each column that the header passes over.

    They stay too few if the separator may have cut a number or a label in two, so that those rows are refused.
    """
    longer = [row for row in rows if filled_width(row.cells) > len(names)]
    if not longer:
        return names
    if _lacks_row_name(names, rows, separator):
        return ["", *names]
    if 2 * len(longer) <= len(rows) or _may_be_cut(longer, separator):
        return names
    widths = sorted(filled_width(row.cells) for row in longer)
    return names + [""] * (widths[len(widths) // 2] - len(names))


def _lacks_row_name(names: list[str], rows: list[SourceRow], separator: str) -> bool:
    """Says whether the header is one cell short because the rows start with their names, as R writes them."""
    if 2 * sum(len(row.cells) == len(names) + 1 for row in rows) <= len(rows):
        return False
    labels = [text_of(row.cells[0]) for row in rows]
    if len(set(labels)) < len(labels):
        return False
    if not any(map(is_value, labels)):
        return True
    if not all(label.isdecimal() for label in labels):
        return False
    # R quotes the rows' names, which sets them apart from its numbers.
    if all(row.starts_quoted for row in rows):
        return True
    # 1,2,5 under x,y may as well be 1 and 2,5; only a decimal dot speaks against that.
    if separator == "," and not _has_dots(rows) and all(text_of(row.cells[-1]).isdecimal() for row in rows):
        # Without one, the labels must count the rows, and the first name must not be that of a count.
        counted = labels[0] in ("0", "1") and labels == [str(int(labels[0]) + step) for step in range(len(labels))]
        split = any(re.match(r"0\d", text_of(cell)) for row in rows for cell in row.cells)
        return counted and not split and len(names) > 2 and not _COUNTER.fullmatch(names[0])
    return True


def _has_dots(rows: list[SourceRow]) -> bool:
    return any("." in text_of(cell) for row in rows for cell in row.cells if is_value(cell))


def _may_be_cut(rows: list[SourceRow], separator: str) -> bool:
    """Says whether a comma or a space inside a label or a number could account for the extra cells of most rows."""
    if separator not in (",", SPACE, WIDE_GAP):
        return False
    has_decimal_commas = separator == "," and not _has_dots(rows)

    def may_join(left: str, right: str) -> bool:
        if not is_value(right):
            return right != "" and (separator != "," or not is_value(left))
        return bool(_BEFORE_A_MARK.fullmatch(left) and (has_decimal_commas or _THOUSANDS.fullmatch(right)))

    return 2 * sum(any(may_join(*pair) for pair in pairwise(map(text_of, row.cells))) for row in rows) > len(rows)
