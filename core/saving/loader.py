"""A document from JSON. Nothing in a file is trusted: it gives a sound document or a refusal."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from core.base.arrays import Floats, check_values
from core.base.language import show_count, tr
from core.base.limits import (
    MAX_DOCUMENT_BYTES,
    RefusedError,
)
from core.base.os_errors import why_failed
from core.base.progress import Progress, no_progress, part_of, with_progress
from core.document.cells import CHUNK_ROWS, NO_CELLS, Cells, Labels
from core.document.computed import computing_limited
from core.document.conceal import as_class_first_sees
from core.document.records import with_first_records
from core.document.scene import Document, Scene
from core.document.worksheet import Issued, Master
from core.formulas.formula import FormulaError
from core.saving import format_1, format_2
from core.saving.checks import check_scenes, require
from core.saving.old_questions import with_questions_migrated
from core.saving.writer import FORMAT, VERSION

_MOST_JSON_VALUES = 3_000_000  # Once parsed, a value takes tens of times the byte or two that it does in a file.
_BYTES_AT_ONCE = 2**19
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_Place = Annotated[int, msgspec.Meta(ge=0)]


@dataclass
class _Pools:
    cells: list[list[_Place]]
    labels: list[list[str] | str]
    chunks: list[Any]
    """The stored chunks. Each is converted separately, so that the window can respond in between."""


@dataclass(frozen=True)
class Submission:
    """The part of a document that marking reads."""

    format: str = ""
    version: int = 0
    master: Master | None = None
    issued: Issued | None = None
    student: str = ""
    responses: dict[str, str] = field(default_factory=dict)
    figures: dict[str, bytes] = field(default_factory=dict)


def load_document(path: Path, progress: Progress = no_progress) -> Document:
    return decoded(bytes_of(path), progress)


def load_submission(path: Path) -> Submission:
    return decoded_submission(bytes_of(path))


def decoded_submission(data: bytes) -> Submission:
    """Reads only what marking needs. It skips the scenes, so it is quick for any size of table."""
    _check_count(data, no_progress)
    with _damage_refused():
        submission = msgspec.json.decode(data.removeprefix(_BYTE_ORDER_MARK), type=Submission)
    _check_format(submission.format, submission.version)
    return submission


def bytes_of(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_DOCUMENT_BYTES:
            raise RefusedError(
                tr(
                    "The file is larger than the limit of {limit} MB.",
                    limit=MAX_DOCUMENT_BYTES // 10**6,
                )
            )
        with path.open("rb") as file:
            return file.read(path.stat().st_size)
    except OSError as error:
        raise RefusedError(tr("Could not read {file}: {reason}", file=path.name, reason=why_failed(error))) from error


def _check_count(data: bytes, progress: Progress) -> None:
    starts = with_progress(range(0, len(data), _BYTES_AT_ONCE), progress)
    if sum(data.count(mark, at, at + _BYTES_AT_ONCE) for at in starts for mark in b",[{") > _MOST_JSON_VALUES:
        raise RefusedError(
            tr(
                "The document holds more than the limit of {limit} separate JSON values.",
                limit=show_count(_MOST_JSON_VALUES),
            )
        )


def _check_format(name: object, version: object) -> int:
    """Returns the version, if it is one that can be read."""
    if name != FORMAT:
        raise RefusedError(tr("This is not a Regression Lab document."))
    if (number := msgspec.convert(version, int)) > VERSION:
        raise RefusedError(
            tr("This document was saved by a newer version of Regression Lab. Update the app to open it.")
        )
    return number


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise RefusedError(tr("The document is damaged: it is nested too deeply.")) from None
    except (msgspec.MsgspecError, FormulaError, ValueError, LookupError, OverflowError) as error:
        raise RefusedError(
            tr("The document is damaged or cut short: {fault}.", fault=" ".join(str(error).split())[:160])
        ) from None


def _checked(scenes: tuple[Scene, ...]) -> list[Scene]:
    """Checks what a document's or a hand-out's scenes must satisfy together, and returns those to check singly."""
    document = Document(scenes)
    document.check_size()
    keys = [question.key for _, question in document.questions]
    require(len(keys) == len(set(keys)), tr("two questions share a key"))
    issued = [scene.as_issued for scene in scenes if scene.as_issued]
    require(not any(scene.as_issued for scene in issued), tr("it is nested too deeply"))
    return [*scenes, *issued]


def decoded(data: bytes, progress: Progress = no_progress) -> Document:
    _check_count(data, part_of(progress, 0.0, 0.2))
    with _damage_refused(), computing_limited():
        version, document = _document(msgspec.json.decode(data.removeprefix(_BYTE_ORDER_MARK)), progress)
        lists = document.scenes, *(each.scenes for each in document.hand_outs)
        check_scenes(scene for each in lists for scene in _checked(each))
        if version <= 2:
            document = with_questions_migrated(format_2.migrated(document))
    scenes = tuple(map(as_class_first_sees, document.renumbered.scenes))
    document = document.with_scenes(scenes, document.open_scene if 0 <= document.open_scene < len(scenes) else 0)
    return with_first_records(document) if version == 2 else document


def _document(root: Any, progress: Progress) -> tuple[int, Document]:
    """Returns the file's format version and its document, which may still need that format's migration."""
    root = root if isinstance(root, dict) else {}
    version = _check_format(root.get("format"), root.get("version"))
    if version == 1:
        return version, format_1.migrated(root)
    require(version >= 2, tr("its version is unknown"))
    require("scenes" in root, tr("it has no scenes"))
    pools = msgspec.convert({key: root.pop(key, None) for key in ("cells", "labels", "chunks")}, _Pools)
    chunks = list(map(_chunk, with_progress(pools.chunks, part_of(progress, 0.3, 0.7))))
    pools.chunks.clear()  # As text they take more room than the values do.
    shared: dict[type, list[Any]] = {
        # Cells are compared by identity, so empty ones must come back as the one that stands for none.
        Cells: [Cells(chunks[place] for place in places) if places else NO_CELLS for places in pools.cells],
        Labels: [Labels(_texts(texts, part_of(progress, 0.7, 1.0))) for texts in pools.labels],
    }
    return version, msgspec.convert(
        root, Document, dec_hook=lambda kind, place: shared[kind][msgspec.convert(place, _Place)]
    )


def _chunk(entry: object) -> Floats:
    stored = msgspec.convert(entry, list[float | None] | dict[Literal["f4", "f8"], bytes])
    if isinstance(stored, dict):
        ((kind, packed),) = stored.items()
        with np.errstate(invalid="ignore"):
            values = np.frombuffer(packed, f"<{kind}").astype(np.float64)
    else:
        values = np.array(stored, np.float64)
    require(len(values) <= CHUNK_ROWS, tr("a chunk is too long"))
    check_values(values[~np.isnan(values)])
    return values


def _texts(stored: list[str] | str, progress: Progress) -> Iterator[str]:
    if isinstance(stored, list):
        yield from stored
        return
    text = base64.b64decode(stored, validate=True)
    lines = io.BytesIO(text)  # One `split` of a million lines would hold up the window.
    while some := lines.readlines(_BYTES_AT_ONCE):
        progress(lines.tell() / len(text))
        yield from (line[:-1].decode() for line in some if line.endswith(b"\n"))
