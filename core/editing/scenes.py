"""Edits to a document's list of scenes."""

from dataclasses import replace
from itertools import count

from core.base.limits import MAX_SCENES, RefusedError
from core.document.scene import Document, Scene

# Undo can bring a deleted scene back, so an id is never given twice. Those below are for `Document.of`.
_unused_ids = count(MAX_SCENES)


def inserted(document: Document, index: int, *new: Scene) -> Document:
    numbered = tuple(replace(scene, id=next(_unused_ids)) for scene in new)
    return Document(document.scenes[:index] + numbered + document.scenes[index:])


def appended(document: Document, *new: Scene) -> Document:
    return replace(inserted(document, len(document.scenes), *new), open_scene=document.open_scene)


def removed(document: Document, index: int) -> Document:
    if len(document.scenes) == 1:
        raise RefusedError("A document needs one scene. File > New starts an empty one.")
    return Document(document.scenes[:index] + document.scenes[index + 1 :])


def moved(document: Document, index: int, to: int) -> Document:
    scenes = list(document.scenes)
    scenes.insert(to, scenes.pop(index))
    return Document(tuple(scenes))
