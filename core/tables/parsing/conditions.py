"""A filter's condition from text such as "age >= 30". It is parsed, and never evaluated."""

import re
from collections.abc import Callable, Sequence
from typing import cast

from core.base.axis import Axis
from core.base.limits import RefusedError
from core.document.recipe import EQUALITIES, Condition, Relation
from core.document.table import Table
from core.document.words import word_key
from core.tables.parsing.cells import quoted, tidy
from core.tables.parsing.options import NAMES_LISTED, position_of

_RELATION = re.compile(r"<=|>=|!=|==|<>|[=<>≤≥≠]")
_BLANK = re.compile(r"\sis\s+(not\s+)?(blank|empty|missing)\s*$", re.IGNORECASE)
_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="}


def split_condition(text: str, names: Sequence[str]) -> tuple[int, Relation, str]:
    """Returns the column's index, the relation and the value, which is empty for a blank.

    Each sign is tried in turn, because a name or a value may itself hold one.
    """
    refusals = []
    for sign in (*_RELATION.finditer(text), *_BLANK.finditer(text)):
        try:
            column = position_of(_unquoted(text[: sign.start()]), names, "column")
        except RefusedError as refusal:
            refusals.append(refusal)
            continue
        if sign.re is _BLANK:
            return column, "!=" if sign[1] else "=", ""
        return column, cast(Relation, _SPELLINGS.get(sign[0], sign[0])), _unquoted(text[sign.end() :])
    example = "Write a column, one of = != < <= > >=, and a value, or a column and “is blank” or “is not blank”."
    raise refusals[0] if refusals else RefusedError(f"{quoted(text)} is not a condition. {example}")


def condition_of(
    table: Table, index: int, relation: Relation, value: str, read: Callable[[str, Axis], float]
) -> Condition:
    """Returns the condition on that column. `read` turns the text of a number, date or time into its value."""
    column = table.columns[index]
    if not value.strip():
        return Condition(index, relation, None)
    texts, wanted = column.labels.texts, tidy(value)
    matches = [place for place, text in enumerate(texts) if text.casefold() == wanted.casefold()]
    if len(matches) != 1:
        matches = [place for place in matches if texts[place] == wanted]
    if column.kind != "text":
        if not matches:
            return Condition(index, relation, read(value, column.axis))
        if relation not in EQUALITIES:
            raise RefusedError(f"{quoted(wanted)} is a word, which can only be compared with = or !=.")
        return Condition(index, relation, word_key(matches[0]))
    if relation not in EQUALITIES:
        raise RefusedError(f"{quoted(column.name)} holds text, which can only be compared with = or !=.")
    if not matches:
        name, listed = quoted(column.name), ", ".join(map(quoted, texts[:NAMES_LISTED]))
        if len(texts) > NAMES_LISTED:
            raise RefusedError(f"{name} never holds {quoted(value)}. It holds {listed} and more.")
        raise RefusedError(f"{name} never holds {quoted(value)}. It holds {listed}.")
    return Condition(index, relation, float(matches[0]))


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text
