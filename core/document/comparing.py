"""These functions say which groups and scenes a scene can compare, and which it does."""

from core.document.compared import USUALLY_COMPARED, Compared
from core.document.scene import Document, Scene


def on_offer(scene: Scene, document: Document) -> Compared:
    """Returns all that the scene can compare. Pass the scene as it may be shown, so that hidden groups stay out."""
    groups = scene.data.grouping.levels if len(scene.groups) > 1 else ()
    return Compared(groups, tuple(each.id for each in document.scenes) if len(document.scenes) > 1 else ())


def compared_in(scene: Scene, document: Document) -> Compared:
    """Returns the user's choice in today's order. With none left, it is the first groups or the nearby scenes."""
    offered, wanted = on_offer(scene, document), scene.compared
    if wanted is not None:
        found = Compared(
            tuple(level for level in offered.groups if level in wanted.groups),
            tuple(each for each in offered.scenes if each in wanted.scenes),
        )
        if found or not wanted:
            return found
    if offered.groups or not offered.scenes:
        return Compared(offered.groups[:USUALLY_COMPARED])
    first = offered.scenes.index(scene.id) // USUALLY_COMPARED * USUALLY_COMPARED
    return Compared(scenes=offered.scenes[first : first + USUALLY_COMPARED])
