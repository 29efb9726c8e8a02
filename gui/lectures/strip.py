"""The row of scenes along the bottom of the window, with Back, Next and the Edit switch."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QListWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from core.base.bidi import isolated, words_of
from core.base.language import tr, trc
from gui.base.guard import guarded
from gui.base.keys import CTRL
from gui.base.theme import theme, tint
from gui.drawing.surfaces import draw_box
from gui.drawing.text import flowed, lay_out_text
from gui.lectures.pager import Pager
from gui.lectures.thumbnails import Thumbnails
from gui.session import commands
from gui.session.edit_switch import EditSwitch
from gui.session.session import Session
from gui.widgets.controls import Binding, Check
from gui.widgets.layout import button, fill
from gui.widgets.menus import temporary_menu
from gui.widgets.text import tooltip

_Key = Qt.Key
_Index = QModelIndex | QPersistentModelIndex
_WIDE, _SCROLL_BAR = 164, 9
_ROOM_FOR_TALL_CARDS = 800
_MENU = "write", "notes", None, "add_scene", "duplicate", "earlier", "later", None, "delete_scene"


def _card_height(view: QWidget) -> int:
    """A low window gets low cards, since its plots need the height more."""
    px = theme().px
    return px(50 if view.window().height() >= px(_ROOM_FOR_TALL_CARDS) else 34)


@guarded
class _Cards(QStyledItemDelegate):
    def __init__(self, view: "SceneList", session: Session) -> None:
        super().__init__(view)
        self._view, self._session, self._thumbnails = view, session, Thumbnails.of(session)

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(theme().px(_WIDE), _card_height(self._view))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        colours, px, view, place = theme(), theme().px, self._view, index.row()
        if place >= len(scenes := self._session.document.scenes):
            return
        card, current = view.visualRect(index).adjusted(px(2), 1, -px(2), -1), place == self._session.scene_index
        painter.save()
        painter.setOpacity(0.45 if current and view.gap is not None else 1.0)
        if current:
            edge = QPen(tint(colours.ink), 1, Qt.PenStyle.DashLine) if view.hasFocus() else tint(colours.accent)
            draw_box(painter, card, edge, tint(colours.accent, 0.12), px(6))
        high = card.height() - 2 * px(4)
        picture = QRect(card.left() + px(4), card.top() + px(4), round(1.45 * high), high)
        self._thumbnails.paint(painter, scenes[place], picture)
        left, font = picture.right() + px(6), colours.font(0.85)
        room = card.right() - px(2) - left
        lines = flowed([f"{place + 1}.", *words_of(scenes[place].name[:120])], font, room)
        painter.setFont(font)
        painter.setPen(tint(colours.ink if current else colours.muted))
        last = card.height() // px(15) - 1
        lines = [*lines[:last], " ".join(lines[last:])][: len(lines)]
        for number, line in enumerate(lines):
            text = lay_out_text(line, font, room)
            text.draw(painter, left, card.center().y() + (number - (len(lines) - 1) / 2) * px(13.5) - text.height / 2)
        painter.restore()


@guarded
class SceneList(QListWidget):
    """The list of scenes. It only mirrors the session, which decides their order and which one is open."""

    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._actions, self._thumbnails = session, actions, Thumbnails.of(session)
        self._pressed: QPoint | None = None
        self.gap: int | None = None
        """While a scene is dragged, the position of the one that it would go before."""
        self._drag_timer = QTimer(self, interval=30)
        self._drag_timer.timeout.connect(self._continue_drag)
        self._pointer = 0
        self.setAccessibleName(tr("Scenes"))
        self.setItemDelegate(_Cards(self, session))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click must leave the keys with the canvas
        self.setStyleSheet("QListWidget, QListWidget:focus { background: transparent; border: none; }")
        self._thumbnails.arrived.connect(self.viewport().update)

    def _place_at(self, x: int) -> float:
        return (x + self.horizontalOffset()) / theme().px(_WIDE)

    def paintEvent(self, event: QPaintEvent) -> None:
        first, last = (int(self._place_at(x)) for x in (0, self.width()))
        self._thumbnails.ask(self._session.document.scenes[first : last + 1])
        super().paintEvent(event)
        if self.gap is not None:
            px = theme().px
            with QPainter(self.viewport()) as painter:
                left = max(self.gap * px(_WIDE) - self.horizontalOffset() - px(1.5), 0)
                painter.fillRect(left, 0, px(3), _card_height(self), tint(theme().accent))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if (place := int(self._place_at(at.x()))) < self.count():
            self._session.go_to(place)
            self._pressed = at if event.button() == Qt.MouseButton.LeftButton else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().toPoint().x()
        far = self._pressed is not None and abs(self._pointer - self._pressed.x()) >= QApplication.startDragDistance()
        if far and self.gap is None:
            self._drag_timer.start()
            self.grabKeyboard()  # for Esc
        if self._drag_timer.isActive():
            self._continue_drag()

    def _continue_drag(self) -> None:
        """Updates where the dragged scene would land. Near either end the row scrolls, faster further out."""
        edge, bar = theme().px(30), self.horizontalScrollBar()
        bar.setValue(bar.value() + min(self._pointer - edge, 0) + max(self._pointer - self.width() + edge, 0))
        self.gap = min(max(round(self._place_at(self._pointer)), 0), self.count())
        self.viewport().update()

    def _end_drag(self) -> None:
        self._pressed = self.gap = None
        self._drag_timer.stop()
        self.releaseKeyboard()
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap, index = self.gap, self._session.scene_index
        self._end_drag()
        if gap is not None:
            commands.move_scene(self._session, gap - (gap > index) - index)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        self.horizontalScrollBar().setValue(self.horizontalOffset() - (turn.x() or turn.y()))

    def event(self, event: QEvent) -> bool:
        """Claims Delete, which would otherwise delete the selected points, and every key while a scene is dragged."""
        asks = event.type() == QEvent.Type.ShortcutOverride
        if asks and isinstance(event, QKeyEvent) and (self.gap is not None or event.key() == _Key.Key_Delete):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        session, index = self._session, self._session.scene_index
        places = {_Key.Key_Left: index - 1, _Key.Key_Right: index + 1, _Key.Key_Home: 0, _Key.Key_End: self.count() - 1}
        place = places.get(_Key(event.key()))
        if self.gap is not None:
            self._end_drag()
        elif place is not None and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            commands.move_scene(session, place - index)
        elif place is not None:
            session.go_to(place)
        elif event.key() == _Key.Key_Delete:
            self._actions["delete_scene"].trigger()
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        # The refresh makes the entries suit the scene that the press has just opened.
        QApplication.sendPostedEvents(self._session)
        menu = temporary_menu(self)
        for name in _MENU:
            if name:
                menu.addAction(self._actions[name])
            else:
                menu.addSeparator()
        menu.popup(event.globalPos())


class SceneStrip(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session = session
        self.scenes = SceneList(session, actions)
        tip = tr("Add an empty scene. {shortcut} duplicates this one.", shortcut=f"{CTRL}+D")
        self.add = button(" + ", actions["add_scene"].trigger, tip)
        self.add.setAccessibleName(tr("Add a scene"))
        self._edit_action = edit = actions["edit_switch"]
        tip = tr("Brings out the author's tools. In a worksheet, it goes between the master and a student's copy.")
        self.edit = Check(trc("verb", "Edit"), Binding(edit.isChecked, self._turn_edit), tip)
        self.pager = Pager(session, actions)
        fill(QHBoxLayout(self), ((self.scenes, 1), self.add, self.edit, self.pager), 8, (8, 0))
        self._names: list[str] = []
        self._shown: object = None
        at_rest = QTimer(self, singleShot=True, interval=400)
        at_rest.timeout.connect(self.scenes.viewport().update)
        session.view_changed.connect(at_rest.start)

    def _turn_edit(self, _on: bool) -> None:
        self._edit_action.trigger()
        self._session.request_refresh()  # The box must go back if the user cancelled.

    def refresh(self) -> None:
        session, view, px = self._session, self.scenes, theme().px
        names = [scene.name for scene in session.document.scenes]
        # A worksheet of one scene has the strip too, if the switch can open its master.
        may_edit = self._edit_action.isEnabled()
        self.setVisible(not session.presenting and (len(names) > 1 or (may_edit and bool(session.document.issued))))
        if self.isHidden():
            return
        self.edit.sync()
        self.edit.setVisible(may_edit)
        self.add.setVisible(EditSwitch.of(session).is_on)
        self.pager.setVisible(len(names) > 1)
        self.pager.refresh()
        if names != self._names:
            self._names = names
            while view.count() > len(names):
                view.takeItem(len(names))
            view.addItems([""] * (len(names) - view.count()))
            for place, name in enumerate(names):
                view.item(place).setText(f"{place + 1}. {isolated(name[:200])}")
                view.item(place).setToolTip(tooltip(name[:200]))
        if self._shown != (shown := (session.scene_index, len(names), theme(), self.window().size())):
            self._shown = shown
            self.setFixedHeight(_card_height(self) + px(_SCROLL_BAR) + px(4))
            view.setViewportMargins(0, px(4), 0, 0)
            view.doItemsLayout()
            view.setCurrentRow(session.scene_index)
            view.scrollTo(view.currentIndex())
        view.viewport().update()
