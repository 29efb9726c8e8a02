"""Every scene on a page of one PDF."""

from collections.abc import Generator
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QPainter

from core.base.bidi import isolated
from core.base.progress import Progress, no_progress
from core.document.conceal import disclosed, unanswered
from core.document.scene import Document
from core.saving.atomic import write_atomically
from gui.base.theme import theme
from gui.files.figure import HEIGHT, finish_work, offstage, paint_figure, paint_page, paint_text, pdf_writer
from gui.session.session import Session
from gui.steps.step import Step


def _paint_scene(session: Session, step: Step, painter: QPainter) -> None:
    colours, scene = theme(), session.analysis.scene
    title = f"{session.scene_index + 1}. {isolated(scene.name)}"
    top = paint_text(painter, [title], colours.px(8), 1.3, colours.accent, bold=True)
    texts = [(scene.caption, colours.ink, False)]
    if scene.question:
        texts += [(scene.question.text, colours.ink, True), (scene.question.answer, colours.truth, False)]
    size = 0.95 if sum(len(text) for text, _, _ in texts) < 900 else 0.65
    for text, colour, bold in texts:
        top = paint_text(painter, text.split(), top, size, colour, bold)
    paint_figure(painter, session, step, min(top, HEIGHT / 2))


def _drained(buffer: QBuffer) -> bytes:
    written = bytes(buffer.data().data())
    buffer.close()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly | QIODevice.OpenModeFlag.Truncate)
    return written


def _pages(document: Document, progress: Progress) -> Generator[bytes, None, None]:
    """The PDF, a page at a time."""
    buffer, count = QBuffer(), len(document.scenes)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = pdf_writer(buffer)

    def report(index: int, share: float) -> None:
        progress((index + share) / count)

    with offstage(document) as staged, QPainter(writer) as painter:
        for index in range(count):
            report(index, 0)
            if index:
                writer.newPage()
                yield _drained(buffer)
            session, step = staged(index)
            finish_work(session, step, partial(report, index))
            paint_page(painter, partial(_paint_scene, session, step))
        progress(1)
    yield _drained(buffer)


def export_handout(document: Document, path: Path, answers: bool, progress: Progress = no_progress) -> None:
    shown = Document(tuple(map(disclosed if answers else unanswered, document.scenes)))
    with closing(_pages(shown, progress)) as pages:
        write_atomically(path, pages)
