"""Working on the canvas without a mouse: arrows move what is selected, or else a cursor that adds points."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from core.document.options import SNAP
from core.document.original import shown_places
from core.document.view import round_to_step
from core.editing import shown
from gui.base.theme import theme
from gui.canvas.gestures import SnapGrid, add_point, fine_steps, move_label
from gui.drawing.area import PlotArea
from gui.drawing.markers import Marker
from gui.drawing.sketch import Sketch, Stroke
from gui.session.session import Session
from gui.steps.layer import Handle

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
_LARGE_STEP = 10
TURNING_KEYS = {Qt.Key.Key_Space: "next", Qt.Key.Key_Right: "next", Qt.Key.Key_Left: "previous"}
"""The keys that turn the page in a presentation, and the command that each gives."""


def page_turn(event: QKeyEvent, session: Session) -> str | None:
    """Returns the command that a key gives in a presentation, or None while the keys move a selection."""
    return TURNING_KEYS.get(Qt.Key(event.key())) if session.presenting and not len(session.selection) else None


class Keyboard:
    def __init__(self, session: Session, handles: Callable[[], list[Handle]]) -> None:
        self._session, self._handles = session, handles
        self.cursor: tuple[float, float] | None = None
        self._handle_index: int | None = None
        session.scene_entered.connect(self.let_go)

    def let_go(self) -> None:
        """Puts away the cursor, and selects no handle."""
        self.cursor = self._handle_index = None

    @property
    def handle(self) -> Handle | None:
        """The selected handle. Selected points take the keys from it."""
        if self._handle_index is None or len(self._session.selection):
            return None
        handles = self._handles()
        return handles[self._handle_index] if self._handle_index < len(handles) else None

    def select_next_handle(self) -> None:
        following = self._handle_index + 1 if self._handle_index is not None and self.handle else 0
        self.cursor, self._handle_index = None, following if following < len(self._handles()) else 0
        self._session.select([])

    def press(self, event: QKeyEvent, area: PlotArea, grid: SnapGrid) -> bool:
        """Handles a key, and says whether the canvas used it."""
        session, key = self._session, event.key()
        steps = grid if session.get(SNAP) else fine_steps(area)
        if key == Qt.Key.Key_Escape and (len(session.selection) or self.cursor or self.handle):
            self.let_go()
            session.select([])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.cursor and area.view.contains(*self.cursor) and not len(session.selection):
                add_point(session, *self.cursor)
            else:
                session.select([])
                self._move_cursor(0, 0, area, steps)
        elif key in _ARROWS:
            shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            size = (2 if session.get(SNAP) else _LARGE_STEP) if shift else 1
            right, up = (size * direction for direction in _ARROWS[Qt.Key(key)])
            if len(session.selection):
                self._nudge(right * steps[0], up * steps[1], area)
            elif handle := self.handle:
                self._move_handle(handle, up * fine_steps(area)[1], area)
            else:
                self._move_cursor(right, up, area, steps)
        else:
            return False
        return True

    def _move_cursor(self, right: int, up: int, area: PlotArea, steps: SnapGrid) -> None:
        self._handle_index = None
        x, y = self.cursor if self.cursor and area.view.contains(*self.cursor) else area.view.centre
        moved = round_to_step(x + right * steps[0], steps[0]), round_to_step(y + up * steps[1], steps[1])
        if area.view.contains(*moved):
            self.cursor = moved

    def _move_handle(self, handle: Handle, dy: float, area: PlotArea) -> None:
        y = round_to_step(handle.y + dy, fine_steps(area)[1])
        if dy and (area.view.contains(handle.x, y) or not area.view.contains(handle.x, handle.y)):
            self._session.edit(handle.undo_label, partial(handle.moved_to, y), ("handle", self._handle_index))

    def _nudge(self, dx: float, dy: float, area: PlotArea) -> None:
        rows = self._session.selected_rows
        from_x, from_y = shown_places(self._session.scene, self._session.scene.points.take(rows))
        x, y = from_x + dx, from_y + dy
        if len(rows) == 1:
            if area.view.contains(from_x[0], from_y[0]) and not area.view.contains(x[0], y[0]):
                return
            # Sums of short decimals pick up rounding error, which near zero is relative to the step.
            for moved, step in ((x, dx), (y, dy)):
                tidy = round_to_step(float(moved[0]), float(f"{abs(step):.0e}") / 1e6) if step else moved[0]
                moved[0] = tidy if abs(tidy - moved[0]) <= 1e-15 * max(abs(step), abs(tidy)) else moved[0]
        run = ("nudge", hash(self._session.selection.tobytes()))
        self._session.edit(move_label(len(rows)), lambda s: shown.move_points(s, rows, x, y), run)

    def paint(self, sketch: Sketch) -> None:
        if handle := self.handle:
            sketch.markers(handle.x, handle.y, Marker(theme().accent, size=33, hollow=True))
        elif self.cursor and not len(self._session.selection):
            x, y = self.cursor
            guide = Stroke(theme().accent, 1.0, opacity=0.6)
            sketch.vertical(x, guide)
            sketch.horizontal(y, guide)
            sketch.markers(x, y, Marker(theme().accent, size=15, hollow=True))
