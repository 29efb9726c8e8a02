"""Reading the column that was chosen for the groups."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.base.arrays import Flags, Floats, Ints
from core.base.language import tr
from core.base.limits import MAX_GROUPS, RefusedError
from core.tables.parsing.cells import quoted, text_of
from core.tables.parsing.columns import ReadColumn
from core.tables.parsing.options import AmbiguousError
from core.tables.parsing.packed import numbered
from core.tables.parsing.questions import at_line


def merged_groups(column: ReadColumn, usable: Flags, group_case: str | None, lines: Ints | None = None) -> ReadColumn:
    """Returns the text column with labels that look alike merged or kept apart, as `group_case` says.

    Only the usable rows count towards the limit, raise a question or name a merged group.
    """
    places = np.nan_to_num(column.values, nan=len(column.labels)).astype(np.intp)
    first_rows = np.full(len(column.labels) + 1, np.inf)
    np.minimum.at(first_rows, places[usable], np.flatnonzero(usable).astype(np.float64))
    used = np.argsort(first_rows[:-1])[: np.isfinite(first_rows[:-1]).sum()].tolist()
    fold = str if group_case == "keep" else _folded
    names: dict[str, str] = {}
    question = None
    for place in used:
        label = column.labels[place]
        if (earlier := names.setdefault(fold(label), label)) != label and group_case is None:
            line = None if lines is None else int(lines[int(first_rows[place])])
            question = question or _question(line, label, earlier)
        if len(names) + np.isfinite(first_rows[-1]) > MAX_GROUPS:
            raise RefusedError(
                tr(
                    "{column} has more different values than the limit of {limit} groups.",
                    column=column.name,
                    limit=MAX_GROUPS,
                )
            )
    if question:
        raise question
    if group_case != "merge":
        return column
    labels, merged = numbered([names.setdefault(_folded(label), label) for label in column.labels])
    return replace(column, values=np.append(merged, np.nan)[places], labels=tuple(labels))


def round_trips(numbers: Floats, texts: ReadColumn) -> bool:
    """Says whether each number would be written just as its text is, so that dropping the texts loses nothing."""
    filled = ~np.isnan(texts.values)
    of_label = np.empty(len(texts.labels))
    of_label[texts.values[filled].astype(np.intp)] = numbers[filled]
    return bool(np.isfinite(of_label).all()) and tuple(map(text_of, of_label.tolist())) == texts.labels


def has_lookalikes(labels: Sequence[str]) -> bool:
    """Says whether some labels differ only in letter case, width or a final full stop."""
    return len(set(map(_folded, labels))) < len(labels)


def _question(line: int | None, name: str, earlier: str) -> AmbiguousError:
    pair = {"first": quoted(name), "second": quoted(earlier)}
    if name.casefold() == earlier.casefold():
        question = tr("The groups {first} and {second} differ only in letter case. Keep both?", **pair)
    else:
        question = tr(
            "The groups {first} and {second} differ only in letter case, width or a final full stop. Keep both?", **pair
        )
    choices = ("keep", tr("Keep them apart")), ("merge", tr("Merge them"))
    return AmbiguousError("group_case", at_line(line, question), choices)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")
