"""Turning the labels in a column into groups."""

import unicodedata
from array import array
from collections.abc import Sequence

import numpy as np

from core.arrays import Flags, Ints
from core.document import NO_GROUP, Group
from core.limits import MAX_GROUPS, RefusedError
from core.tables.cells import Cell, quoted, tidy
from core.tables.options import AmbiguousError

# Room for labels that will merge, and for those of footers that will be dropped.
_MOST_SPELLINGS = 20 * MAX_GROUPS


class GroupLabels:
    def __init__(self, column_name: str) -> None:
        self._column_name = column_name
        self._code_of_cell: dict[Cell, int] = {}
        self._code_of_name: dict[str, int] = {}
        self._first_lines: list[int] = []
        self._codes = array("H")

    def append(self, line: int, cell: Cell) -> None:
        if cell not in self._code_of_cell:
            self._learn(line, cell)
        self._codes.append(self._code_of_cell[cell])

    def extend(self, first_line: int, cells: Sequence[Cell], distinct: set[Cell]) -> None:
        if not distinct <= self._code_of_cell.keys():
            for line, cell in enumerate(cells, first_line):
                self.append(line, cell)
            return
        self._codes.frombytes(np.fromiter(map(self._code_of_cell.__getitem__, cells), np.uint16, len(cells)).tobytes())

    def _learn(self, line: int, cell: Cell) -> None:
        code = self._code_of_name.setdefault(tidy(cell) or NO_GROUP, len(self._code_of_name))
        self._code_of_cell[cell] = code
        if code == len(self._first_lines):
            self._first_lines.append(line)
        if len(self._code_of_name) > _MOST_SPELLINGS:
            raise self._too_many()

    def settle(self, kept: Flags, group_case: str | None) -> tuple[Ints, tuple[Group, ...]]:
        """The group of each kept row, and the groups in order of first appearance."""
        codes = np.frombuffer(self._codes, np.uint16)[kept]
        used = np.zeros(len(self._code_of_name), np.bool_)
        used[codes] = True
        spellings = {name: code for name, code in self._code_of_name.items() if used[code]}
        keys = {name: name if group_case == "keep" else _folded(name) for name in spellings}
        if len(set(keys.values())) > MAX_GROUPS:
            raise self._too_many()
        groups: list[Group] = []
        index_of_key: dict[str, int] = {}
        indexes = np.zeros(len(used), np.uint8)
        for name, code in spellings.items():
            index = indexes[code] = index_of_key.setdefault(keys[name], len(groups))
            if index == len(groups):
                groups.append(Group.nth(index, name))
            elif group_case is None:
                raise self._question(self._first_lines[code], name, groups[index].name)
        return indexes[codes], tuple(groups)

    def _too_many(self) -> RefusedError:
        return RefusedError(f"{self._column_name} has more different values than the limit of {MAX_GROUPS} groups.")

    def _question(self, line: int, name: str, earlier: str) -> AmbiguousError:
        how = "letter case" if name.casefold() == earlier.casefold() else "letter case, width or a final full stop"
        question = f"Line {line}: the groups {quoted(name)} and {quoted(earlier)} differ only in {how}. Keep both?"
        return AmbiguousError("group_case", question, (("keep", "Keep them apart"), ("merge", "Merge them")))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")
