"""Edits to a document's list of scenes."""

from dataclasses import replace

from core.document import Document, Scene
from core.limits import RefusedError


def inserted(document: Document, index: int, *new: Scene) -> Document:
    first_id = max(scene.id for scene in document.scenes) + 1
    numbered = tuple(replace(scene, id=first_id + offset) for offset, scene in enumerate(new))
    return Document(document.scenes[:index] + numbered + document.scenes[index:])


def removed(document: Document, index: int) -> Document:
    if len(document.scenes) == 1:
        raise RefusedError("A document needs one scene. File > New starts an empty one.")
    return Document(document.scenes[:index] + document.scenes[index + 1 :])


def moved(document: Document, index: int, to: int) -> Document:
    scenes = list(document.scenes)
    scenes.insert(to, scenes.pop(index))
    return Document(tuple(scenes))
