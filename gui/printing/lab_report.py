"""A student's work as a PDF: each scene's figure, numbers and changes, then its questions and answers."""

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from core.base.bidi import isolated
from core.base.markup import escaped
from core.base.progress import Progress, no_progress
from core.document.scene import Document
from core.worksheets.answers import unanswered_numbers
from core.worksheets.changes import changed_points, changes_in_words
from gui.printing.blocks import Figure, PrintedTable, Text, typeset_ahead
from gui.printing.figure import paint_figure
from gui.printing.handout import finished_scenes, numbers_in_texts, question_text, texts_of
from gui.printing.pages import PRINT, LaidOutBlock, PageBlock, Paper, write_pages
from gui.printing.printed_results import printed_results
from gui.session.session import Session
from gui.steps.step import Step

_ATTACHED_SHARE = 0.75


@dataclass(frozen=True)
class Attached:
    """A block that shows a figure which the student attached to an answer."""

    png: bytes

    def __call__(self, width: float) -> list[LaidOutBlock]:
        image = QImage.fromData(self.png)
        if image.isNull():
            return Text("The attached figure is damaged.", colour=PRINT.muted)(width)
        scale = _ATTACHED_SHARE * width / max(image.width(), image.height())
        place = QRectF(0, 0, image.width() * scale, image.height() * scale)

        def paint(painter: QPainter, *_: float) -> None:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            painter.drawImage(place, image)

        return [LaidOutBlock(place.width(), math.ceil(place.height()), paint)]


def _answers(session: Session) -> Iterator[PageBlock]:
    document = session.document
    for number, (index, question) in enumerate(document.questions, 1):
        if index == session.scene_index:
            response, figure = document.responses.get(question.key, "").strip(), document.figures.get(question.key)
            yield question_text(session, number, question)
            if response:
                is_markup = question.kind == "choice" and response in question.choices
                yield Text(
                    response if is_markup else escaped(response), colour=PRINT.accent, numbers=numbers_in_texts(session)
                )
            if figure:
                yield Text(f"Attached to question {number}:", 0.88, PRINT.muted, leads=True)
                yield Attached(figure)
            elif not response:
                yield Text("Not answered", colour=PRINT.muted)


def _scene(session: Session, step: Step) -> Iterator[PageBlock]:
    analysis, (opening, asked) = session.analysis, texts_of(session)
    has_plot = not analysis.scene.text_only
    yield from (replace(text, leads=text.leads or has_plot) for text in opening)
    if has_plot:
        step.refresh()
        yield Figure(lambda painter: paint_figure(painter, session, step))
        yield from printed_results(step)
        handed_out = session.document.issued is not None and bool(analysis.scene.questions)
        yield Text(f"**Changes to the data:** {escaped(changes_in_words(analysis, handed_out))}", 0.92)
        yield PrintedTable(*changed_points(analysis))
    yield from (replace(text, leads=False) for text in asked)
    yield from _answers(session)


def export_lab_report(
    document: Document, path: Path, paper: Paper, title: str, progress: Progress = no_progress
) -> None:
    name, count = isolated(document.student.strip()), len(document.questions)
    title = isolated(document.issued.title if document.issued and document.issued.title else title)
    answered = f"{count - len(unanswered_numbers(document))} of {count} answered" if count else ""

    def blocks(scenes: Iterator[tuple[Session, Step]]) -> Iterator[PageBlock]:
        yield Text(escaped(title), 1.9, bold=True)
        yield Text(escaped(" · ".join(filter(None, (name or "No name given", answered)))), 1.2)
        for staged in scenes:
            yield from _scene(*staged)

    with closing(finished_scenes(replace(document, open_scene=0), progress)) as scenes:
        write_pages(path, typeset_ahead(blocks(scenes), progress), paper, " · ".join(filter(None, (name, title))))
