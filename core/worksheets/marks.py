"""A class's marks: what the app made of each answer, with the instructor's decisions laid over that."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from core.base.bidi import isolated
from core.base.language import show_count, tr
from core.base.lazy import cached_property
from core.base.limits import RefusedError
from core.base.undefined import Undefined
from core.document.scene import Document
from core.document.worksheet import SheetQuestion, Student
from core.saving.loader import decoded_submission
from core.tables.parsing.cells import tidy
from core.worksheets.copies import Worksheet
from core.worksheets.decisions import LONGEST_COMMENT, Decision, Decisions, Settlement, StudentDecisions
from core.worksheets.responses import Expected, Judgement
from core.worksheets.returned import FileReader, ReturnedFile, Unmarked
from core.worksheets.variants import identity

Status = Literal["marked", "absent", "conflict"]

NOT_ASKED = Undefined(tr("This student's copy did not have the question."))
_QUOTED_CHARACTERS = 200


def digest_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]


def figure_digest(png: bytes | None) -> str:
    return hashlib.sha256(png).hexdigest() if png else ""


def tidy_points(points: float) -> float:
    """Returns the points without binary rounding errors, and as an integer if they are whole."""
    rounded = round(points, 6)
    return int(rounded) if rounded == int(rounded) else rounded


@dataclass(frozen=True)
class Answer:
    question: SheetQuestion
    response: str
    expected: Expected | Undefined
    figure: str = ""
    """A digest of the attached figure, since a large class's figures would not all fit in memory."""
    verdict: Judgement | None = None
    """It is None for free text, and where the master gives no right answer."""
    decision: Decision | None = None
    outdated: Decision | None = None
    """A decision that does not count, because the answer or the app's verdict has changed since it was made."""

    @property
    def is_given(self) -> bool:
        return bool(self.response.strip() or self.figure)

    @property
    def is_asked(self) -> bool:
        return self.expected is not NOT_ASKED

    @property
    def correct(self) -> bool | None:
        """Whether the app takes the response for right, whatever the instructor has decided."""
        return None if self.verdict is None else self.verdict != "wrong"

    @property
    def digest(self) -> str:
        return digest_of(tidy(self.response), self.figure)

    @property
    def points_by_hand(self) -> float | None:
        """The instructor's points. If the question's worth has changed since, they keep their share of it."""
        if not (decision := self.decision) or decision.points is None or not decision.out_of:
            return None
        return tidy_points(decision.points * self.question.out_of / decision.out_of)

    @property
    def automatic_points(self) -> float | None:
        """The points that the app gives, or None if only a person can."""
        if self.verdict is not None:
            return tidy_points(self.question.out_of) if self.correct else 0
        return 0 if self.expected is None and self.question.out_of and not self.is_given else None

    @property
    def points(self) -> float | None:
        return self.automatic_points if (by_hand := self.points_by_hand) is None else by_hand

    @property
    def out_of(self) -> float:
        """What it adds to the total possible. A question with no right answer adds nothing until it is given points."""
        counts = not isinstance(self.expected, Undefined) or self.points_by_hand is not None
        return tidy_points(self.question.out_of) if counts else 0

    @property
    def is_overruled(self) -> bool:
        return self.verdict is not None and self.points != self.automatic_points

    @property
    def comment(self) -> str:
        return self.decision.comment if self.decision else ""

    @property
    def needs_marking(self) -> bool:
        return self.outdated is not None or (self.points is None and self.out_of > 0)

    def with_decisions(self, decisions: tuple[Decision, ...]) -> "Answer":
        if not (decisions and self.is_asked):
            return self
        digest = self.digest
        if own := next((each for each in decisions if each.is_about(digest, self.verdict)), None):
            return replace(self, decision=own)
        return replace(self, outdated=next((each for each in decisions if not each.is_empty), None))

    def decided(self, points: float | None, comment: str) -> Decision:
        """Returns the decision that gives these points and this comment. None leaves the points to the app."""
        if points is not None and not self.question.out_of:
            raise RefusedError(tr("This question is worth no points. Give it some in the master first."))
        comment = comment.strip()[:LONGEST_COMMENT].encode(errors="replace").decode()
        response = tidy(self.response)[:_QUOTED_CHARACTERS]
        return Decision(self.digest, response, self.verdict, self.question.out_of, points, comment)


