"""Scenes, and the document that is an immutable list of them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from core.base.arrays import Flags, Floats
from core.base.axis import Axis
from core.base.language import show_count, tr
from core.base.lazy import cached_property
from core.base.limits import MAX_DOCUMENT_CELLS, MAX_SCENES, RefusedError
from core.base.markup import escaped, plain
from core.document.compared import Compared, with_row_ids
from core.document.data import Data
from core.document.derived import DerivedNumbers
from core.document.goal import Goal
from core.document.marks import Marks, OwnLine, Plane, Shelf
from core.document.origin import credit_of
from core.document.points import Block, Points
from core.document.recipe import Group
from core.document.table import Table
from core.document.view import View
from core.document.worksheet import Issued, Master, SheetQuestion, Student, Variation
from core.fitting.model import LINE, Model

Setting = bool | int | float | str | tuple[float, ...]


@dataclass(frozen=True)
class Question:
    text: str
    answer: str = ""


@dataclass(frozen=True)
class OtherSide:
    """Where the other side of the reveal differs from the one on show; see core.document.reveal."""

    data: Data | None = None
    model: Model | None = None
    marks: tuple[Plane, Marks, tuple[Shelf, ...]] | None = None
    settings: Mapping[str, Setting | None] = field(default_factory=dict)
    """The settings that differ on the other side. None marks one that is not set there."""


@dataclass(frozen=True)
class OtherLook:
    """The ways in which the look on the other side of the reveal differs from the one on show."""

    topic: str | None = None
    view: tuple[Plane, View | None] | None = None
    display: Mapping[str, Setting | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Look:
    """How a scene is being looked at. It is saved, but is outside undo."""

    view: View | None = None
    """The range of the axes. It is None until the points have been framed."""
    topic: str = "data"
    display: Mapping[str, Setting] = field(default_factory=dict)
    """Overlays, the open steps and the like; see core.document.options."""
    unaided: tuple[OwnLine | float, ...] = ()
    """The lines and σ that the user has tried since the fit was hidden."""
    other: OtherLook | None = None


@dataclass(frozen=True)
class Scene:
    """One table with its model, marks, texts and look."""

    data: Data = field(default_factory=Data)
    model: Model = LINE
    name: str = "Scene 1"  # not translated
    """A key may hold the name, so its default is the same in every language. A new scene takes `scene_name`."""
    caption: str = ""
    """The scene's caption. Like every text but the name, it is markup; see core.base.markup."""
    question: Question | None = None
    marks: Marks = Marks()
    shelves: tuple[Shelf, ...] = ()
    settings: Mapping[str, Setting] = field(default_factory=dict)
    """The topics' undoable settings; see core.document.options."""
    look: Look = Look()
    id: int = 0
    compared: Compared | None = None
    """The groups or scenes that the Compare step shows. It is None until the user chooses."""
    other: OtherSide | None = None
    title: str = ""
    """The name as it was typed, if that holds markup."""
    try_this: str = ""
    notes: str = ""
    """The notes that only the speaker sees."""
    text_only: bool = False
    questions: tuple[SheetQuestion, ...] = ()
    """The scene's worksheet questions. They are separate from `question`, which the reveal answers."""
    variation: Variation | None = None
    as_issued: "Scene | None" = None
    """The scene as it was handed out, without its texts. Only a student's copy has one."""
    derived: DerivedNumbers = ()
    goal: Goal | None = None

    def with_id(self, own: int, others: Mapping[int, int]) -> "Scene":
        """Returns the scene with a new id. `others` gives the new ids of the scenes that it may refer to."""
        other = self.look.other and replace(self.look.other, display=with_row_ids(self.look.other.display, others))
        look = replace(self.look, display=with_row_ids(self.look.display, others), other=other)
        return replace(self, id=own, look=look, compared=self.compared and self.compared.with_ids(others))

    @cached_property
    def heading(self) -> str:
        """The name as markup. What was added to it, such as "(copy)", follows the title."""
        start = plain(self.title)
        return self.title + escaped(self.name[len(start) :]) if self.name.startswith(start) else escaped(self.name)

    @property
    def tables(self) -> tuple[Table, ...]:
        """The tables of both sides of the reveal, and the one that a student was issued."""
        held = self.data, self.other and self.other.data, self.as_issued and self.as_issued.data
        return tuple(data.table for data in held if data)

    @property
    def plane(self) -> Plane:
        return Plane(self.data.roles.x, self.data.roles.y, self.data.scale("x"), self.data.scale("y"))

    @property
    def extremes(self) -> tuple[Floats, Floats]:
        """Some x and y whose ranges are those of the points."""
        x, y = np.hstack([np.empty((2, 0)), *(block.extremes for block in self.points.blocks)])
        return x, y

    @property
    def framing(self) -> View:
        """The view around all the points."""
        return View.around(*self.extremes)

    @property
    def points(self) -> Points:
        return self.data.points

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.data.groups

    @property
    def grouped(self) -> bool:
        return self.data.grouped

    @property
    def x_axis(self) -> Axis:
        return self.data.axes[0]

    @property
    def y_axis(self) -> Axis:
        return self.data.axes[1]

    @property
    def credit(self) -> str:
        """Where the data came from, or that they are simulated."""
        return credit_of(self.data.table.origin)


