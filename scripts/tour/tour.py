"""The means of the tour: a window to work, and ways to look at it, its dialogs and its printed pages."""

import re
from collections import defaultdict
from unittest.mock import patch

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTranslator
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMenu, QMessageBox

from core.base.language import tr
from gui.base.garbage import freeze_objects
from gui.base.language import translate_qt
from gui.base.preferences import preferences
from gui.base.worker import Worker
from gui.printing import pages
from gui.printing.figure import DPI
from gui.shell.window import MainWindow
from gui.widgets import dialogs
from scripts.driver import Driver
from scripts.messages.made_up import made_up
from scripts.tour.inspector import Inspector
from scripts.tour.painted import Recorder


class _MadeUpQt(QTranslator):
    """Gives Qt's own buttons and names of keys in the made-up language, as its catalogues do in a real one."""

    def isEmpty(self):
        return False

    def translate(self, context, text, *_):
        return text if "%" in text or (text.isupper() and len(text) > 2) else made_up(text)


class _RecordedPages(Recorder):
    """Stands in for the writer of a PDF."""

    def __init__(self, writer):
        super().__init__(QSize(writer.width(), writer.height()), DPI)
        self._writer, self.pages = writer, []

    def setPageSize(self, size):
        self._writer.setPageSize(size)
        self.size = QSize(self._writer.width(), self._writer.height())

    def setTitle(self, _title):
        pass

    def newPage(self):
        self.pages.append(self.take_texts())


def _names_in(document):
    for scene in document.scenes:
        yield from (scene.name, scene.credit, *(group.name for group in scene.groups))
        yield from (question.quantity for question in scene.questions)  # A key is the same in every language.
        for column in scene.data.table.columns:
            yield from (column.name, *column.labels.texts)


class Tour(Driver):
    def __init__(self, app, catalogue, folder, is_full, theme, pictures):
        is_made_up = tr("Cancel") == made_up("Cancel")
        if is_made_up:
            app.installTranslator(_MadeUpQt(app))
        else:
            translate_qt(app)
        preferences().setValue("theme", theme)
        super().__init__(MainWindow())
        self.window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)  # It is painted only when it is looked at.
        freeze_objects()
        self.inspector = Inspector(catalogue, is_made_up)
        self.is_full, self._root, self._pictures = is_full, folder, pictures
        self.faults = defaultdict(list)
        """The stops at which each fault was seen."""
        self.stops, self.own_names, self.is_smallest = 0, set(), True
        self._stop, self._answers, self._dialogs = "", [], 0

    def go(self, screen, size, parts, is_smallest):
        """Takes the parts of the tour in a window of that size."""
        self._size, self.is_smallest = screen.name(), is_smallest
        self.folder = self._root / self._size
        self.folder.mkdir()
        self.window.setScreen(screen)
        self.window.setGeometry(screen.geometry().left(), 0, *size)
        self.window.show()
        self.window.activateWindow()
        with patch.object(dialogs, "run", self._run_dialog):
            for part in parts:
                self.session.mark_saved()
                self.window.documents.new()
                part(self)

    def note(self, stop, faults):
        self.inspector.names = self.own_names | set(_names_in(self.session.document))
        for fault in dict.fromkeys(faults):
            self.faults[fault].append(f"{self._size} {stop}")
        self.stops += 1

    def _picture_path(self, stop, suffix):
        (folder := self._pictures / self._size).mkdir(parents=True, exist_ok=True)
        return folder / (re.sub(r"\W+", "-", stop) + suffix)

    def look(self, stop, window=None):
        """Looks at the main window, or at another."""
        self.settle()
        window = window or self.window
        if self._pictures:
            window.grab().save(str(self._picture_path(stop, ".png")))
        self.note(
            stop, self.inspector.in_menu(window) if isinstance(window, QMenu) else self.inspector.in_window(window)
        )

    def do(self, stop, action, *answers):
        """Does something, and looks at each dialog and pop-up that it opens.

        Each answer is for one dialog: a path to choose, the place of a message's button, or a function that works the
        dialog. Dialogs beyond these are cancelled.
        """
        outer = self._stop, self._answers, self._dialogs
        self._stop, self._answers, self._dialogs = stop, list(answers), 0
        before = {each for each in QApplication.topLevelWidgets() if each.isVisible()}
        action()
        self.settle()
        assert not self._answers, f"a dialog never came at {stop}"
        for opened in QApplication.topLevelWidgets():
            if opened.isVisible() and opened not in before:
                self.look(stop, opened)
                opened.close()
        self._stop, self._answers, self._dialogs = outer
        self.window.activateWindow()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _run_dialog(self, dialog):
        answer = self._answers.pop(0) if self._answers else None
        if isinstance(dialog, QFileDialog):  # It is the system's own.
            dialog.selectedFiles = lambda: [str(answer)]
            return answer is not None
        self._dialogs += 1
        dialog.show()
        dialog.activateWindow()
        self.look(f"{self._stop} {self._dialogs}", dialog)
        if isinstance(dialog, QMessageBox) and answer is not None:
            [each for each in dialog.buttons() if each is not dialog.escapeButton()][answer].click()
        elif answer:
            answer(dialog)
        if dialog.isVisible():
            QDialog.done(dialog, 0)
        for worker in dialog.findChildren(Worker):
            worker.cancel()
        dialog.deleteLater()
        return dialog.result() == QDialog.DialogCode.Accepted

    def look_at_print(self, stop, write):
        """Looks at each page of the PDFs that a function writes, given a path."""
        recorded, real_writer = [], pages.pdf_writer

        def recording_writer(buffer):
            recorded.append(_RecordedPages(real_writer(buffer)))
            return recorded[-1]

        with patch.object(pages, "pdf_writer", recording_writer):
            write(self.folder / f"{stop}.pdf")
        assert recorded, f"nothing was printed at {stop}"
        for document in recorded:
            document.newPage()
            paper = QRectF(0, 0, document.size.width(), document.size.height())
            for number, painted in enumerate(document.pages, 1):
                faults = self.inspector.in_painted(painted, paper, "page")
                overlaps = self.inspector.overlaps([("page", each.text, each.ink) for each in painted])
                self.note(f"{stop}, page {number}", (fault for found in (faults, overlaps) for fault in found))
        if self._pictures:
            write(self._picture_path(stop, ".pdf"))