@dataclass(frozen=True)
class Marked:
    """One file's marks."""

    source: ReturnedFile
    sheet: Worksheet
    drawn_for: Student
    """The student whose data the file was issued with. It has no name if one file served the whole class."""
    answers: list[Answer]

    @property
    def file(self) -> str:
        return self.source.name

    @cached_property
    def points(self) -> float:
        return tidy_points(sum(answer.points or 0 for answer in self.answers))

    @cached_property
    def out_of(self) -> float:
        return tidy_points(sum(answer.out_of for answer in self.answers))

    @property
    def work(self) -> set[tuple[object, ...]]:
        """Each response and figure. A response comes with its mark, which may differ between two hand-outs."""
        # A carried mark rests on other answers, so it may differ between a draft and the finished file.
        responses = ((each, tidy(each.response)) for each in self.answers)
        typed = {(each.question.key, text, each.verdict == "right") for each, text in responses if text}
        return {*typed, *((each.question.key, each.figure) for each in self.answers if each.figure)}

    @cached_property
    def digest(self) -> str:
        """A digest of the answers, by which the file is known again whatever it is called."""
        given = sorted((each.question.key, each.digest) for each in self.answers if each.is_given)
        return digest_of(self.sheet.edition, given)

    def as_issued(self) -> Document:
        return self.sheet.copy_for(self.drawn_for.name, self.drawn_for.id)

    def figures(self, reader: FileReader) -> dict[str, bytes]:
        """Reads the attached figures from the file again, by question key."""
        wanted = {each.question.key: each.figure for each in self.answers if each.figure}
        found = decoded_submission(reader.read(self.source)).figures if wanted else {}
        if any(figure_digest(found.get(key)) != digest for key, digest in wanted.items()):
            raise RefusedError(tr("{file} has changed since it was marked. Mark again.", file=isolated(self.file)))
        return {key: found[key] for key in wanted}


@dataclass(frozen=True)
class Result:
    """One student, with each of their files that holds some answer that no other has."""

    keys: tuple[str, ...]
    """What the student's decisions are kept under. A second key is from before the student had an id."""
    student: str
    id: str
    class_name: str
    files: list[Marked]
    is_unlisted: bool = False
    """Whether there is a class list that lacks this student."""
    worth: float = 0
    """What the worksheet of an absent student is worth."""
    decisions: StudentDecisions = field(default_factory=StudentDecisions)

    @property
    def label(self) -> str:
        """The name with any id, which tells namesakes apart."""
        if not self.student:
            return tr("No name, in {file}", file=isolated(self.files[0].file))
        return f"{isolated(self.student)} ({self.id})" if self.id else isolated(self.student)

    @cached_property
    def chosen(self) -> int | None:
        """The position of the file that counts, if one does.

        A choice holds until a file comes that the instructor has not seen. One that was passed over never counts just
        because it is the only one left.
        """
        if not (settlement := self.decisions.settlement):
            return 0 if len(self.files) == 1 else None
        digests = [each.digest for each in self.files]
        if not set(digests) <= set(settlement.among):
            return 0 if len(digests) == 1 else None
        return digests.index(settlement.chosen) if settlement.chosen in digests else None

    @cached_property
    def counted(self) -> Marked | None:
        """The file that counts, with the instructor's decisions."""
        if self.chosen is None:
            return None
        marked, decided = self.files[self.chosen], self.decisions.answers
        if not decided:
            return marked
        return replace(
            marked, answers=[each.with_decisions(decided.get(each.question.key, ())) for each in marked.answers]
        )

    @property
    def status(self) -> Status:
        return "marked" if self.counted else "conflict" if self.files else "absent"

    @property
    def out_of(self) -> float:
        return (self.counted or self.files[0]).out_of if self.files else tidy_points(self.worth)

    def decisions_in(self, decisions: Decisions) -> StudentDecisions:
        return next((decisions[key] for key in self.keys if key in decisions), None) or StudentDecisions()

    def deciding(self, decisions: Decisions, answer: Answer, points: float | None, comment: str) -> Decisions:
        """Returns the decisions with these points and this comment for one of the student's answers."""
        own = self.decisions_in(decisions).with_decision(answer.question.key, answer.decided(points, comment))
        return {**decisions, self.keys[0]: own}

    def settling(self, decisions: Decisions, chosen: int | None) -> Decisions:
        """Returns the decisions with the file at that position as the one that counts, or with none."""
        own, digests = self.decisions_in(decisions), [each.digest for each in self.files]
        among = tuple(dict.fromkeys((*digests, *(own.settlement.among if own.settlement else ()))))
        settlement = Settlement("" if chosen is None else digests[chosen], among)
        return {**decisions, self.keys[0]: replace(own, settlement=settlement)}