@dataclass(frozen=True)
class HandOut:
    """A master's record of what it issued to some students. Their files are marked and remade from it."""

    id: str
    """An id that is the same in every saved version of the master, so that two versions' records can be merged."""
    title: str
    master: Master
    scenes: tuple[Scene, ...]
    """The master's scenes as they were. They share their cells with it, so a record adds little to the file."""
    edition: str = ""
    """The digest that the students' files carry. It is empty for what a master of format 2 may have handed out."""
    students: tuple[Student, ...] = ()
    corrections: tuple[SheetQuestion, ...] = ()
    """Issued questions with their corrected solutions, kept for when the master no longer has those questions."""
    class_name: str = ""
    """The class that these students belong to. It is empty if the instructor named none."""


@dataclass(frozen=True)
class Document:
    scenes: tuple[Scene, ...] = (Scene(),)
    open_scene: int = 0
    """The position of the scene that a window opens on."""
    master: Master | None = None
    issued: Issued | None = None
    student: str = ""
    responses: Mapping[str, str] = field(default_factory=dict)
    """The answers as they were typed, by question key. Like the name and the figures, they are outside undo."""
    figures: Mapping[str, bytes] = field(default_factory=dict)
    """The PNGs that are attached to answers."""
    conclusions: Mapping[str, str] = field(default_factory=dict)
    """What the user wrote for the lab report, by the id of its scene. It too is outside undo."""
    hand_outs: tuple[HandOut, ...] = ()
    """The master's records of what it issued, oldest first. They too are outside undo."""

    def __post_init__(self) -> None:
        if not 1 <= len(self.scenes) <= MAX_SCENES:
            raise RefusedError(tr("A document holds from 1 to {limit} scenes.", limit=MAX_SCENES))

    @staticmethod
    def of(*scenes: Scene) -> "Document":
        return Document(scenes).renumbered

    def with_scenes(self, scenes: Iterable[Scene], open_scene: int = 0) -> "Document":
        return replace(self, scenes=tuple(scenes), open_scene=open_scene)

    def with_answers_of(self, other: "Document") -> "Document":
        """Takes all that is outside undo from the other: a student's answers, and a master's hand-outs."""
        return replace(
            self,
            student=other.student,
            responses=other.responses,
            figures=other.figures,
            conclusions=other.conclusions,
            hand_outs=other.hand_outs,
        )

    def map_scenes(self, change: Callable[[Scene], Scene]) -> "Document":
        """Changes every scene in the document, including those that record what was issued."""

        def changed(scene: Scene) -> Scene:
            return change(replace(scene, as_issued=changed(scene.as_issued)) if scene.as_issued else scene)

        hand_outs = tuple(replace(each, scenes=tuple(map(changed, each.scenes))) for each in self.hand_outs)
        return replace(self, scenes=tuple(map(changed, self.scenes)), hand_outs=hand_outs)

    @property
    def answers(self) -> object:
        """All that `with_answers_of` takes, for telling whether it has changed."""
        return self.student, self.responses, self.figures, self.conclusions, self.hand_outs

    @property
    def questions(self) -> list[tuple[int, SheetQuestion]]:
        """The worksheet's questions in the order of their numbers, each with its scene's position."""
        return [(index, question) for index, scene in enumerate(self.scenes) for question in scene.questions]

    @property
    def renumbered(self) -> "Document":
        """The document with each scene's position as its id."""
        places = {scene.id: index for index, scene in enumerate(self.scenes)}
        scenes = tuple(scene.with_id(index, places) for index, scene in enumerate(self.scenes))
        written = {str(index): text for index, scene in enumerate(self.scenes) if (text := self.conclusions_of(scene))}
        return replace(self, scenes=scenes, conclusions=written)

    def conclusions_of(self, scene: Scene) -> str:
        return self.conclusions.get(str(scene.id), "")

    def with_conclusions(self, scene: Scene, text: str) -> "Document":
        written = {**self.conclusions, str(scene.id): text}
        return replace(self, conclusions={key: each for key, each in written.items() if each})

    @property
    def chunk_sizes(self) -> dict[int, int]:
        """The number of cells in each chunk, keyed by the chunk's identity so that shared chunks count once."""
        tables = {id(table): table for scene in self.scenes for table in scene.tables}
        return {key: len(chunk) for table in tables.values() for key, chunk in table.arrays.items()}

    def check_size(self) -> None:
        if sum(self.chunk_sizes.values()) > MAX_DOCUMENT_CELLS:
            raise RefusedError(
                tr(
                    "A document holds at most {limit} cells.",
                    limit=show_count(MAX_DOCUMENT_CELLS),
                )
            )

    def with_scene(self, index: int, scene: Scene) -> "Document":
        scene = replace(scene, id=self.scenes[index].id)
        return replace(self, scenes=(*self.scenes[:index], scene, *self.scenes[index + 1 :]))


def scene_name(number: int) -> str:
    """Returns the name of a new scene, in the user's language."""
    return tr("Scene {number}", number=number)


def fitted_flags(block: Block, scene: Scene) -> Flags:
    """Flags the rows that are in the fit, which means that neither they nor their group are left out."""
    if all(group.included for group in scene.groups):
        return block.included
    flags: Flags = block.included & np.array([group.included for group in scene.groups])[block.group]
    return flags
