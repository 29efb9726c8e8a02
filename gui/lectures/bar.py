"""The bar that holds a scene's title, caption and question, and in which they are written."""

from collections.abc import Mapping
from functools import cache, partial

from PySide6.QtCore import QMargins, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from core.base.language import tr, trc
from core.base.markup import Numbers, escaped, keys_in
from core.document.conceal import awaits_reveal, with_revealed
from core.document.derived import name_in
from core.document.scene import Scene
from core.editing.texts import SceneText, text_of
from core.topics.catalogue import live_numbers, may_be_a_key
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.drawing.rich_text import FormulaRequest, formulas_to_typeset
from gui.drawing.text import widest
from gui.lectures.field import Pane, SceneTextField, Style, Typesetter
from gui.lectures.goal_banner import is_low
from gui.lectures.notes import NotesWindow
from gui.lectures.staging import StagingRow
from gui.lectures.stale_answer import StaleAnswerNote
from gui.panels.key_list import KeyFlag, insert_button
from gui.session.background import results_of
from gui.session.edit_switch import EditSwitch
from gui.session.session import Session
from gui.widgets.controls import Binding, Check
from gui.widgets.layout import button, row
from gui.widgets.text import Label

_FIELDS: dict[SceneText, tuple[str, str]] = {
    "title": (tr("Title"), tr("Title")),
    "caption": (tr("Caption"), tr("Caption: the one idea of this scene")),
    "try_this": (tr("Thing to try"), tr("Try: something to do with it")),
    "question": (tr("Question"), tr("Question: what the class should think about first")),
    "answer": (trc("noun", "Answer"), tr("Answer: shown after the reveal")),
}
_HELP = tr(
    "*emphasis*    **bold**    {formula}    {mark}on its own line{mark}    {key}    Tab moves on",
    mark="$$",
    formula=r"$\hat\coef_1$",
    key="{slope}",
)
_USUAL_NUMBER = "−0.00000"
_SHARES, _MOST_FOR_STAGING = (0.46, 0.54, 0.38, 0.62), 0.75
_REVEAL, _HIDE = trc("verb; the answer", "Reveal"), trc("verb; the answer", "Hide")
_BUTTON_HEIGHT = 23
_SHARE_ABOVE_A_GOAL = 0.6
"""In a low window the texts keep this much of their room above a goal, so that there is a plot to reach it in."""
_UNLIMITED = (1 << 24) - 1


def _button_width() -> int:
    """Returns a width that suits both of the Reveal button's texts, so that a reveal moves nothing."""
    return max(theme().px(66), widest(_REVEAL, _HIDE) + theme().px(24))


def _source(scene: Scene, part: SceneText) -> str:
    text = text_of(scene, part)
    return tr("**Try:** {suggestion}", suggestion=text) if text and part == "try_this" else text


def _stand_ins(scene: Scene, source: str) -> Numbers:
    """Returns placeholder numbers to measure the bar with, so that its height does not follow the live ones."""
    derived = {each.name for each in scene.derived}
    return {key: _USUAL_NUMBER for key in keys_in(source) if may_be_a_key(key) or name_in(key) in derived}


def _to_measure(scene: Scene) -> list[FormulaRequest]:
    sources = (_source(scene, part) for part in _FIELDS)
    return [each for source in sources for each in formulas_to_typeset(source, _stand_ins(scene, source))]


