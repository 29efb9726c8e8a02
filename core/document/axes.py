"""Changing a scene's axes.

Marks and a view have a meaning only on their own axes, so they are stored in a `Shelf` while the scene is on others.
"""

from dataclasses import replace

from core.document.marks import Marks, Plane, Shelf
from core.document.scene import Scene
from core.document.view import View


def with_marks_for_new_axes(scene: Scene, plane: Plane, view_there: View | None = None) -> Scene:
    """Shelves the marks and the view that belong to `plane`, and brings back those of the scene's present axes."""
    if plane == scene.plane:
        return scene
    shelves = {shelf.plane: shelf for shelf in scene.shelves}
    found = shelves.pop(scene.plane, Shelf(scene.plane, Marks(), None))
    if scene.marks != Marks() or view_there:
        shelves[plane] = Shelf(plane, scene.marks, view_there)
    look = replace(scene.look, view=found.view or scene.framing)
    return replace(scene, marks=found.marks, shelves=tuple(shelves.values()), look=look)
