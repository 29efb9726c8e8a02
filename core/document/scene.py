"""What the user works on: an immutable list of scenes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from core.base.axis import Axis
from core.base.limits import MAX_DOCUMENT_POINTS, MAX_GROUPS, MAX_SCENES, RefusedError
from core.document.points import Points
from core.document.view import View
from core.fitting.model import LINE, Model

NO_GROUP = "(none)"
COLOURS = 10
SHAPES = 11  # shares no factor with COLOURS, so that each of 100 groups has a marker of its own

Setting = bool | int | float | str | tuple[float, ...]


@dataclass(frozen=True)
class Group:
    name: str
    colour: int = 0
    shape: int = 0
    included: bool = True

    @staticmethod
    def nth(index: int, name: str) -> "Group":
        return Group(name, index % COLOURS, index % SHAPES)


@dataclass(frozen=True)
class Question:
    text: str
    answer: str = ""
    hides: Literal["text", "fit", "groups"] = "text"
    """What stays hidden until the reveal, besides the answer's text."""


@dataclass(frozen=True)
class Look:
    """How a scene is being looked at. It is saved, but is outside undo."""

    view: View | None = None
    """None until the points have been framed."""
    topic: str = "data"
    display: Mapping[str, Setting] = field(default_factory=dict)


@dataclass(frozen=True)
class Scene:
    points: Points = field(default_factory=Points)
    groups: tuple[Group, ...] = (Group(NO_GROUP),)
    x_axis: Axis = Axis("x")
    y_axis: Axis = Axis("y")
    model: Model = LINE
    name: str = "Scene 1"
    source: str = ""
    """Where the data came from: a credit, or that they are simulated."""
    caption: str = ""
    question: Question | None = None
    settings: Mapping[str, Setting] = field(default_factory=dict)
    """The topics' undoable settings; see core.options."""
    look: Look = Look()
    id: int = 0

    def __post_init__(self) -> None:
        if not 1 <= len(self.groups) <= MAX_GROUPS:
            raise RefusedError(f"A scene holds from 1 to {MAX_GROUPS} groups.")

    @property
    def grouped(self) -> bool:
        return len(self.groups) > 1 or self.groups[0].name != NO_GROUP


@dataclass(frozen=True)
class Document:
    scenes: tuple[Scene, ...] = (Scene(),)
    open_scene: int = 0
    """The position of the scene that a window opens on."""

    def __post_init__(self) -> None:
        if not 1 <= len(self.scenes) <= MAX_SCENES:
            raise RefusedError(f"A document holds from 1 to {MAX_SCENES} scenes.")
        blocks = {block for scene in self.scenes for block in scene.points.blocks}
        if sum(map(len, blocks)) > MAX_DOCUMENT_POINTS:
            raise RefusedError(f"A document holds at most {MAX_DOCUMENT_POINTS:,} points.")

    @staticmethod
    def of(*scenes: Scene) -> "Document":
        """The scenes in order, each with an id of its own."""
        return Document(tuple(replace(scene, id=index) for index, scene in enumerate(scenes)))

    def with_scene(self, index: int, scene: Scene) -> "Document":
        scene = replace(scene, id=self.scenes[index].id)
        return replace(self, scenes=(*self.scenes[:index], scene, *self.scenes[index + 1 :]))
