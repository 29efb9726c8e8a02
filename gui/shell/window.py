"""The main window: it places the parts, and refreshes them when the session changes."""

from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from core.document.scene import Document
from core.fitting.distributions import t_critical
from core.library.examples import first_sample
from gui.base.appearance import Appearance
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.base.worker import Worker
from gui.canvas.canvas import Canvas
from gui.canvas.narrator import Narrator
from gui.files.documents import Documents
from gui.files.exporting import Exporter
from gui.panels.fit_panel import FitPanel
from gui.panels.lecture.bar import SceneBar
from gui.panels.lecture.strip import SceneStrip
from gui.panels.status_bar import StatusBar, Toast
from gui.panels.toolbar import Toolbar
from gui.panels.topic_panel import TopicPanel, in_reading_order
from gui.plots.gesture import GestureWidget
from gui.session.session import Session
from gui.shell.menus import Parts, menus_of
from gui.shell.presenting import PresentBar, Presenter
from gui.widgets.actions import Actions
from gui.widgets.dialogs import APP_NAME
from gui.widgets.layout import column, row, rule
from gui.widgets.typing import Typing


@guarded
class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.appearance = Appearance(self)
        self.session = session = Session(Document.of(first_sample()), self)
        self.topics = TopicPanel(session)
        self.fit_panel = FitPanel(session, self.topics.step)
        self.canvas = Canvas(session, self.topics.step)
        self.typing = Typing(self, self.canvas)
        self.documents = Documents(self, session)
        self.exporter = Exporter(self, session, self.documents, self.topics.step)
        self.presenter = Presenter(self, session, self.appearance, self.canvas)
        parts = Parts(self, session, self.canvas, self.documents, self.exporter, self.appearance, self.presenter)
        self.commands = Actions(self, menus_of(parts), before=self._end_gestures)
        self.toolbar, self.scene_bar = Toolbar(session, self.commands), SceneBar(session, self.commands)
        self.scene_strip = SceneStrip(session, self.commands)
        self.status, self.present_bar = StatusBar(), PresentBar(session, self.commands)
        self.toast, self.narrator = Toast(self.canvas), Narrator(self.canvas, session, self.topics.step)

        self._side = column(self.fit_panel, rule(), (self.topics, 1), spacing=0)
        plots = column((self.canvas, 1), self.topics.strip, spacing=0)
        self._middle = middle = row((plots, 1), rule(upright=True), self._side, spacing=0)
        bands = (
            self.toolbar,
            self.scene_bar,
            rule(),
            (middle, 1),
            rule(),
            self.scene_strip,
            self.status,
            self.present_bar,
        )
        self.setCentralWidget(column(*bands, spacing=0))
        self._order_focus()

        session.changed.connect(self.refresh)
        session.notice.connect(self.toast.say)
        session.wants_example.connect(self.documents.add_example)
        self.typing.clicked_away.connect(self.canvas.take_as_focus_click)
        self.canvas.pointed.connect(self.status.point_out)
        self.canvas.cursor_moved.connect(self.narrator.cursor_moved)
        self.appearance.changed.connect(self._restyle)
        self.setAcceptDrops(True)
        self.setMinimumSize(900, 560)
        self.resize(QSize(1280, 760).boundedTo(self.screen().availableSize() - QSize(0, 40)))
        self.refresh()
        self.canvas.setFocus()

    def start(self, path: Path | None) -> None:
        """What can wait until the window is on screen."""
        self.documents.recovery.start()
        self.documents.offer_recovery()
        if path and path.absolute() != self.documents.home.path:  # unless its unsaved work was just recovered
            self.documents.open(path)
        # The first interval needs scipy, whose import would otherwise stall a drag.
        QTimer.singleShot(300, self, lambda: Worker(self).start(lambda _: t_critical(1), lambda _: None))

    def _order_focus(self) -> None:
        parts = (
            self.scene_strip,
            self.status,
            self.present_bar,
            self.toolbar,
            self.scene_bar,
            self.canvas,
            self.fit_panel,
            self.topics.chooser,
        )
        order = [control for part in parts for control in in_reading_order(part)]
        for first, second in pairwise(order):
            QWidget.setTabOrder(first, second)

    def refresh(self) -> None:
        session = self.session
        self.fit_panel.refresh()
        self.topics.refresh()
        if session.dragging:
            return
        self.commands.refresh()
        for widget in (self.menuBar(), self.toolbar, self.status):
            widget.setHidden(session.presenting)
        self.present_bar.setVisible(session.presenting)
        (self.present_bar if session.presenting else self.toolbar).refresh()
        self.scene_bar.refresh()
        self.scene_strip.refresh()
        self._middle.setHidden(self.scene_bar.fills_window)
        self.status.refresh(session.scene.credit, self.documents.skipped)
        self.setWindowTitle(f"{self.documents.title.replace('[*]', '')}[*] – {APP_NAME}")
        self.setWindowModified(session.unsaved)
        self._share_room()

    def _share_room(self) -> None:
        """Sizes follow the window alone, never the numbers on show."""
        colours, presenting = theme(), self.session.presenting
        roomy = colours.px(450) + max(0, self.width() - colours.px(1280)) // 6
        self._side.setFixedWidth(int(min(roomy, self.width() * (0.37 if presenting else 0.39))))
        self.topics.strip.setFixedHeight(int(self.height() * 0.3))
        captions = 0 if self.scene_bar.isHidden() else self.scene_bar.sizeHint().height()
        self.fit_panel.use_height((self.height() - captions) / colours.scale)

    def _restyle(self) -> None:
        self.session.request_refresh()
        for widget in self.findChildren(QWidget):
            widget.updateGeometry()
            QWidget.update(widget)  # before PySide 6.12 a table's own `update` hides this one

    def _end_gestures(self) -> None:
        """A command acts on the document without a drag in progress, and with whatever was being typed."""
        self.typing.finish()
        for plot in self.findChildren(GestureWidget):
            plot.abandon_gesture()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.presenter.fit_type_to_window()
        self._share_room()
        self.session.request_refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.session.presenting:
            self.presenter.toggle(full_screen=False)
        elif event.key() == Qt.Key.Key_Escape:
            self.canvas.setFocus(Qt.FocusReason.TabFocusReason)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._end_gestures()
        # Later, so that a dialog does not hold up the program that the file came from.
        QTimer.singleShot(0, self, lambda: self.documents.open(path))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()  # first, so that a fault below cannot close the window
        self._end_gestures()
        if self.documents.may_drop():
            self.documents.recovery.stop()
            event.accept()
