"""Every scene in one PDF: on paper with its numbers and room to write, or as slides."""

import math
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from string import ascii_lowercase
from typing import Literal

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPdfWriter

from core.base.language import tr
from core.base.markup import Numbers, escaped
from core.base.numbers import show
from core.base.progress import Progress, no_progress
from core.base.undefined import Undefined
from core.document.conceal import as_answer_key_shows, as_class_first_sees
from core.document.scene import Document
from core.document.showing import GOAL, is_shown
from core.document.worksheet import SheetQuestion
from core.exports.on_paper import data_tables
from core.topics.catalogue import live_numbers
from core.topics.other_fits.chosen import of_open_step
from core.worksheets.answers import AnswerKey, own_key
from core.worksheets.responses import RightNumber
from gui.base.theme import theme, themed, tint
from gui.printing.blocks import Figure, PrintedTable, Row, Text, WritingSpace, heading, question_markup, typeset_ahead
from gui.printing.figure import finish_work, windowless_scenes
from gui.printing.figure_layout import HEIGHT, SLIDE, WIDTH
from gui.printing.figure_painting import FigureParts
from gui.printing.pages import PRINT, LaidOutBlock, PageBlock, Paper, write_pages, write_pdf
from gui.printing.printed_results import results_on_show
from gui.session.background import results_of
from gui.session.session import Session
from gui.steps.step import Step

HandoutLayout = Paper | Literal["slides"]
Staged = Iterator[tuple[Session, Step]]

_LINES_FOR_AN_ANSWER = 3
_GAP = 6
_NUMBERS_ZOOM, _TALLEST_STRIP, _WIDEST_COLUMN = 1.55, 125, 440


def numbers_in_texts(session: Session) -> Numbers:
    """Returns the live numbers of every text that is printed with the open scene."""
    scene = session.analysis.scene
    asked = (scene.question.text, scene.question.answer) if scene.question else ()
    of_questions = (text for each in scene.questions for text in (each.text, *each.choices))
    task = scene.goal.task if scene.goal else ""
    return live_numbers(results_of(session), scene.heading, scene.caption, scene.try_this, task, *asked, *of_questions)


def finished_scenes(document: Document, progress: Progress) -> Generator[tuple[Session, Step], None, None]:
    """Yields the session and the step of each scene in turn, once its background work has finished."""
    count = len(document.scenes)

    def report(index: int, share: float) -> None:
        progress((index + share) / count)

    with windowless_scenes(document) as staged:
        for index in range(count):
            report(index, 0)
            session, step = staged(index)
            if not session.scene.text_only or numbers_in_texts(session):
                # The panel and the texts start their work when they are read, which needs the fit.
                session.fitter.finish(partial(report, index))
                step.refresh()
                numbers_in_texts(session)
                finish_work(session, step, partial(report, index))
            yield session, step
        progress(1)


def texts_of(session: Session) -> tuple[list[Text], list[Text]]:
    """Returns the scene's opening texts, and then its question with any answer.

    They come from the analysis's scene, which has no speaker's notes and no answer before its reveal.
    """
    scene = session.analysis.scene
    question, answer = (scene.question.text, scene.question.answer) if scene.question else ("", "")
    numbers = numbers_in_texts(session)
    opening = [
        heading(f"{session.scene_index + 1}. {scene.heading}"),
        Text(scene.caption),
        Text(scene.try_this and tr("**Try:** {suggestion}", suggestion=scene.try_this)),
        Text(tr("**Your turn:** {task}", task=scene.goal.task) if scene.goal and is_shown(scene, GOAL) else ""),
    ]
    asked = [Text(question, bold=True, leads=True), Text(answer, colour=PRINT.truth)]
    first, second = ([replace(text, numbers=numbers) for text in texts if text.source] for texts in (opening, asked))
    return first, second


def question_text(session: Session, number: int, question: SheetQuestion) -> Text:
    numbers = live_numbers(results_of(session), question.text)
    return Text(question_markup(number, question.text), numbers=numbers, leads=True)


def _worksheet_questions(session: Session, key: AnswerKey) -> Iterator[PageBlock]:
    """Yields the scene's questions, each with its right answer if the key has one, or else with room to write."""
    for number, (index, question) in enumerate(session.document.questions, 1):
        if index != session.scene_index:
            continue
        yield question_text(session, number, question)
        expected = key.get(question.key)
        if question.kind == "choice":
            for letter, choice in zip(ascii_lowercase, question.choices, strict=False):
                is_right, numbers = choice == expected, live_numbers(results_of(session), choice)
                text = f"({letter}) " + (tr("{choice} **(right)**", choice=choice) if is_right else choice)
                yield Text(text, colour=PRINT.truth if is_right else "", numbers=numbers)
        elif isinstance(expected, RightNumber):
            right = f"{show(expected.value, max(question.digits, 4))} {question.unit}"
            yield Text(escaped(right.strip()), colour=PRINT.truth)
        elif isinstance(expected, Undefined):
            yield Text(escaped(f"— {expected.reason}"), colour=PRINT.muted)
        else:
            if question.kind == "number" and question.unit:
                yield Text(escaped(tr("Answer in {unit}.", unit=question.unit)), 0.88, PRINT.muted, leads=True)
            yield WritingSpace(_LINES_FOR_AN_ANSWER if question.kind == "text" else 1)


