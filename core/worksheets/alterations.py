"""Which students changed their data or their model. Marks never depend on it, but it often explains a wrong number."""

from collections.abc import Sequence
from contextlib import closing
from typing import Literal

import numpy as np

from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress, part_of, with_progress
from core.document.options import LEVEL
from core.document.scene import Scene, fitted_flags
from core.saving.loader import decoded
from core.worksheets.marks import Marked
from core.worksheets.returned import FileReader

Alteration = Literal["data", "model", "level", "unreadable"]


def _has_same_points(scene: Scene, issued: Scene) -> bool:
    now, then = scene.points.all, issued.points.all
    if len(now) != len(then) or not np.array_equal(fitted_flags(now, scene), fitted_flags(then, issued)):
        return False
    # A logarithm's last digit may differ from one machine to another.
    return all(np.allclose(one, other, rtol=1e-14, atol=0) for one, other in ((now.x, then.x), (now.y, then.y)))


def _altered(marked: Marked, reader: FileReader, progress: Progress) -> set[Alteration]:
    try:
        returned, as_issued = decoded(reader.read(marked.source), progress), marked.as_issued()
    except RefusedError:
        return {"unreadable"}
    scenes = {question.key: returned.scenes[index] for index, question in returned.questions}
    found: set[Alteration] = set()
    for issued in (each for each in as_issued.scenes if each.questions):
        scene = scenes.get(issued.questions[0].key)
        if not (scene and _has_same_points(scene, issued)):
            found.add("data")
        if scene and scene.model != issued.model:
            found.add("model")
        if scene and LEVEL.of(scene) != LEVEL.of(issued):
            found.add("level")
    return found


def alterations_in(files: Sequence[Marked], progress: Progress = no_progress) -> dict[str, set[Alteration]]:
    """Compares the scenes that have questions with the master's record. It returns what differs, by file name.

    This reads each file whole, which marking does not.
    """
    with closing(FileReader()) as reader:
        return {
            marked.file: _altered(marked, reader, part_of(progress, done / len(files), (done + 1) / len(files)))
            for done, marked in enumerate(with_progress(files, progress))
        }
