"""A document as JSON."""

import base64
import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any

from core.base.axis import Axis
from core.base.limits import MAX_FILE_BYTES, RefusedError
from core.document.points import Block
from core.document.scene import Document, Scene
from core.saving.atomic import write_atomically

SUFFIX = ".reglab"
FORMAT = "regression-lab"
VERSION = 1
PACKED_TYPES = {"ids": "<i4", "x": "<f8", "y": "<f8", "group": "u1", "included": "u1"}
_MOST_PLAIN_POINTS = 5_000


def save_document(document: Document, path: Path) -> str:
    """Returns the fingerprint of what was written."""
    digest = hashlib.sha256()

    def pieces() -> Iterator[bytes]:
        for piece in encoded(document):
            digest.update(piece)
            yield piece

    write_atomically(path, pieces())
    return digest.hexdigest()


def encoded(document: Document) -> Iterator[bytes]:
    """In small pieces, so that a thread writing them never keeps the interpreter from a drag."""
    size = 0
    for text in _pieces(document):
        piece = text.encode(errors="replace")
        size += len(piece)
        if size > MAX_FILE_BYTES:
            raise RefusedError(f"The document would be larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
        yield piece


def _pieces(document: Document) -> Iterator[str]:
    blocks = dict.fromkeys(block for scene in document.scenes for block in scene.points.blocks)
    place = {block: index for index, block in enumerate(blocks)}
    plain = sum(map(len, blocks)) <= _MOST_PLAIN_POINTS
    yield f'{{"format": "{FORMAT}", "version": {VERSION}, "open_scene": {document.open_scene},\n"scenes": ['
    for index, scene in enumerate(document.scenes):
        yield "," * (index > 0) + "\n" + json.dumps(_scene(scene, place), ensure_ascii=False, allow_nan=False)
    yield '\n],\n"blocks": ['
    for index, block in enumerate(blocks):
        yield "," * (index > 0) + "\n" + json.dumps(_block(block, plain))
    yield "\n]}\n"


def _block(block: Block, plain: bool) -> dict[str, Any]:
    columns = {name: getattr(block, name).astype(kind) for name, kind in PACKED_TYPES.items()}
    return {name: column.tolist() if plain else base64.b64encode(column).decode() for name, column in columns.items()}


def _axis(axis: Axis) -> dict[str, Any]:
    return {"name": axis.name, "epoch": axis.epoch.isoformat() if axis.epoch else None}


def _scene(scene: Scene, place: dict[Block, int]) -> dict[str, Any]:
    return {
        "name": scene.name,
        "source": scene.source,
        "caption": scene.caption,
        "question": asdict(scene.question) if scene.question else None,
        "x_axis": _axis(scene.x_axis),
        "y_axis": _axis(scene.y_axis),
        "model": asdict(scene.model),
        "groups": [asdict(group) for group in scene.groups],
        "points": [place[block] for block in scene.points.blocks],
        "view": astuple(scene.look.view) if scene.look.view else None,
        "topic": scene.look.topic,
        "options": dict(scene.look.display),
        "settings": dict(scene.settings),
    }
