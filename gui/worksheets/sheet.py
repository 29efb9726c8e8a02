"""A card for each of a scene's questions, with what goes above and below them."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from core.base.language import tr
from gui.base.guard import guarded
from gui.session.session import Session
from gui.widgets.actions import Actions
from gui.widgets.layout import Scroller, button, column, fill, row, rule
from gui.widgets.scrolling import scroll_to
from gui.widgets.text import Label
from gui.widgets.typing import give_up_focus
from gui.worksheets.answering import AnswerCard
from gui.worksheets.authoring import AuthorCard
from gui.worksheets.footers import AuthorsSettings, StudentsName, StudentsProgress, authors_buttons


@guarded
class QuestionSheet(QWidget):
    laid_out = Signal()
    """Emitted when `least_width` may have changed."""

    def __init__(self, session: Session, actions: Actions, fold: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self.cards: list[AnswerCard | AuthorCard] = []
        self._built_for: object = None
        self._editing: str | None = None
        self._visited: str | None = None
        self.name, self.settings = StudentsName(session), AuthorsSettings(session, actions)
        self.progress, self._buttons = StudentsProgress(session, actions, self.go_to), authors_buttons(actions)
        self._list = column(spacing=10)
        self._content = column(self.name, self._list, self.settings, None, spacing=10, margins=(12, 6))
        self.scroller = Scroller(self._content)
        foot = column(self.progress, self._buttons, margins=(12, 6))
        self.fold = button(tr("Fold ›"), fold, tr("Fold the questions away, to give the plot their room"), "link")
        head = row(Label(tr("Questions"), "heading"), None, self.fold, margins=(12, 6))
        fill(QVBoxLayout(self), (head, (self.scroller, 1), rule(), foot), 0)
        session.scene_entered.connect(self._forget)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        for each in (self, self._content):
            each.installEventFilter(self)

    @property
    def least_width(self) -> int:
        scrolled = self._content.minimumSizeHint().width() + self.scroller.verticalScrollBar().sizeHint().width()
        return max(scrolled, self.minimumSizeHint().width())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.laid_out.emit()
        return False

    def _forget(self) -> None:
        self._built_for = self._editing = None
        self.scroller.verticalScrollBar().setValue(0)

    def edit(self, key: str | None) -> None:
        self._editing = key
        self._bring_up(key)

    def go_to(self, number: int) -> None:
        index, question = self._session.document.questions[number - 1]
        self._session.go_to(index)
        self._bring_up(question.key)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        for card in self.cards:
            if new and card.isAncestorOf(new):
                self._visited = card.question.key

    def resume(self) -> None:
        """Goes back to the question that last had the focus or, if that is answered, on to one that is not."""
        numbers = {each.key: number for number, (_, each) in enumerate(self._session.document.questions, 1)}
        self.progress.go_on(numbers.get(self._visited or "", 1))

    def _go_on(self, key: str) -> None:
        """Moves the focus to the next answer, since outside an answer a digit or a letter is a command."""
        following = dict(pairwise(card.question.key for card in self.cards))
        self._bring_up(following.get(key))

    def _bring_up(self, key: str | None) -> None:
        self.refresh()
        for card in (card for card in self.cards if card.question.key == key):
            card.take_focus()
            scroll_to(card, card.rect)

    def _build(self, is_student: bool) -> None:
        give_up_focus(self)
        for card in self.cards:
            card.hide()
            card.deleteLater()
        session, layout = self._session, self._list.layout()
        assert layout is not None
        self.cards = [
            AnswerCard(session, question, self._go_on) if is_student else AuthorCard(session, question, self.edit)
            for question in session.scene.questions
        ]
        for card in self.cards:
            layout.addWidget(card)
            card.show()

    def refresh(self) -> None:
        session, document = self._session, self._session.document
        is_student = document.issued is not None
        if self._built_for != (state := (is_student, [question.key for question in session.scene.questions])):
            self._built_for = state
            self._build(is_student)
        first = 1 + sum(len(scene.questions) for scene in document.scenes[: session.scene_index])
        for number, card in enumerate(self.cards, first):
            if isinstance(card, AuthorCard):
                card.set_open(card.question.key == self._editing)
            card.refresh(number)
        for part in (self.name, self.progress, self.settings, self._buttons):
            part.setVisible(is_student == (part in (self.name, self.progress)))
        for live in (self.name, self.progress) if is_student else (self.settings,):
            live.refresh()
