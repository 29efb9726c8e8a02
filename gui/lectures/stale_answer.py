"""The line above an answer that says that its data have changed, and offers them back."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.editing.prepared import Change, change_under_answer, with_prepared_data
from gui.base.theme import theme
from gui.session.session import Session
from gui.widgets.layout import button, fill
from gui.widgets.text import Label, tooltip

_WORDS: dict[Change, tuple[str, str]] = {
    "data": ("The data have changed.", "Put them back"),
    "model": ("The model has changed.", "Put it back"),
    "settings": ("The settings have changed.", "Put them back"),
}
_WHY = "The answer was written for the scene as it was prepared, so it may no longer hold."
_TIP = "Return the points, the model and the marks to how they were prepared. The answer stays on show."


class StaleAnswerNote(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._words = Label(role="alert")
        self._words.setToolTip(tooltip(_WHY))
        self._put_back = button("", self._restore, _TIP, "link")
        fill(QHBoxLayout(self), (self._words, self._put_back, None), spacing=8)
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
        self.setContentsMargins(theme().px(5), 0, 0, 0)
        return self._words.sizeHint().height() + theme().px(2) if self.text() else 0

    def _restore(self) -> None:
        if prepared := self._session.answered_scene:
            self._session.edit("Put back the prepared data", lambda scene: with_prepared_data(scene, prepared))
