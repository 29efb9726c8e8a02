"""A PDF for each student, with their answers, marks and comments."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from core.base.bidi import isolated
from core.base.language import tr
from core.base.limits import RefusedError
from core.base.markup import Numbers, escaped
from core.base.os_errors import why_failed
from core.base.progress import Progress, no_progress, part_of, with_progress
from core.saving.atomic import remove_abandoned_drafts
from core.worksheets.feedback import (
    feedback_files,
    mark_in_words,
    numbers_as_issued,
    response_markup,
    right_answer_markup,
)
from core.worksheets.marks import Answer, ClassMarks, Marked, Result
from core.worksheets.returned import FileReader
from gui.base.theme import tint
from gui.printing.blocks import Text, question_markup, typeset_ahead
from gui.printing.lab_report import Attached
from gui.printing.pages import PRINT, LaidOutBlock, PageBlock, Paper, write_pages


def _rule(width: float) -> list[LaidOutBlock]:
    def paint(painter: QPainter, *_: float) -> None:
        painter.fillRect(QRectF(0, 2, width, 0.7), tint(PRINT.border))

    return [LaidOutBlock(width, 3, paint, leads=True)]


def _answer(number: int, answer: Answer, numbers: Numbers, png: bytes | None, with_key: bool) -> Iterator[PageBlock]:
    yield _rule
    yield Text(question_markup(number, answer.question.text), numbers=numbers, leads=True)
    if answer.response.strip():
        yield Text(response_markup(answer), colour=PRINT.accent, numbers=numbers)
    if png:
        yield Attached(png)
    if not answer.is_given:
        yield Text(tr("Not answered"), colour=PRINT.muted)
    lines = [escaped(mark_in_words(answer))]
    if with_key and (right := right_answer_markup(answer)):
        lines.append(tr("Right answer: {answer}", answer=right))
    if answer.comment:
        lines.append(tr("**Comment:** {comment}", comment=escaped(answer.comment)))
    is_full = answer.points == answer.out_of if answer.out_of else answer.correct
    yield Text("\n".join(filter(None, lines)), 0.95, PRINT.truth if is_full else PRINT.ink, numbers=numbers)


def _page(result: Result, marked: Marked, figures: dict[str, bytes], title: str, with_key: bool) -> Iterator[PageBlock]:
    yield Text(escaped(title), 1.9, bold=True)
    yield Text(escaped(result.label if result.student else tr("No name given")), 1.2)
    yield Text(tr("**Points: {points} of {maximum}**", points=marked.points, maximum=marked.out_of), 1.2)
    if any(each.points is None and each.out_of for each in marked.answers):
        yield Text(tr("This total is not final, because some answers are not marked yet."), colour=PRINT.muted)
    answers, numbers = {each.question.key: each for each in marked.answers}, numbers_as_issued(marked)
    for number, key in enumerate((each.key for each in marked.sheet.questions), 1):
        yield from _answer(number, answers[key], numbers[key], figures.get(key), with_key)


def write_feedback(
    marks: ClassMarks, folder: Path, paper: Paper, title: str, with_key: bool, progress: Progress = no_progress
) -> list[Path]:
    """Writes a PDF for each marked student, one at a time, and returns their paths.

    `title` serves where the hand-out recorded none, and `with_key` adds the right answers.
    """
    files = feedback_files(marks, folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RefusedError(
            tr("Could not write to {folder}: {reason}", folder=folder, reason=why_failed(error))
        ) from error
    remove_abandoned_drafts(folder)
    with closing(FileReader()) as reader:
        for done, (result, path) in enumerate(with_progress(files, progress)):
            marked = result.counted
            assert marked is not None
            own_title = isolated(marked.sheet.title or title)
            blocks = _page(result, marked, marked.figures(reader), own_title, with_key)
            footer = " · ".join(filter(None, (isolated(result.student), own_title)))
            write_pages(path, typeset_ahead(blocks, part_of(progress, *[done / len(files)] * 2)), paper, footer)
    return [path for _, path in files]
