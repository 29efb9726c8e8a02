"""The File menu's exports."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from core.analysis.analysis import Analysis
from core.base.language import tr, trc
from core.base.limits import RefusedError
from core.exports import FIGURE_SUFFIXES
from core.exports.text import export_text
from gui.files.documents import Documents
from gui.files.waiting import progress_shown, refusals_shown, wait_for
from gui.printing.figure import export_figure, figure_image, finish_work, painted_image, write_png
from gui.printing.figure_dialog import ask_about_figure
from gui.printing.figure_layout import AS_SLIDE, FigureLayout
from gui.printing.handout import export_handout
from gui.printing.handout_dialog import ask_layout
from gui.printing.lab_report import export_lab_report
from gui.printing.report_dialog import ask_about_report
from gui.session.session import Session
from gui.steps.step import Step
from gui.widgets import dialogs

EXPORTS = {
    ".png": tr("Figure as PNG"),
    ".svg": tr("Figure as SVG"),
    ".pdf": tr("Figure as PDF"),
    ".csv": tr("Points and residuals as CSV"),
    ".tex": tr("Results as LaTeX"),
    ".md": tr("Results as Markdown"),
    ".R": tr("R script"),
    ".py": tr("Python script"),
}


class Exporter:
    def __init__(self, window: QWidget, session: Session, documents: Documents, step: Callable[[], Step]) -> None:
        self._window, self._session, self._documents, self._step = window, session, documents, step

    def to_file(self, title: str, stem: str, suffix: str, write: Callable[[Path], object]) -> None:
        """Asks where to export and then writes there. `stem` follows the document's title in the suggested name."""
        path = dialogs.file_to_write(self._window, title, f"{self._documents.title} {stem}", suffix)
        if path is None:
            return
        with refusals_shown(self._window, tr("Nothing was exported.")):
            if self._documents.home.is_a_source(path):
                raise RefusedError(tr("That is a table that this document's points came from. Choose another name."))
            write(path)
            self._session.notice.emit(tr("Exported {file}.", file=path.name))

    def _finish_work(self) -> None:
        with progress_shown(self._window, tr("Finishing the figure…")) as progress:
            finish_work(self._session, self._step(), progress)

    def _write_figure(self, layout: FigureLayout, path: Path) -> None:
        self._finish_work()
        if path.suffix.lower() == ".png":
            image, _ = painted_image(self._session, self._step(), layout)
            wait_for(self._window, tr("Exporting…"), partial(write_png, image, path))
        else:
            export_figure(self._session, self._step(), path, layout)

    def figure_for_paper(self) -> None:
        with refusals_shown(self._window, tr("Nothing was exported.")):
            self._finish_work()
            if chosen := ask_about_figure(self._window, self._session, self._step()):
                layout, suffix = chosen
                self.to_file(
                    tr("Figure for a paper"),
                    trc("the end of a file's name", "figure"),
                    suffix,
                    partial(self._write_figure, layout),
                )

    def lab_report(self) -> None:
        if (chosen := ask_about_report(self._window, self._session)) is None:
            return
        (paper, inputs), title = chosen, self._documents.home.title or tr("Lab report")

        def write(path: Path) -> None:
            with progress_shown(self._window, tr("Writing the report…")) as progress:
                export_lab_report(self._session.document, path, paper, title, progress, inputs)

        self.to_file(tr("Lab report"), trc("the end of a file's name", "report"), ".pdf", write)

    def export(self, suffix: str) -> None:
        def write(path: Path) -> None:
            if suffix in FIGURE_SUFFIXES:
                self._write_figure(AS_SLIDE, path)
            else:
                export = partial(export_text, Analysis(self._session.scene), path, document=self._session.document)
                wait_for(self._window, tr("Exporting…"), export)

        self.to_file(EXPORTS[suffix], trc("the end of a file's name", "fit"), suffix, write)

    def handout(self, answers: bool) -> None:

        if (layout := ask_layout(self._window, answers)) is None:
            return

        def write(path: Path) -> None:
            with progress_shown(self._window, tr("Writing the handout…")) as progress:
                export_handout(self._session.kept_document, path, answers, layout, self._documents.title, progress)

        stem = (
            trc("the end of a file's name", "with answers") if answers else trc("the end of a file's name", "handout")
        )
        self.to_file(tr("Handout"), stem, ".pdf", write)

    def finished_figure(self) -> QImage:
        self._finish_work()
        return figure_image(self._session, self._step())

    def copy_figure(self) -> None:
        with refusals_shown(self._window, tr("Nothing was copied.")):
            QApplication.clipboard().setImage(self.finished_figure())
            self._session.notice.emit(tr("Copied the figure."))
