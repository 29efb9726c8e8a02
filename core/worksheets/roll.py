"""The students of a class, gathered from all the lists that it was handed out with."""

from collections import defaultdict
from collections.abc import Iterable

from core.document.worksheet import Student
from core.worksheets.variants import identity, identity_of


class Roll:
    def __init__(self, listed: Iterable[Student]) -> None:
        """`listed` runs from the oldest list to the latest, whose spelling of a name wins."""
        self._latest = {identity_of(each): each for each in listed if each.name}
        self._with_ids: dict[str, list[Student]] = defaultdict(list)
        for each in self._latest.values():
            if each.id:
                self._with_ids[identity(each.name)].append(each)
        self.students = list(dict.fromkeys(self.find(each) or each for each in self._latest.values()))
        """Each student once, in the order in which they were first listed."""

    def namesakes(self, name: str) -> list[Student]:
        """Returns the students with ids who have this name."""
        return self._with_ids.get(identity(name), [])

    def find(self, student: Student) -> Student | None:
        """Returns the student as listed, if they are. A name without an id finds the one student who has that name."""
        if not student.id and len(named := self.namesakes(student.name)) == 1:
            return named[0]
        return self._latest.get(identity_of(student))
