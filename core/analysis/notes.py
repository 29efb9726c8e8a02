"""Notes on how the points in a fit differ from the original table."""

from core.analysis.analysis import Analysis
from core.base.numbers import counted
from core.document.data import Data
from core.document.grouping import ByBins


def data_notes(analysis: Analysis, on_screen: bool = False, with_missing: bool = True) -> list[str]:
    """Returns short phrases, such as "1 moved". In a large scene this is too slow for a drag frame."""
    data = analysis.scene.data
    counts = {
        "left out": analysis.left_out,
        "moved": len(data.changes.moved),
        "added": len(data.changes.added),
        "outside the scale": data.unplotted.outside_scale,
    }
    notes = [f"{count:,} {what}" for what, count in counts.items() if count]
    notes += [*data.absences(on_screen, with_missing), *(f"{note} before export" for note in data.table.withheld)]
    if data.grouped and isinstance(data.grouping, ByBins) and (made := len(data.grouping.cuts) - 1) < data.bins:
        notes.append(f"tied values leave {counted(made, 'bin')} of the {data.bins} asked for")
    return notes


def vanishing_note(before: Data, after: Data) -> str:
    """Returns a message if an edit to the rows took some off the plot without deleting them, and otherwise ""."""
    recipes = [(data.roles, data.where, data.scale("x"), data.scale("y")) for data in (before, after)]
    if before is after or recipes[0] != recipes[1]:
        return ""
    if (count := after.unplotted.filtered_out - before.unplotted.filtered_out) > 0:
        one = "1 point is now outside the filter: still in the table, but not on the plot or in the fit."
        several = "{count:,} points are now outside the filter: still in the table, but not on the plot or in the fit."
    elif (count := after.unplotted.outside_scale - before.unplotted.outside_scale) > 0:
        one = "1 point is now outside the scale: still in the table, but not on the plot or in the fit."
        several = "{count:,} points are now outside the scale: still in the table, but not on the plot or in the fit."
    else:
        return ""
    return one if count == 1 else several.format(count=count)
