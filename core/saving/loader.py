"""A document from JSON. Nothing in a file is trusted: it gives a sound document or a refusal."""

import base64
import json
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from core.base.axis import Axis
from core.base.limits import MAX_DOCUMENT_POINTS, MAX_FILE_BYTES, MAX_SCENE_POINTS, MAX_SCENES, RefusedError
from core.document.conceal import unanswered
from core.document.points import COLUMN_TYPES, Block, Points, check_values
from core.document.scene import COLOURS, SHAPES, Document, Group, Look, Question, Scene, Setting
from core.document.view import View
from core.fitting.model import Model
from core.saving.writer import FORMAT, PACKED_TYPES, SUFFIX, VERSION

T = TypeVar("T")

_MOST_JSON_VALUES = 3_000_000  # parsed, each takes tens of times the byte or two that it takes in the file
_MOST_BLOCKS = 30_000
_LARGEST_ID = 2**30


def is_document(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def load_document(path: Path) -> Document:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise RefusedError(f"The file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
        with path.open("rb") as file:
            return decoded(file.read(path.stat().st_size))
    except OSError as error:
        raise RefusedError(f"Could not read {path.name}: {error.strerror or error}.") from error


def decoded(data: bytes) -> Document:
    if sum(map(data.count, (b",", b"[", b"{"))) > _MOST_JSON_VALUES:
        raise RefusedError(f"The document holds more than the limit of {_MOST_JSON_VALUES:,} separate JSON values.")
    try:
        return _document(json.loads(data))
    except RecursionError:
        raise RefusedError("The document is damaged: it is nested too deeply.") from None
    except json.JSONDecodeError as error:
        raise RefusedError(f"The document is damaged or cut short, at line {error.lineno}.") from None
    except KeyError as error:
        raise RefusedError(f"The document is damaged: {error} is missing.") from None
    except (ValueError, TypeError, OverflowError) as error:
        raise RefusedError(f"The document is damaged: {' '.join(str(error).split())[:120]}.") from None


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def _get(entry: Any, key: str, kind: type[T]) -> T:
    _require(isinstance(entry, dict), f"what should hold '{key}' is not an object")
    value = entry[key]
    _require(type(value) is kind, f"'{key}' has the wrong type")
    if isinstance(value, str):
        value.encode()  # JSON can spell half a character, which nothing could print
    typed: T = value
    return typed


def _document(root: Any) -> Document:
    if not isinstance(root, dict) or root.get("format") != FORMAT:
        raise RefusedError("This is not a Regression Lab document.")
    version = _get(root, "version", int)
    if version > VERSION:
        raise RefusedError("This document was saved by a newer version of Regression Lab. Update the app to open it.")
    _require(version == VERSION, "its version is unknown")
    scenes, entries = _get(root, "scenes", list), _get(root, "blocks", list)
    if len(scenes) > MAX_SCENES:
        raise RefusedError(f"A document holds at most {MAX_SCENES} scenes.")
    _require(len(entries) <= _MOST_BLOCKS, "it has too many blocks")
    blocks, total = [], 0
    for entry in entries:
        blocks.append(_block(entry))
        total += len(blocks[-1])
        if total > MAX_DOCUMENT_POINTS:
            raise RefusedError(f"A document holds at most {MAX_DOCUMENT_POINTS:,} points.")
    document, index = Document.of(*(unanswered(_scene(scene, blocks)) for scene in scenes)), root.get("open_scene")
    return Document(document.scenes, index if type(index) is int and 0 <= index < len(scenes) else 0)


def _column(entry: Any, name: str) -> NDArray[Any]:
    stored = entry[name]
    if isinstance(stored, str):
        return np.frombuffer(base64.b64decode(stored, validate=True), PACKED_TYPES[name]).astype(COLUMN_TYPES[name])
    allowed = {int, float} if name in ("x", "y") else {int}
    _require(set(map(type, _get(entry, name, list))) <= allowed, f"'{name}' holds something other than its numbers")
    return np.array(stored, COLUMN_TYPES[name])


def _block(entry: Any) -> Block:
    _require(isinstance(entry, dict), "a block is not an object")
    block = Block(*(_column(entry, name) for name in COLUMN_TYPES))
    _require(
        len(block) and all(len(column) == len(block) for column in block.columns), "a block's columns do not match"
    )
    in_range = block.ids.min() >= 0 and block.ids.max() < _LARGEST_ID
    _require(in_range and (np.diff(block.ids) > 0).all(), "point ids do not rise")
    check_values(block.x)
    check_values(block.y)
    block.memo["last group"] = int(block.group.max())
    return block


def _points(indexes: list[Any], blocks: list[Block], groups: int) -> Points:
    _require(len(indexes) <= len(blocks), "a scene repeats a block")
    _require(all(type(index) is int and 0 <= index < len(blocks) for index in indexes), "a block is missing")
    chosen = tuple(blocks[index] for index in indexes)
    if sum(map(len, chosen)) > MAX_SCENE_POINTS:
        raise RefusedError(f"A scene holds at most {MAX_SCENE_POINTS:,} points.")
    _require(all(first.ids[-1] < second.ids[0] for first, second in pairwise(chosen)), "point ids do not rise")
    _require(all(block.memo["last group"] < groups for block in chosen), "a point's group is missing")
    return Points(chosen)


def _axis(entry: Any) -> Axis:
    name = _get(entry, "name", str)
    epoch = None if entry["epoch"] is None else datetime.fromisoformat(_get(entry, "epoch", str))
    _require(epoch is None or epoch.tzinfo is None, "an epoch has a time zone")
    return Axis(name, epoch)


def _group(entry: Any) -> Group:
    group = Group(
        _get(entry, "name", str), _get(entry, "colour", int), _get(entry, "shape", int), _get(entry, "included", bool)
    )
    _require(0 <= group.colour < COLOURS and 0 <= group.shape < SHAPES, "a group's colour or shape is unknown")
    return group


def _question(entry: Any) -> Question:
    text, answer = _get(entry, "text", str), _get(entry, "answer", str)
    _require(entry["hides"] in ("text", "fit", "groups"), "a question hides something unknown")
    return Question(text, answer, entry["hides"])


def _numbers(values: Any) -> tuple[float, ...]:
    _require(isinstance(values, list) and set(map(type, values)) <= {int, float}, "a list should hold only numbers")
    _require(np.isfinite(np.array(values, np.float64)).all(), "a number is not finite")
    return tuple(map(float, values))


def _settings(entries: dict[str, Any]) -> dict[str, Setting]:
    def setting(key: str, value: Any) -> Setting:
        if isinstance(value, str | bool):
            return _get(entries, key, type(value))
        numbers = _numbers(value if isinstance(value, list) else [value])
        return numbers if isinstance(value, list) else value

    return {key: setting(key, value) for key, value in entries.items()}


def _scene(entry: Any, blocks: list[Block]) -> Scene:
    groups = tuple(map(_group, _get(entry, "groups", list)))
    view = None if entry["view"] is None else _numbers(entry["view"])
    _require(view is None or (len(view) == 4 and View(*view).drawable), "a view cannot be drawn")
    model = _get(entry, "model", dict)
    return Scene(
        points=_points(_get(entry, "points", list), blocks, len(groups)),
        groups=groups,
        x_axis=_axis(entry["x_axis"]),
        y_axis=_axis(entry["y_axis"]),
        model=Model(_get(model, "degree", int), _get(model, "intercept", bool)),
        name=_get(entry, "name", str),
        source=_get(entry, "source", str),
        caption=_get(entry, "caption", str),
        question=None if entry["question"] is None else _question(entry["question"]),
        settings=_settings(_get(entry, "settings", dict)),
        look=Look(View(*view) if view else None, _get(entry, "topic", str), _settings(_get(entry, "options", dict))),
    )
