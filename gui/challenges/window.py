"""The window of the challenges. It covers the main window, and shares nothing with the open document."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QPushButton, QStackedWidget, QVBoxLayout, QWidget

from core.base.language import tr, trc
from core.challenges.catalogue import CHALLENGES
from core.challenges.draws import new_code, read_code
from core.challenges.game import ROUNDS, Challenge, Game
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.challenges.board import sized_label
from gui.challenges.pages import ChallengePage, EndPage, RoundPage
from gui.challenges.scores import RoundScores, best_score, record_score
from gui.panels import manual
from gui.widgets import dialogs
from gui.widgets.controls import Binding, Field, Tabs
from gui.widgets.layout import button, fill, row, rule
from gui.widgets.reading import set_tab_order
from gui.widgets.speech import USES_AT_SPI, announce
from gui.widgets.text import Label

_CODE = trc("of a challenge", "Code")
_CODE_HINT = tr("Everyone who types the same code plays the same rounds.")


@guarded
class ChallengeWindow(QDialog):
    def __init__(self, parent: QWidget, challenge: Challenge) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Challenges – {app}", app=dialogs.APP_NAME))
        px = theme().px
        self._challenge = challenge
        self._games: dict[Challenge, Game] = {}
        self._pages: dict[Challenge, ChallengePage] = {}
        self._records: set[Game] = set()
        """The games that beat an earlier best score."""
        self._stack = QStackedWidget()
        titles = {each: each.title for each in CHALLENGES}
        self.tabs = Tabs(Binding(lambda: self._challenge, self._switch_to), titles, role="tab")
        self.tabs.setStyleSheet(f"font-size: {theme().font(1.15).pixelSize()}px")
        self.tabs.setFixedWidth(
            max(px(420), sum(each.sizeHint().width() + px(4) for each in self.tabs.buttons.values()))
        )
        self.scores, self.total = RoundScores(), sized_label(size=1.3, role="heading", wrap=False)
        self.total.is_tab_stop = True
        self.total.setMinimumWidth(px(96))
        self.total.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.note, self.best = Label(_CODE_HINT, "muted", wrap=True), Label(role="muted")
        self.note.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.code = Field(_CODE, Binding(lambda: self.game.code, self._use_code), self._complain, _CODE_HINT)
        self.code.setFixedWidth(px(110))
        self._header = row(self.tabs, None, self.scores, self.total, margins=(px(16), px(6)))
        self._footer = row(
            *(Label(_CODE), self.code, (self.note, 1), self.best),
            *(button(tr("Help"), self._show_help), button(tr("Close"), self.reject)),
            spacing=px(8),
            margins=(px(16), px(6)),
        )
        fill(QVBoxLayout(self), (self._header, rule(), (self._stack, 1), rule(), self._footer), spacing=0)
        self._start(new_code())

    @property
    def game(self) -> Game:
        return self._games[self._challenge]

    @property
    def page(self) -> ChallengePage:
        return self._pages[self._challenge]

    def _start(self, code: str) -> None:
        self._games[self._challenge] = Game(self._challenge, code)
        self._turn_page()

    def _use_code(self, typed: str) -> None:
        self._start(read_code(typed))

    def _complain(self, message: str) -> None:
        self.note.setText(message)
        self.note.set_role("alert")
        announce(self.note, message)

    def _switch_to(self, challenge: Challenge) -> None:
        """Shows another challenge where it was left, or starts it with the present code."""
        code, self._challenge = self.game.code, challenge
        game = self._games.get(challenge)
        if game is None or (game.code != code and not game.outcomes):
            self._start(code)
        else:
            self._show_page()

    def _go_on(self) -> None:
        self.game.go_on()
        self._turn_page()

    def _turn_page(self) -> None:
        """Replaces the challenge's page with the one that its game has reached."""
        game, old = self.game, self._pages.get(self._challenge)
        page: ChallengePage
        if game.finished:
            following = CHALLENGES[(CHALLENGES.index(game.challenge) + 1) % len(CHALLENGES)]
            invitation = tr("Try “{challenge}”", challenge=following.title)
            other = button(invitation, lambda: self._switch_to(following), following.sentence, "link")
            page = EndPage(game, game in self._records, lambda: self._start(new_code()), other)
        else:
            page = RoundPage(game, self._go_on)
            page.handed_in.connect(self._take_score)
        self._pages[self._challenge] = page
        self._stack.addWidget(page)
        self._show_page()
        if old:
            self._stack.removeWidget(old)
            old.deleteLater()

    def _show_page(self) -> None:
        page = self.page
        self._stack.setCurrentWidget(page)
        page.main_button.setDefault(True)
        # Orca reads a dialog's labels by itself as it opens.
        heard = [label.text() for label in page.findChildren(Label)] if USES_AT_SPI and self.isHidden() else []
        announce(self, *(text for text in page.introduction() if text not in heard))
        page.take_focus()
        self.note.setText(_CODE_HINT)
        self.note.set_role("muted")
        self._refresh()

    def _take_score(self) -> None:
        if len(self.game.outcomes) == ROUNDS and record_score(self.game):
            self._records.add(self.game)
        self._refresh()

    def _refresh(self) -> None:
        self.tabs.sync()
        self.code.sync()
        self.scores.show_game(self.game)
        self.total.setText(trc("noun", "Score {total}", total=self.game.total))
        best = best_score(self._challenge)
        self.best.setText("" if best is None else tr("Best score: {best}", best=best))

    def _show_help(self) -> None:
        manual.show_page(self, "challenges.md")

    def focusNextPrevChild(self, forwards: bool) -> bool:
        set_tab_order((self.page, self._footer, self._header))
        return super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page, focused = self.page, self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if focused is not self.code and not event.isAutoRepeat():
                wanted = focused if isinstance(focused, QPushButton) else page.main_button
                if not wanted.isEnabled():
                    announce(self, tr("There is no answer to check yet."))
                wanted.click()
        elif event.key() == Qt.Key.Key_F1:
            self._show_help()
        elif isinstance(page, RoundPage) and not page.board.revealed and event.matches(QKeySequence.StandardKey.Undo):
            page.board.session.undo()
        else:
            super().keyPressEvent(event)

    def reject(self) -> None:
        if self.page.cancel_drag():
            return
        if any(game.under_way for game in self._games.values()):
            question = tr("A game is not finished. If you leave now, its score is not kept.")
            if dialogs.ask(self, question, [(True, trc("a game", "Leave"))], tr("Keep playing")) is None:
                return
        super().reject()


def play_challenge(window: QWidget, challenge: Challenge = CHALLENGES[0]) -> None:
    """Plays a challenge over the main window, and returns when the player leaves."""
    dialogs.run_over(window, ChallengeWindow(window, challenge))