@dataclass(frozen=True)
class ClassMarks:
    questions: list[SheetQuestion]
    """The questions of all the files. Each file's answers are in this order."""
    results: list[Result]
    unmarked: list[Unmarked]
    remarks: list[str]
    """Sentences about later edits of the master, and about classes that were left out."""

    def with_decisions(self, decisions: Decisions) -> "ClassMarks":
        def decided(result: Result) -> Result:
            own = result.decisions_in(decisions)
            return result if own is result.decisions or own == result.decisions else replace(result, decisions=own)

        return replace(self, results=list(map(decided, self.results)))

    @property
    def counted(self) -> list[Marked]:
        """The files that count."""
        return [each.counted for each in self.results if each.counted]

    def answers_to(self, place: int) -> Iterator[tuple[Result, Answer]]:
        """Yields each counted answer to the question at that position."""
        counted = ((each, each.counted.answers[place]) for each in self.results if each.counted)
        return ((result, answer) for result, answer in counted if answer.is_asked)

    @cached_property
    def left_to_mark(self) -> list[int]:
        """How many answers to each question wait for the instructor."""
        return [sum(each.needs_marking for _, each in self.answers_to(place)) for place in range(len(self.questions))]

    @property
    def unfinished(self) -> list[str]:
        """A sentence for each kind of work that waits for the instructor."""
        conflicts = sum(each.status == "conflict" for each in self.results)
        answers, sentences = sum(self.left_to_mark), []
        if conflicts:
            sentences.append(tr("Conflicts to settle: {count}.", count=show_count(conflicts)))
        if answers:
            sentences.append(tr("Answers to mark: {count}.", count=show_count(answers)))
        return sentences

    @cached_property
    def notes(self) -> list[str]:
        """All that the instructor should know about how these marks came about, as sentences."""
        notes = list(self.remarks)
        for place in range(len(self.questions)):
            given = ((each.decision, each.question) for _, each in self.answers_to(place))
            if any(own and own.points is not None and own.out_of != asked.out_of for own, asked in given):
                notes.append(
                    tr(
                        "Question {number}'s worth has changed, so the points that you gave are scaled to it.",
                        number=place + 1,
                    )
                )
        return notes

    def earlier_comments(self, place: int) -> list[tuple[str, float | None]]:
        """Returns a question's comments, the most used first, each with the points that usually went with it.

        One that names its student is left out, so that the name does not reach a classmate.
        """
        used: dict[str, Counter[float | None]] = {}
        for result, answer in self.answers_to(place):
            if answer.comment and not _names(answer.comment, result):
                used.setdefault(answer.comment, Counter())[answer.points_by_hand] += 1
        ranked = sorted(used.items(), key=lambda each: (-each[1].total(), each[0]))
        return [(comment, points.most_common(1)[0][0]) for comment, points in ranked]


def _names(comment: str, result: Result) -> bool:
    def words(text: str) -> set[str]:
        return set("".join(char if char.isalnum() else " " for char in identity(text)).split())

    own = {word for word in words(f"{result.student} {result.id}") if len(word) > 1}
    return bool(own & words(comment)) or (not result.student.isascii() and result.student in comment)
