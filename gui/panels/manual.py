"""The offline manual: the pages of docs/, shown by Qt's Markdown viewer."""

from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QKeySequence,
    QShortcut,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextLength,
    QTextTable,
    QTextTableFormat,
)
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser, QTextEdit, QVBoxLayout, QWidget

from core import __version__
from core.base.language import tr, trc
from core.document.scene import Scene
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.panels.manual_search import CONTENTS, DOCS, GLOSSARY, Search, anchor_of, blocks_of, translated_page
from gui.topics import open_step
from gui.widgets import dialogs
from gui.widgets.layout import button, fill, row

_PICTURE_WIDTH = 760
_LONGEST_QUERY = 100
# The results have an address like any page, so that Back returns to them. No file has this name.
_RESULTS = "results.html"
# The manual is in English, so a step's section is found by the step's key. These sections have another anchor.
_ANCHORS = {
    "least-squares/guess": "your-line",
    "least-squares/surface": "loss-surface",
    "diagnostics/r-squared": "r²",
    "simpson/make": "simulate",
    "sampling/divisor": "noise-size",
    "overfitting/errors": "error-by-degree",
    "overfitting/bias-variance": "bias-and-variance",
    "other-fits/distance": "which-distance",
    "other-fits/nearby": "average-nearby",
    "inference/from-y": "from-y-to-x",
}


