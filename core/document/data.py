"""A scene's data: table → roles → filter, scales and bins → points."""

from dataclasses import astuple, dataclass, field, replace
from functools import partial
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from core.base.arrays import Flags, Ints, check_values
from core.base.axis import Axis
from core.base.language import tr
from core.base.lazy import cached_property
from core.document.absences import Absence
from core.document.cells import Cells
from core.document.chunk_points import ChunkPoints, Unplotted, points_by_chunk
from core.document.column import Column
from core.document.grouping import NO_GROUP, Grouping, by_bins, by_value
from core.document.origin import BuiltIn, Entered, Origin
from core.document.points import Points
from core.document.recipe import Condition, Group, GroupKey, GroupStyle, Roles
from core.document.scales import Scale, SignedScale
from core.document.table import Table
from core.document.view import Side


@dataclass(frozen=True, eq=False)
class Changes:
    """The ways in which the points differ from the original table."""

    moved: Ints
    """The ids of given rows that have another value in a column in use."""
    added: Ints
    deleted: int

    def __bool__(self) -> bool:
        return bool(len(self.moved) or len(self.added) or self.deleted)


@dataclass(frozen=True)
class Data:
    table: Table = field(default_factory=Table)
    roles: Roles = Roles()
    where: tuple[Condition, ...] = ()
    bins: int = 0
    """The number of bins to cut the group column into, or 0 to make a group of each value."""
    styles: tuple[GroupStyle, ...] = ()
    named: tuple[int, ...] = ()
    """The ids of the points whose names are drawn."""
    pooled: bool = False
    """Whether the groups are hidden. Groups that are left out then stay out, but nothing tells the rest apart."""
    splits_one_bin: bool = True
    """Whether bins that ties would leave as one are cut in two. They are not in a worksheet of format 2."""
    column_ids: tuple[int, ...] = ()
    """What `id_of` gives for the first columns. It is empty while each column's id is its position."""

    @staticmethod
    def of(
        x: ArrayLike,
        y: ArrayLike,
        group: ArrayLike = 0,
        group_names: tuple[str, ...] = (),
        axes: tuple[Axis, Axis] = (Axis("x"), Axis("y")),
        origin: Origin | None = None,
    ) -> "Data":
        """Returns the data of a new table that has just these columns."""
        check_values(x)
        check_values(y)
        rows = Table().with_new_rows(np.size(x))[0].rows
        columns = [Column.of_values(axes[0], Cells.of(x)), Column.of_values(axes[1], Cells.of(y))]
        columns += [Column.of_texts(tr("Group"), np.broadcast_to(group, rows), group_names)] if group_names else []
        return Data(Table(tuple(columns), rows, 0, origin or Entered()), Roles(group=2 if group_names else None))

    def column(self, side: Side) -> Column:
        return self.table.columns[self.roles.x if side == "x" else self.roles.y]

    def id_of(self, index: int) -> int:
        """Returns the id by which settings know the column at that position.

        It stays when other columns are dropped.
        """
        listed = self.column_ids
        return listed[index] if index < len(listed) else max(listed, default=-1) + 1 + index - len(listed)

    def with_column_ids(self, ids: list[int]) -> "Data":
        return replace(self, column_ids=() if ids == list(range(len(ids))) else tuple(ids))

    def in_place_of(self, old: "Data") -> "Data":
        """Gives a new table's columns their ids.

        A column that means what an old one did takes its id, and the others get unused ids.
        """
        known = {column.axis: old.id_of(index) for index, column in enumerate(old.table.columns)}
        unused = count(old.id_of(len(old.table.columns)))
        axes = (column.axis for column in self.table.columns)
        return self.with_column_ids([known.pop(axis) if axis in known else next(unused) for axis in axes])

    def scale(self, side: Side) -> Scale:
        return self.column(side).scale

    def signed_scale(self, side: Side) -> SignedScale:
        """Returns the scale that maps a place on that axis back to the column's own units."""
        scale = self.scale(side)
        signs = {sign for part in self._parts for sign in part.signs[side == "y"]} if scale.kind == "square" else set()
        return SignedScale(scale.kind, scale.centre, np.nan if len(signs) == 2 else min(signs, default=1.0))

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        """The x and y axes as they are plotted and fitted, with their scales applied."""
        x, y = self.column("x"), self.column("y")
        return x.scale.applied_to(x.axis), y.scale.applied_to(y.axis)

    @property
    def columns_with_roles(self) -> list[int]:
        """The positions of the columns that have a role. An export may hold the cells of these."""
        return sorted({index for index in astuple(self.roles) if index is not None})

    @property
    def columns_in_use(self) -> list[int]:
        return sorted({*self.columns_with_roles, *(condition.column for condition in self.where)})

    def is_public(self, index: int) -> bool:
        """Says whether an export may quote a value of that column which none of its points has."""
        return isinstance(self.table.origin, BuiltIn) or index in (self.roles.x, self.roles.y, self.roles.group)

    @property
    def shown_columns(self) -> list[int]:
        """The positions of all the columns but the one that makes hidden groups, unless that one is on an axis."""
        secret = self.roles.group if self.pooled and self.roles.group not in (self.roles.x, self.roles.y) else None
        return [index for index in range(len(self.table.columns)) if index != secret]

    def release_points(self) -> None:
        """Lets go of the derived points and their fits, which are made again when they are next asked for."""
        for name in ("_parts", "points", "as_pooled"):
            vars(self).pop(name, None)

    @cached_property
    def _parts(self) -> list[ChunkPoints]:
        return points_by_chunk(self.table, self.roles, (self.scale("x"), self.scale("y")), self.where)

    @cached_property
    def unplotted(self) -> Unplotted:
        return Unplotted(
            *map(sum, zip(astuple(Unplotted()), *(astuple(part.unplotted) for part in self._parts), strict=True))
        )

    @cached_property
    def grouping(self) -> Grouping:
        if self.roles.group is None:
            return Grouping()
        column = self.table.columns[self.roles.group]
        if self.bins:
            return by_bins(column, self._parts, self.bins, self.splits_one_bin)
        deleted = {style.key.level for style in self.styles if not style.group and style.key.column == self.roles.group}
        return by_value(column, self._parts, deleted)

    def group_key(self, index: int) -> GroupKey:
        return GroupKey(self.roles.group, self.bins, self.grouping.levels[index])

    @cached_property
    def stored_groups(self) -> tuple[Group, ...]:
        """The groups as their styles save them, even while they are hidden. A name is empty unless the user gave it."""
        chosen, grouping = {style.key: style.group for style in self.styles}, self.grouping
        has_labels = self.roles.group is not None and self.table.columns[self.roles.group].kind == "text"
        groups = []
        for index, (look, default) in enumerate(zip(grouping.looks, grouping.names, strict=True)):
            group = chosen.get(key := self.group_key(index)) or Group.nth(look, "")
            # Older files spell default names out.
            is_default = (has_labels and key.level is not None) or group.name == default.lasting
            groups.append(replace(group, name="") if is_default else group)
        return tuple(groups)

    @cached_property
    def _shown_groups(self) -> tuple[Group, ...]:
        pairs = zip(self.stored_groups, self.grouping.names, strict=True)
        return tuple(replace(group, name=group.name or default.shown) for group, default in pairs)

    @property
    def lasting_names(self) -> list[str]:
        """The names of `groups` as keys and JSON hold them, which is the same in every language."""
        pairs = zip(self.stored_groups, self.grouping.names, strict=True)
        return [NO_GROUP.lasting] if self.pooled else [group.name or default.lasting for group, default in pairs]

    @property
    def groups(self) -> tuple[Group, ...]:
        return (Group(NO_GROUP.shown),) if self.pooled else self._shown_groups

    @property
    def grouped(self) -> bool:
        return self.roles.group is not None and not self.pooled

    @cached_property
    def as_pooled(self) -> "Data":
        return replace(self, pooled=True)

    @cached_property
    def points(self) -> Points:
        included = tuple(group.included for group in self.stored_groups) if self.pooled else None

        def groups_and_flags(part: ChunkPoints) -> tuple[Ints, Flags]:
            indexes = self.grouping.indexes(part)
            return (
                (np.zeros_like(indexes), part.included & np.array(included)[indexes])
                if included
                else (indexes, part.included)
            )

        filled = (part for part in self._parts if len(part.ids))
        return Points(
            tuple(
                part.block((self.grouping.key_for(part), included), partial(groups_and_flags, part)) for part in filled
            )
        )

    @cached_property
    def changes(self) -> Changes:
        table, nothing = self.table, np.empty(0, np.int32)
        if not table.tracks_changes:
            return Changes(nothing, nothing, 0)
        changed = np.zeros(table.rows, np.bool_)
        for index in self.columns_in_use:
            column = table.columns[index]
            if index == self.roles.label or (index == self.roles.uncertainty and not column.as_given.chunks):
                continue  # Adding error bars to a table that came without them is not a what-if.
            changed[column.cells.differing(column.as_given)] = True
        changed[table.given_rows :] = True
        changed[deleted := table.deleted.filled] = False
        ids = np.flatnonzero(changed).astype(np.int32)
        moved, added = np.split(ids, [ids.searchsorted(table.given_rows)])
        return Changes(moved, self.points.with_ids(added).ids, int(deleted.searchsorted(table.given_rows)))

    def _filtered_out(self, on_screen: bool) -> Absence:
        """A hidden or private condition is named, but its value is not."""
        unquoted: list[str | None] = []
        kept = []
        for condition in self.where:
            column = self.table.columns[condition.column]
            if condition.column not in self.shown_columns:
                unquoted.append(None)
            elif condition.quotes_a_cell and not on_screen and not self.is_public(condition.column):
                unquoted.append(column.name)
            else:
                kept.append(condition.stated(column))
        return Absence("filtered", self.unplotted.filtered_out, tuple(dict.fromkeys(unquoted)), tuple(kept))

    def absences(self, on_screen: bool = False, with_missing: bool = True) -> list[Absence]:
        """Counts the rows that are not points on any scale. A cell that may be private is quoted only on screen."""
        missing = Absence("missing", self.unplotted.missing if with_missing else 0)
        counts = Absence("deleted", self.changes.deleted), missing, self._filtered_out(on_screen)
        return [each for each in counts if each.rows]

    def names_of(self, ids: Ints) -> list[str]:
        """Returns the points' names. They are empty if there is no label column, or if it would show hidden groups."""
        if self.roles.label is None or (self.pooled and self.roles.label == self.roles.group):
            return [""] * len(ids)
        column = self.table.columns[self.roles.label]
        return list(map(column.text, column.cells.take(ids).tolist()))
