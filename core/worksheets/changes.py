"""What a student did to a scene's data, for the lab report."""

from core.analysis.analysis import Analysis
from core.analysis.notes import data_notes
from core.base.arrays import among, sorted_unique
from core.base.bidi import isolated
from core.document.origin import BuiltIn
from core.exports.on_paper import PaperTable

_MOST_ROWS = 20


def changes_in_words(analysis: Analysis, handed_out: bool) -> str:
    table, notes = analysis.scene.data.table, data_notes(analysis)
    if handed_out and not isinstance(table.origin, BuiltIn):
        notes.insert(0, "these are not the points that were handed out")
    elif not table.tracks_changes:
        notes.insert(0, "no record is kept for points that were not opened from a table")
    return f"{'; '.join(notes) or 'none'}."


def changed_points(analysis: Analysis) -> PaperTable:
    """Returns a table of the changed points, as they are now and as they were, in the columns' own units."""
    data = analysis.scene.data
    table, x, y = data.table, data.column("x"), data.column("y")
    deleted = table.deleted.filled[: data.changes.deleted]
    left_out = among(table.left_out.filled, table.deleted.filled, invert=True)
    kinds = {"moved": data.changes.moved, "added": data.changes.added, "deleted": deleted, "left out": left_out}
    ids = sorted_unique(*kinds.values())
    rows = []
    for row in ids[:_MOST_ROWS].tolist():
        what = ", ".join(kind for kind, those in kinds.items() if row in those)
        now = [each.text(each.cells.at(row)) for each in (x, y)]
        before = [each.text(each.as_given.at(row)) if row in kinds["moved"] else "" for each in (x, y)]
        rows.append([f"Row {row + 1:,}: {what}", *now, *before])
    head = ["", x.name, y.name, *(f"{isolated(each.name)} before" for each in (x, y))]
    title = "Changed points" if len(ids) <= _MOST_ROWS else f"The first {_MOST_ROWS} of {len(ids):,} changed points"
    return PaperTable(title, [row[: 5 if len(kinds["moved"]) else 3] for row in (head, *rows)] if rows else [])
