"""Documents of format 1, whose scenes held two columns, with the pins, own line and truth among the settings."""

import base64
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from core.base.arrays import Floats, check_values
from core.base.axis import Axis
from core.base.language import show_count, tr
from core.base.limits import MAX_GROUPS, MAX_RESAMPLES, MAX_SCENE_POINTS, MAX_SCENES, RefusedError
from core.base.markup import escaped
from core.document.cells import Cells, Labels
from core.document.column import Column
from core.document.compared import Compared
from core.document.conceal import hidden_until_reveal
from core.document.data import Data
from core.document.marks import MOST_PINS, Marks, OwnLine, Pin
from core.document.origin import Entered, Generated, Origin, Simulated
from core.document.recipe import Group, GroupKey, GroupStyle, Roles
from core.document.scene import Document, Look, Question, Scene, Setting
from core.document.table import Table
from core.document.truth import Truth
from core.document.view import View
from core.fitting.model import Model
from core.saving.old_phrases import FROM_TRUTH, origin_of_credit

_TYPES = {"ids": "<i4", "x": "<f8", "y": "<f8", "group": "u1", "included": "u1"}
_GROUP_COLUMN = "Group"  # not translated
"""Format 1 saved no name for this column, and a key may hold it."""
_MOST_POINTS = 4_000_000
_PROBES = ("diagnostics.x0", "sampling.slice")


@dataclass
class _Block:
    ids: list[int] | str
    x: list[float] | str
    y: list[float] | str
    group: list[int] | str
    included: list[int] | str


@dataclass
class _Question:
    text: str
    answer: str = ""
    hides: Literal["text", "fit", "groups"] = "text"


@dataclass
class _Scene:
    name: str
    source: str
    caption: str
    question: _Question | None
    x_axis: Axis
    y_axis: Axis
    model: Model
    groups: Annotated[list[Group], msgspec.Meta(min_length=1, max_length=MAX_GROUPS)]
    points: list[Annotated[int, msgspec.Meta(ge=0)]]
    view: tuple[float, float, float, float] | None
    topic: str
    options: dict[str, Setting]
    settings: dict[str, Setting]


@dataclass
class _File:
    scenes: Annotated[list[_Scene], msgspec.Meta(max_length=MAX_SCENES)]
    blocks: Annotated[list[_Block], msgspec.Meta(max_length=30_000)]


def migrated(root: Any) -> Document:
    file = msgspec.convert(root, _File)
    blocks = [[_array(getattr(block, name), kind) for name, kind in _TYPES.items()] for block in file.blocks]
    if any(len(set(map(len, block))) > 1 for block in blocks):
        raise ValueError(tr("a block's columns do not match"))
    if sum(len(block[0]) for block in blocks) > _MOST_POINTS:
        raise RefusedError(
            tr("A document of this format holds at most {limit} points.", limit=show_count(_MOST_POINTS))
        )
    sharing = _ChunkPool()
    scenes = (_scene(scene, sharing.columns(scene, blocks)) for scene in file.scenes)
    return Document(tuple(_with_page(scene, index, len(file.scenes)) for index, scene in enumerate(scenes)))


def _with_page(scene: Scene, index: int, scene_count: int) -> Scene:
    """Migrates the Compare step's choice, which was a page of four such as "groups 4".

    A page that does not exist is ignored, as it always was.
    """
    display, levels = dict(scene.look.display), tuple(style.key.level for style in scene.data.styles)
    pages = {  # not translated
        f"groups {at}": Compared(levels[at : at + 4]) for at in range(0, len(levels), 4) if len(levels) > 1
    }
    pages |= {  # not translated
        f"scenes {at}": Compared(scenes=tuple(range(at, at + 4))) for at in range(0, scene_count, 4)
    }
    compared = pages.get(str(display.pop("diagnostics.compare", "")))
    return replace(scene, id=index, compared=compared, look=replace(scene.look, display=display))


def _array(stored: list[Any] | str, kind: str) -> NDArray[Any]:
    return (
        np.frombuffer(base64.b64decode(stored, validate=True), kind)
        if isinstance(stored, str)
        else np.array(stored, kind)
    )


