"""A student's copy of a master. Each has its own data, and its own right answers."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from core.base.bidi import isolated
from core.base.language import tr
from core.base.lazy import cached_property
from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress, with_progress
from core.document.data import Data
from core.document.records import new_hand_out, noted_as_issued
from core.document.scene import Document, HandOut, Scene
from core.document.worksheet import Issued, Rewording, SheetQuestion, Solution, Student
from core.worksheets.answers import AnswerKey, expected_of
from core.worksheets.editions import described, described_as_in_format_2
from core.worksheets.responses import RightNumber
from core.worksheets.student_scene import student_scene
from core.worksheets.variants import Sides, keyed, variant, with_reveal

COMMON = ""
"""The name whose data go to a class with no list."""


class Worksheet:
    """One hand-out of a master, ready to give copies and right answers. What is the same for all is worked out once."""

    def __init__(
        self, record: HandOut, corrections: Iterable[SheetQuestion] = (), texts: Mapping[str, str] | None = None
    ) -> None:
        """`corrections` are issued questions whose solutions replace the issued ones. They change nobody's data.

        `texts` are mended wordings by question key. Marks show them, but a copy keeps the words that were issued.
        """
        self.record, self.title, self.practice = record, record.title, record.master.practice
        self._secret = record.master.secret
        issued = {question.key: question for scene in record.scenes for question in scene.questions}
        self._questions = issued | {each.key: each for each in corrections if each.key in issued}
        self.questions = [
            replace(each, text=(texts or {}).get(key, each.text)) for key, each in self._questions.items()
        ]
        in_use = {(each.key, words) for each in issued.values() for words in (each.text, *each.choices)}
        self.rewordings = tuple(each for each in record.master.rewordings if (each.question, each.new) in in_use)
        self._scenes = list(map(Sides.of, record.scenes))
        self._same_keys: dict[int, AnswerKey] = {}
        self._same_scenes: dict[int, Scene] = {}
        self._latest_variants: dict[int, tuple[Student, Sides]] = {}
        self.family, self.common = self._digest("family"), self._digest("common")

    @staticmethod
    def of(document: Document, title: str = "") -> "Worksheet":
        """Returns the worksheet that the master would hand out now."""
        return Worksheet(new_hand_out(document, title))

    def _digest(self, *parts: object) -> str:
        return keyed(self._secret, *parts).hex()[:20]

    def _edition(self, describe: Callable[[Sides, tuple[Rewording, ...]], list[object]]) -> str:
        asked = (each for each in self._scenes if each.before.questions)
        drawn = (self._variant(each, Student(COMMON)) if each.variation.source == "sample" else each for each in asked)
        return self._digest("edition", [part for sides in drawn for part in describe(sides, self.rewordings)])

    @cached_property
    def edition(self) -> str:
        """A digest of what students are asked and given. The look and a corrected solution do not change it."""
        return self.record.edition or self._edition(described)

    @cached_property
    def _edition_of_format_2(self) -> str:
        return self._edition(described_as_in_format_2)

    def could_have_issued(self, issued: Issued) -> bool:
        if issued.family != self.family:
            return False
        if not self.record.edition and issued.edition == self._edition_of_format_2:
            return True
        return issued.edition == self.edition

    def _variant(self, master: Sides, student: Student) -> Sides:
        """Keeps each scene's latest variant, since a student's key and copy are often asked for together."""
        latest = self._latest_variants.get(id(master))
        if latest is None or latest[0] != student:
            with _naming_scene_in_refusals(master.before):
                latest = self._latest_variants[id(master)] = student, variant(master, self._secret, student)
        return latest[1]

    def sides_for(self, student: Student) -> list[Sides]:
        """Returns each scene with that student's data, and with all that the author knows of it."""
        return [self._variant(master, student) for master in self._scenes]

    def _key(self, index: int, own: Sides, student: Student) -> AnswerKey:
        master = self._scenes[index]
        is_same = own is master
        if is_same and index in self._same_keys:
            return self._same_keys[index]
        questions = tuple(self._questions[each.key] for each in master.before.questions)
        if master.after is master.before and any(each.follows_reveal for each in questions):
            master = Sides.of(replace(self.record.scenes[index], questions=questions))
            own = with_reveal(own, master, self._secret, student)
        key = {question.key: expected_of(question, master, own) for question in questions}
        return self._same_keys.setdefault(index, key) if is_same else key

    def key_for(self, name: str, student_id: str = "") -> AnswerKey:
        student = Student(name, student_id)
        key: AnswerKey = {}
        for index, master in enumerate(self._scenes):
            if master.before.questions:
                key |= self._key(index, self._variant(master, student), student)
        return key

    def copy_for(self, name: str, student_id: str = "", progress: Progress = no_progress) -> Document:
        student = Student(name, student_id)
        scenes: list[Scene] = []
        tables: dict[Hashable, Data] = {}
        for index, master in enumerate(with_progress(self._scenes, progress)):
            own = self._variant(master, student)
            scene = self._same_scenes.get(index) or noted_as_issued(student_scene(master, own, tables))
            if own is master:
                self._same_scenes[index] = scene
            key = self._key(index, own, student) if self.practice else {}
            questions = tuple(_asked(self._questions[each.key], key) for each in master.before.questions)
            scenes.append(replace(scene, questions=questions))
        issued = Issued(self.title, self.family, self.edition, self.common if name == COMMON else "", self.practice)
        issued = replace(issued, student_id=student_id, class_name=self.record.class_name, rewordings=self.rewordings)
        return Document(tuple(scenes), issued=issued, student=name)


@contextmanager
def _naming_scene_in_refusals(scene: Scene) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        raise RefusedError(tr("Scene “{scene}”: {reason}", scene=isolated(scene.name), reason=refusal)) from None


def _asked(question: SheetQuestion, key: AnswerKey) -> SheetQuestion:
    """Returns the question as a student gets it, with a solution only if the key has one for it."""
    solution = None
    if question.key in key:
        solution = Solution(hint=question.solution.hint if question.solution else "")
        if isinstance(right := key[question.key], RightNumber):
            solution = replace(solution, value=right.value, shown=right.shown, carried=question.carried)
        elif isinstance(right, str):
            solution = replace(solution, choice=question.choices.index(right))
    return replace(question, choices=question.choices if question.kind == "choice" else (), solution=solution)
