"""Which students changed their data or their model. Marks never depend on it, but it often explains a wrong number."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from typing import Literal

import numpy as np

from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress, part_of, with_progress
from core.document.options import LEVEL
from core.document.scene import Document, Scene, fitted_flags
from core.saving.loader import decoded
from core.worksheets.marks import Marked
from core.worksheets.returned import FileReader

Alteration = Literal["data", "model", "level", "unreadable"]
Alterations = Mapping[str, set[Alteration]]
"""What differs from the issued copy, by file name."""


def _has_same_points(scene: Scene, issued: Scene) -> bool:
    now, then = scene.points.all, issued.points.all
    if len(now) != len(then) or not np.array_equal(fitted_flags(now, scene), fitted_flags(then, issued)):
        return False
    # A logarithm's last digit may differ from one machine to another.
    pairs = (now.x, then.x), (now.y, then.y)
    return all(np.array_equal(*pair) or np.allclose(*pair, rtol=1e-14, atol=0) for pair in pairs)


def _differences(returned: Document, as_issued: Iterable[Scene]) -> set[Alteration]:
    scenes = {question.key: returned.scenes[index] for index, question in returned.questions}
    found: set[Alteration] = set()
    for issued in (each for each in as_issued if each.questions):
        scene = scenes.get(issued.questions[0].key)
        if not (scene and _has_same_points(scene, issued)):
            found.add("data")
        if scene and scene.model != issued.model:
            found.add("model")
        if scene and LEVEL.of(scene) != LEVEL.of(issued):
            found.add("level")
    return found


def alterations_of(marked: Marked, reader: FileReader, progress: Progress = no_progress) -> set[Alteration]:
    try:
        returned = decoded(reader.read(marked.source), progress)
        # Most files agree with the student's data as they were drawn, which is far quicker than making their copy.
        drawn = (each.before for each in marked.sheet.sides_for(marked.drawn_for))
        return _differences(returned, drawn) and _differences(returned, marked.as_issued().scenes)
    except RefusedError:
        return {"unreadable"}


def alterations_in(files: Sequence[Marked], progress: Progress = no_progress) -> Alterations:
    """Compares the scenes that have questions with the master's record.

    This reads each file whole, which marking does not.
    """
    with closing(FileReader()) as reader:
        return {
            marked.file: alterations_of(marked, reader, part_of(progress, done / len(files), (done + 1) / len(files)))
            for done, marked in enumerate(with_progress(files, progress))
        }