class _ChunkPool:
    """A pool that lets scenes go on sharing their points, since 200 copies of a large scene would fill the memory."""

    def __init__(self) -> None:
        self._chunks: dict[bytes, Floats] = {}
        self._known: dict[tuple[int, ...], tuple[int, int, list[Cells]]] = {}

    def columns(self, scene: _Scene, blocks: list[list[NDArray[Any]]]) -> tuple[int, list[Cells]]:
        """Returns the number of ids, and the cells of x, y, the group, the deleted marks and the left-out marks."""
        if (key := tuple(scene.points)) not in self._known:
            self._known[key] = self._gathered([blocks[place] for place in key])
        rows, last_group, columns = self._known[key]
        if last_group >= len(scene.groups):
            raise ValueError(tr("a point's group is missing"))
        return rows, columns

    def _gathered(self, blocks: list[list[NDArray[Any]]]) -> tuple[int, int, list[Cells]]:
        if sum(len(block[0]) for block in blocks) > MAX_SCENE_POINTS:
            raise RefusedError(tr("A scene holds at most {limit} points.", limit=show_count(MAX_SCENE_POINTS)))
        ids, x, y, group, included = (np.concatenate([[], *(block[at] for block in blocks)]) for at in range(5))
        if not (np.diff(ids, prepend=-1) > 0).all():
            raise ValueError(tr("point ids do not rise"))
        check_values([x, y])
        # The ids decide which points Overfitting holds out, so they stay unless that would waste much room.
        places = ids.astype(np.intp) if ids.max(initial=0) < 2 * len(ids) + 10_000 else np.arange(len(ids))
        whole = np.full((5, int(places.max(initial=-1)) + 1), np.nan)
        whole[3] = 1.0
        whole[:, places] = x, y, group, np.full(len(ids), np.nan), np.where(included == 0, 1.0, np.nan)
        return (
            whole.shape[1],
            int(group.max(initial=0)),
            [Cells(map(self._shared, Cells.of(row).chunks)) for row in whole],
        )

    def _shared(self, chunk: Floats) -> Floats:
        packed = b"" if np.isnan(chunk).all() else chunk.tobytes()
        return self._chunks.setdefault(packed, np.frombuffer(packed))


def _scene(old: _Scene, rows_and_cells: tuple[int, list[Cells]]) -> Scene:
    rows, (x, y, group, deleted, left_out) = rows_and_cells
    columns = [Column.of_values(old.x_axis, x), Column.of_values(old.y_axis, y)]
    grouped = [group.name for group in old.groups] != ["(none)"]
    if grouped:
        columns.append(Column(_GROUP_COLUMN, group, "text", labels=Labels(group.name for group in old.groups)))
    keys = [GroupKey(2, 0, float(place)) for place in range(len(old.groups))] if grouped else [GroupKey(None, 0, None)]
    table = Table(tuple(columns), rows, 0, _origin(old), deleted, left_out)
    if table.tracks_changes and len(deleted.filled):
        table = _without_deleted_rows(table)
    data = Data(table, Roles(group=2 if grouped else None), styles=tuple(map(GroupStyle, keys, old.groups)))
    display = {
        key: (0.0, *value) if key in _PROBES and isinstance(value, tuple) else value
        for key, value in old.options.items()
    }
    look = Look(View(*old.view) if old.view else None, old.topic, display)
    settings = {key: value for key, value in old.settings.items() if key.startswith("make.")}
    asked = old.question
    question = Question(escaped(asked.text), escaped(asked.answer)) if asked else None
    marks = _marks(old.settings)
    scene = Scene(data, old.model, old.name, escaped(old.caption), question, marks, settings=settings, look=look)
    return hidden_until_reveal(scene, asked.hides) if asked and asked.hides != "text" else scene


def _without_deleted_rows(table: Table) -> Table:
    """Drops the deleted rows. Format 1 forgot their values, so there is nothing to restore."""
    live = table.live_ids
    columns = tuple(replace(column, cells=Cells.of(column.cells.take(live))) for column in table.columns)
    return Table(columns, len(live), 0, table.origin, left_out=Cells.of(table.left_out.take(live)))


def _origin(old: _Scene) -> Origin:
    """Works out the table's origin from the old source text. An invalid truth is ignored, as it always was."""
    if old.source == "Simulated with Make one":  # not translated
        return Generated()
    drawn = old.settings.get("truth.drawn")
    if old.source == FROM_TRUTH and type(drawn) is int and 1 <= drawn <= MAX_RESAMPLES:
        given = {
            each.name: old.settings[key] for each in fields(Truth) if (key := f"truth.{each.name}") in old.settings
        }
        with suppress(msgspec.ValidationError, RefusedError):
            return Simulated(msgspec.convert({"sigma": 2.0} | given, Truth), drawn)
    # Only the app wrote a source. Published figures are credited to their publication alone.
    credit = old.source.removesuffix(", from R's datasets package (GPL-2 or GPL-3)")  # not translated
    return origin_of_credit(credit) if credit else Entered()


def _marks(settings: dict[str, Setting]) -> Marks:
    """Reads the pins, own line and σ from the settings.

    A curve was stored as its points' x and y in turn. An invalid one is ignored, as it always was.
    """
    pins, own_line = [], None
    for number in range(1, MOST_PINS + 1):
        if isinstance(stored := settings.get(f"pin.{number}"), tuple):
            with suppress(RefusedError):
                pins.append(Pin(stored[::2], stored[1::2], str(settings.get(f"pin.{number}.label", ""))))
    if isinstance(stored := settings.get("own.handles"), tuple):
        with suppress(RefusedError):
            own_line = OwnLine(stored[::2], stored[1::2])
    sigma = settings.get("least-squares.sigma")
    return Marks(tuple(pins), own_line, float(sigma) if isinstance(sigma, int | float) and 0 < sigma < 1e101 else None)
