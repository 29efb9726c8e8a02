"""The list in which a scene's numbers, plots, overlays and sentences are ticked on or off show."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from core.base.bidi import words_of
from core.base.language import labelled, trc
from core.document.showing import is_shown, with_shown
from gui.base.theme import theme
from gui.drawing.text import flowed, lay_out_text
from gui.session.session import Session
from gui.steps.parts import Showable
from gui.widgets.controls import Binding, Check
from gui.widgets.layout import Scroller, button, column, fill, row
from gui.widgets.text import Label, menu_text

Sections = Mapping[str, Sequence[Showable]]
_WIDEST_TITLE, _AROUND_A_TITLE, _SCROLL_BAR = 280, 52, 9


class OnShow(QFrame):
    """A popup of check boxes, which stays open while the window changes behind it."""

    def __init__(self, window: QWidget, session: Session, sections: Sections) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popup")
        self._session = session
        self.checks: dict[str, Check] = {}
        filled = {title: showables for title, showables in sections.items() if showables}
        share = window.screen().availableGeometry().width() // len(filled) - theme().px(_AROUND_A_TITLE)
        self._room = min(share, theme().px(_WIDEST_TITLE))
        lists = [self._list(title, showables) for title, showables in filled.items()]
        self._lists = row(*lists, spacing=theme().px(22), margins=(theme().px(12), theme().px(10)))
        area = Scroller(self._lists)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        fill(QHBoxLayout(self), (area,), 0)
        session.changed.connect(self._sync)
        self._sync()

    def _list(self, title: str, showables: Sequence[Showable]) -> QWidget:
        keys = [key for each in showables for key in (each.key, *each.also)]
        for key, text, also, is_quoted in showables:
            binding = Binding(partial(self._is_shown, key), partial(self._show, [key, *also]))
            self.checks[key] = Check(
                "\n".join(menu_text(line, len(line)) for line in self._lines(text, is_quoted)), binding, text
            )
        links = [
            button(text, partial(self._show, keys, shown), role="link")
            for text, shown in ((trc("tick every box", "all"), True), (trc("untick every box", "none"), False))
        ]
        for link in links:
            link.setAccessibleName(labelled(title, link.text()))
        return column(
            row(Label(title, "heading"), None, *links, spacing=2),
            *(self.checks[each.key] for each in showables),
            None,
            spacing=2,
        )

    def _lines(self, title: str, is_quoted: bool) -> list[str]:
        """Returns an entry's lines. The first words of a sentence are enough to tell which it is."""
        if is_quoted:
            return [lay_out_text(title, theme().font(), self._room).text.text()]
        return flowed(words_of(title), theme().font(), self._room)

    def _is_shown(self, key: str) -> bool:
        return is_shown(self._session.scene, key)

    def _show(self, keys: list[str], shown: bool) -> None:
        self._session.look(lambda scene: with_shown(scene, keys, shown))

    def _sync(self) -> None:
        for check in self.checks.values():
            check.sync()

    def open_beside(self, button: QWidget) -> None:
        """Opens the popup under its button, or above one at the foot of the window.

        It reaches to the left, away from the column of numbers that it controls, and it stays on the screen.
        """
        corner, screen = button.mapToGlobal(QPoint(button.width(), 0)), button.screen().availableGeometry()
        self.ensurePolished()  # The style sheet gives the popup its border.
        size = self._lists.sizeHint().grownBy(self.contentsMargins())
        if size.height() > screen.height():
            size += QSize(theme().px(_SCROLL_BAR), 0)
        self.resize(size.boundedTo(screen.size()))
        is_low = button.mapTo(button.window(), QPoint()).y() > button.window().height() / 2
        top = corner.y() + (-self.height() if is_low else button.height())
        top = max(min(top, screen.bottom() + 1 - self.height()), screen.top())
        self.move(max(corner.x() - self.width(), screen.left()), top)
        self.show()
