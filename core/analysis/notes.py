"""Notes on how the points in a fit differ from the original table."""

from core.analysis.analysis import Analysis
from core.base.language import trn
from core.document.absences import words_before_export
from core.document.data import Data
from core.document.grouping import ByBins


def data_notes(analysis: Analysis, on_screen: bool = False, with_missing: bool = True) -> list[str]:
    """Returns short phrases, such as "1 moved". In a large scene this is too slow for a drag frame."""
    data = analysis.scene.data
    left_out, moved, added = analysis.left_out, len(data.changes.moved), len(data.changes.added)
    outside = data.unplotted.outside_scale
    counts = [
        # Translators: these four notes count points.
        (left_out, trn("{count} left out", "{count} left out", left_out)),
        (moved, trn("{count} moved", "{count} moved", moved)),
        (added, trn("{count} added", "{count} added", added)),
        (outside, trn("{count} outside the scale", "{count} outside the scale", outside)),
    ]
    notes = [note for count, note in counts if count]
    notes += [each.words for each in data.absences(on_screen, with_missing)]
    notes += map(words_before_export, data.table.withheld)
    if data.grouped and isinstance(data.grouping, ByBins) and (made := len(data.grouping.cuts) - 1) < data.bins:
        notes.append(
            trn(
                "tied values leave {count} bin of the {wanted} asked for",
                "tied values leave {count} bins of the {wanted} asked for",
                made,
                wanted=data.bins,
            )
        )
    return notes


def vanishing_note(before: Data, after: Data) -> str:
    """Returns a message if an edit to the rows took some off the plot without deleting them, and otherwise ""."""
    recipes = [(data.roles, data.where, data.scale("x"), data.scale("y")) for data in (before, after)]
    if before is after or recipes[0] != recipes[1]:
        return ""
    if (count := after.unplotted.filtered_out - before.unplotted.filtered_out) > 0:
        return trn(
            "{count} point is now outside the filter: still in the table, but not on the plot or in the fit.",
            "{count} points are now outside the filter: still in the table, but not on the plot or in the fit.",
            count,
        )
    if (count := after.unplotted.outside_scale - before.unplotted.outside_scale) > 0:
        return trn(
            "{count} point is now outside the scale: still in the table, but not on the plot or in the fit.",
            "{count} points are now outside the scale: still in the table, but not on the plot or in the fit.",
            count,
        )
    return ""
