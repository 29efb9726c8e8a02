"""Edits to a document's list of scenes."""

from dataclasses import replace
from functools import partial
from itertools import count

from core.base.language import tr
from core.base.limits import MAX_SCENES, RefusedError
from core.document.keys import split_owner, with_question_keys
from core.document.reveal import on_side, only_side_on_show
from core.document.scene import Document, Scene
from core.editing.corrections import key_in, with_corrections_kept
from core.editing.questions import as_master, prepared_for_document

# Undo can bring a deleted scene back, so an id is never given twice. Lower ids are for `Document.of`.
_unused_ids = count(MAX_SCENES)


def copy_name(name: str) -> str:
    """Returns the name for a scene's duplicate. A copy of a copy keeps its name, which would otherwise grow."""
    # Translators: "copy" is a noun here.
    before, _, after = tr("{scene} (copy)", scene="\n").partition("\n")
    return f"{before}{name.removeprefix(before).removesuffix(after)}{after}"


def _without_stray_reveal(scene: Scene) -> Scene:
    """Removes the reveal of a scene that took another's look but not its question."""
    return scene if scene.question else on_side(only_side_on_show(scene), False)


def inserted(document: Document, index: int, *new: Scene) -> Document:
    """Inserts scenes at that position, with new ids. Those that referred to one another go on doing so."""
    new = tuple(map(_without_stray_reveal, new))
    ids = [next(_unused_ids) for _ in new]
    others = {scene.id: scene.id for scene in document.scenes} | {s.id: own for s, own in zip(new, ids, strict=True)}
    numbered = tuple(
        scene.with_id(own, others) for scene, own in zip(prepared_for_document(new, document), ids, strict=True)
    )
    return as_master(document.with_scenes(document.scenes[:index] + numbered + document.scenes[index:]))


def appended(document: Document, *new: Scene) -> Document:
    return replace(inserted(document, len(document.scenes), *new), open_scene=document.open_scene)


def replaced(document: Document, index: int, scene: Scene) -> Document:
    """A correction that names a group, a point or a column is recorded first, since the new scene may lack it."""
    old = document.scenes[index]
    named = {question.key for question in old.questions if split_owner(question.quantity)[0]}
    if named and old.data is not scene.data:
        document = with_corrections_kept(document, named)
    return document.with_scene(index, scene)


def with_questions_of(earlier: Scene, now: Scene) -> Scene:
    """Gives an earlier state of a scene its present worksheet, with groups and columns under their earlier names."""
    translations = [partial(key_in, on_side(earlier, after), on_side(now, after)) for after in (False, True)]
    questions = tuple(with_question_keys(question, *translations) for question in now.questions)
    were = {earlier.data.id_of(index): column.name for index, column in enumerate(earlier.data.table.columns)}
    names = {each.name: were.get(now.data.id_of(index), each.name) for index, each in enumerate(now.data.table.columns)}
    variation = now.variation
    variation = variation and replace(variation, columns=tuple(names.get(name, name) for name in variation.columns))
    return replace(earlier, questions=questions, variation=variation)


def removed(document: Document, index: int) -> Document:
    if len(document.scenes) == 1:
        raise RefusedError(tr("A document needs one scene. File > New starts an empty one."))
    if document.issued and document.scenes[index].questions:
        raise RefusedError(tr("This scene holds questions of the worksheet, so it stays."))
    document = with_corrections_kept(document, {question.key for question in document.scenes[index].questions})
    return document.with_scenes(document.scenes[:index] + document.scenes[index + 1 :])


def moved(document: Document, index: int, to: int) -> Document:
    scenes = list(document.scenes)
    scenes.insert(to, scenes.pop(index))
    return document.with_scenes(scenes)
