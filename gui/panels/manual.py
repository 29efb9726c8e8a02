"""The offline manual: the pages of docs/, shown by Qt's Markdown viewer."""

from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument, QTextTable, QTextTableFormat
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from core import __version__
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.widgets import dialogs
from gui.widgets.layout import button, fill, row
from resources import ROOT

DOCS = ROOT.parent / "docs"
_PICTURE_WIDTH = 760


@guarded
class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Manual")
        self.setOpenLinks(False)
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._style_page)

    def open(self, page: str) -> None:
        self.setSource(QUrl.fromLocalFile(DOCS / page))

    def _follow(self, link: QUrl) -> None:
        target = self.source().resolved(link)
        if target.isLocalFile() and target.path().endswith(".md"):
            self.setSource(target)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        ratio = self.devicePixelRatioF()
        image = QImage(self.source().resolved(name).toLocalFile())
        image = image.scaledToWidth(
            round(theme().px(_PICTURE_WIDTH) * ratio), Qt.TransformationMode.SmoothTransformation
        )
        image.setDevicePixelRatio(ratio)
        return image

    def _style_page(self) -> None:
        document = self.document()
        document.setDocumentMargin(theme().px(18))
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = QTextTableFormat(table.format())
                look.setCellPadding(theme().px(4))
                look.setBorderBrush(tint(theme().border))
                look.setBottomMargin(theme().px(8))
                table.setFormat(look)
        block = document.begin()
        while block.isValid():
            spaced, cursor = block.blockFormat(), QTextCursor(block)
            if not (cursor.currentTable() or block.textList() or spaced.nonBreakableLines()):
                spaced.setTopMargin(theme().px(18 if spaced.headingLevel() > 1 else 8))
                spaced.setBottomMargin(theme().px(8))
                cursor.setBlockFormat(spaced)
            block = block.next()


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{dialogs.APP_NAME} manual")
        # Otherwise each change of text size would lay it out again.
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.pages = pages = _Pages()
        links = (
            button("Contents", lambda: pages.open("index.md")),
            button("Keys and gestures", lambda: pages.open("keys.md")),
        )
        fill(
            QVBoxLayout(self),
            (row(button("Back", pages.backward), *links, None, button("Close", self.close)), pages),
            6,
            (8, 8),
        )
        self.resize(
            theme().px(_PICTURE_WIDTH + 80), min(theme().px(680), self.screen().availableGeometry().height() - 60)
        )


def show_page(window: QWidget, page: str) -> None:
    manual = window.findChild(Manual) or Manual(window)
    manual.pages.open(page)
    manual.show()
    manual.raise_()
    manual.pages.setFocus()


def show_about(window: QWidget) -> None:
    about = "Learn regression by moving the data.\nFree software under the MIT licence. It never uses the network."
    dialogs.tell(window, f"{dialogs.APP_NAME} {__version__}\n\n{about}", warning=False)
