"""A filter's condition from text such as "age >= 30". It is parsed, and never evaluated."""

import re
from collections.abc import Callable, Sequence
from typing import cast

from core.base.axis import Axis
from core.base.language import tr, trc
from core.base.limits import RefusedError
from core.document.recipe import EQUALITIES, Condition, Relation
from core.document.table import Table
from core.document.words import word_key
from core.tables.parsing.cells import quoted, tidy
from core.tables.parsing.options import NAMES_LISTED, first_names, position_of

_RELATION = re.compile(r"<=|>=|!=|==|<>|[=<>≤≥≠]")
_IS_BLANK, _IS_NOT_BLANK = (
    trc("typed after a column's name", "is blank"),
    trc("typed after a column's name", "is not blank"),
)
_BLANK = re.compile(
    rf"\s(?:(?:is\s+(?:blank|empty|missing)|{re.escape(_IS_BLANK)})"
    rf"|(is\s+not\s+(?:blank|empty|missing)|{re.escape(_IS_NOT_BLANK)}))\s*$",
    re.IGNORECASE,
)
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
    if refusals:
        raise refusals[0]
    raise RefusedError(
        tr(
            "{text} is not a condition. "
            "Write a column, one of = != < <= > >=, and a value, or a column and “{is_blank}” or “{is_not_blank}”.",
            text=quoted(text),
            is_blank=_IS_BLANK,
            is_not_blank=_IS_NOT_BLANK,
        )
    )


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
            raise RefusedError(tr("{value} is a word, which can only be compared with = or !=.", value=quoted(wanted)))
        return Condition(index, relation, word_key(matches[0]))
    if relation not in EQUALITIES:
        raise RefusedError(
            tr("{column} holds text, which can only be compared with = or !=.", column=quoted(column.name))
        )
    if not matches:
        parts = {"column": quoted(column.name), "value": quoted(value), "values": first_names(texts)}
        if len(texts) > NAMES_LISTED:
            raise RefusedError(tr("{column} never holds {value}. It holds {values} and more.", **parts))
        raise RefusedError(tr("{column} never holds {value}. It holds {values}.", **parts))
    return Condition(index, relation, float(matches[0]))


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text
