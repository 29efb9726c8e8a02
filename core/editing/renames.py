"""A key holds the name of its group, point or column, so an edit that renames one rewrites the keys too."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from core.base.limits import RefusedError
from core.document.data import Data
from core.document.keys import COLUMN_KINDS, group_keys, owner_key, renamed_key, with_keys
from core.document.reveal import REVEALED, on_side
from core.document.scene import Scene
from core.editing.columns import MOST_NAMED, rename_column
from core.editing.groups import rename_group

T = TypeVar("T")
Renames = dict[str, str]
"""The new owner of a key for each old one, such as "group[Gentoo]" for "group[Group 1]"."""


def _same_cells(old: Data, new: Data, index: int) -> bool:
    """Says whether a column kept its cells. A new table may have other names in the same places, without a rename."""
    return index < len(new.table.columns) and old.table.columns[index].cells is new.table.columns[index].cells


def _renamed_columns(old: Data, new: Data) -> dict[str, str]:
    pairs = enumerate(zip(old.table.columns, new.table.columns, strict=False))
    if len(old.table.columns) != len(new.table.columns):
        return {}
    return {was.name: now.name for at, (was, now) in pairs if was.name != now.name and _same_cells(old, new, at)}


def _group_owners(old: Data, new: Data) -> Iterator[tuple[str, str]]:
    index = old.roles.group
    if index is None or not _same_cells(old, new, index):
        return
    if (new.roles.group, new.bins) == (index, old.bins):
        if (old.styles, old.table.columns[index].labels) != (new.styles, new.table.columns[index].labels):
            now = dict(zip(new.grouping.levels, group_keys(new), strict=False))
            pairs = zip(old.grouping.levels, group_keys(old), strict=False)
            yield from ((owner, now[level]) for level, owner in pairs if level in now)
    elif new.roles.group == len(old.table.columns):  # Adding a group has copied the bins into a column of names.
        now_named = set(group_keys(new))
        named = (owner_key("group", group.name) for group in old.groups)
        yield from (pair for pair in zip(group_keys(old), named, strict=False) if pair[1] in now_named)


def _point_owners(old: Data, new: Data) -> Iterator[tuple[str, str]]:
    """Yields the old and new key of each renamed point, unless some row still has the old name."""
    index = old.roles.label
    if (
        index is None
        or index != new.roles.label
        or not all(_same_cells(old, new, at) for at in (old.roles.x, old.roles.y))
    ):
        return
    was, now = old.table.columns[index], new.table.columns[index]
    if was.cells is not now.cells and len(ids := was.cells.differing(now.cells)) <= MOST_NAMED:
        ids = ids[~np.isin(was.cells.take(ids), now.cells.take(new.table.live_ids))]
        for before, after in zip(old.names_of(ids), new.names_of(ids), strict=True):
            if before and after:
                yield owner_key("point", before), owner_key("point", after)


def _renames(old: Data, new: Data) -> Renames:
    columns = (
        (owner_key(kind, was), owner_key(kind, now))
        for was, now in _renamed_columns(old, new).items()
        for kind in COLUMN_KINDS
    )
    pairs = *columns, *_group_owners(old, new), *_point_owners(old, new)
    return {was: now for was, now in pairs if was != now}


def _group_column_name(data: Data) -> str | None:
    return None if data.roles.group is None else data.table.columns[data.roles.group].name


def _renamed_alike(there: Scene, old: Data, new: Data, renames: Renames) -> Scene:
    """Makes the same renames on the other side of a reveal, which may have its own table or names for the groups."""
    columns = _renamed_columns(old, new)
    for index, column in enumerate(there.data.table.columns):
        there = rename_column(there, index, columns.get(column.name, ""))
    if _group_column_name(there.data) == _group_column_name(new):
        names = {owner_key("group", name): name for name in new.lasting_names}
        for index, owner in enumerate(group_keys(there.data)):
            with suppress(RefusedError):
                there = rename_group(there, index, names.get(renames.get(owner, ""), ""))
    return there


def _with_flags_copied(display: Mapping[str, T], renames: Renames) -> Mapping[str, T]:
    """Copies the flags of what is off show to the new names.

    The old name keeps its flag, because undo does not restore a look.
    """
    for was, now in renames.items():
        copies = {key.replace(was, now): value for key, value in display.items() if was in key}
        display = {key: value for key, value in display.items() if now not in key} | copies
    return display


def with_keys_following(old: Scene, new: Scene) -> Scene:
    """Returns `new`, which is an edit of `old`, with its keys rewritten for whatever the edit renamed."""
    if old.data is new.data or REVEALED.of(old) != REVEALED.of(new) or not (renames := _renames(old.data, new.data)):
        return new
    there = renames
    if new.other and new.other.data:
        data = _renamed_alike(on_side(new, not REVEALED.of(new)), old.data, new.data, renames).data
        new, namesakes = replace(new, other=replace(new.other, data=data)), group_keys(data)
        there = {was: now for was, now in renames.items() if was not in namesakes}
    before, after = (there, renames) if REVEALED.of(new) else (renames, there)
    look, variation, columns = new.look, new.variation, _renamed_columns(old.data, new.data)
    waiting = look.other and replace(look.other, display=_with_flags_copied(look.other.display, renames))
    return replace(
        with_keys(new, partial(renamed_key, before), partial(renamed_key, after)),
        look=replace(look, display=_with_flags_copied(look.display, renames), other=waiting),
        variation=variation
        and replace(variation, columns=tuple(columns.get(each, each) for each in variation.columns)),
    )
