"""How the points in a fit differ from the table as it came."""

from core.analysis.analysis import Analysis
from core.base.bidi import isolated
from core.document.data import Data


def filter_words(data: Data) -> str:
    return ", ".join(isolated(condition.words(data.table)) for condition in data.where)


def data_notes(analysis: Analysis) -> list[str]:
    """Short phrases, such as "1 moved". The first call for a large scene is too slow for a drag frame."""
    data = analysis.scene.data
    counts = (
        (analysis.left_out, "left out"),
        (len(data.changes.moved), "moved"),
        (len(data.changes.added), "added"),
        (data.changes.deleted, "deleted"),
        (data.unplotted.filtered_out, f"filtered out ({filter_words(data)})"),
        (data.unplotted.outside_scale, "outside the scale"),
        (data.unplotted.missing, "with no value"),
    )
    return [f"{count:,} {what}" for count, what in counts if count]
