"""A document as JSON: its own fields, with the cells and labels that scenes share written once, after them."""

import base64
import hashlib
import json
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from core.base.arrays import Floats
from core.base.language import tr
from core.base.limits import MAX_DOCUMENT_BYTES, RefusedError
from core.base.progress import Progress, no_progress
from core.document.cells import CHUNK_ROWS, NO_CELLS, Cells, Labels
from core.document.computed import ComputedCells
from core.document.scene import Document
from core.document.words import has_words
from core.saving.atomic import write_atomically

FORMAT = "regression-lab"
VERSION = 3
_MOST_PLAIN_VALUES = 20_000


def save_document(document: Document, path: Path, progress: Progress = no_progress) -> str:
    """Returns the fingerprint of what was written. Cancelling leaves the old file whole."""
    digest, count = hashlib.sha256(), len(document.scenes) + len(document.chunk_sizes)

    def pieces() -> Iterator[bytes]:
        for done, piece in enumerate(encoded(document)):
            progress(min(done / count, 1.0))
            digest.update(piece)
            yield piece

    write_atomically(path, pieces())
    return digest.hexdigest()


def encoded(document: Document) -> Iterator[bytes]:
    """Yields the file's bytes in small pieces, so that a thread that writes them never holds up a drag."""
    size = 0
    for text in _pieces(document):
        piece = text.encode(errors="replace")
        size += len(piece)
        if size > MAX_DOCUMENT_BYTES:
            raise RefusedError(
                tr(
                    "The document would be larger than the limit of {limit} MB.",
                    limit=MAX_DOCUMENT_BYTES // 10**6,
                )
            )
        yield piece


def _pieces(document: Document) -> Iterator[str]:
    cells: dict[Cells, int] = {}
    labels: dict[tuple[str, ...], int] = {}

    @cache
    def pooled(shared: Cells | Labels) -> int:
        if isinstance(shared, Cells):
            return cells.setdefault(NO_CELLS if isinstance(shared, ComputedCells) else shared, len(cells))
        return labels.setdefault(shared.texts, len(labels))

    def listed(key: str, entries: Any, written: Callable[[Any], Iterator[str]] = _as_json) -> Iterator[str]:
        yield f',\n"{key}": ['
        for index, entry in enumerate(entries):
            pieces = written(entry)
            yield (",\n" if index else "\n") + next(pieces)
            yield from pieces
        yield "\n]"

    def plain(part: object) -> Any:
        return msgspec.to_builtins(part, enc_hook=pooled)

    document = document.renumbered
    fields = (name for name in document.__dataclass_fields__ if name not in ("scenes", "hand_outs"))
    own = {name: plain(getattr(document, name)) for name in fields}
    yield json.dumps({"format": FORMAT, "version": VERSION, **own}, ensure_ascii=False, allow_nan=False)[:-1]
    yield from listed("scenes", map(plain, document.scenes))
    if document.hand_outs:
        yield from listed("hand_outs", map(plain, document.hand_outs))
    # A hand-out that was merged from another window has its own copies of the cells, which are written only once.
    key_of = _content if document.hand_outs else id
    chunks: dict[Hashable, Floats] = {}
    order: dict[Hashable, int] = {}
    places: dict[int, int] = {}
    for chunk in (chunk for each in cells for chunk in each.chunks if id(chunk) not in places):
        chunks.setdefault(key := key_of(chunk), chunk)
        places[id(chunk)] = order.setdefault(key, len(order))
    small = sum(map(len, chunks.values())) + sum(map(len, labels)) <= _MOST_PLAIN_VALUES
    yield from listed("cells", ([places[id(chunk)] for chunk in each.chunks] for each in cells))
    yield from listed("labels", labels, _as_json if small else _packed_texts)
    yield from listed("chunks", (_stored(chunk, small) for chunk in chunks.values()))
    yield "}\n"


def _content(chunk: Floats) -> Hashable:
    return hashlib.sha256(chunk.tobytes()).digest()


def _as_json(entry: object) -> Iterator[str]:
    yield json.dumps(entry, ensure_ascii=False, allow_nan=False)


def _stored(chunk: Floats, small: bool) -> object:
    """Returns a chunk as a list or packed. A word among numbers is a tagged NaN, which only packing can hold."""
    return _listed_values(chunk) if small and not has_words(chunk) else _packed_values(chunk)


def _listed_values(chunk: Floats) -> list[float | None]:
    return [None if value != value else value for value in chunk.tolist()]


def _packed_values(chunk: Floats) -> dict[str, str]:
    with np.errstate(over="ignore", under="ignore"):
        short = chunk.astype("<f4")
    exact = np.array_equal(short, chunk, equal_nan=True) and not has_words(chunk)
    return {"f4" if exact else "f8": base64.b64encode((short if exact else chunk.astype("<f8")).tobytes()).decode()}


def _packed_texts(texts: tuple[str, ...]) -> Iterator[str]:
    """Yields the texts as one JSON string of base64. It is made in pieces, each from a multiple of three bytes."""
    yield '"'
    left = b""
    for start in range(0, len(texts), CHUNK_ROWS):
        lines = [text.replace("\n", " ") for text in texts[start : start + CHUNK_ROWS]]
        ended = left + "\n".join([*lines, ""]).encode(errors="replace")
        whole = len(ended) // 3 * 3
        yield base64.b64encode(ended[:whole]).decode()
        left = ended[whole:]
    yield base64.b64encode(left).decode() + '"'
