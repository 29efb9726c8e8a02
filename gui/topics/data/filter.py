"""The filter: a line for each condition, and a button that adds one."""

from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtWidgets import QHBoxLayout, QMenu, QVBoxLayout, QWidget

from core.base.language import tr, trc
from core.base.limits import RefusedError
from core.document.column import Column
from core.document.recipe import MOST_CONDITIONS, Condition, Relation
from core.editing.columns import set_filter
from core.tables.parsing.conditions import condition_of
from core.topics.data.filters import first_condition, with_relation
from gui.session.session import Session
from gui.widgets.controls import Binding, Choice, Field
from gui.widgets.layout import button, column, fill, row
from gui.widgets.menus import fill_on_opening
from gui.widgets.searchable import add_searchable
from gui.widgets.text import Readout, tooltip
from gui.widgets.typing import typed_in

_FOR_TEXT: dict[Relation, str] = {"=": trc("filter relation", "is"), "!=": trc("filter relation", "is not")}
_FOR_NUMBERS: dict[Relation, str] = {
    ">=": trc("filter relation", "at least"),
    ">": trc("filter relation", "above"),
    "<=": trc("filter relation", "at most"),
    "<": trc("filter relation", "below"),
    **_FOR_TEXT,
}
_FOR_MOMENTS: dict[Relation, str] = {
    ">=": trc("filter relation for dates", "from"),
    ">": trc("filter relation for dates", "after"),
    "<=": trc("filter relation for dates", "up to"),
    "<": trc("filter relation for dates", "before"),
    **_FOR_TEXT,
}
_FOR_BLANKS: dict[str, str] = {
    "= blank": trc("filter relation", "is blank"),
    "!= blank": trc("filter relation", "is not blank"),
}
_FROM_FORMAT_2: dict[Relation, str] = {"filled !=": trc("filter relation", "not blank or")}
_MOST_LISTED = 200


class ConditionLine(QWidget):
    def __init__(self, session: Session, place: int) -> None:
        super().__init__()
        self._session, self._place = session, place
        self.name = Readout()
        self.relation = Choice(tr("Relation"), Binding(self._relation_key, self._take_relation), {})
        self.listed = Choice(tr("Value"), Binding(lambda: self._now.value, self._take_listed), {})
        typed = Binding(self._typed_text, self._take_typed)
        self.typed = Field(tr("Value"), typed, session.notice.emit)
        self.remove = button("×", self._replace, tr("Take this condition off."), role="link")
        self.remove.setAccessibleName(tr("Take this condition off"))
        fill(QHBoxLayout(self), ((self.name, 5), (self.relation, 4), (self.listed, 4), (self.typed, 4), self.remove), 4)

    @property
    def _now(self) -> Condition:
        return self._session.scene.data.where[self._place]

    @property
    def _column(self) -> Column:
        return self._session.scene.data.table.columns[self._now.column]

    def _replace(self, *new: Condition) -> None:
        where = self._session.scene.data.where
        where = (*where[: self._place], *new, *where[self._place + 1 :])
        self._session.edit(tr("Change filter"), lambda scene: set_filter(scene, where))

    def _relation_key(self) -> str:
        return self._now.relation + " blank" if self._now.value is None else self._now.relation

    def _take_relation(self, key: str) -> None:
        relation = cast(Relation, key.removesuffix(" blank"))
        if key in _FOR_BLANKS:
            self._replace(Condition(self._now.column, relation, None))
            return
        try:
            self._replace(with_relation(self._session.scene.data, self._now, relation))
        except RefusedError as refusal:
            self._session.notice.emit(str(refusal))
            self.relation.sync()

    def _take_listed(self, value: float | None) -> None:
        self._replace(replace(self._now, value=value))

    def _typed_text(self) -> str:
        return "" if self._now.value is None else self._column.text(self._now.value)

    def _take_typed(self, text: str) -> None:
        now, table = self._now, self._session.scene.data.table
        self._replace(condition_of(table, now.column, now.relation, text, partial(typed_in, self)))

    def sync(self, concealed: bool) -> None:
        kind, texts = self._column.kind, self._column.labels.texts
        is_listed = kind == "text" and len(texts) <= _MOST_LISTED
        self.name.set_text(tr("A condition on the hidden groups") if concealed else self._column.name)
        self.name.setToolTip(tooltip(self.name.text()))
        usual = {"text": _FOR_TEXT, "number": _FOR_NUMBERS}.get(kind, _FOR_MOMENTS)
        relations = usual | _FROM_FORMAT_2 if self._now.relation in _FROM_FORMAT_2 else usual
        self.relation.offer(dict([*relations.items(), *_FOR_BLANKS.items()]))
        order = sorted(range(len(texts)), key=lambda place: texts[place].casefold()) if is_listed else []
        self.listed.offer({float(place): texts[place][:60] for place in order})
        value = None if self._now.value is None else self.listed if is_listed else self.typed
        for control in (self.relation, self.listed, self.typed):
            wanted = control in (self.relation, value)
            control.setVisible(wanted and not concealed)
            control.sync()


class Filter(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.lines: list[ConditionLine] = []
        self._lines = column(spacing=4)
        self.add = button("", lambda: None, tr("Keep only the rows that meet a condition on a column."))
        self.add.setMenu(fill_on_opening(QMenu(self), self._list_columns))
        self.setAccessibleName(trc("noun", "Filter"))
        fill(QVBoxLayout(self), (self._lines, row(self.add, None)), 4)

    def _list_columns(self, menu: QMenu) -> None:
        data = self._session.analysis.scene.data
        add_searchable(menu, {index: data.table.columns[index].name for index in data.shown_columns}, None, self._add)

    def _add(self, index: int) -> None:
        session, place = self._session, len(self._session.scene.data.where)
        session.edit(tr("Filter rows"), lambda s: set_filter(s, (*s.data.where, first_condition(s.data, index))))
        self.sync()
        if place < len(session.scene.data.where) and (typed := self.lines[place].typed).isVisibleTo(self):
            typed.setFocus()
            typed.selectAll()

    def sync(self) -> None:
        data, box = self._session.analysis.scene.data, self._lines.layout()
        while box is not None and len(self.lines) < len(data.where):
            self.lines.append(ConditionLine(self._session, len(self.lines)))
            box.addWidget(self.lines[-1])
        for line in self.lines[len(data.where) :]:
            line.typed.setModified(False)  # What is half typed goes with its condition.
            line.hide()
        for line, condition in zip(self.lines, data.where, strict=False):
            line.sync(concealed=condition.column not in data.shown_columns)
            line.show()
        self._lines.setVisible(bool(data.where))
        self.add.setText(tr("Add a condition…") if data.where else tr("Filter rows…"))
        self.add.setVisible(len(data.where) < MOST_CONDITIONS and not self._session.presenting)
