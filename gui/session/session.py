"""What the user is doing with the open document. Every change passes through here."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QCoreApplication, QEvent, QObject, Signal

from core.analysis.analysis import Analysis, Pending
from core.analysis.carrying import propagate_edit
from core.analysis.hold import Hold
from core.analysis.notes import vanishing_note
from core.base.arrays import Ints, sorted_unique
from core.base.language import tr
from core.base.limits import RefusedError
from core.document.options import NOTATION, Option
from core.document.original import on_original_axes, original_view, with_original_view, with_view_fixed
from core.document.points import Block
from core.document.scene import Document, Scene, Setting
from core.document.showing import leaves_any_off_show
from core.document.view import View
from core.editing import edits, scenes
from core.editing.history import Checkpoint
from core.editing.open_document import OpenDocument
from gui.base.guard import guarded
from gui.base.preferences import preferences
from gui.base.worker import Worker

T = TypeVar("T", bound=Setting)
Edit = Callable[[Scene], Scene]


def _with_defaults(document: Document) -> Document:
    """Returns the document with a view and the user's notation in each scene that lacks them."""

    def ready(scene: Scene) -> Scene:
        if NOTATION.key not in scene.look.display:
            scene = NOTATION.set(scene, str(preferences().value(NOTATION.key, NOTATION.default)))
        return scene if scene.look.view else edits.framed(scene)

    return document.with_scenes(map(ready, document.scenes), document.open_scene)


