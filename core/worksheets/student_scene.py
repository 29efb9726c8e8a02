"""A scene as a student gets it. It is built up from what a student may see, so that nothing else can slip in."""

import math
from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from core.base.undefined import Undefined
from core.document.conceal import FIT_LOCKED, as_audience_sees, is_hidden, with_hidden
from core.document.data import Data
from core.document.derived import keys_behind
from core.document.keys import COLUMN_KINDS, owner_key, split_owner
from core.document.options import column_settings
from core.document.origin import Origin, Simulated, as_built_in
from core.document.records import POSITIVE_ROOT
from core.document.reveal import REVEALED
from core.document.scene import Look, Scene, fitted_flags
from core.document.view import View, round_step, round_to_step
from core.editing.edits import change_points, kept_in_view, with_data, with_marks, with_view
from core.editing.sharing import narrowed
from core.topics.catalogue import procedures_for
from core.worksheets.derived import with_derived_for_student
from core.worksheets.predictors import predictor_columns
from core.worksheets.variants import Sides, without_originals

_OF_GROUPS = "group[", "bin[", "within_", "between_", "separate.", "aligned."


def _keys_of(scene: Scene) -> set[str]:
    return keys_behind(scene.derived, (key for question in scene.questions for key in question.keys))


def _columns_to_keep(own: Sides) -> set[str]:
    """Returns the names of the columns that the author chose, and of those that some question needs."""
    names, owners = set(own.variation.columns), {split_owner(key)[0] for key in _keys_of(own.before)}
    every = (column.name for side in (own.before, own.after) for column in side.data.table.columns)
    names |= {name for name in every for kind in COLUMN_KINDS if owner_key(kind, name) in owners}
    for question in (each for each in own.before.questions if each.follows_data):
        scene = own.side_for(question)
        data, keys = scene.data, keys_behind(scene.derived, [question.quantity])
        of_groups = any(key.startswith(_OF_GROUPS) for key in keys)
        if not of_groups and all(group.included for group in data.groups):
            data = replace(data, roles=replace(data.roles, group=None))
        data = replace(data, where=tuple(each for each in data.where if each not in own.settled))
        named = predictor_columns(question, scene) if question.asks_for_predictor else []
        needed = data.columns_in_use if isinstance(named, Undefined) else data.columns_in_use + named
        names |= {data.table.columns[index].name for index in needed}
    return names


def _with_needed_options(made: Scene, original: Scene) -> Scene:
    needed = (each for key in _keys_of(original) for procedure in procedures_for(key) for each in procedure.options)
    for option in sorted({POSITIVE_ROOT, *needed}, key=lambda each: each.key):
        if (value := option.of(original)) != option.default:
            made = option.set(made, value)
    return made


def _ungrouped(scene: Scene) -> Scene:
    """Returns the scene without its groups. The points of a group that was left out stay out."""
    out, roles = np.flatnonzero(~fitted_flags(scene.points.all, scene)), scene.data.roles
    scene = with_hidden(change_points(scene, out, included=False), "groups", False)
    label = None if roles.label == roles.group else roles.label
    return with_data(scene, roles=replace(roles, group=None, label=label), bins=0, styles=())


def _origin(own: Sides) -> Origin:
    """Returns an origin that holds no true model, and under which the student's changes are tracked."""
    return as_built_in(own.before.data.table.origin, own.variation.rows if own.variation.source == "subset" else 0)


def _as_given(data: Data, origin: Origin) -> Data:
    """Returns the data with the author's added rows as ordinary ones.

    They stay marked as added if a filter lets them pass only for that reason.
    """
    table = replace(data.table, origin=origin, withheld=())
    given = replace(data, table=replace(table, given_rows=table.rows, added_rows=0))
    return given if len(given.points) == len(data.points) else replace(data, table=table)


def _rounded_view(view: View) -> View:
    """Returns the view rounded outwards, because exact edges would hint at the truth or at rows that are withheld."""

    def outward(low: float, high: float) -> tuple[float, float]:
        step = round_step((high - low) / 25)
        return round_to_step(math.floor(low / step) * step, step), round_to_step(math.ceil(high / step) * step, step)

    rough = View(*outward(view.left, view.right), *outward(view.bottom, view.top))
    return rough if rough.drawable else view


def student_scene(master: Sides, own: Sides, tables: dict[Hashable, Data], side: Scene | None = None) -> Scene:
    """Returns the scene as a student gets it, without its questions.

    Given a `side`, it is as the student would have it after setting that side up.
    """
    side, names = side or own.before, _columns_to_keep(own)
    given = own if side.data is own.before.data else Sides(side, side)
    scene = _ungrouped(side) if is_hidden(side, "groups") else side
    columns = [index for index, column in enumerate(side.data.table.columns) if column.name in names]
    scene = narrowed(as_audience_sees(without_originals(scene)), columns, given.rows, given.settled, tables)
    if own is not master:  # these are fits of the author's data
        line = scene.marks.own_line
        scene = with_marks(scene, pins=(), own_line=None if line and line.from_fit else line)
    look = scene.look
    display = {key: value for key, value in look.display.items() if not key.endswith(".seed") and key != REVEALED.key}
    made = Scene(
        _as_given(scene.data, _origin(own)),
        scene.model,
        scene.name,
        caption="\n\n".join(filter(None, (scene.caption, scene.question.text if scene.question else ""))),
        marks=scene.marks,
        settings=column_settings(scene),
        look=Look(look.view, "data" if look.topic == "sampling" else look.topic, display),
        id=scene.id,
        compared=scene.compared,
        title=scene.title,
        try_this=scene.try_this,
        text_only=scene.text_only,
    )
    made = with_derived_for_student(_with_needed_options(made, side), side)
    if is_hidden(made, "fit") and master.before.questions and not master.variation.may_show_fit:
        made = FIT_LOCKED.set(made, True)
    if look.view and (own is not master or isinstance(master.before.data.table.origin, Simulated)):
        return kept_in_view(master.before, with_view(made, _rounded_view(look.view)))
    return made
