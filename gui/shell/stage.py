"""How the plots share the room with the numbers and controls, which take a column if they fill one, or else a strip."""

from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QMargins, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.panels.fit_panel import FitPanel
from gui.panels.plot_board import PlotBoard
from gui.panels.step_panel import StepPanel
from gui.session.session import Session
from gui.widgets.flow import GUTTER, MOST_COLUMNS, ColumnFlow, height_of
from gui.widgets.layout import Scroller, fill, rule
from gui.widgets.split import Splitter
from gui.widgets.text import LiveParagraph

_MARGIN, _SCROLL_BAR = 12, 9
_NARROWEST, _WIDEST, _WIDEST_WITH_TABS = 270, 320, 380
"""The range of widths of one of the strip's columns."""
_FULL_SHARE, _FULL_IN_THE_WINDOW = 0.7, 260
"""Panels that take this share of a column fill it. In the window so does a whole card with a step under it, so that the
tabs stay where they are from step to step."""
_TALLEST_STRIP, _TALLEST_UNDER_A_PAIR, _TALLEST_UNDER_TWO_ROWS = 0.3, 0.36, 0.2
"""The most of the height that a strip may take under one plot, under two side by side, and under two rows of plots."""
_LEAST_FOR_A_STEP, _LEAST_FOR_THE_CARD, _MORE_FOR_A_LIST, _LONGEST_LIST = 150, 90, 30, 60_000
_WIDEST_SHARE = 0.43
"""The column widens up to this share to keep each row of controls in one line."""


class Strip(NamedTuple):
    height: int
    step_columns: int
    card_columns: int
    column_width: int


@guarded
class _Panels(QWidget):
    """The card and the step. Lines part a strip's columns, so that no number seems to belong to the next label."""

    def __init__(self, *panels: QWidget) -> None:
        super().__init__()
        self.box, self._columns = QVBoxLayout(self), 1
        fill(self.box, panels, 0)

    def set_columns(self, columns: int, left: int, spare: int) -> None:
        """Sets how many columns there are, where they start and how much of the width they leave unused."""
        margins = QMargins(left, 0, spare - left, 0)
        if (columns, margins) != (self._columns, self.box.contentsMargins()):
            self._columns = columns
            self.box.setContentsMargins(margins)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        used = self.rect().marginsRemoved(self.box.contentsMargins())
        with QPainter(self) as painter:
            for place in range(1, self._columns):
                x = used.left() + place * used.width() // self._columns
                painter.fillRect(x, _MARGIN, 1, self.height() - 2 * _MARGIN, tint(theme().border))


