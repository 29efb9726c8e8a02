"""Going through one question for the whole class by keyboard, giving points and comments."""

import math
from contextlib import closing
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, QTimer
from PySide6.QtGui import QImage, QKeyEvent, QKeySequence, QPixmap, QResizeEvent, QShortcut
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from core.base.language import tr, trc, trn
from core.base.limits import RefusedError
from core.base.markup import plain
from core.worksheets.decisions import LONGEST_COMMENT
from core.worksheets.marks import Answer, Result
from core.worksheets.returned import FileReader
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.widgets.controls import Binding, Choice
from gui.widgets.layout import button, column, fill, row
from gui.widgets.text import Label, Readout, tooltip
from gui.worksheets.marking.review import Review
from gui.worksheets.marking.tables import (
    Cell,
    CellTable,
    Heading,
    answer_cell,
    points_cell,
    points_words,
    question_name,
    response_text,
    verdict_text,
)

_WHY_NO_ANSWER = {"absent": tr("Absent"), "conflict": tr("Conflict"), "marked": tr("Not asked")}
_HEADINGS = (
    Heading(tr("Student"), 170),
    Heading(trc("marks", "Points"), 76, words=(*_WHY_NO_ANSWER.values(), *points_words())),
    Heading(trc("noun", "Answer"), 130),
    Heading(trc("noun", "Comment"), 70),
)
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_NUMBERED_COMMENTS, _AUTOSAVE_MS = 9, 800


def _keys(sequence: str) -> str:
    return QKeySequence(sequence).toString(QKeySequence.SequenceFormat.NativeText)


@guarded
class _Figure(Label):
    """Shows an attached figure whole, as large as its room allows."""

    def __init__(self) -> None:
        super().__init__()
        self._image = QImage()
        self.setAccessibleName(tr("Attached figure"))
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_png(self, png: bytes) -> None:
        self._image = QImage.fromData(png)
        self._fit()

    def _fit(self) -> None:
        if self._image.isNull():
            self.setText(tr("The figure cannot be read."))
            return
        ratio, smooth = self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
        small = self._image.scaled(self.size() * ratio, Qt.AspectRatioMode.KeepAspectRatio, smooth)
        small.setDevicePixelRatio(ratio)
        self.setPixmap(QPixmap.fromImage(small))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()