@guarded
class Session(QObject, OpenDocument):
    changed = Signal()
    """Emitted when anything may have changed, at most once a frame."""
    view_changed = Signal()
    """Emitted when only the view or the hovered point has changed."""
    scene_entered = Signal()
    """Emitted when another scene or document comes on show."""
    scene_reset = Signal()
    opened = Signal()
    """Emitted when another document is opened. Its scenes may have the same ids as those of the previous one."""
    notice = Signal(str)
    """Carries a short message for the user, such as why an edit was refused."""
    edited = Signal(str)
    """Carries the name of an edit that was made, undone or redone. An edit that comes in a run is left out."""
    wants_example = Signal(object)
    """Emitted with the Example that a step asks to open."""
    wants_figure = Signal(str)
    """Emitted with a question's key when a student asks to attach the figure to it."""
    selection: Ints
    """The ids of the selected points, in increasing order."""
    current_group: int

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.refresh_requested = False
        self._run: Hashable = None
        self.fitter = Worker(self)
        self.analysis = Analysis(Scene())
        self.pointing_edits = True
        self.sliding = False
        self.open(document)

    def open(self, document: Document, unsaved: bool = False, has_file: bool = False) -> None:
        super().open(_with_defaults(document), unsaved, has_file)
        self.opened.emit()

    def mark_saved(self, written: Checkpoint | None = None) -> None:
        super().mark_saved(written)
        self._run = None
        self.request_refresh()

    def take_answers(self, answered: Document) -> None:
        super().take_answers(answered)
        self.request_refresh()

    def present(self, presenting: bool) -> None:
        self.pointing_edits = not presenting
        super().present(presenting)

    def toggle_detour(self) -> None:
        """Starts or ends a detour. The selected points stay selected in it, and are so again after it."""
        if self.lecture:
            self.end_detour()
        else:
            self._before_detour = self.selection, self.current_group, self.pointing_edits
            self.start_detour()
        self.selection, self.current_group, self.pointing_edits = self._before_detour

    def reset_scene(self) -> bool:
        changed = super().reset_scene()
        self._run = None
        self.select([])
        self._show(self.scene_index, self.scene.id)
        self.drop_preview()
        self.scene_reset.emit()
        return changed

    def keep_played(self) -> bool:
        """Keeps the changes that were made while presenting. Returns False if that was refused."""
        try:
            self._keep_played()
        except RefusedError as refusal:
            self.notice.emit(str(refusal))
            return False
        return True

    def _enter(self, index: int) -> None:
        super()._enter(index)
        self.selection = np.empty(0, np.int32)
        self.hover: int | None = None
        self.current_group = 0
        self._run = None
        self.drop_preview()
        self.scene_entered.emit()

    def go_to(self, index: int) -> None:
        if 0 <= index < len(self.document.scenes) and index != self.scene_index:
            self._enter(index)

    def edit(self, label: str, change: Edit, run: Hashable = None) -> bool:
        """Changes the open scene as one undo step, and returns False if the change was refused.

        Consecutive edits with the same `run` share one undo step.
        """
        index = self.scene_index

        def change_document(document: Document) -> Document:
            scene = propagate_edit(self.scene, change(self.scene))
            return document if scene == self.scene else scenes.replaced(document, index, scene)

        return self.edit_document(label, change_document, index, run)

    def edit_document(
        self, label: str, change: Callable[[Document], Document], show: int, run: Hashable = None
    ) -> bool:
        """Changes the whole document as `edit` changes a scene, and then shows the scene at index `show`."""
        try:
            document = change(self.document)
            document.check_size()
        except RefusedError as refusal:
            self.notice.emit(str(refusal))
            self.drop_preview()
            return False
        if document is not self.document:
            before = self.scene
            merge = run is not None and run == self._run
            self.history.commit(_with_defaults(document), label, self.scene_index, show, merge)
            self._note_prepared()
            self._show(show, before.id)
            self._run = run
            if run is None:
                self.edited.emit(label)
            if self.scene.id == before.id and (note := vanishing_note(before.data, self.scene.data)):
                self.notice.emit(note)
        self.drop_preview()
        return True

    def undo(self) -> None:
        if (label := self.history.undo_label) is not None:
            # Translators: {edit} is the name of an edit, such as "Move point".
            self._move_in_history(self.history.undo, tr("Undone: {edit}", edit=label))

    def redo(self) -> None:
        if (label := self.history.redo_label) is not None:
            # Translators: {edit} is the name of an edit, such as "Move point".
            self._move_in_history(self.history.redo, tr("Redone: {edit}", edit=label))

    def _move_in_history(self, move: Callable[[], int], words: str) -> None:
        if not self.dragging:
            before = self.scene.id
            self._show(move(), before)
            self.edited.emit(words)
            self._run = None
            self.drop_preview()

    def _show(self, index: int, id_before: int) -> None:
        self.scene_index = index
        if self.scene.id != id_before:
            self._enter(index)
        self.selection = self.scene.points.ids_at(self.selected_rows)
        self.current_group = min(self.current_group, len(self.scene.groups) - 1)

    def look(self, change: Edit) -> None:
        """Changes how the scene is shown, without an undo step."""
        self.history.amend(self.document.with_scene(self.scene_index, change(self.scene)))
        self._show(self.scene_index, self.scene.id)  # a reveal may bring other points and groups
        self.drop_preview()

    def set_notation(self, key: str) -> None:
        """Sets the notation of every scene and of future ones, since a course has one notation."""
        preferences().setValue(NOTATION.key, key)
        self.history.amend(self.document.with_scenes(NOTATION.set(scene, key) for scene in self.document.scenes))
        self.drop_preview()

    def get(self, option: Option[T]) -> T:
        return option.of(self.analysis.scene)

    def set(self, option: Option[T], value: T, run: Hashable = None) -> None:
        if option.undo_label:
            self.edit(option.undo_label, lambda scene: option.set(scene, value), run)
        else:
            self.look(lambda scene: option.set(scene, value))

    @property
    def view(self) -> View:
        """The view on the scales of the fit."""
        return self.scene.look.view or View()

    @property
    def shown_view(self) -> View:
        """The view that the canvas shows, which may be on the original axes."""
        return original_view(self.scene) if on_original_axes(self.scene) else self.view

    def set_view(self, view: View) -> None:
        """Sets the view that the canvas shows."""
        with_view = with_original_view if on_original_axes(self.scene) else edits.with_view
        self.history.amend(self.document.with_scene(self.scene_index, with_view(self.scene, view)))
        self.view_changed.emit()

    def select(self, ids: ArrayLike) -> None:
        self.selection = sorted_unique(ids)
        self.request_refresh()

    @property
    def selected_rows(self) -> Ints:
        return self.scene.points.rows_of(self.selection)

    def set_hover(self, point_id: int | None) -> None:
        if point_id != self.hover:
            self.hover = point_id
            self.view_changed.emit()

    def set_current_group(self, index: int) -> None:
        self.current_group = index
        self.request_refresh()

    def set_sliding(self, sliding: bool) -> None:
        self.sliding = sliding
        self.request_refresh()

    @property
    def steady(self) -> bool:
        """Whether the layout must hold still, because something on a plot or a slider is being dragged."""
        return self.dragging or self.sliding

    @property
    def on_stage(self) -> bool:
        """Whether a class is watching or an author chose what is on show. Nothing else may then be mentioned."""
        return self.presenting or leaves_any_off_show(self.scene)

    def pick_up(self, rows: Ints) -> Hold:
        """Starts dragging the points in these rows."""
        base = Analysis(self.scene) if self.analysis.pending else self.analysis
        self.fitter.cancel()
        hold = Hold(self.scene, base, rows)
        self.hold: Hold | None = hold
        if not hold.ready:
            self.fitter.start(hold.prepare, lambda _: self._show_held(hold.again()))
        self.carry(0.0, 0.0)
        return hold

    def carry(self, dx: float, dy: float, to: tuple[float, float] | None = None) -> None:
        """Moves the dragged points by that offset from where they were picked up."""
        if self.hold:
            self._show_held(self.hold.move(dx, dy, to))

    def _show_held(self, analysis: Analysis) -> None:
        self.analysis, self.dragging = analysis, True
        self.request_refresh()

    def points_now(self, rows: Ints) -> Block:
        """Returns the points in these rows where they are shown, even during a drag."""
        points = self.analysis.scene.points.take(rows)
        return self.hold.carried(points) if self.hold else points

    def preview(self, scene: Scene) -> None:
        """Shows a scene that a gesture has not committed yet."""
        self.dragging = True
        self._analyse(scene)

    def drop_preview(self) -> None:
        """Drops any preview and shows the committed scene."""
        self.hold, self.dragging = None, False
        if (fixed := with_view_fixed(self.scene)) is not self.scene:
            self.history.amend(self.document.with_scene(self.scene_index, fixed))
        self._analyse(self.scene)

    def _analyse(self, scene: Scene) -> None:
        self.analysis = Analysis(scene)
        if self.analysis.slow:
            self.analysis = Pending(scene)
            self.fitter.start(self.analysis.prepare, lambda _: self._analyse(scene))
        else:
            self.fitter.cancel()
        self.request_refresh()

    def request_refresh(self) -> None:
        """Arranges for `changed` to be emitted once.

        It posts an event, which comes after all waiting input but before any repaint, so a frame is painted once.
        """
        if not self.refresh_requested:
            self.refresh_requested = True
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.User))

    def customEvent(self, event: QEvent) -> None:
        self.refresh_requested = False
        self.changed.emit()
