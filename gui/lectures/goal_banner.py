"""The banner that sets a scene's task, and responds to what the user does."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.base.language import tr
from core.base.markup import keys_in
from core.document.goal import Goal
from core.document.showing import GOAL, is_shown
from core.topics.goals import Progress, goal_numbers, progress_towards
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.lectures.field import Prose, Style, Typesetter
from gui.session.background import results_of
from gui.session.session import Session

_TEXT_SIZE = 1.05
_MARGIN, _BADGE, _PADDING = 13, 36, 5
_USUAL_NUMBER = "−000,000"
_TICK = (-5, 0.5), (-1.5, 4), (5, -3.5)
_ARROW = (-2, -5), (3, 0), (-2, 5)
_LOW_WINDOW = 520


def is_low(window: QWidget) -> bool:
    return window.height() < _LOW_WINDOW


def _task_text(goal: Goal) -> str:
    return tr("**Your turn:** {task}", task=goal.task)


@guarded
class GoalBanner(QWidget):
    """It shows the task with any hint under it, and the response once the task is done.

    It keeps room for the longest of these, so that the plot never moves under the user's hand.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.progress = session, Progress(False)
        self.task, self.response = Prose(""), Prose("")
        for text in (self.task, self.response):
            text.setParent(self)
        self.setAccessibleName(tr("Goal"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._measured: object = None
        self.hide()

    @property
    def _goal(self) -> Goal | None:
        scene = self._session.analysis.scene
        return scene.goal if is_shown(scene, GOAL) and not scene.text_only else None

    @property
    def _text_width(self) -> int:
        return self.width() - theme().px(2 * _MARGIN + _BADGE + _PADDING)

    def refresh(self) -> None:
        session, goal = self._session, self._goal
        self.setVisible(goal is not None)
        if goal is None:
            self.progress = Progress(False)
            return
        results, before = results_of(session), self.progress
        self.progress = is_done, words = progress = progress_towards(goal, results, session.selection)
        numbers = goal_numbers(results, session.selection, goal.task, words)
        style = Style(1.0 if is_low(self.window()) else _TEXT_SIZE, theme().ink)
        self.task.show_text("" if is_done else _task_text(goal), numbers, style)
        self.response.show_text(words, numbers, style if is_done else style._replace(colour=theme().accent))
        Typesetter.of(session).ask(self.task.formulas_waiting + self.response.formulas_waiting)
        self._arrange(goal)
        if progress != before:
            self.update()

    def _room_for(self, source: str) -> int:
        return self.task.room_for(source, dict.fromkeys(keys_in(source), _USUAL_NUMBER), self._text_width)

    def _arrange(self, goal: Goal) -> None:
        px, width = theme().px, self._text_width
        if self._measured != (state := (goal, width, theme(), is_low(self.window()), self.response.formulas_waiting)):
            self._measured = state
            hint = max((self._room_for(each.hint) for each in goal.targets), default=0)
            tallest = max(self._room_for(_task_text(goal)) + hint, self._room_for(goal.response), px(24))
            self.setFixedHeight(tallest + px(3 * _PADDING))
        heights = {text: text.height_for(width) for text in (self.task, self.response)}
        top = (self.height() - px(_PADDING) - sum(heights.values())) // 2
        for text, height in heights.items():
            text.setGeometry(px(_MARGIN + _BADGE), top, width, height)
            text.setVisible(height > 0)
            top += height

    def resizeEvent(self, event: QResizeEvent) -> None:
        if goal := self._goal:
            self._arrange(goal)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, is_done = theme(), self.progress.is_done
        px, colour = colours.px, colours.truth if is_done else colours.accent
        card = QRectF(self.rect().adjusted(px(_MARGIN), 0, -px(_MARGIN), -px(_PADDING)))
        centre = QPointF(card.left() + px(_BADGE) * 0.58, card.center().y())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(colours.paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint(colour, 0.18 if is_done else 0.07))
            painter.drawRoundedRect(card, px(6), px(6))
            painter.setBrush(tint(colour))
            painter.drawEllipse(centre, px(11), px(11))
            painter.setPen(QPen(tint(colours.paper), 2.2 * colours.scale, c=Qt.PenCapStyle.RoundCap))
            painter.drawPolyline([centre + QPointF(x, y) * colours.scale for x, y in (_TICK if is_done else _ARROW)])
