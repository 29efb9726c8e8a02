"""The base of every inference step, which needs a line and offers the one action that gives it one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.analysis.analysis import HIDDEN, PENDING
from core.base.language import tr
from core.base.undefined import Undefined
from core.document.conceal import FIT_LOCKED, with_hidden
from core.fitting.fit import Fit, NoFit
from core.library.example_list import FAINT_SLOPE
from core.topics.inference.slope import error_bar_notes, line_of
from gui.session.commands import fit_a_line
from gui.session.session import Session
from gui.steps.example import open_example_at
from gui.steps.step import Step
from gui.widgets.layout import button, column, row
from gui.widgets.text import Label

Remedy = tuple[str, Callable[[], object]]


class LineStep(Step):
    example = FAINT_SLOPE

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.why_not = Label(wrap=True)
        self.unweighted = self.sentence_view("unweighted")
        self.remedy = button("", lambda: self._remedy()[1]())

    def arrange(self, **named: QWidget) -> None:
        """Lays out the named widgets, which give way to the reason and its remedy while there is an obstacle."""
        body = self.stacked(unweighted=self.unweighted, **named)
        self.lay_out(self.unless_empty(body, column(self.why_not, row(self.remedy, None))))

    @property
    def is_empty(self) -> bool:
        return bool(self.obstacle)

    @property
    def line(self) -> Fit | Undefined:
        return line_of(self.analysis)

    @property
    def obstacle(self) -> Undefined | None:
        """The reason why the step cannot run, or None if it can or is only waiting for the fit."""
        line = self.line
        return None if isinstance(line, Fit) or line is PENDING else line

    def _remedy(self) -> Remedy:
        session, obstacle = self.session, self.obstacle
        if obstacle is HIDDEN:
            return tr("Show the fit"), partial(session.look, lambda scene: with_hidden(scene, "fit", False))
        if isinstance(obstacle, NoFit):
            return tr("Open an example"), partial(open_example_at, self, self.example)
        return tr("Fit a line"), partial(fit_a_line, session)

    def refresh(self) -> None:
        if not self.session.hold:
            obstacle = self.obstacle
            self.why_not.setText(obstacle.reason if obstacle else "")
            self.remedy.setText(self._remedy()[0])
            self.remedy.setHidden(obstacle is HIDDEN and FIT_LOCKED.of(self.analysis.scene))
        super().refresh()

    def figure_note(self) -> str:
        if self.obstacle:
            return self.obstacle.reason
        return " ".join([super().figure_note(), *error_bar_notes(self.analysis.scene)])
