"""A document from JSON. Nothing in a file is trusted: it gives a sound document or a refusal."""

import base64
import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from core.base.arrays import Floats, check_values
from core.base.limits import (
    MAX_DOCUMENT_BYTES,
    MAX_GROUPS,
    MAX_RESAMPLES,
    MAX_SCENE_POINTS,
    MAX_TABLE_COLUMNS,
    RefusedError,
)
from core.base.progress import Progress, no_progress, part_of, reporting
from core.document.cells import CHUNK_ROWS, Cells, Labels
from core.document.compared import MOST_COMPARED
from core.document.conceal import unanswered
from core.document.marks import MOST_ANNOTATIONS, MOST_PINS
from core.document.origin import Simulated
from core.document.recipe import COLOURS, MOST_CONDITIONS, SHAPES
from core.document.reveal import REVEALED, is_staged, on_side
from core.document.scene import Document, Scene
from core.document.table import MOST_DIGITS
from core.document.worksheet import MOST_QUESTIONS
from core.saving.format_1 import migrated
from core.saving.writer import FORMAT, VERSION

_MOST_JSON_VALUES = 3_000_000  # parsed, each takes tens of times the byte or two that it takes in the file
_BYTES_AT_ONCE = 2**19
_Place = Annotated[int, msgspec.Meta(ge=0)]


@dataclass
class _Pools:
    cells: list[list[_Place]]
    labels: list[list[str] | str]
    chunks: list[Any]
    """Each is converted alone, so that the window can turn in between."""


def load_document(path: Path, progress: Progress = no_progress) -> Document:
    try:
        if path.stat().st_size > MAX_DOCUMENT_BYTES:
            raise RefusedError(f"The file is larger than the limit of {MAX_DOCUMENT_BYTES // 10**6} MB.")
        with path.open("rb") as file:
            return decoded(file.read(path.stat().st_size), progress)
    except OSError as error:
        raise RefusedError(f"Could not read {path.name}: {error.strerror or error}.") from error


