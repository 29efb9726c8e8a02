"""What a student did to a scene's data, for the lab report."""

from core.analysis.analysis import Analysis
from core.analysis.notes import data_notes
from core.base.arrays import among, sorted_unique
from core.base.bidi import isolated
from core.base.language import show_count, tr, trc, trn
from core.document.origin import BuiltIn
from core.exports.on_paper import PaperTable

_MOST_ROWS = 20


def changes_in_words(analysis: Analysis, handed_out: bool) -> str:
    table, sentences = analysis.scene.data.table, []
    if handed_out and not isinstance(table.origin, BuiltIn):
        sentences.append(tr("These are not the points that were handed out."))
    elif not table.tracks_changes:
        sentences.append(tr("No record is kept for points that were not opened from a table."))
    if notes := data_notes(analysis):
        sentences.append("; ".join(notes) + ".")
    return " ".join(sentences) or trc("changes to the data", "None.")


def changed_points(analysis: Analysis) -> PaperTable:
    """Returns a table of the changed points, as they are now and as they were, in the columns' own units."""
    data = analysis.scene.data
    table, x, y = data.table, data.column("x"), data.column("y")
    deleted = table.deleted.filled[: data.changes.deleted]
    left_out = among(table.left_out.filled, table.deleted.filled, invert=True)
    moved = data.changes.moved
    kinds = (
        (trc("a point", "moved"), moved),
        (trc("a point", "added"), data.changes.added),
        (trc("a point", "deleted"), deleted),
        (trc("a point", "left out"), left_out),
    )
    ids = sorted_unique(*(those for _, those in kinds))
    rows = []
    for row in ids[:_MOST_ROWS].tolist():
        what = ", ".join(kind for kind, those in kinds if row in those)
        now = [each.text(each.cells.at(row)) for each in (x, y)]
        before = [each.text(each.as_given.at(row)) if row in moved else "" for each in (x, y)]
        rows.append([tr("Row {row}: {changes}", row=show_count(row + 1), changes=what), *now, *before])
    head = [
        "",
        x.name,
        y.name,
        *(trc("heading of the earlier values", "{column} before", column=isolated(each.name)) for each in (x, y)),
    ]
    title = tr("Changed points")
    if len(ids) > _MOST_ROWS:
        title = trn(
            "The first {shown} of {count} changed point",
            "The first {shown} of {count} changed points",
            len(ids),
            shown=_MOST_ROWS,
        )
    return PaperTable(title, [row[: 5 if len(moved) else 3] for row in (head, *rows)] if rows else [])