@guarded
class OneQuestion(QWidget):
    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review, self._place, self._row = review, 0, 0
        self._reusable: dict[str, float | None] = {}
        """The question's earlier comments with their points. They keep their order, and so their keys."""
        self._is_edited = self._was_waiting = False
        self.question = Choice(tr("Question"), Binding(lambda: self._place, self.show_question), {})
        self.answers = CellTable(tr("Answers"), self._cell)
        self.answers.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.answers.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.answers.pressed.connect(self._row_pressed)
        self.answers.entered.connect(self._row_pressed)
        self._autosave = QTimer(self, singleShot=True, interval=_AUTOSAVE_MS)
        self._autosave.timeout.connect(self._save_while_typing)
        keys = tr(
            "Enter saves and goes on · ↑ and ↓ change student · Page Up and Page Down change question · "
            "{shortcut} to 9 reuse a comment",
            shortcut=_keys("Ctrl+1"),
        )
        sides = row((self.answers, 1), (self._build_editor(), 1), spacing=12)
        fill(QVBoxLayout(self), (self.question, (sides, 1), Label(keys, "muted", wrap=True)))
        self._bind_keys()
        self.setFocusProxy(self.points)
        review.changed.connect(self._show_progress)

    def _build_editor(self) -> QWidget:
        self.student, self.verdict, self.figure = Readout(size=1.15), Label(role="muted", wrap=True), _Figure()
        self.response = QPlainTextEdit(readOnly=True)
        self.response.setAccessibleName(trc("noun", "Answer"))
        self.response.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.response.setMinimumHeight(theme().px(36))
        self.points, self.comment, self._out_of = (
            QLineEdit(),
            QLineEdit(placeholderText=trc("noun", "Comment")),
            Label(),
        )
        self.points.setFixedWidth(theme().px(56))
        self.comment.setMaxLength(LONGEST_COMMENT)
        for box, name in ((self.points, trc("marks", "Points")), (self.comment, trc("noun", "Comment"))):
            box.setAccessibleName(name)
            box.textEdited.connect(self._note_edit)
            box.returnPressed.connect(self._confirm_and_go_on)
        self.points.setToolTip(tooltip(tr("Type points to overrule the app. Empty the box to go back to its mark.")))
        self.alert, self.keep = Label(role="alert", wrap=True), button(tr("Use that mark again"), self._keep_outdated)
        self.earlier = QListWidget()
        self.earlier.setAccessibleName(tr("Earlier comments"))
        self.earlier.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.earlier.setMinimumHeight(theme().px(36))
        self.earlier.itemClicked.connect(lambda item: self.reuse(self.earlier.row(item)))
        self.earlier.itemActivated.connect(lambda item: self.reuse(self.earlier.row(item)))
        return column(
            self.student,
            (row((self.response, 1), (self.figure, 2)), 3),
            self.verdict,
            row(Label(trc("marks", "Points")), self.points, self._out_of, (self.comment, 1)),
            row((self.alert, 1), self.keep),
            Label(tr("Earlier comments"), "muted"),
            (self.earlier, 2),
        )

    def _bind_keys(self) -> None:
        for box in (self.points, self.comment):
            box.installEventFilter(self)
        actions = {"PgUp": partial(self._turn, -1), "PgDown": partial(self._turn, 1)}
        actions |= {f"Ctrl+{place + 1}": partial(self.reuse, place) for place in range(_NUMBERED_COMMENTS)}
        for key, action in actions.items():
            QShortcut(key, self, action)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes the arrows from the boxes, which would keep them from a shortcut."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _STEPS:
            self._step(_STEPS[event.key()])
            return True
        return False

    def _answer_in(self, row: int) -> Answer | None:
        results = self._review.marks.results
        marked = results[row].counted if row < len(results) else None
        return marked.answers[self._place] if marked and marked.answers[self._place].is_asked else None

    @property
    def _result(self) -> Result:
        return self._review.marks.results[self._row]

    def _cell(self, row: int, column: int) -> Cell:
        result, answer = self._review.marks.results[row], self._answer_in(row)
        if not answer:
            return Cell((result.label, _WHY_NO_ANSWER[result.status], "", "")[column], theme().muted)
        return (Cell(result.label), points_cell(answer), answer_cell(answer), Cell(answer.comment))[column]

    def start(self) -> None:
        """Shows the first answer that waits for a mark."""
        marks, self._is_edited = self._review.marks, False
        self.answers.lay_out(len(marks.results), _HEADINGS)
        for place in (0, 2, 3):
            self.answers.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self._show_progress()
        if marks.results and marks.questions:
            texts = (place for place, each in enumerate(marks.questions) if each.kind == "text")
            self.show_question(next((at for at, left in enumerate(marks.left_to_mark) if left), next(texts, 0)))

    def _show_progress(self) -> None:
        marks, labels = self._review.marks, {}
        for place, (question, left) in enumerate(zip(marks.questions, marks.left_to_mark, strict=True)):
            text = " ".join(plain(question.text).split())[:300]
            name = question_name(place + 1)
            if left:
                # Translators: {question} is a short name such as Q1, and {count} counts answers.
                name = trn("{question} ({count} to mark)", "{question} ({count} to mark)", left, question=name)
            labels[place] = f"{name}. {text}"
        self.question.offer(labels)
        self.question.sync()
        self.answers.refresh()

    def _rows(self, waiting: bool = False) -> list[int]:
        answers = map(self._answer_in, range(len(self._review.marks.results)))
        return [row for row, each in enumerate(answers) if each and (each.needs_marking or not waiting)]

    def show_question(self, place: int, row: int | None = None) -> None:
        if self.save():
            self._place, self._reusable = place, {}
            self.question.setToolTip(tooltip(plain(self._review.marks.questions[place].text)))
            self._show_row((self._rows(waiting=True) or self._rows() or [0])[0] if row is None else row)
            self.answers.refresh()
        self.question.sync()

    def _turn(self, step: int) -> None:
        if 0 <= self._place + step < len(self._review.marks.questions):
            self.show_question(self._place + step)

    def _step(self, step: int) -> None:
        beyond = [row for row in self._rows()[::step] if (row - self._row) * step > 0]
        if self.save() and beyond:
            self._show_row(beyond[0])

    def _row_pressed(self, index: QModelIndex) -> None:
        if index.row() != self._row and self.save():
            self._show_row(index.row())
        self.answers.selectRow(self._row)

    def _confirm_and_go_on(self) -> None:
        """Saves, and shows the next student. From an answer that waited for a mark, it goes to the next that waits."""
        answer = self._answer_in(self._row)
        # Enter accepts the app's mark for a changed answer, but merely passing by does not.
        self._is_edited |= bool(answer and answer.outdated and (answer.points is not None or not answer.out_of))
        if not self.save():
            self.setFocus()
            self.points.selectAll()
            return
        waiting = [place for place, left in enumerate(self._review.marks.left_to_mark) if left]
        if rows := [row for row in self._rows(self._was_waiting) if row > self._row] or self._rows(waiting=True):
            self._show_row(rows[0])
        elif waiting:
            self.show_question(next((place for place in waiting if place > self._place), waiting[0]))
        else:
            self._show_row(self._row)
            self.verdict.setText(tr("That was the last answer, and nothing is left to mark."))

    def _show_row(self, row: int) -> None:
        self._row, answer = row, self._answer_in(row)
        self._was_waiting = bool(answer and answer.needs_marking)
        self.answers.selectRow(row)
        self.student.set_text(self._result.label)
        self.response.setPlainText(response_text(answer) if answer else "")
        self.response.setPlaceholderText(tr("Not answered") if answer and not answer.figure else "")
        self.verdict.setText(verdict_text(answer) if answer else tr("This student has no answer that counts."))
        self.points.setText("" if not answer or answer.points is None else str(answer.points))
        highest = f"{answer.question.out_of:g}" if answer else ""
        self._out_of.setText(highest and trc("after a score, as in 80 of 100", "of {highest}", highest=highest))
        self.comment.setText(answer.comment if answer else "")
        self.points.setReadOnly(not (answer and answer.question.out_of))
        self.comment.setReadOnly(not answer)
        self._show_outdated(answer)
        self._show_figure(answer)
        self._show_earlier()
        (self.comment if self.points.isReadOnly() else self.points).setFocus()
        self.setFocusProxy(self.comment if self.points.isReadOnly() else self.points)
        self.points.selectAll()

    def _show_outdated(self, answer: Answer | None) -> None:
        old, lines = answer.outdated if answer else None, []
        if answer and old:
            if old.answer == answer.digest:
                lines.append(
                    tr("The app marks this answer differently since you looked at it, so your mark is not used.")
                )
            else:
                lines.append(
                    tr("This answer has changed since you marked it. It was: “{response}”", response=old.response[:100])
                )
            if old.points is not None:
                lines.append(tr("You gave {points} of {out_of}.", points=f"{old.points:g}", out_of=f"{old.out_of:g}"))
        self.alert.setText("\n".join(lines))
        self.keep.setVisible(old is not None)

    def _keep_outdated(self) -> None:
        if (answer := self._answer_in(self._row)) and (old := answer.outdated):
            if old.points is not None and old.out_of:
                self.points.setText(f"{old.points * answer.question.out_of / old.out_of:g}")
            self.comment.setText(old.comment)
            self._is_edited = True
            self._confirm_and_go_on()

    def _show_figure(self, answer: Answer | None) -> None:
        self.figure.setVisible(bool(answer and answer.figure))
        if answer and answer.figure and (marked := self._result.counted):
            try:
                with closing(FileReader()) as reader:
                    self.figure.show_png(marked.figures(reader)[answer.question.key])
            except RefusedError as refusal:
                self.figure.hide()
                self.alert.setText(str(refusal))

    def _show_earlier(self) -> None:
        present = dict(self._review.marks.earlier_comments(self._place))
        self._reusable = {each: present[each] for each in (*self._reusable, *present) if each in present}
        self.earlier.clear()
        for number, (comment, points) in enumerate(self._reusable.items(), 1):
            key = f"{_keys(f'Ctrl+{number}')}   " if number <= _NUMBERED_COMMENTS else ""
            given = "" if points is None else trc("marks", "Points: {points}", points=points)
            self.earlier.addItem(key + " · ".join(filter(None, (given, comment))))

    def reuse(self, place: int) -> None:
        """Fills in an earlier comment, and its points unless some have just been typed."""
        if place >= len(self._reusable) or self.comment.isReadOnly():
            return
        comment, points = list(self._reusable.items())[place]
        self.comment.selectAll()
        self.comment.insert(comment)  # Unlike `setText`, this can be undone in the box.
        if points is not None and not self.points.isModified():
            self.points.setText(str(points))
        self._note_edit()
        self.setFocus()
        self.points.selectAll()

    def _note_edit(self) -> None:
        self._is_edited = True
        self._autosave.start()

    def _typed_points(self, answer: Answer) -> float | None:
        """Returns the points in the box, or None if they are left to the app."""
        if not (text := self.points.text().strip()):
            return None
        try:
            points = float(text.replace(",", "."))
        except ValueError:
            points = math.nan
        if not 0 <= points <= answer.question.out_of:
            raise RefusedError(tr("Give from 0 to {out_of} points.", out_of=f"{answer.question.out_of:g}"))
        return None if points == answer.automatic_points else points

    def _save_while_typing(self) -> None:
        if self._review.file:  # Without one, saving opens a dialog.
            self.save()

    def save(self) -> bool:
        """Saves what has been typed, and says whether that worked. If not, the reason is shown."""
        self._autosave.stop()
        if self._is_edited and (answer := self._answer_in(self._row)):
            try:
                self._review.decide(self._result, answer, self._typed_points(answer), self.comment.text())
            except RefusedError as refusal:
                self.alert.setText(str(refusal))
                return False
            self._show_outdated(None)
        self._is_edited = False
        return True

    def show_again(self) -> None:
        """Shows the present answer afresh, since another file may count by now."""
        self._show_row(self._row)
