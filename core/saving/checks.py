"""What a loaded scene must satisfy, beyond what its types say."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

import numpy as np

from core.base.arrays import check_values
from core.base.language import show_count, tr
from core.base.limits import (
    MAX_GROUPS,
    MAX_RESAMPLES,
    MAX_SCENE_POINTS,
    MAX_TABLE_COLUMNS,
    RefusedError,
)
from core.document.cells import CHUNK_ROWS, Cells
from core.document.column import MOST_DIGITS
from core.document.compared import MOST_COMPARED
from core.document.derived import MOST_DERIVED
from core.document.marks import MOST_ANNOTATIONS, MOST_PINS
from core.document.origin import Simulated
from core.document.recipe import COLOURS, MOST_CONDITIONS, SHAPES
from core.document.reveal import REVEALED, is_staged, on_side
from core.document.scene import Scene
from core.document.words import place_of_word, word_places
from core.document.worksheet import MOST_QUESTIONS


def require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def check_scenes(scenes: Iterable[Scene]) -> None:
    """Raises ValueError or RefusedError if either side of any of these scenes is unsound."""
    try:
        for scene in scenes:
            require(len(scene.questions) <= MOST_QUESTIONS, tr("it has too many questions"))
            require(len(scene.derived) <= MOST_DERIVED, tr("it has too many derived numbers"))
            require(
                len({each.name for each in scene.derived}) == len(scene.derived), tr("two derived numbers share a name")
            )
            _check_both_sides(scene)
    finally:
        _extremes.cache_clear()
        _last_word.cache_clear()


@cache
def _extremes(cells: Cells) -> tuple[float, float, int]:
    """Returns the least and the greatest value, and the id after the last that is stored."""
    least = min((float(np.fmin.reduce(chunk, initial=np.inf)) for chunk in cells.chunks), default=np.inf)
    most = max((float(np.fmax.reduce(chunk, initial=-np.inf)) for chunk in cells.chunks), default=-np.inf)
    return (
        least,
        most,
        max((at * CHUNK_ROWS + len(chunk) for at, chunk in enumerate(cells.chunks) if len(chunk)), default=0),
    )


@cache
def _last_word(cells: Cells) -> int:
    return max((int(word_places(chunk[np.isnan(chunk)]).max(initial=-1)) for chunk in cells.chunks), default=-1)


def _check_both_sides(scene: Scene) -> None:
    _check(scene)
    if is_staged(scene):
        if scene.other and scene.other.data:
            _check(replace(scene, data=scene.other.data))  # This is first, since `on_side` reads these data.
        _check(on_side(scene, not REVEALED.of(scene)))


def _check(scene: Scene) -> None:
    """Checks the side on show for the faults that its types cannot rule out."""
    data, table = scene.data, scene.data.table
    columns = table.columns
    require(
        min(table.given_rows, table.added_rows) >= 0 and table.rows <= 4 * MAX_SCENE_POINTS,
        tr("a table's size is wrong"),
    )
    require(
        len(columns) <= MAX_TABLE_COLUMNS and len(data.where) <= MOST_CONDITIONS,
        tr("it has too many columns or conditions"),
    )
    for flags in (table.deleted, table.left_out):
        least, most, end = _extremes(flags)
        require(least >= 1 >= most and end <= table.rows, tr("a row's mark is unknown"))
    if table.live_rows > MAX_SCENE_POINTS:
        raise RefusedError(tr("A scene holds at most {limit} points.", limit=show_count(MAX_SCENE_POINTS)))
    for column in columns:
        require((column.kind == "date") == (column.epoch is not None), tr("only a date has an epoch"))
        require(column.epoch is None or column.epoch.tzinfo is None, tr("an epoch has a time zone"))
        require(0 <= column.digits <= MOST_DIGITS, tr("a code is too long"))
        check_values(column.scale.centre)
        for least, most, end in map(_extremes, (column.cells, column.as_given)):
            require(end <= table.rows, tr("a column is longer than its table"))
            require(column.kind != "text" or (least >= 0 and most < len(column.labels.texts)), tr("a label is missing"))
        words = 0 if column.kind == "text" else len(column.labels.texts)
        require(max(map(_last_word, (column.cells, column.as_given))) < words, tr("a word is missing"))
    require(all(0 <= index < len(columns) for index in data.columns_in_use), tr("a column is missing"))
    require(len(set(data.column_ids)) == len(data.column_ids) <= len(columns), tr("a column's id is wrong"))
    roles = data.roles
    numeric = (roles.x, roles.y, roles.uncertainty, roles.adjust, roles.group if data.bins else None)
    require(all(index is None or columns[index].kind != "text" for index in numeric), tr("text stands for numbers"))
    for each in data.where:
        column = columns[each.column]
        if each.value is not None:
            place = each.value if column.kind == "text" else place_of_word(each.value)
            require(place is None or 0 <= place < len(column.labels.texts), tr("a condition's label is missing"))
    require(0 <= data.bins < MAX_GROUPS and not data.pooled, tr("its groups are unknown"))
    require(all(0 <= each < table.rows for each in data.named), tr("a named point is missing"))
    for group in (style.group for style in data.styles if style.group):
        require(0 <= group.colour < COLOURS and 0 <= group.shape < SHAPES, tr("a group's colour or shape is unknown"))
    require(
        not isinstance(table.origin, Simulated) or 1 <= table.origin.drawn <= MAX_RESAMPLES, tr("a run is too long")
    )
    require(len(scene.compared or ()) <= MOST_COMPARED, tr("it compares too many"))
    for view in (scene.look.view, *(shelf.view for shelf in scene.shelves)):
        require(view is None or view.drawable, tr("a view cannot be drawn"))
    for marks in (scene.marks, *(shelf.marks for shelf in scene.shelves)):
        require(
            len(marks.pins) <= MOST_PINS and (marks.sigma is None or 0 < marks.sigma < 1e101), tr("a mark is unknown")
        )
        require(len(marks.annotations) <= MOST_ANNOTATIONS, tr("it has too many labels"))
        require(all(0 <= (each.point or 0) < 2**31 for each in marks.annotations), tr("a label's point is unknown"))