@guarded
class Stage(Splitter):
    def __init__(self, session: Session, board: PlotBoard, card: FitPanel, steps: StepPanel) -> None:
        self._session, self._board, self._card, self._steps = session, board, card, steps
        self.strip: Strip | None = None
        """The strip under the plots, or None while the panels are in a column beside them."""
        self._showing: object = None
        self._least_width = self._uncut_width = 0
        self._under_card = rule()
        self._panels = _Panels(card, self._under_card, steps)
        holder = QWidget()
        self._card_box, self._card_area = QVBoxLayout(holder), Scroller(holder)
        fill(self._card_box, (None,), 0)
        self._card_area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._card_area.hide()
        self._panels.box.insertWidget(0, self._card_area)
        self.side = Scroller(self._panels)
        super().__init__(Qt.Orientation.Horizontal, board, self.side, self._share_of_side)
        self.side.setMinimumHeight(1)
        for panel in (card, steps):
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.splitterMoved.connect(session.request_refresh)

    @property
    def _column_width(self) -> float:
        px = theme().px
        if self._session.presenting:
            usual = self.width() * (0.33 if self._board.has_subject else 0.36)
        else:
            room = self.width() + px(90)  # the rail counts, so that the share is one of the window
            usual = min(max(px(396), 0.27 * room), 0.35 * room)
        around = 2 * (_MARGIN + px(_SCROLL_BAR))
        unwrapped = min(self._least_width + around, _WIDEST_SHARE * self.width())
        return max(usual, unwrapped, min(self._uncut_width + around, self.width() / 2))

    def _share_of_side(self) -> tuple[str, float]:
        if self.strip:
            return "strip", self.strip.height / max(self.height() - 1, self.strip.height)
        name = "presented side by subject" if self._board.has_subject else "presented side"  # not translated
        return name if self._session.presenting else "side", self._column_width / max(self.width(), 1)

    def _heights(self, width: int, step_columns: int = 1, card_columns: int = 1) -> tuple[int, int]:
        """Returns the heights that the step and the card need in so many columns of that width."""
        step = 0 if self._steps.isHidden() else self._steps.height_in(width, step_columns)
        return step, 0 if self._card.isHidden() else height_of(self._card, width, card_columns)

    def _lowest_strip(self) -> Strip | None:
        px = theme().px
        room = self.width() - 2 * _MARGIN + px(GUTTER)
        most = min(room // (max(px(_NARROWEST), self._least_width) + px(GUTTER)), MOST_COLUMNS)
        counts = [[0] if panel.isHidden() else range(1, most + 1) for panel in (self._steps, self._card)]
        strips, widest = [], px(_WIDEST if self._session.presenting else _WIDEST_WITH_TABS)
        for for_step, for_card in product(*counts):
            if 0 < (count := for_step + for_card) <= most:
                width = min(room // count - px(GUTTER), max(widest, self._least_width))
                strips.append(Strip(max(self._heights(width, for_step, for_card)), for_step, for_card, width))
        return min(strips, key=lambda strip: (strip.height, -strip.column_width), default=None)

    def _wanted_strip(self) -> Strip | None:
        if not self._steps.isHidden() and self._steps.holds_a_list:
            return None
        full = _FULL_SHARE * self.height()
        if not self._session.presenting:
            full = min(full, theme().px(_FULL_IN_THE_WINDOW))
        # Presented, a column would leave two plots too narrow, however well it is filled.
        crowds_plots = self._session.presenting and self._board.has_subject
        if not crowds_plots and sum(self._heights(round(self._column_width) - 2 * _MARGIN)) >= full:
            return None
        strip = self._lowest_strip()
        tallest = _TALLEST_UNDER_A_PAIR if crowds_plots else _TALLEST_STRIP
        if not self._board.below.isHidden():
            tallest = _TALLEST_UNDER_TWO_ROWS
        return strip if strip and strip.height <= tallest * self.height() else None

    def _steady_strip(self) -> Strip | None:
        """Returns the strip to use. The panels give no room back while a scene is only played with.

        Otherwise the plots would jump whenever a remark came and went.
        """
        scene, before = self._session.scene, self.strip
        switches = {key for key, value in scene.look.display.items() if value is True}
        showing = scene.id, self._steps.step(), switches, scene.model, theme(), self.size(), self._session.presenting
        is_same, self._showing = showing == self._showing, showing
        if is_same and before is None:
            return None
        strip = self._wanted_strip()
        return strip._replace(height=max(strip.height, before.height)) if strip and before and is_same else strip

    def arrange(self, may_have_column: bool) -> None:
        """Hides the panels that have nothing on show, and shares the room between the others and the plots."""
        card, steps = self._card, self._steps
        card.setHidden(card.is_empty)
        steps.setHidden(steps.is_empty)
        card.fit_to_height(self.height())
        if card.isHidden() and steps.isHidden():
            self._showing = None
            self.side.hide()
            return
        self._uncut_width = max(steps.least_width, 0 if card.isHidden() else card.least_width)
        self._least_width = max(self._uncut_width, steps.unwrapped_width)
        self.strip = strip = self._steady_strip()
        self.side.setVisible(strip is not None or may_have_column)
        self.setOrientation(Qt.Orientation.Vertical if strip else Qt.Orientation.Horizontal)
        self.handle(1).setEnabled(strip is None)
        self.apply_sizes()
        self._lay_out_panels(strip)

    def _lay_out_panels(self, strip: Strip | None) -> None:
        """In a strip the step comes first, so that its controls stay in place when a reveal brings the card."""
        card, steps, box, px = self._card, self._steps, self._panels.box, theme().px
        box.setDirection(QBoxLayout.Direction.RightToLeft if strip else QBoxLayout.Direction.TopToBottom)
        self._under_card.setHidden(bool(strip) or card.isHidden() or steps.isHidden())
        policy = Qt.ScrollBarPolicy
        self.side.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOff if strip else policy.ScrollBarAsNeeded)
        _, for_step, for_card, width = strip or Strip(0, 1, 1, self.side.width() - 2 * _MARGIN)
        for panel, count in ((steps, for_step), (card, for_card)):
            box.setStretchFactor(panel, count if strip else int(panel is steps))
            for flow in panel.findChildren(ColumnFlow):
                flow.spread(width, max(count, 1))
        columns = for_step + for_card if strip else 1
        spare = max(self.width() - columns * (width + px(GUTTER)), 0) if strip else 0
        self._panels.set_columns(columns, spare // 2 if self._session.presenting else 0, spare)
        if strip:
            self._scroll_card_within(None)
            steps.setMinimumHeight(0)
            steps.place_in_strip(width)
            return
        room = self.height() - (0 if card.isHidden() else height_of(card, width) + 1)
        self._share_column(width, room)
        steps.place_in_column(width, room)

    def _share_column(self, width: int, room: int) -> None:
        """Chooses what scrolls, given the room that the card leaves, so that nothing scrolls inside something else."""
        card, steps, px = self._card, self._steps, theme().px
        card_height, step_height = None, 0
        lacks_room = room < (steps.height_in(width, 1) if steps.holds_a_list else px(_LEAST_FOR_A_STEP))
        if lacks_room:
            card.show_whole()
            for paragraph in steps.findChildren(LiveParagraph):  # Otherwise one keeps the room of a longer text.
                paragraph.updateGeometry()
            # The step must fit even beside a scroll bar of its own, or one that has once appeared would stay.
            step_height = steps.height_in(width - 2 * px(_SCROLL_BAR), 1)
        if lacks_room and steps.holds_a_list:
            left = self.height() - 1 - step_height
            if left >= px(_LEAST_FOR_THE_CARD):  # The card and the list each scroll.
                card_height, step_height = max(left - px(_MORE_FOR_A_LIST), px(_LEAST_FOR_THE_CARD)), 0
            else:  # The whole column scrolls, with the list at its full length.
                step_height += min(steps.length_of_lists, px(_LONGEST_LIST))
        self._scroll_card_within(card_height)
        steps.setMinimumHeight(step_height)

    def _scroll_card_within(self, height: int | None) -> None:
        """Puts the card in a scrolling area of that height, or back among the panels if there is no height."""
        card, area = self._card, self._card_area
        if (height is None) == area.isAncestorOf(card):
            box = self._panels.box if height is None else self._card_box
            was_hidden, focused = card.isHidden(), card.focusWidget()
            had_focus = focused is not None and focused.hasFocus()
            box.insertWidget(0, card)
            card.setHidden(was_hidden)
            area.setHidden(height is None)
            if had_focus:
                focused.setFocus()
        if height is not None:
            area.setFixedHeight(height)