@guarded
class SceneBar(QWidget):
    """The bar with a scene's texts on the left and its question on the right. A slide stacks the two."""

    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._actions, self._typesetter = session, actions, Typesetter.of(session)
        self.setAccessibleName(tr("Slide"))  # It has the focus while a scene is text alone.
        self.notes: NotesWindow | None = None
        self.fields = {part: SceneTextField(self, session, part, *words) for part, words in _FIELDS.items()}
        fields = list(self.fields.values())
        for field in fields:
            field.entered.connect(partial(self._enter, field))
            field.left.connect(partial(self._leave, field))
        self.stale_note = StaleAnswerNote(session)
        self.told, self.asked = Pane(self, fields[:3]), Pane(self, (fields[3], self.stale_note, fields[4]))
        self.staging = StagingRow(self, session, actions)
        self.reveal = button(_REVEAL, actions["reveal"].trigger, tr("Show or hide the answer (Page Down, Page Up)"))
        self._help, self.flag = Label(_HELP, "muted"), KeyFlag(session)
        self._help.setMinimumWidth(1)
        self.flag.setWordWrap(False)
        self.flag.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._insert = insert_button(self._insert_number)
        self._alone = Check(
            tr("Text alone"), Binding(lambda: session.scene.text_only, lambda _: actions["text_only"].trigger())
        )
        notes = self._notes_button = button(
            trc("the speaker's", "Notes"), self.show_notes, tr("The speaker's notes, in a window of their own")
        )
        done = button(tr("Done"), self._finish, tr("Stop writing (Esc)"))
        self._footer = row((self._help, 1), (self.flag, 1), self._insert, self._alone, notes, done, spacing=8)
        for child in (self.reveal, self._footer):
            child.setParent(self)
        self._card, self._share = QRect(), _SHARES[0]
        self._arranged: object = None
        self._was_writing = False
        self._soon = QTimer(self, singleShot=True, interval=40)
        self._soon.timeout.connect(session.request_refresh)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        for mark in ("mark_before", "mark_after"):
            actions[mark].triggered.connect(self._finish)  # the keys that arrange the scene must not be typed
        session.scene_entered.connect(self._start_again)
        session.changed.connect(self._follow_drag)

    @property
    def fills_window(self) -> bool:
        """Says whether the scene is text alone, for which the window hides the canvas and the panel."""
        return self._session.scene.text_only

    @property
    def writing(self) -> bool:
        """Says whether any text is being typed. The empty fields are shown meanwhile."""
        return any(field.box for field in self.fields.values())

    def write(self) -> None:
        self.show()
        self.fields["title"].start()

    def show_notes(self) -> None:
        if self.notes is None:
            self.notes = NotesWindow(self.window(), self._session, self._actions)
        self.notes.open()

    def _insert_number(self) -> None:
        for field in (field for field in self.fields.values() if field.box):
            field.insert_number()

    def _refresh_footer(self) -> None:
        """Updates the footer, and checks the keys of the open text first.

        The footer shows only while a text is being written, so a class never sees the flag.
        """
        scene, fields = self._session.scene, sorted(self.fields.values(), key=lambda field: not field.box)
        self.flag.check(*(text_of(scene, field.part) for field in fields if self.writing))
        self._help.setVisible(self.flag.isHidden())
        self._insert.setEnabled(not self.fields["title"].box)
        self._alone.sync()
        self._notes_button.setVisible(self._actions["notes"].isVisible())

    def _enter(self, field: SceneTextField) -> None:
        if field.part == "answer" and awaits_reveal(self._session.scene):
            self._session.look(lambda scene: with_revealed(scene, True))
        self.refresh()

    def _leave(self, field: SceneTextField, step: int) -> None:
        fields = list(self.fields.values())
        if step and 0 <= (place := fields.index(field) + step) < len(fields):
            fields[place].start()
        else:
            self._finish()

    def _finish(self) -> None:
        for field in self.fields.values():
            field.stop()

    def _start_again(self) -> None:
        self._was_writing = False
        for pane in (self.told, self.asked):
            pane.verticalScrollBar().setValue(0)

    def _follow_drag(self) -> None:
        if self._session.dragging and self.isVisible():
            self._update_in_place()

    def _update_in_place(self) -> None:
        self._show_texts()
        self._lay_out_panes()

    def _lay_out_panes(self) -> None:
        """Places the texts. A note on changed data that does not fit takes the question's room, so no plot moves."""
        self.told.lay_out(self.told.width())
        if self.asked.lay_out(self.asked.width()) > self.asked.height() and self.stale_note.text():
            self.asked.lay_out(self.asked.width(), without=self.fields["question"])

    def refresh(self) -> None:
        session, scene = self._session, self._session.scene
        if awaits_reveal(scene):
            self.fields["answer"].stop()
        if self._was_writing and not self.writing:
            if QApplication.mouseButtons():  # what was pressed must not move from under the pointer
                self._update_in_place()
                self._soon.start()
                return
            self._start_again()
        self._was_writing = self.writing
        has_text = scene.title or scene.caption or scene.try_this or scene.question or scene.text_only
        self.setVisible(bool(self.writing or has_text or len(session.document.scenes) > 1))
        self._show_texts()
        if self.isHidden():
            return
        self._typesetter.ask(
            [each for s in session.document.scenes[session.scene_index :][:2] for each in _to_measure(s)]
        )
        self.reveal.setText(_REVEAL if awaits_reveal(scene) else _HIDE)
        self.staging.refresh()
        self.stale_note.refresh(self.writing)
        self._refresh_footer()
        self._arrange()

    def _style(self, part: SceneText) -> Style:
        colours, presenting = theme(), self._session.presenting
        title, text = (2.3, 1.45) if self.fills_window else (1.55, 1.0) if presenting else (1.3, 1.05)
        colour = colours.truth if part == "answer" else colours.muted if part == "try_this" else colours.ink
        return Style(title if part == "title" else text, colour, part in ("title", "question"))

    def _show_texts(self) -> None:
        analysis = self._session.analysis
        sources = {part: _source(analysis.scene, part) for part in _FIELDS}
        numbers = live_numbers(results_of(self._session), *sources.values())
        for part, field in self.fields.items():
            field.outlined = self.writing
            if self.writing and not sources[part]:
                field.show_text(escaped(field.hint), {}, self._style(part)._replace(colour=theme().grey, bold=False))
            else:
                field.show_text(sources[part], numbers, self._style(part))
        if wanted := [each for field in self.fields.values() for each in field.formulas_waiting]:
            self._typesetter.ask(wanted + ([] if self.writing else _to_measure(self._session.scene)))

    def _height_of(self, pane: Pane, width: int) -> int:
        """Returns a pane's height. It includes room for the answer, so that the reveal moves nothing."""
        if self.writing:
            return pane.lay_out(width)
        sources = {
            field: _source(self._session.scene, field.part) for field in self.fields.values() if field in pane.texts
        }
        return pane.stacked(
            field.room_for(source, _stand_ins(self._session.scene, source), pane.inner(width))
            for field, source in sources.items()
        )

    def _staging_size(self, card_width: int) -> QSize:
        width = card_width - _button_width() - theme().px(28)
        return QSize(width, max(self.staging.height_at(width) + 1, theme().px(_BUTTON_HEIGHT)))

    def _card_margins(self, card_width: int) -> QMargins:
        """Returns the margins around the question and the answer.

        They leave room for the Reveal button, which is above the texts if the staging row is shown, and otherwise
        beside them.
        """
        px = theme().px
        above, beside = (
            (0, _button_width()) if self.staging.isHidden() else (self._staging_size(card_width).height(), 0)
        )
        return QMargins(px(10), px(4) + above, px(4) + beside, px(4))

    def _card_height(self, width: int) -> int:
        margins = self._card_margins(width)
        texts = self._height_of(self.asked, width - margins.left() - margins.right())
        return max(margins.top() + texts + margins.bottom(), theme().px(_BUTTON_HEIGHT + 8)) if width else 0

    def _as_slide(self, asks: bool, footer: int) -> tuple[QRect, QRect]:
        """Lays the scene out as a slide, and returns the rectangles of its texts and of the question's card."""
        px = theme().px
        self.setMinimumHeight(0)
        self.setMaximumHeight(_UNLIMITED)
        wide, room, gap = min(self.width() - px(80), px(860)), self.height() - footer - px(32), px(22) if asks else 0
        told = self._height_of(self.told, wide)
        card = min(self._card_height(wide if asks else 0), max(room - gap - told, room // 2))
        told = min(told, room - gap - card)
        left, top = (self.width() - wide) // 2, px(16) + (room - told - gap - card) * 2 // 5
        return QRect(left, top, wide, told), QRect(left + px(5), top + told + gap, wide - px(14), card)

    def _as_bar(self, asks: bool, footer: int) -> tuple[QRect, QRect]:
        """Returns the rectangles of the texts and of the card, side by side and sharing the width to save height."""
        px = theme().px
        wide = self.width() - px(16)

        @cache
        def heights(share: float) -> tuple[int, int]:
            card = round(wide * share) if asks else 0
            return self._height_of(self.told, wide - card), self._card_height(card)

        least = 0 if self.staging.isHidden() else self.staging.width_in_one_line + _button_width() + px(28)
        if not self.writing or wide * self._share < least:
            for_a_mark = max(mark.sizeHint().width() for mark in self.staging.marks) + _button_width() + px(29)
            widest_share = min(max(*_SHARES, for_a_mark / max(wide, 1)), _MOST_FOR_STAGING)
            first, *others = [share for share in _SHARES if wide * share >= least] or [widest_share]
            # Setting text is most of a page turn, so this tries only the shares that widen the taller side.
            told, asked = heights(first)
            worth_trying = (share for share in others if (share > first) == (asked > told))
            self._share = min((first, *worth_trying), key=lambda share: max(heights(share)))
        most = self.window().height() * (0.3 if self.writing or self._session.presenting else 0.24)
        if self._session.scene.goal and not self.writing and is_low(self.window()):
            most *= _SHARE_ABOVE_A_GOAL
        card = round(wide * self._share) if asks else 0
        if not self.staging.isHidden():  # Its further lines take no room from the question.
            most += self._staging_size(card).height() - px(_BUTTON_HEIGHT)
        high = min(max(heights(self._share)), round(most))
        self.setFixedHeight(high + 2 * px(5) + footer)
        return QRect(px(8), px(5), wide - card, high), QRect(px(8) + wide - card, px(5), card, high)

    def _arrange(self) -> None:
        px, scene, slide = theme().px, self._session.scene, self.fills_window
        asks = self.writing or scene.question is not None
        self.asked.setVisible(asks)
        self.reveal.setVisible(scene.question is not None)
        is_editing = self.writing or EditSwitch.of(self._session).is_on
        self.staging.setVisible(asks and is_editing and not (slide or self._session.presenting))
        self._footer.setVisible(self.writing)
        self.told.gap = px(16 if slide else 3 if self.writing else 0)
        self.asked.gap = px(6 if slide else 3 if self.writing else 0)
        footer = self._footer.sizeHint().height() + px(5) if self.writing else 0
        told, card = (self._as_slide if slide else self._as_bar)(asks, footer)
        self.told.setGeometry(told)
        self.asked.setGeometry(card.marginsRemoved(self._card_margins(card.width())))
        wide, high = _button_width(), px(_BUTTON_HEIGHT)
        self.reveal.setGeometry(card.right() - px(4) - wide, card.top() + px(4), wide, high - 1)
        if not self.staging.isHidden():
            size = self._staging_size(card.width())
            self.staging.setGeometry(card.left() + px(15), card.top() + px(4), size.width(), size.height() - 1)
        self._footer.setGeometry(px(13), self.height() - footer, self.width() - px(21), footer - px(5))
        self._card = card
        self._lay_out_panes()
        for pane in (self.told, self.asked):
            pane.follow_cursor()
        if self._arranged != (state := (card, self.writing, awaits_reveal(scene), slide)):
            self._arranged = state
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, scene = theme(), self._session.scene
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(colours.paper))
            if not self._card.isEmpty():
                colour = colours.truth if scene.question and not awaits_reveal(scene) else colours.accent
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                for clip, opacity in (
                    (self._card, 0.07),
                    (self._card.adjusted(0, 0, colours.px(3) - self._card.width(), 0), 1),
                ):
                    painter.setClipRect(clip)
                    painter.setBrush(tint(colour, opacity))
                    painter.drawRoundedRect(QRectF(self._card), colours.px(5), colours.px(5))
