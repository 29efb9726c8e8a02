"""A student's work as a PDF: each scene's figure, data, formulas and results, then the answers and conclusions."""

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from core.base.bidi import isolated
from core.base.language import tr, trn
from core.base.markup import escaped
from core.base.progress import Progress, no_progress, part_of
from core.document.scene import Document, Scene, scene_name
from core.exports.on_paper import MOST_REPORTED_ROWS, has_private_inputs, report_columns, report_data_tables
from core.exports.report import report_notes
from core.topics.data.formulas import column_formulas
from core.topics.other_fits.error_bars import WEIGHTED
from core.worksheets.answers import unanswered_numbers
from core.worksheets.changes import changed_points, changes_in_words
from gui.base.theme import themed
from gui.printing.blocks import Figure, PrintedTable, Row, Text, WritingSpace, typeset_ahead
from gui.printing.figure_painting import FigureParts
from gui.printing.handout import finished_scenes, numbers_in_texts, question_text, texts_of
from gui.printing.pages import PRINT, LaidOutBlock, PageBlock, Paper, write_pages
from gui.printing.printed_results import Sentences, printed_working, results_in_use
from gui.session.session import Session
from gui.steps.step import Step

_ATTACHED_SHARE = 0.75
_LINES_FOR_CONCLUSIONS = 3
_POOLED = tr("A result that does not mention groups is for all the points together.")


@dataclass(frozen=True)
class Attached:
    """A block that shows a figure which the student attached to an answer."""

    png: bytes

    def __call__(self, width: float) -> list[LaidOutBlock]:
        image = QImage.fromData(self.png)
        if image.isNull():
            return Text(tr("The attached figure is damaged."), colour=PRINT.muted)(width)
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
            if response and question.kind == "number":
                response = f"{response} {question.unit}".strip()
            if response:
                is_markup = question.kind == "choice" and response in question.choices
                yield Text(
                    response if is_markup else escaped(response), colour=PRINT.accent, numbers=numbers_in_texts(session)
                )
            if figure:
                yield Text(tr("Attached to question {number}:", number=number), 0.88, PRINT.muted, leads=True)
                yield Attached(figure)
            elif not response:
                yield Text(tr("Not answered"), colour=PRINT.muted)


def _with_error_bars(scene: Scene) -> Scene:
    """The report holds the weighted fit whichever step is open, so its figure shows the bars that it came from."""
    return scene if scene.data.roles.uncertainty is None else WEIGHTED.kept.set(scene, True)


def _data(session: Session, with_private_inputs: bool) -> Iterator[PageBlock]:
    analysis, data = session.analysis, session.analysis.scene.data
    columns = report_columns(data, with_private_inputs)
    yield Row([PrintedTable(*each) for each in report_data_tables(analysis, columns)])
    if len(analysis.scene.points) > MOST_REPORTED_ROWS:
        yield Text(
            tr("A report lists at most {limit} points. The results use the others too.", limit=MOST_REPORTED_ROWS), 0.92
        )
    if formulas := column_formulas(data, columns):
        yield Text(tr("Formulas"), 0.88, bold=True, leads=True)
        yield from (Text(escaped(str(formula)), 0.92) for formula in formulas)
    if has_private_inputs(data) and not with_private_inputs:
        yield Text(tr("Some columns were computed from others that this report leaves out."), 0.92)
    handed_out = session.document.issued is not None and bool(analysis.scene.questions)
    yield Text(tr("**Changes to the data:** {changes}", changes=escaped(changes_in_words(analysis, handed_out))), 0.92)
    yield PrintedTable(*changed_points(analysis))


def _results(session: Session, step: Step, with_private_inputs: bool, progress: Progress) -> Iterator[PageBlock]:
    step.refresh()
    with themed(PRINT):
        figure = FigureParts.of(session, step, all_plots=True)
    # The finding comes after the results, and only as far as they have not said the same.
    finding, figure = figure.finding.text, figure.without_finding()
    yield Figure(figure)
    yield from _data(session, with_private_inputs)
    sentences = Sentences(figure)
    yield Text(tr("Results"), 1.2, bold=True, leads=True)
    pooling = [_POOLED] if session.analysis.scene.grouped else []
    for note in (*pooling, *report_notes(session.analysis)):
        yield from (replace(block, leads=True) for block in sentences.unsaid(note))
    yield from results_in_use(session, sentences, progress)
    yield from sentences.unsaid(finding)
    yield from printed_working(step)


def _conclusions(session: Session) -> Iterator[PageBlock]:
    """Yields what the student wrote, as plain text, or else room to write by hand."""
    written = session.document.conclusions_of(session.scene).strip()
    if written or not session.scene.text_only:
        yield Text(tr("Answers and conclusions"), 1.2, bold=True, leads=True)
        yield Text(escaped(written), colour=PRINT.accent) if written else WritingSpace(_LINES_FOR_CONCLUSIONS)


def _scene(session: Session, step: Step, with_private_inputs: bool, progress: Progress) -> Iterator[PageBlock]:
    has_plot, (opening, asked) = not session.scene.text_only, texts_of(session)
    if len(session.document.scenes) == 1 and session.scene.name in (Scene.name, scene_name(1)):
        del opening[0]  # The heading of a lone scene that nobody has named would say nothing.
    yield from (replace(text, leads=text.leads or has_plot) for text in opening)
    if has_plot:
        yield from _results(session, step, with_private_inputs, progress)
    yield from (replace(text, leads=False) for text in asked)
    yield from _answers(session)
    yield from _conclusions(session)


def export_lab_report(
    document: Document,
    path: Path,
    paper: Paper,
    title: str,
    progress: Progress = no_progress,
    with_private_inputs: bool = False,
) -> None:
    """With `with_private_inputs`, it also lists the columns of an opened table that formulas use."""
    name, count = isolated(document.student.strip()), len(document.questions)
    title = isolated(document.issued.title if document.issued and document.issued.title else title)
    student_id = isolated(document.issued.student_id) if document.issued else ""
    done = count - len(unanswered_numbers(document))
    answered = trn("{done} of {count} answered", "{done} of {count} answered", count, done=done) if count else ""

    def blocks(scenes: Iterator[tuple[Session, Step]]) -> Iterator[PageBlock]:
        yield Text(escaped(title), 1.9, bold=True)
        yield Text(escaped(" · ".join(filter(None, (name or tr("No name given"), student_id, answered)))), 1.2)
        for session, step in scenes:
            share = (session.scene_index + 1) / len(document.scenes)
            yield from _scene(session, step, with_private_inputs, part_of(progress, share, share))

    shown = document.with_scenes(map(_with_error_bars, document.scenes))
    with closing(finished_scenes(shown, progress)) as scenes:
        write_pages(path, typeset_ahead(blocks(scenes), progress), paper, " · ".join(filter(None, (name, title))))