@guarded
class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Manual"))
        self.setOpenLinks(False)
        self._search = Search("")
        self._marks_words = False
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._show_source)

    def open(self, link: str) -> None:
        """Opens a page, such as "keys.md", or one of its sections, such as "keys.md#files"."""
        self._marks_words = False
        self._go_to(QUrl(link))

    def search(self, query: str) -> None:
        """Shows the results for the query. An empty query returns to the page that was open before."""
        if query.strip():
            self._search, self._marks_words = Search(query), True
            if self._shows_results:
                self.reload()
            else:
                self._go_to(QUrl(_RESULTS))
        elif self._shows_results:
            self._marks_words = False
            self.backward()

    def open_first_result(self) -> None:
        if self._shows_results and (found := self._search.sections()):
            self._follow(QUrl(found[0].link))
            self.setFocus()

    @property
    def _shows_results(self) -> bool:
        return self.source().fileName() == _RESULTS

    def _follow(self, link: QUrl) -> None:
        if link.isRelative() and (link.path().endswith(".md") or not link.path()):
            self._marks_words = self._shows_results
            self._go_to(self.source().resolved(link))

    def _go_to(self, link: QUrl) -> None:
        address = QUrl.fromLocalFile(DOCS / CONTENTS).resolved(link)
        if not address.hasFragment():  # A section's anchor holds only in the page that it was written for.
            address = QUrl.fromLocalFile(DOCS / translated_page(address.fileName()))
        self.setSource(address)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if QUrl(name).fileName() == _RESULTS:
            return self._search.as_html()
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        ratio = self.devicePixelRatioF()
        image = QImage(self.source().resolved(name).toLocalFile())
        width = theme().px(_PICTURE_WIDTH)
        image = image.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image

    def _show_source(self, source: QUrl) -> None:
        self._style_page()
        blocks = list(blocks_of(self.document()))
        headings = (block for block in blocks if block.blockFormat().headingLevel() > 1)
        # Qt's Markdown reader gives headings no anchors, so it cannot scroll to a section by itself.
        heading = next((block for block in headings if anchor_of(block.text()) == source.fragment()), None)
        marks = [self._mark(heading, 0, len(heading.text()))] if heading else []
        if self._marks_words:
            marks += [self._mark(block, *span) for block in blocks for span in self._search.spans_in(block.text())]
        self.setExtraSelections(marks)
        if heading:
            self.setTextCursor(QTextCursor(heading))
            layout = self.document().documentLayout()
            layout.blockBoundingRect(blocks[-1])  # This lays out the whole page, which sets the scroll bar's range.
            self.verticalScrollBar().setValue(round(layout.blockBoundingRect(heading).top()) - theme().px(12))

    def _mark(self, block: QTextBlock, start: int, end: int) -> QTextEdit.ExtraSelection:
        cursor, look = QTextCursor(block), QTextCharFormat()
        cursor.setPosition(block.position() + start)
        cursor.setPosition(block.position() + end, QTextCursor.MoveMode.KeepAnchor)
        look.setBackground(tint(theme().accent, 0.2))
        mark = QTextEdit.ExtraSelection()
        mark.cursor, mark.format = cursor, look
        return mark

    def _style_page(self) -> None:
        document = self.document()
        whole = QTextCursor(document)
        whole.beginEditBlock()  # The page is then laid out once, and not after each change.
        document.setDocumentMargin(theme().px(18))
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = QTextTableFormat(table.format())
                look.setCellPadding(theme().px(4))
                look.setBorder(1)
                look.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
                look.setBorderCollapse(True)
                look.setBorderBrush(tint(theme().border))
                look.setTopMargin(theme().px(8))
                look.setBottomMargin(theme().px(8))
                table.setFormat(look)
        for block in blocks_of(document):
            spaced, cursor = block.blockFormat(), QTextCursor(block)
            if not (cursor.currentTable() or block.textList() or spaced.nonBreakableLines()):
                spaced.setTopMargin(theme().px(18 if spaced.headingLevel() > 1 else 8))
                spaced.setBottomMargin(theme().px(8))
                cursor.setBlockFormat(spaced)
            cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
            if cursor.charFormat().isImageFormat():
                # A picture shrinks with the page, so that the tutorial can stand beside the window.
                picture = cursor.charFormat().toImageFormat()
                picture.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
                cursor.setCharFormat(picture)
        whole.endEditBlock()


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("{app} manual", app=dialogs.APP_NAME))
        # Otherwise each change of text size would lay it out again.
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.pages = pages = _Pages()
        self.box = box = QLineEdit(placeholderText=tr("Search the manual"), maxLength=_LONGEST_QUERY)
        box.setAccessibleName(tr("Search the manual"))
        box.setClearButtonEnabled(True)
        box.textChanged.connect(pages.search)
        box.returnPressed.connect(pages.open_first_result)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self._start_search)
        self.back = button(tr("Back"), pages.backward)
        self.back.setEnabled(False)
        pages.backwardAvailable.connect(self.back.setEnabled)
        links = (
            button(tr("Contents"), lambda: pages.open(CONTENTS)),
            button(tr("Glossary"), lambda: pages.open(GLOSSARY)),
            button(trc("of the keyboard", "Keys"), lambda: pages.open("keys.md")),
        )
        fill(QVBoxLayout(self), (row(self.back, *links, (box, 1), button(tr("Close"), self.close)), pages), 6, (8, 8))
        self.resize(
            theme().px(_PICTURE_WIDTH + 80), min(theme().px(680), self.screen().availableGeometry().height() - 60)
        )

    def _start_search(self) -> None:
        self.box.setFocus()
        self.box.selectAll()


def show_page(window: QWidget, link: str) -> None:
    manual = window.findChild(Manual) or Manual(window)
    manual.show()  # A section's place on the page is known only once the page has its width.
    manual.pages.open(link)
    manual.raise_()
    manual.activateWindow()
    manual.pages.setFocus()


def link_for(scene: Scene) -> str:
    """Returns the link to the open step's section. A scene of text alone shows no step, and gets the contents."""
    if scene.text_only:
        return CONTENTS
    key = open_step(scene).key
    topic, _, step = key.partition("/")
    return f"{topic}.md#{_ANCHORS.get(key, step)}"


def show_about(window: QWidget) -> None:
    purpose = tr("Learn regression by moving the data.")
    terms = tr("Free software under the MIT licence. It never uses the network.")
    dialogs.tell(window, f"{dialogs.APP_NAME} {__version__}\n\n{purpose}\n{terms}", warning=False)
