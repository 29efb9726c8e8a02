"""Counts of the rows that are not points, with the reason. An export saves these facts, and never their words."""

from dataclasses import dataclass
from typing import Literal

from core.base.bidi import isolated
from core.base.language import tr, trn
from core.document.recipe import StatedCondition


@dataclass(frozen=True)
class Absence:
    reason: Literal["deleted", "missing", "filtered", "moved"]
    """Rows count as "moved" only in an export, when it has left behind the column in which they changed."""
    rows: int
    filtered_by: tuple[str | None, ...] = ()
    """The names of the filter's columns whose values are private. None stands for the hidden groups."""
    kept: tuple[StatedCondition, ...] = ()
    """The filter's other conditions."""
    old_conditions: str = ""
    """Those conditions as format 2 saved them, in names and symbols."""

    @property
    def filter_in_words(self) -> str:
        parts = [
            # Translators: this follows "3 filtered out", in brackets.
            tr("by the hidden groups") if name is None else tr("by {column}", column=isolated(name))
            for name in self.filtered_by
        ]
        if self.kept:
            # Translators: the conditions are those that the remaining rows meet, such as "age > 30".
            parts.append(tr("kept: {conditions}", conditions=", ".join(isolated(each.words) for each in self.kept)))
        return ", ".join(filter(None, (*parts, self.old_conditions)))

    @property
    def words(self) -> str:
        match self.reason:
            case "deleted":
                return trn("{count} deleted", "{count} deleted", self.rows)
            case "missing":
                return trn("{count} with no value", "{count} with no value", self.rows)
            case "moved":
                return trn("{count} moved", "{count} moved", self.rows)
        return trn(
            "{count} filtered out ({filter})", "{count} filtered out ({filter})", self.rows, filter=self.filter_in_words
        )


def words_before_export(absence: Absence | str) -> str:
    if isinstance(absence, str):
        return tr("{note} before export", note=absence)
    match absence.reason:
        case "deleted":
            return trn("{count} deleted before export", "{count} deleted before export", absence.rows)
        case "missing":
            return trn("{count} with no value before export", "{count} with no value before export", absence.rows)
        case "moved":
            return trn("{count} moved before export", "{count} moved before export", absence.rows)
    return trn(
        "{count} filtered out ({filter}) before export",
        "{count} filtered out ({filter}) before export",
        absence.rows,
        filter=absence.filter_in_words,
    )