def decoded(data: bytes, progress: Progress = no_progress) -> Document:
    starts = reporting(range(0, len(data), _BYTES_AT_ONCE), part_of(progress, 0.0, 0.2))
    if sum(data.count(mark, at, at + _BYTES_AT_ONCE) for at in starts for mark in b",[{") > _MOST_JSON_VALUES:
        raise RefusedError(f"The document holds more than the limit of {_MOST_JSON_VALUES:,} separate JSON values.")
    try:
        document = _document(msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf")), progress)
        document.check_size()
        keys = [question.key for _, question in document.questions]
        require(len(keys) == len(set(keys)), "two questions share a key")
        for scene in document.scenes:
            require(len(scene.questions) <= MOST_QUESTIONS, "it has too many questions")
            _check_both_sides(scene)
    except RecursionError:
        raise RefusedError("The document is damaged: it is nested too deeply.") from None
    except (msgspec.MsgspecError, ValueError, LookupError, OverflowError) as error:
        raise RefusedError(f"The document is damaged or cut short: {' '.join(str(error).split())[:160]}.") from None
    finally:
        _extremes.cache_clear()
    scenes = tuple(map(unanswered, document.renumbered.scenes))
    return replace(document, scenes=scenes, open_scene=document.open_scene * (0 <= document.open_scene < len(scenes)))


def require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def _document(root: Any, progress: Progress) -> Document:
    if not isinstance(root, dict) or root.get("format") != FORMAT:
        raise RefusedError("This is not a Regression Lab document.")
    version = msgspec.convert(root.get("version"), int)
    if version > VERSION:
        raise RefusedError("This document was saved by a newer version of Regression Lab. Update the app to open it.")
    if version == 1:
        return migrated(root)
    require(version == VERSION, "its version is unknown")
    require("scenes" in root, "it has no scenes")
    pools = msgspec.convert({key: root.pop(key, None) for key in ("cells", "labels", "chunks")}, _Pools)
    chunks = list(map(_chunk, reporting(pools.chunks, part_of(progress, 0.3, 0.7))))
    pools.chunks.clear()  # as text they take more room than the values do
    shared: dict[type, list[Any]] = {
        Cells: [Cells(chunks[place] for place in places) for places in pools.cells],
        Labels: [Labels(_texts(texts, part_of(progress, 0.7, 1.0))) for texts in pools.labels],
    }
    return msgspec.convert(root, Document, dec_hook=lambda kind, place: shared[kind][msgspec.convert(place, _Place)])


def _chunk(entry: object) -> Floats:
    stored = msgspec.convert(entry, list[float | None] | dict[Literal["f4", "f8"], bytes])
    if isinstance(stored, dict):
        ((kind, packed),) = stored.items()
        with np.errstate(invalid="ignore"):
            values = np.frombuffer(packed, f"<{kind}").astype(np.float64)
    else:
        values = np.array(stored, np.float64)
    require(len(values) <= CHUNK_ROWS, "a chunk is too long")
    check_values(values[~np.isnan(values)])
    return values


def _texts(stored: list[str] | str, progress: Progress) -> Iterator[str]:
    if isinstance(stored, list):
        yield from stored
        return
    text = base64.b64decode(stored, validate=True)
    lines = io.BytesIO(text)  # one `split` of a million would hold up the window
    while some := lines.readlines(_BYTES_AT_ONCE):
        progress(lines.tell() / len(text))
        yield from (line[:-1].decode() for line in some if line.endswith(b"\n"))


@cache
def _extremes(cells: Cells) -> tuple[float, float, int]:
    """The least and the greatest value, and the id after the last that is stored."""
    least = min((float(np.fmin.reduce(chunk, initial=np.inf)) for chunk in cells.chunks), default=np.inf)
    most = max((float(np.fmax.reduce(chunk, initial=-np.inf)) for chunk in cells.chunks), default=-np.inf)
    return (
        least,
        most,
        max((at * CHUNK_ROWS + len(chunk) for at, chunk in enumerate(cells.chunks) if len(chunk)), default=0),
    )


def _check_both_sides(scene: Scene) -> None:
    _check(scene)
    if is_staged(scene):
        if scene.other and scene.other.data:
            _check(replace(scene, data=scene.other.data))  # first, since turning the scene reads them
        _check(on_side(scene, not REVEALED.of(scene)))


def _check(scene: Scene) -> None:
    """What the types alone do not say."""
    data, table = scene.data, scene.data.table
    columns = table.columns
    require(
        min(table.given_rows, table.added_rows) >= 0 and table.rows <= 4 * MAX_SCENE_POINTS, "a table's size is wrong"
    )
    require(
        len(columns) <= MAX_TABLE_COLUMNS and len(data.where) <= MOST_CONDITIONS,
        "it has too many columns or conditions",
    )
    for flags in (table.deleted, table.left_out):
        least, most, end = _extremes(flags)
        require(least >= 1 >= most and end <= table.rows, "a row's mark is unknown")
    if table.live_rows > MAX_SCENE_POINTS:
        raise RefusedError(f"A scene holds at most {MAX_SCENE_POINTS:,} points.")
    for column in columns:
        require((column.kind == "date") == (column.epoch is not None), "only a date has an epoch")
        require(column.epoch is None or column.epoch.tzinfo is None, "an epoch has a time zone")
        require(0 <= column.digits <= MOST_DIGITS, "a code is too long")
        check_values(column.scale.centre)
        for least, most, end in map(_extremes, (column.cells, column.as_given)):
            require(end <= table.rows, "a column is longer than its table")
            require(column.kind != "text" or (least >= 0 and most < len(column.labels.texts)), "a label is missing")
    require(all(0 <= index < len(columns) for index in data.columns_in_use), "a column is missing")
    numeric = (data.roles.x, data.roles.y, data.roles.uncertainty, data.roles.group if data.bins else None)
    require(all(index is None or columns[index].kind != "text" for index in numeric), "text stands for numbers")
    for each in data.where:
        column = columns[each.column]
        require(column.kind != "text" or 0 <= each.value < len(column.labels.texts), "a condition's label is missing")
    require(0 <= data.bins < MAX_GROUPS and not data.pooled, "its groups are unknown")
    require(all(0 <= each < table.rows for each in data.named), "a named point is missing")
    for group in (style.group for style in data.styles if style.group):
        require(0 <= group.colour < COLOURS and 0 <= group.shape < SHAPES, "a group's colour or shape is unknown")
    require(not isinstance(table.origin, Simulated) or 1 <= table.origin.drawn <= MAX_RESAMPLES, "a run is too long")
    require(len(scene.compared or ()) <= MOST_COMPARED, "it compares too many")
    for view in (scene.look.view, *(shelf.view for shelf in scene.shelves)):
        require(view is None or view.drawable, "a view cannot be drawn")
    for marks in (scene.marks, *(shelf.marks for shelf in scene.shelves)):
        require(len(marks.pins) <= MOST_PINS and (marks.sigma is None or 0 < marks.sigma < 1e101), "a mark is unknown")
        require(len(marks.annotations) <= MOST_ANNOTATIONS, "it has too many labels")
        require(all(0 <= (each.point or 0) < 2**31 for each in marks.annotations), "a label's point is unknown")
