"""All that a master has handed out: which hand-out a file or a student belongs to, and with which solutions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from core.base.lazy import cached_property
from core.base.limits import RefusedError
from core.base.undefined import Undefined
from core.document.records import check_is_no_copy, new_hand_out
from core.document.scene import Document, HandOut
from core.document.worksheet import Issued, SheetQuestion, Solution
from core.editing.corrections import corrections_of
from core.worksheets.copies import COMMON, Worksheet
from core.worksheets.variants import identity


def questions_of(sheets: Iterable[Worksheet]) -> list[SheetQuestion]:
    """Returns each question once, in the order in which they were first issued."""
    return list({question.key: question for sheet in sheets for question in sheet.questions}.values())


def _marking_of(question: SheetQuestion) -> object:
    return question.digits, replace(question.solution or Solution(), hint="")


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
        self._names = {each.id: {identity(student.name) for student in each.students} for each in document.hand_outs}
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
            self._sheets[record.id] = Worksheet(record, questions.values())
        return self._sheets[record.id]

    def _records_for(self, name: str) -> list[HandOut]:
        """Returns the hand-outs that list this student, latest first."""
        wanted = identity(name)
        return [each for each in reversed(self._document.hand_outs) if wanted in self._names[each.id]]

    def latest_for(self, name: str) -> Worksheet | None:
        return next(map(self.sheet_of, self._records_for(name)), None)

    @cached_property
    def _as_recorded(self) -> dict[str, Worksheet]:
        return {each.id: Worksheet(each) for each in self._document.hand_outs}

    @cached_property
    def _unrecorded(self) -> list[Worksheet]:
        """The worksheet that the master would hand out now, if any.

        A master that could not be written has no record, but can still mark with this.
        """
        return [Worksheet.of(self._document)] if self._document.master and self._document.questions else []

    def _candidates(self, name: str) -> Iterator[Worksheet]:
        yield from (self._as_recorded[each.id] for each in (*self._records_for(name), *self._document.hand_outs))
        yield from self._unrecorded

    def source_of(self, issued: Issued, name: str) -> Worksheet:
        """Returns the hand-out that a student's file came from."""
        for sheet in self._candidates(COMMON if issued.common else name):
            if sheet.could_have_issued(issued):
                return sheet if sheet in self._unrecorded else self.sheet_of(sheet.record)
        if any(sheet.family == issued.family for sheet in self._candidates(name)):
            raise RefusedError(
                "It comes from an earlier or later version of the master, of which this one has no record."
            )
        raise RefusedError("It belongs to another worksheet.")
