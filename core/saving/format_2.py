"""Documents of format 2, whose fields are today's but meant something else in places."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from core.document.column import Column
from core.document.data import Data
from core.document.options import column_key
from core.document.scene import Document, Scene, Setting
from core.document.table import Table
from core.saving.old_keys import with_numbers_named, with_parts_named
from core.saving.old_phrases import without_phrases
from core.saving.old_pins import with_live_pin_labels

_COLUMNS_OF_SETTINGS = {
    "diagnostics.x0": 1,
    "sampling.slice": 1,
    "other-fits.cut": 1,
    "other-fits.width": 1,
    "other-fits.window": 1,
    "inference.readings": 1,
    "original_axes.view": 2,
}
"""Each of these began with the positions of that many columns, which are now those columns' ids."""


def migrated(document: Document) -> Document:
    is_worksheet = bool(document.master or document.issued)
    scenes = (_with_same_points(_with_settings_by_column(scene), is_worksheet) for scene in document.scenes)
    named = (with_numbers_named(with_parts_named(with_live_pin_labels(scene), document)) for scene in scenes)
    return replace(document, scenes=tuple(map(_without_phrases, named)))


def _with_both_sides(scene: Scene, change: Callable[[Data], Data]) -> Scene:
    other = scene.other and replace(scene.other, data=scene.other.data and change(scene.other.data))
    return replace(scene, data=change(scene.data), other=other)


def _without_phrases(scene: Scene) -> Scene:
    return _with_both_sides(scene, lambda data: replace(data, table=without_phrases(data.table)))


def _has_blanks(table: Table, column: Column) -> bool:
    """Says whether the column has a blank cell, now or after Restore.

    Rows that were added by hand do not count, as their blanks always met a condition.
    """
    ids = np.arange(table.given_rows)
    return any(np.isnan(cells.take(ids)).any() for cells in {column.cells, column.as_given})


def _with_same_points(scene: Scene, is_worksheet: bool) -> Scene:
    """Keeps the points and bins as format 2 had them.

    There a blank cell did not meet `!=`, and a worksheet's right answers rest on its bins as they were cut.
    """
    sides = [scene.data, *([scene.other.data] if scene.other and scene.other.data else [])]
    tested = ((data.table, data.table.columns[c.column]) for data in sides for c in data.where if c.relation == "!=")
    # Both sides change alike, so that a condition that they shared is still the same one.
    with_blanks = {column.name for table, column in tested if _has_blanks(table, column)}

    def same(data: Data) -> Data:
        where = tuple(
            replace(each, relation="filled !=")
            if each.relation == "!=" and data.table.columns[each.column].name in with_blanks
            else each
            for each in data.where
        )
        return replace(data, where=where, splits_one_bin=not (is_worksheet and data.bins))

    return _with_both_sides(scene, same)


def _by_column(stored: Mapping[str, Setting | None]) -> dict[str, Setting]:
    found = {}
    for key, value in stored.items():
        if (count := _COLUMNS_OF_SETTINGS.get(key)) is None:
            if value is not None:
                found[key] = value
        elif isinstance(value, tuple) and len(value) > count:
            found[column_key(key, map(int, value[:count]))] = value[count:]
    return found


def _waiting_by_column(
    shown: Mapping[str, Setting], waiting: Mapping[str, Setting | None]
) -> dict[str, Setting | None]:
    """Migrates the settings of a reveal's other side.

    Each replaces the one on show, even if that is another column's.
    """
    replaced = _by_column({key: value for key, value in shown.items() if key in waiting})
    return {
        **dict.fromkeys([*(key for key in waiting if key not in _COLUMNS_OF_SETTINGS), *replaced]),
        **_by_column(waiting),
    }


def _with_settings_by_column(scene: Scene) -> Scene:
    look, other = scene.look, scene.other
    other_look = look.other and replace(look.other, display=_waiting_by_column(look.display, look.other.display))
    return replace(
        scene,
        settings=_by_column(scene.settings),
        look=replace(look, display=_by_column(look.display), other=other_look),
        other=other and replace(other, settings=_waiting_by_column(scene.settings, other.settings)),
    )
