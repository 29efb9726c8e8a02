"""The author's control for a choice that follows a number: its limits, and the right choice between them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from core.base.language import tr, trc
from core.document.worksheet import MOST_CHOICES, Solution
from gui.widgets.controls import Binding, Check, Choice, NumberField
from gui.widgets.layout import button, fill, row
from gui.widgets.text import Label


class Ranges(QWidget):
    def __init__(self, binding: Binding[Solution], complain: Callable[[str], object]) -> None:
        super().__init__()
        self._tie, self._complain = binding, complain
        self.limits: list[NumberField] = []
        self.outcomes: list[Choice] = []
        self._names: list[tuple[Label, Label]] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        self._grid.setColumnStretch(1, 1)
        self.ignores_sign = Check(
            tr("Ignore its sign"),
            Binding(
                lambda: binding.read().ignores_sign,
                lambda value: binding.write(replace(binding.read(), ignores_sign=value)),
            ),
            tr("Compares its size alone, so that −0.8 counts as 0.8."),
        )
        self.add = button(tr("Add a limit"), self._add_limit, role="link")
        self.remove = button(tr("Remove"), self._remove_limit, role="link")
        (box := QVBoxLayout(self)).addLayout(self._grid)
        fill(box, (row(self.ignores_sign, None, self.add, self.remove),), 4)

    def _add_limit(self) -> None:
        old = self._tie.read()
        self._tie.write(replace(old, limits=(*old.limits, old.limits[-1] + 1), outcomes=(*old.outcomes, None)))

    def _remove_limit(self) -> None:
        old = self._tie.read()
        self._tie.write(replace(old, limits=old.limits[:-1], outcomes=old.outcomes[:-1]))

    def _write(self, field: str, place: int, value: float | None) -> None:
        """Sets one limit or outcome. A box may commit just after its range is removed, which changes nothing."""
        old = self._tie.read()
        values = tuple(value if at == place else each for at, each in enumerate(getattr(old, field)))
        self._tie.write(replace(old, **{field: values}))  # type: ignore[arg-type]

    def _entry(self, field: str, place: int) -> Binding[float | None]:
        return Binding(lambda: getattr(self._tie.read(), field)[: place + 1][-1], partial(self._write, field, place))

    def _add_row(self) -> None:
        place = len(self.outcomes)
        self._names.append(
            (Label(trc("label of a limit", "Or below") if place else trc("label of a limit", "If below")), Label())
        )
        self.limits.append(
            NumberField(tr("Limit {number}", number=place + 1), self._entry("limits", place), self._complain)
        )
        self.outcomes.append(
            Choice(tr("Right choice in range {number}", number=place + 1), self._entry("outcomes", place), {})
        )
        for line, control in enumerate((self.limits[-1], self.outcomes[-1])):
            self._grid.addWidget(self._names[-1][line], 2 * place + line, 0)
            self._grid.addWidget(control, 2 * place + line, 1)

    def refresh(self, choices: dict[int | None, str]) -> None:
        last = len(self._tie.read().limits)
        while len(self.outcomes) <= last:
            self._add_row()
        rows = zip(self._names, self.limits, self.outcomes, strict=True)
        for place, ((below, name), limit, outcome) in enumerate(rows):
            name.setText(tr("Otherwise") if place == last else trc("label of the right choice below a limit", "it is"))
            name.setVisible(place <= last)
            below.setVisible(place < last)
            limit.setVisible(place < last)
            outcome.setVisible(place <= last)
            outcome.offer(choices)
            limit.sync()
            outcome.sync()
        self.add.setVisible(last + 1 < MOST_CHOICES)
        self.remove.setVisible(last > 1)
        self.ignores_sign.sync()
