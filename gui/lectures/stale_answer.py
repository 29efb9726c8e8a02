"""The line above an answer that says that its data have changed, and offers them back."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QWidget

from core.base.language import tr, trc
from core.editing.prepared import Change, change_under_answer, with_prepared_data
from gui.base.theme import theme
from gui.session.session import Session
from gui.widgets.layout import button, fill
from gui.widgets.text import Label, tooltip

_WORDS: dict[Change, tuple[str, str]] = {
    "data": (tr("The data have changed."), trc("the data", "Put them back")),
    "model": (tr("The model has changed."), trc("the model", "Put it back")),
    "settings": (tr("A setting has changed."), trc("a setting", "Put it back")),
}
_WHY = tr("The answer was written for the scene as it was prepared, so it may no longer hold.")
_TIP = tr("Return the points, the model and the marks to how they were prepared. The answer stays on show.")


class StaleAnswerNote(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._words = Label(role="alert")
        self._words.is_tab_stop = True
        self._words.setToolTip(tooltip(_WHY))
        self._put_back = button("", self._restore, _TIP, "link")
        self._box = QHBoxLayout(self)
        fill(self._box, (self._words, self._put_back, None), spacing=4)
        self._box.setAlignment(self._put_back, Qt.AlignmentFlag.AlignLeft)
        self.hide()

    def text(self) -> str:
        return self._words.text()

    def refresh(self, writing: bool) -> None:
        prepared = None if writing else self._session.answered_scene
        change = prepared and change_under_answer(self._session.scene, prepared)
        words, action = _WORDS[change] if change else ("", "")
        self._words.setText(words)
        self._put_back.setText(action)

    def height_for(self, width: int) -> int:
        """Returns the height of one line of the answer, or of two where the button must go below the words."""
        if not self.text():
            return 0
        self.setContentsMargins(margin := theme().px(5), 0, 0, 0)
        needed = sum(each.sizeHint().width() for each in (self._words, self._put_back))
        fits = margin + needed + self._box.spacing() <= width
        self._box.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)
        return (1 if fits else 2) * QFontMetrics(theme().font()).height() + theme().px(1)

    def _restore(self) -> None:
        if prepared := self._session.answered_scene:
            self._session.edit(tr("Put back the prepared data"), lambda scene: with_prepared_data(scene, prepared))
