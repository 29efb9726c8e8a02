"""The open scene's questions, in a column of their own that can be folded away."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.base.language import tr
from core.document.worksheet import SheetQuestion, Solution, new_key
from core.editing.questions import with_question
from gui.base.theme import theme
from gui.session.session import Session
from gui.widgets.actions import Actions
from gui.widgets.layout import button, column, fill, rule
from gui.widgets.typing import give_up_focus
from gui.worksheets.sheet import QuestionSheet

_WIDTH, _SHARE, _FOLDED_WIDTH = 310, 0.22, 26
_ROOM_FOR_ALL = 1200


class QuestionsPanel(QWidget):
    """The column of questions. It is hidden, and its sheet is not built, until a scene has questions."""

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self.sheet: QuestionSheet | None = None
        self._folded = False
        # Translators: It is written downwards, one letter to a line.
        letters = tr("QUESTIONS")
        self.unfold = button("\n".join(f"‹{letters}"), lambda: self._fold(False), tr("Show the questions"), "link")
        self.unfold.setAccessibleName(tr("Show the questions"))
        self._edge, self._box = column(self.unfold, None, margins=(0, 6)), QHBoxLayout(self)
        fill(self._box, (rule(upright=True), (self._edge, 1)), 0)
        self._was_presenting = False
        session.scene_entered.connect(self._enter_scene)
        self.hide()

    @property
    def crowds_side(self) -> bool:
        """Says whether the window is too narrow for this panel, the plot and the fit's column all at once."""
        return not (self._folded or self.isHidden()) and self.window().width() < theme().px(_ROOM_FOR_ALL)

    def _enter_scene(self) -> None:
        """Folds a master's questions when a presentation ends, since the class could see their answers."""
        self._fold(self._was_presenting and not self._session.document.issued)
        self._was_presenting = self._session.presenting

    def _fold(self, folded: bool) -> None:
        self._folded = folded
        self._session.request_refresh()

    def add_question(self) -> None:
        session, question = self._session, SheetQuestion(new_key(), "number", solution=Solution("slope"))
        index = session.scene_index
        if session.edit_document(tr("Add question"), lambda document: with_question(document, index, question), index):
            self._open_editor(question.key)

    def edit_question(self, number: int) -> None:
        index, question = self._session.document.questions[number - 1]
        self._session.go_to(index)
        self._open_editor(question.key)

    def go_to_unanswered(self) -> None:
        """Goes to the next question that a student has not answered, in any scene."""
        self._fold(False)
        self._built_sheet().resume()

    def _open_editor(self, key: str) -> None:
        self._fold(False)
        self.refresh()
        if self.sheet:
            self.sheet.edit(key)

    def refresh(self) -> None:
        session = self._session
        # A master's editors hold the answers, which a class must not see.
        is_wanted = bool(session.scene.questions) and bool(session.document.issued or not session.presenting)
        if not is_wanted:
            give_up_focus(self)
        self.setVisible(is_wanted)
        if not is_wanted:
            return
        sheet = self._built_sheet()
        self._edge.setVisible(self._folded)
        sheet.setHidden(self._folded)
        if not self._folded:
            sheet.fold.setText(tr("Show the fit's numbers ›") if self.crowds_side else tr("Fold ›"))
            sheet.refresh()
        self._fit_width()

    def _built_sheet(self) -> QuestionSheet:
        if self.sheet is None:
            self.sheet = QuestionSheet(self._session, self._actions, lambda: self._fold(True))
            self._box.addWidget(self.sheet, 1)
            self.sheet.laid_out.connect(self._fit_width)
        return self.sheet

    def _fit_width(self) -> None:
        """Takes the usual width, or more if the language's words need it."""
        needed = self.sheet.least_width + 1 if self.sheet else 0
        wide = max(theme().px(_WIDTH), round(_SHARE * self.window().width()), needed)
        self.setFixedWidth(theme().px(_FOLDED_WIDTH) if self._folded else wide)
