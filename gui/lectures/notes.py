"""The speaker's own window: this scene's notes and answer, and the scene that comes next."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import (
    QAction,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from core.analysis.analysis import Analysis, Pending
from core.base.language import tr, trc
from core.base.markup import NO_NUMBERS, Numbers, escaped, keys_in
from core.document.conceal import as_answer_key_shows, awaits_reveal
from core.document.scene import Scene
from core.editing.texts import text_of
from core.results.results import Results
from core.topics.catalogue import live_numbers
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.base.worker import Worker
from gui.canvas.keyboard import TURNING_KEYS
from gui.lectures.field import Pane, Prose, SceneTextField, Style, Typesetter
from gui.lectures.thumbnails import Thumbnails
from gui.panels.key_list import KeyFlag, insert_button
from gui.session.background import BackgroundRunner, results_of
from gui.session.session import Session
from gui.widgets.layout import row

_Key = Qt.Key
_CLICKER = TURNING_KEYS | {_Key.Key_PageDown: "next", _Key.Key_PageUp: "previous"}
_MARGIN, _BELOW = 12, 104
_NEXT = trc("heading over the next scene", "Next")


@guarded
class NotesWindow(QWidget):
    """The speaker's window. It has no parent, since sharing a window may also share those that it owns."""

    def __init__(self, main: QWidget, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._actions, self._thumbnails = session, actions, Thumbnails.of(session)
        self._main, self._fitter = main, Worker(self)
        self.title, self.answer, self.next = Prose(tr("This scene")), Prose(trc("noun", "Answer")), Prose(_NEXT)
        self.notes = SceneTextField(
            self, session, "notes", trc("the speaker's", "Notes"), tr("Click to write what only you will see")
        )
        self.notes.entered.connect(self.refresh)
        self.notes.left.connect(self.notes.stop)
        self._now, self._then = Pane(self, (self.title, self.notes, self.answer)), Pane(self, (self.next,))
        self._now.gap = 10
        self._answer_runner = BackgroundRunner(session)
        self._answer_runner.setParent(
            self
        )  # It works on the other side of the reveal, so the session must not share it.
        self.flag, self._insert = KeyFlag(session), insert_button(self.notes.insert_number)
        self._footer = row(self._insert, (self.flag, 1000), None, spacing=8)
        self._footer.setParent(self)
        self.addActions([actions["present"], actions["save"]])
        self.setWindowTitle(tr("Speaker's notes"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(320, 260)
        self.resize(440, 420)
        if spare := [screen for screen in QGuiApplication.screens() if screen is not main.screen()]:
            self.move(spare[0].availableGeometry().center() - self.rect().center())
        main.destroyed.connect(self.deleteLater)
        session.changed.connect(self.refresh)
        self._thumbnails.arrived.connect(self.update)

    def open(self) -> None:
        self.showNormal()
        self.raise_()
        self.activateWindow()
        self.setFocus()
        self.refresh()

    @property
    def _next_scene(self) -> Scene | None:
        return next(iter(self._session.document.scenes[self._session.scene_index + 1 :]), None)

    def _numbers_after(self, answer: str) -> Numbers:
        """Returns the numbers in an answer as they will be after the reveal."""
        if not keys_in(answer):
            return NO_NUMBERS
        analysis = Analysis(scene := as_answer_key_shows(self._session.scene))
        if analysis.slow:
            self._fitter.start(analysis.prepare, lambda _: self.refresh())
            analysis = Pending(scene)
        return live_numbers(Results(analysis, self._answer_runner, document=self._session.document), answer)

    def refresh(self) -> None:
        session, colours = self._session, theme()
        if not self.isVisible() or session.dragging:
            return
        if self.styleSheet() != (sheet := self._main.styleSheet()):
            self.setStyleSheet(sheet)
        scene, following, answer = session.scene, self._next_scene, text_of(session.scene, "answer")
        size = 1.15 / colours.scale  # the type of a presentation is for the back of the room
        place = f"{session.scene_index + 1}/{len(session.document.scenes)}"
        self.title.show_text(f"{place}  {scene.heading}", NO_NUMBERS, Style(1.15 * size, bold=True))
        self.notes.outlined = not session.presenting
        self._footer.setVisible(not session.presenting)
        self.flag.check(scene.notes)
        if scene.notes or session.presenting:
            self.notes.show_text(scene.notes, live_numbers(results_of(session), scene.notes), Style(size))
        else:
            self.notes.show_text(escaped(self.notes.hint), NO_NUMBERS, Style(size, colours.grey))
        if awaits_reveal(scene):
            headed = tr("**Answer, not yet revealed:** {answer}", answer=answer)
        else:
            headed = tr("**Answer:** {answer}", answer=answer)
        self.answer.show_text(answer and headed, self._numbers_after(answer), Style(size, colours.truth))
        coming = f"{_NEXT}\n**{following.heading}**" if following else tr("This is the last scene.")
        self.next.show_text(coming, NO_NUMBERS, Style(size, colours.muted))
        texts = self.title, self.notes, self.answer, self.next
        Typesetter.of(session).ask([each for text in texts for each in text.formulas_waiting])
        self._thumbnails.ask([following] if following else [])
        self._arrange()

    @property
    def _picture(self) -> QRect:
        return QRect(
            _MARGIN + 4, self.height() - _BELOW + _MARGIN, 120 if self._next_scene else 0, _BELOW - 2 * _MARGIN
        )

    def _arrange(self) -> None:
        wide, bottom = self.width() - 2 * _MARGIN, self.height() - _BELOW - _MARGIN
        least = self._insert.sizeHint().height()
        footer = 0 if self._footer.isHidden() else max(self._footer.heightForWidth(wide), least)
        self._footer.setGeometry(_MARGIN, bottom - footer + _MARGIN // 2, wide, footer)
        self._now.setGeometry(_MARGIN, _MARGIN, self.width() - _MARGIN - 3, bottom - _MARGIN - footer)
        picture = self._picture
        left = picture.right() + 8 if self._next_scene else _MARGIN
        self._then.setGeometry(left, picture.top(), self.width() - left - 3, picture.height())
        for pane in (self._now, self._then):
            pane.lay_out(pane.width())
        self._now.follow_cursor()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), self.height() - _BELOW, tint(theme().paper))
            painter.fillRect(0, self.height() - _BELOW, self.width(), 1, tint(theme().border))
            if following := self._next_scene:
                self._thumbnails.ask([following])
                self._thumbnails.paint(painter, following, self._picture)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Starts typing the notes on a click anywhere above the next scene's picture."""
        if event.button() == Qt.MouseButton.LeftButton and event.position().y() < self.height() - _BELOW:
            self.notes.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if name := _CLICKER.get(_Key(event.key())):
            self._actions[name].trigger()
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter):
            self.notes.start()
