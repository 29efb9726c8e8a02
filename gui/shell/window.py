"""The main window: it places the parts, and refreshes them when the session changes."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from core.document.scene import Document
from core.document.showing import TOOLS, is_shown
from core.document.view import Side
from core.library.examples import first_sample
from gui.base.appearance import Appearance
from gui.base.guard import guarded
from gui.canvas.canvas import Canvas
from gui.canvas.keyboard import page_turn
from gui.canvas.narrator import NarratedParts, Narrator
from gui.files.documents import Documents
from gui.files.exporting import Exporter
from gui.gallery.opening import Gallery
from gui.lectures.bar import SceneBar
from gui.lectures.detour import DetourBar
from gui.lectures.goal_banner import GoalBanner
from gui.lectures.present_bar import PresentBar
from gui.lectures.presenting import Presenter
from gui.lectures.strip import SceneStrip
from gui.panels.fit_panel import FitPanel
from gui.panels.pickers import fill_axis_menu
from gui.panels.plot_board import PlotBoard
from gui.panels.rail import Rail
from gui.panels.status_bar import StatusBar, Toast
from gui.panels.step_panel import StepPanel
from gui.panels.toolbar import Toolbar
from gui.plots.gesture import GestureWidget
from gui.session.first_steps import FirstSteps
from gui.session.session import Session
from gui.shell.libraries import preload_libraries
from gui.shell.menus import WindowParts, menus_of
from gui.shell.stage import Stage
from gui.topics import open_topic
from gui.widgets.actions import Actions
from gui.widgets.dialogs import APP_NAME
from gui.widgets.layout import column, row, rule
from gui.widgets.menus import temporary_menu
from gui.widgets.reading import follow_focus, set_tab_order
from gui.widgets.typing import Typing
from gui.worksheets.menu import worksheets_of
from gui.worksheets.panel import QuestionsPanel

_NESTING = 10


@guarded
class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.appearance = Appearance(self)
        self.session = session = Session(Document.of(first_sample()), self)
        self.steps = StepPanel(session, built=lambda step: self.board.adopt(step))
        self.fit_panel = FitPanel(session, self.steps.step)
        self.canvas = Canvas(session, self.steps.step)
        self.board = PlotBoard(session, self.canvas)
        self.typing = Typing(self, self.canvas)
        self.documents = Documents(self, session)
        self.exporter = Exporter(self, session, self.documents, self.steps.step)
        self.presenter = Presenter(self, session, self.appearance, self.canvas)
        worksheets = worksheets_of(self, session, self.documents, self.exporter)
        self.gallery = Gallery(self, session, self.documents, worksheets)
        parts = WindowParts(
            self,
            session,
            self.canvas,
            self.documents,
            self.exporter,
            self.appearance,
            self.presenter,
            self.steps,
            self.board,
            self.fit_panel.derived,
            worksheets,
            self.gallery,
        )
        self.commands = Actions(self, menus_of(parts), before=self._end_gestures)
        self.toolbar, self.scene_bar = Toolbar(session, self.commands), SceneBar(session, self.commands)
        self.rail, self.scene_strip = Rail(session, self.commands["gallery"]), SceneStrip(session, self.commands)
        self.status, self.present_bar = StatusBar(session, self.commands), PresentBar(session, self.commands)
        self.detour_bar, self.goal = DetourBar(session, self.commands), GoalBanner(session)
        self.toast = Toast(self)

        self._rail = row(self.rail, rule(upright=True), spacing=0)
        self.stage = Stage(session, self.board, self.fit_panel, self.steps)
        self._under_text = rule()
        scene = column(self.detour_bar, self.scene_bar, self.goal, self._under_text, (self.stage, 1), spacing=0)
        self._top = column(self.toolbar, rule(), spacing=0)
        self.questions = QuestionsPanel(session, self.commands)
        body = row(self._rail, (scene, 1), self.questions, spacing=0)
        self.setCentralWidget(
            column(self._top, (body, 1), rule(), self.scene_strip, self.status, self.present_bar, spacing=0)
        )
        told = NarratedParts(
            (self.scene_bar, self.goal), self.fit_panel.prediction, self.steps, lambda: open_topic(session.scene).title
        )
        self.narrator = Narrator(self.canvas, session, self.steps.step, told)
        follow_focus()

        self.canvas.axis_menu_wanted.connect(self._offer_axis_menu)
        session.changed.connect(self.refresh)
        session.notice.connect(self.toast.say)
        session.scene_entered.connect(self.toast.hide)
        session.wants_example.connect(self.documents.add_example)
        self.typing.clicked_away.connect(self.canvas.take_as_focus_click)
        self.canvas.pointed.connect(self.status.show_hint)
        self.appearance.changed.connect(self._restyle)
        self.setAcceptDrops(True)
        self.setMinimumSize(900, 440)
        self.resize(QSize(1280, 760).boundedTo(self.screen().availableSize() - QSize(0, 40)))
        self.refresh()
        self.canvas.setFocus()

    def start(self, path: Path | None) -> None:
        """Does the part of starting up that can wait until the window is on screen."""
        preload_libraries(self)
        self.documents.recovery.start()
        self.documents.offer_recovery()
        # The file is already open if its unsaved work was just recovered.
        if path and path.absolute() != self.documents.home.path:
            self.documents.open(path)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Moves the focus in reading order, instead of the order in which the widgets were built."""
        above = self.scene_strip, self.status, self.present_bar, self.toolbar, self.rail, self.detour_bar
        scene = self.scene_bar, self.goal, self.canvas, *self.steps.step().plots
        set_tab_order((*above, *scene, self.fit_panel, self.steps, self.questions))
        return super().focusNextPrevChild(forwards)

    def refresh(self) -> None:
        session, presenting = self.session, self.session.presenting
        focused = self.focusWidget()
        was_on_show = focused is not None and focused.isVisible()
        first_steps = FirstSteps.of(session)
        first_steps.refresh()
        self.fit_panel.refresh()
        self.steps.refresh()
        self.goal.refresh()
        if session.steady:
            return
        scene_had_focus = self.focusWidget() in (self.canvas, self.scene_bar)
        self.board.refresh(self.steps.step())
        if was_on_show and not focused.isVisible():  # Qt would hand the keys to whatever control comes next
            self.canvas.setFocus()
        self.commands.refresh()
        for widget in (self.menuBar(), self._top, self.status):
            widget.setHidden(presenting)
        self._rail.setHidden(presenting or session.scene.text_only or not is_shown(session.scene, TOOLS))
        self.present_bar.setVisible(presenting)
        if presenting:
            self.present_bar.refresh()
        else:
            self.toolbar.refresh()
            self.rail.refresh()
            self.status.refresh(self.documents.skipped)
        self.detour_bar.refresh()
        self.scene_bar.refresh()
        self.scene_strip.refresh()
        self.questions.refresh()
        self.setWindowTitle(f"{self.documents.title.replace('[*]', '')}[*] – {APP_NAME}")
        self.setWindowModified(session.unsaved)
        size = self.stage.size()
        self._share_room()
        if scene_had_focus:  # when the canvas goes, the focus must not fall on a button that Space would press
            (self.canvas if self.canvas.isVisibleTo(self) else self.scene_bar).setFocus()
        self._finish_layout()
        if self.stage.size() != size:  # the bars around it have changed
            self._share_room()
            self._finish_layout()
        # One hint at a time is enough, so the bottom line gives way to a step's tip.
        self.status.set_idle_hint("" if self.steps.try_this.isVisible() else first_steps.gesture_hint)

    def _share_room(self) -> None:
        self.stage.setHidden(self.scene_bar.fills_window)
        has_no_bar = self.scene_bar.isHidden() and self.detour_bar.isHidden()
        self._under_text.setHidden(has_no_bar or self.scene_bar.fills_window)
        self.stage.arrange(may_have_column=not self.questions.crowds_side)

    def _finish_layout(self) -> None:
        for _ in range(_NESTING):  # each pass lays out one level, and no frame must be painted half way
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _offer_axis_menu(self, side: Side, at: QPoint) -> None:
        menu = temporary_menu(self)
        fill_axis_menu(menu, self.session, side)
        menu.popup(at)

    def _restyle(self) -> None:
        self.session.request_refresh()
        for widget in self.findChildren(QWidget):
            widget.updateGeometry()
            QWidget.update(widget)  # before PySide 6.12 a table's own `update` hides this one

    def _end_gestures(self) -> None:
        """Finishes any typing and abandons any drag, so that a command acts on a settled document."""
        self.typing.finish()
        for plot in self.findChildren(GestureWidget):
            plot.abandon_gesture()
        self.steps.let_go_of_sliders()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.presenter.fit_text_to_window()
        self._share_room()
        self.session.request_refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if command := page_turn(event, self.session):
            self.commands[command].trigger()
        elif event.key() == Qt.Key.Key_Escape and self.session.lecture:
            self.commands["detour"].trigger()
        elif event.key() == Qt.Key.Key_Escape and self.session.presenting:
            self.presenter.toggle(full_screen=False)
        elif event.key() == Qt.Key.Key_Escape:
            if self.canvas.hasFocus():
                self.narrator.describe_plot()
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
        # The file is opened later, so that a dialog does not hold up the program that it came from.
        QTimer.singleShot(0, self, lambda: self.documents.open(path))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()  # This comes first, so that a fault below cannot close the window.
        self._end_gestures()
        if self.documents.confirm_close():
            self.documents.recovery.stop()
            event.accept()