def _figure_on_show(session: Session, step: Step) -> FigureParts:
    """Returns the figure without what the step's panel says, since that is printed only as far as it is on show."""
    with themed(PRINT):
        figure = FigureParts.of(session, step).without_finding()
    in_panel = {f"{each.name}:" for each in of_open_step(session.scene)}
    return replace(figure, other_equations=[each for each in figure.other_equations if each.pieces[0] not in in_panel])


def _scene_on_paper(session: Session, step: Step, key: AnswerKey) -> Iterator[PageBlock]:
    analysis, (opening, asked) = session.analysis, texts_of(session)
    scene = analysis.scene
    yield from (replace(text, leads=text.leads or not scene.text_only) for text in opening)
    if not scene.text_only:
        step.refresh()
        yield Figure(figure := _figure_on_show(session, step))
        yield from results_on_show(step, figure, [Row([PrintedTable(*each) for each in data_tables(analysis)])])
    yield from asked
    is_open = bool(asked) and asked[-1].leads
    blocks: list[PageBlock] = [WritingSpace(_LINES_FOR_AN_ANSWER)] if is_open else []
    blocks += _worksheet_questions(session, key)
    lines = 0
    if blocks and isinstance(last := blocks[-1], WritingSpace):  # two in a row would be ruled unevenly
        blocks, lines = blocks[:-1], last.lines
    yield from blocks
    yield WritingSpace(lines, fills_page=not scene.text_only)


@dataclass(frozen=True)
class _Stack:
    """Blocks one below another, enlarged or shrunk together."""

    rows: list[LaidOutBlock]
    zoom: float

    @staticmethod
    def fitted(blocks: Sequence[PageBlock], width: float, height: float, zoom: float) -> "_Stack":
        """Lays the blocks out at that zoom, or else at a smaller one at which they fit."""
        while True:
            stack = _Stack([each for block in blocks for each in block(width / zoom)], zoom)
            is_whole = all(each.least_width * zoom <= width for each in stack.rows)
            if (is_whole and stack.height <= height) or zoom < 0.1:
                return stack
            zoom *= 0.88

    @property
    def width(self) -> int:
        return round(self.zoom * max((each.width for each in self.rows), default=0))

    @property
    def height(self) -> int:
        return round(self.zoom * sum(each.height + _GAP for each in self.rows))

    def paint(self, painter: QPainter, left: int, top: int) -> None:
        painter.save()
        painter.translate(left, top)
        painter.scale(self.zoom, self.zoom)
        for each in self.rows:
            painter.save()
            each.paint(painter, 0, each.height)
            painter.restore()
            painter.translate(0, each.height + _GAP)
        painter.restore()


def _paint_numbers(painter: QPainter, blocks: Sequence[PageBlock], room: QRect, has_charts: bool) -> QRect:
    """Paints the numbers at the right of the room, or in a low strip at its foot. Returns the room that is left."""
    margin = SLIDE.px(8)
    with themed(PRINT):
        strip = _Stack.fitted(blocks, room.width() - 2 * margin, math.inf, _NUMBERS_ZOOM)
        if strip.height <= _TALLEST_STRIP and (has_charts or not 0 < strip.width <= _WIDEST_COLUMN):
            strip.paint(painter, margin, room.bottom() - strip.height)
            return room.adjusted(0, 0, 0, -strip.height)
        column = _Stack.fitted(blocks, _WIDEST_COLUMN, room.height() - margin, _NUMBERS_ZOOM)
        column.paint(painter, room.width() - column.width - 2 * margin, room.top() + margin)
        return room.adjusted(0, 0, -column.width - 3 * margin, 0)


def _paint_slide(session: Session, step: Step, painter: QPainter) -> None:
    """Paints one slide. The text shrinks until it fits, and leaves most of the slide to any figure and numbers."""
    opening, asked = texts_of(session)
    alone, margin = session.scene.text_only, theme().px(8)
    painter.fillRect(0, 0, WIDTH, HEIGHT, tint(SLIDE.paper))
    room, zoom = (HEIGHT - 2 * margin, 1.5) if alone else (0.4 * HEIGHT, 0.9)
    text = _Stack.fitted([*opening, *asked], WIDTH - 2 * margin, room, zoom)
    text.paint(painter, margin, margin)
    if not alone:
        figure, top = _figure_on_show(session, step), margin + min(text.height, round(room))
        numbers = list(results_on_show(step, figure))
        rest = _paint_numbers(painter, numbers, QRect(0, top, WIDTH, HEIGHT - top), bool(figure.charts))
        with themed(SLIDE if len(figure.charts) < (3 if rest.width() == WIDTH else 1) else replace(SLIDE, scale=1.15)):
            figure.paint(painter, rest)


def _slides(scenes: Staged, writer: QPdfWriter) -> Generator[None, None, None]:
    with QPainter(writer) as painter:
        for session, step in scenes:
            if session.scene_index:
                writer.newPage()
            with themed(SLIDE):
                _paint_slide(session, step, painter)
            yield


def export_handout(
    document: Document,
    path: Path,
    answers: bool,
    layout: HandoutLayout,
    title: str = "",
    progress: Progress = no_progress,
) -> None:
    shown = Document(tuple(map(as_answer_key_shows if answers else as_class_first_sees, document.scenes)))
    with closing(finished_scenes(shown, progress)) as scenes:
        if layout == "slides":
            write_pdf(path, partial(_slides, scenes))
        else:
            key = own_key(document) if answers else {}
            blocks = (block for staged in scenes for block in _scene_on_paper(*staged, key))
            write_pages(path, typeset_ahead(blocks, progress), layout, title)
