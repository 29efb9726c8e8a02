"""All that a master has handed out: which hand-out a file or a student belongs to, and with which solutions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from core.base.language import tr
from core.base.lazy import cached_property
from core.base.limits import RefusedError
from core.base.undefined import Undefined
from core.document.carried import with_carried
from core.document.records import check_is_no_copy, new_hand_out
from core.document.scene import Document, HandOut
from core.document.worksheet import Issued, SheetQuestion, Solution, Student
from core.editing.corrections import corrections_of, mended_text
from core.tables.parsing.cells import tidy
from core.worksheets.copies import COMMON, Worksheet
from core.worksheets.roll import Roll
from core.worksheets.variants import identity, identity_of


def questions_of(sheets: Iterable[Worksheet]) -> list[SheetQuestion]:
    """Returns each question once, in the order in which they were first issued."""
    return list({question.key: question for sheet in sheets for question in sheet.questions}.values())


def _marking_of(question: SheetQuestion) -> object:
    return question.digits, question.tolerance, question.unit, replace(question.solution or Solution(), hint="")


def _answer_of(question: SheetQuestion) -> object:
    return replace(question.solution or Solution(), hint="", carried="")


def _with_right_answers(
    record: HandOut, issued: dict[str, SheetQuestion], corrections: Iterable[SheetQuestion]
) -> dict[str, SheetQuestion]:
    """Returns, by key, those of the corrections whose solutions give an answer on the data as issued."""
    found = {each.key: each for each in corrections if each.key in issued}
    changed = [each for key, each in found.items() if _marking_of(each) != _marking_of(issued[key])]
    trial = Worksheet(record, changed).key_for(COMMON) if changed else {}
    unfit = {each.key for each in changed if isinstance(trial[each.key], Undefined)}
    return {key: each for key, each in found.items() if key not in unfit}


class HandOuts:
    def __init__(self, document: Document) -> None:
        check_is_no_copy(document)
        if not document.hand_outs:
            new_hand_out(document, "")  # This refuses a document that is no master.
        self._document = document
        self._listed = {each.id: set(map(identity_of, each.students)) for each in document.hand_outs}
        self._rolls: dict[str | None, Roll] = {}
        self._sheets: dict[str, Worksheet] = {}
        self.corrected: set[str] = set()
        """The keys of the questions whose solutions have been corrected, in the hand-outs that were asked for."""
        self.uncorrected: set[str] = set()
        """The keys of those whose present solutions do not fit what was issued, and so are not used."""

    def sheet_of(self, record: HandOut) -> Worksheet:
        """Returns that hand-out, with the corrections that the master has made since."""
        if record.id not in self._sheets:
            issued = {each.key: each for each in Worksheet(record).questions}
            present = corrections_of(record, self._document)
            usable = _with_right_answers(record, issued, filter(None, present.values()))
            questions = _with_right_answers(record, issued, record.corrections) | usable
            self.uncorrected |= present.keys() - usable.keys()
            self.corrected |= {key for key, each in questions.items() if _marking_of(each) != _marking_of(issued[key])}
            # A question's points follow the master even where its solution cannot.
            texts = {}
            for _, now in self._document.questions:
                if (then := questions.get(now.key) or issued.get(now.key)) and then.kind == now.kind:
                    questions[now.key] = replace(then, points=now.points)
                if now.key in usable:
                    has_new_answer = _answer_of(usable[now.key]) != _answer_of(issued[now.key])
                    texts[now.key] = mended_text(issued[now.key], now, has_new_answer)
            self._sheets[record.id] = Worksheet(record, questions.values(), texts)
        return self._sheets[record.id]

    @property
    def classes(self) -> list[str]:
        """The names of the classes, oldest first. A class that was given no name has an empty one."""
        return list(dict.fromkeys(each.class_name for each in self._document.hand_outs if each.students))

    def class_named(self, name: str) -> str:
        """Returns the name as the master already spells it, or tidied if it is new."""
        return next((each for each in self.classes if identity(each) == identity(name)), tidy(name))

    def class_of(self, students: Sequence[Student]) -> str | None:
        """Returns the one class that lists most of these students, if there is just one."""
        known = {name: sum(self.roll_of(name).find(each) is not None for each in students) for name in self.classes}
        found = [name for name, count in known.items() if 2 * count > len(students)]
        return found[0] if len(found) == 1 else None

    def roll_of(self, class_name: str | None = None) -> Roll:
        """Returns the students of that class, or of all classes."""
        if class_name not in self._rolls:
            records = (each for each in self._document.hand_outs if class_name in (None, each.class_name))
            self._rolls[class_name] = Roll(student for each in records for student in each.students)
        return self._rolls[class_name]

    def _records_for(self, student: Student, class_name: str) -> list[HandOut]:
        """Returns the hand-outs that list this student in this class, latest first."""
        wanted, records = identity_of(student), reversed(self._document.hand_outs)
        return [each for each in records if each.class_name == class_name and wanted in self._listed[each.id]]

    def latest_for(self, student: Student, class_name: str = "") -> Worksheet | None:
        return next(map(self.sheet_of, self._records_for(student, class_name)), None)

    @cached_property
    def _as_recorded(self) -> dict[str, Worksheet]:
        return {each.id: Worksheet(each) for each in self._document.hand_outs}

    @cached_property
    def _unrecorded(self) -> list[Worksheet]:
        """The worksheet that the master would hand out now, if any.

        A master that could not be written has no record, but can still mark with this.
        """
        return [Worksheet.of(self._document)] if self._document.master and self._document.questions else []

    @cached_property
    def _unrecorded_in_format_2(self) -> Worksheet:
        sheet = self._unrecorded[0]
        return Worksheet(sheet.record, (with_carried(each, "") for each in sheet.questions))

    def _candidates(self, issued: Issued, name: str) -> Iterator[Worksheet]:
        own = self._records_for(Student(COMMON if issued.common else name, issued.student_id), issued.class_name)
        yield from (self._as_recorded[each.id] for each in (*own, *self._document.hand_outs))
        yield from self._unrecorded

    def source_of(self, issued: Issued, name: str) -> Worksheet:
        """Returns the hand-out that a student's file came from."""
        for sheet in self._candidates(issued, name):
            if sheet.could_have_issued(issued):
                if sheet not in self._unrecorded:
                    return self.sheet_of(sheet.record)
                # Format 2 carried no errors forward, though a worksheet that comes with the app now may.
                return sheet if issued.edition == sheet.edition else self._unrecorded_in_format_2
        if any(sheet.family == issued.family for sheet in self._candidates(issued, name)):
            raise RefusedError(
                tr("It comes from an earlier or later version of the master, of which this one has no record.")
            )
        raise RefusedError(tr("It belongs to another worksheet."))
