"""Edits to a scene's labels and their arrows."""

from dataclasses import replace

from core.base.language import tr
from core.base.limits import RefusedError
from core.document.marks import MOST_ANNOTATIONS, Annotation, Spot
from core.document.scene import Scene


def with_annotation(scene: Scene, index: int, annotation: Annotation | None) -> Scene:
    """Puts the label in place of the one at that position, or after the last. None deletes that one."""
    old = scene.marks.annotations
    new = (*old[:index], *([annotation] if annotation else []), *old[index + 1 :])
    if len(new) > MOST_ANNOTATIONS:
        raise RefusedError(tr("A scene holds at most {limit} labels.", limit=MOST_ANNOTATIONS))
    return replace(scene, marks=replace(scene.marks, annotations=new))


def place_of_point(scene: Scene, point_id: int) -> Spot | None:
    """Returns the point's place, or None while it is deleted, filtered out or has no place on these axes."""
    point = scene.points.with_ids([point_id])
    return (float(point.x[0]), float(point.y[0])) if len(point) else None


def placed_at(scene: Scene, text: str, spot: Spot, target: int | Spot | None) -> Annotation:
    """Returns a label whose middle is at that spot on the axes, whatever it points to."""
    origin = (place_of_point(scene, target) if isinstance(target, int) else None) or (0.0, 0.0)
    return Annotation(text, (spot[0] - origin[0], spot[1] - origin[1]), target)
