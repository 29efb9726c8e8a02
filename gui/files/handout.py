"""Every scene on a page of one PDF."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPainter

from core.conceal import disclosed, with_revealed
from core.document import Document
from gui.files.figure import HEIGHT, offstage, paint_figure, paint_page, paint_text, pdf_writer, write_through_buffer
from gui.theme import theme


def _paint_scene(document: Document, index: int, painter: QPainter) -> None:
    colours = theme()
    with offstage(document, index) as (session, topic):
        scene = session.analysis.scene
        top = paint_text(painter, [f"{index + 1}. {scene.name}"], colours.px(8), 1.3, colours.accent, bold=True)
        texts = [(scene.caption, colours.ink, False)]
        if scene.question:
            texts += [(scene.question.text, colours.ink, True), (scene.question.answer, colours.truth, False)]
        size = 0.95 if sum(len(text) for text, _, _ in texts) < 900 else 0.65
        for text, colour, bold in texts:
            top = paint_text(painter, text.split(), top, size, colour, bold)
        paint_figure(painter, session, topic, min(top, HEIGHT / 2))


def export_handout(document: Document, path: Path, answers: bool) -> None:
    shown = Document(tuple(disclosed(scene) if answers else with_revealed(scene, False) for scene in document.scenes))

    def write(buffer: QBuffer) -> None:
        writer = pdf_writer(buffer)
        with QPainter(writer) as painter:
            for index in range(len(shown.scenes)):
                if index:
                    writer.newPage()
                paint_page(painter, partial(_paint_scene, shown, index))

    write_through_buffer(path, write)
