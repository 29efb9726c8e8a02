"""The options that say which columns a scene uses, and how."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from core.base.language import tr
from core.base.limits import RefusedError
from core.document.column import Column
from core.document.recipe import Relation
from core.document.scales import Scale
from core.document.scene import Scene
from core.editing import columns
from core.tables.loading.scene import with_values
from core.tables.parsing.cells import is_value, quoted
from core.tables.parsing.conditions import condition_of, split_condition
from core.tables.parsing.options import ReadOptions, position_of
from core.tables.parsing.typed import typed_value
from core.topics.other_fits.uncertainty import percent_notes, with_uncertainty_column
from core.topics.simpson.adjusting import with_adjusting_column

_ROLES = {"label": "label", "error": "uncertainty", "adjust": "adjust"}
"""Maps each option that gives a column a further role to that role's field in Roles."""


@dataclass(frozen=True)
class Named:
    """The columns that the options name besides x, y and the group.

    They are held by their exact names, because positions change when other columns are dropped.
    """

    roles: dict[str, str]
    where: list[tuple[str, Relation, str]]

    @staticmethod
    def among(names: Sequence[str], arguments: Namespace) -> "Named":
        given = {role: getattr(arguments, option) for option, role in _ROLES.items()}
        roles = {role: names[position_of(name, names, "column")] for role, name in given.items() if name is not None}
        conditions = (split_condition(text, names) for text in arguments.where or ())
        return Named(roles, [(names[index], relation, value) for index, relation, value in conditions])

    def to_read(self, options: ReadOptions) -> ReadOptions:
        """Returns options that keep these columns, and that avoid those with a role as the default x or y."""
        aside = tuple(self.roles.values())
        return replace(options, keep=(*aside, *(name for name, _, _ in self.where)), aside=aside)

    def filtered(self, scene: Scene, options: ReadOptions) -> Scene:
        """Returns the scene with the conditions of `--where` added to its filter."""
        for name, relation, value in self.where:
            index = _index(scene, name)
            if relation not in ("=", "!=") or _is_other_number(scene.data.table.columns[index], value):
                scene = with_values(scene, index, options)
            condition = condition_of(scene.data.table, index, relation, value, partial(typed_value, options=options))
            scene = columns.set_filter(scene, (*scene.data.where, condition))
        return scene

    def with_roles(self, scene: Scene, options: ReadOptions) -> tuple[Scene, list[str]]:
        """Returns the scene with the columns that have further roles, and any notes for the user about them."""
        if "label" in self.roles:
            scene = columns.set_label_column(scene, _index(scene, self.roles["label"]))
        if "adjust" in self.roles:
            scene = with_adjusting_column(scene, _index(scene, self.roles["adjust"]), options)
        if "uncertainty" not in self.roles:
            return scene, []
        index = _index(scene, self.roles["uncertainty"])
        scene = with_uncertainty_column(scene, index, options)
        return scene, percent_notes(scene, index)


def _is_other_number(column: Column, value: str) -> bool:
    """Says whether the value is a number that the column may hold in another spelling, as 5 may be 5.0 or 5 mg."""
    return is_value(value) and value not in column.labels.texts


def column_names(scene: Scene) -> list[str]:
    return [column.name for column in scene.data.table.columns]


def _index(scene: Scene, name: str) -> int:
    if name not in column_names(scene):
        raise RefusedError(tr("The column {column} is empty.", column=quoted(name)))
    return column_names(scene).index(name)


def with_chosen_columns(scene: Scene, options: ReadOptions) -> Scene:
    """Returns a document's scene with the chosen x, y and group. A table gets these while it is read."""
    wanted = options.x, options.y, options.group
    x, y, group = (None if name is None else position_of(name, column_names(scene), "column") for name in wanted)
    if x is not None and x == y:
        raise RefusedError(tr("--x and --y name the same column."))
    if x is not None:
        scene = columns.set_axis_column(with_values(scene, x, options), "x", x)
    if y is not None:
        scene = columns.set_axis_column(with_values(scene, y, options), "y", y)
    if group is None and options.bins is None:
        return scene
    group = scene.data.roles.group if group is None else group
    if options.bins and group is not None:
        scene = with_values(scene, group, options)
    return columns.set_groups(scene, group, options.bins or 0)


def with_scales(scene: Scene, arguments: Namespace) -> Scene:
    if arguments.x_scale:
        scene = columns.set_scale(scene, "x", Scale(arguments.x_scale))
    if arguments.y_scale:
        scene = columns.set_scale(scene, "y", Scale(arguments.y_scale))
    return scene
