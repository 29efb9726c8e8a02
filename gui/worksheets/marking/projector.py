"""The class's answers, large and without names, one question to a page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from core.base.language import show_count, tr, trc, trn
from core.base.markup import NO_NUMBERS, Numbers, escaped, plain
from core.base.undefined import Undefined
from core.document.view import View
from core.worksheets.class_view import AnswerSpread, Bar, ClassLines, NumberSpread
from gui.base.guard import guarded
from gui.base.theme import theme, themed, tint
from gui.canvas.picture import axis_spec_of
from gui.drawing.frame import AxisSpec, Frame, LegendEntry
from gui.drawing.plot_view import Drawing, PlotView
from gui.drawing.rich_text import RichText
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.drawing.text import lay_out_text
from gui.widgets.controls import Binding, Check
from gui.widgets.layout import button, fill, row
from gui.widgets.text import Label

Page = AnswerSpread | ClassLines

_STUDENTS = AxisSpec(trc("axis title", "students"), whole=True)


def _fills(shows_key: bool) -> tuple[Fill, Fill]:
    """Returns the fills of right and of other answers. They also differ in lightness."""
    colours = theme()
    return (Fill(colours.truth, 0.9), Fill(colours.grey, 0.45)) if shows_key else (Fill(colours.accent, 0.7),) * 2


def _legend(shows_key: bool) -> tuple[LegendEntry, ...]:
    names = trc("answers", "right"), trc("answers", "not right")
    return tuple(zip(names, _fills(True), strict=True)) if shows_key else ()


def _histogram(spread: AnswerSpread, shape: NumberSpread, shows_key: bool) -> Drawing:
    edges, heights, (right, wrong) = shape.edges, shape.right + shape.wrong, _fills(shows_key)
    gap, answer = 0.04 * (edges[1] - edges[0]), shape.answer if shows_key else None
    key = Stroke(theme().ink, 2.0, dashed=True)

    def draw(sketch: Sketch) -> None:
        lower = shape.right if shows_key else heights
        sketch.boxes(edges[:-1] + gap, 0.0, edges[1:] - gap, lower, right)
        sketch.boxes(edges[:-1] + gap, lower, edges[1:] - gap, heights, wrong)
        if answer is not None:
            sketch.vertical(answer, key)
        if shape.further_out:
            # Translators: It counts the answers that lie beyond the ends of the axis.
            text = trn("{count} further out", "{count} further out", shape.further_out)
            sketch.labels.put(edges[-1], sketch.view.top, text, theme().muted, (-1, 1))

    legend = (*_legend(shows_key), *([] if answer is None else [(tr("the right answer"), key)]))
    view, unit = View(edges[0], edges[-1], 0.0, 1.15 * max(int(heights.max()), 1)), spread.question.unit
    across = AxisSpec(trc("axis title", "answer ({unit})", unit=unit) if unit else trc("axis title", "answer"))
    return Frame(view, across, _STUDENTS, "", legend, small=False), draw


def _bars(bars: Sequence[Bar], shows_key: bool) -> Drawing:
    """Each label stands above its bar, where a long choice has the plot's whole width."""
    rights, totals = np.array([(each.right, each.right + each.wrong) for each in bars], float).T
    floors, (right, wrong) = np.arange(len(bars) - 1, -1, -1.0), _fills(shows_key)

    def draw(sketch: Sketch) -> None:
        painter, area, lower = sketch.painter, sketch.area, rights if shows_key else totals
        sketch.boxes(0.0, floors + 0.08, lower, floors + 0.5, right)
        sketch.boxes(lower, floors + 0.08, totals, floors + 0.5, wrong)
        painter.setFont(font := theme().font(min(1.0, area.height / len(bars) / theme().px(36))))
        painter.setPen(tint(theme().ink))
        for bar, floor, total in zip(bars, floors.tolist(), totals.tolist(), strict=True):
            label = lay_out_text(" ".join(bar.label.split()), font, area.width - theme().px(12))
            label.draw(painter, area.left + theme().px(6), area.to_pixels(0.0, floor + 0.5)[1] - label.height)
            count, (end, middle) = lay_out_text(show_count(round(total)), font), area.to_pixels(total, floor + 0.29)
            count.draw(painter, end + theme().px(6), middle - count.height / 2)

    view = View(0.0, 1.1 * max(totals.max(), 1), 0.0, len(bars))
    return Frame(view, _STUDENTS, AxisSpec(names=()), "", _legend(shows_key), small=False), draw


def _lines(lines: ClassLines) -> Drawing:
    colours, scene = theme(), lines.scene
    own = Stroke(colours.accent, 1.0, opacity=max(0.08, min(0.6, 2.5 / len(lines.curves) ** 0.5)))
    true = Stroke(colours.ink, 2.2, dashed=True)

    def draw(sketch: Sketch) -> None:
        for curve in lines.curves:
            sketch.polyline(lines.x, curve, own)
        if lines.truth is not None:
            sketch.polyline(lines.x, lines.truth, true)

    legend: list[LegendEntry] = [(tr("one student's fit"), replace(own, opacity=0.7))]
    if lines.truth is not None:
        is_subset = scene.variation is not None and scene.variation.source == "subset"
        legend.append((tr("the fit of all the rows") if is_subset else tr("the true model"), true))
    return Frame(lines.view, axis_spec_of(scene.x_axis), axis_spec_of(scene.y_axis), "", tuple(legend), False), draw


def _drawing(page: Page, shows_key: bool) -> Drawing | Undefined:
    if isinstance(page, ClassLines):
        return _lines(page)
    if isinstance(page.shape, NumberSpread):
        return _histogram(page, page.shape, shows_key)
    if page.shape:
        return _bars(page.shape, shows_key and page.question.kind == "choice")
    if page.question.kind == "text":
        return Undefined(tr("Written answers are not shown, because they may hold names."))
    return Undefined(tr("Nobody gave a number."))


def _texts(page: Page) -> tuple[str, Numbers, str]:
    """Returns the page's heading with its live numbers, and the line under it."""
    if isinstance(page, ClassLines):
        about = trn(
            "{count} student had different data, and so a different fit.",
            "Each of {count} students had different data, and so a different fit.",
            len(page.curves),
        )
        return " ".join((tr("**Everyone's fit.**"), page.scene.heading)), NO_NUMBERS, about
    # Translators: It counts students.
    about = trn(
        "{count} of {asked} answered.", "{count} of {asked} answered.", page.answered, asked=show_count(page.asked)
    )
    if page.question.kind == "text" and page.shape:
        about = " ".join((about, tr("These are the points that the answers earned.")))
    return " ".join((tr("**Question {number}.**", number=page.number), page.question.text)), page.numbers, about


@guarded
class _Slide(QWidget):
    """Paints one page, with type that grows with the window."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page, self.shows_key = page, False

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = max(theme().scale, min(self.width() / 800, self.height() / 420))
        with QPainter(self) as painter, themed(replace(theme(), scale=scale)):
            painter.fillRect(self.rect(), tint(theme().paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            heading, numbers, about = _texts(self.page)
            margin = theme().px(12)
            width, top = self.width() - 2 * margin, float(margin)
            sized = (RichText(heading, width, size, numbers=numbers) for size in (1.25, 1.0, 0.8))
            text = next((each for each in sized if each.height < self.height() / 3), None)
            for each in (
                text or RichText(heading, width, 0.6, numbers=numbers),
                RichText(escaped(about), width, 0.9, theme().muted),
            ):
                each.paint(painter, margin, top)
                top += each.height + theme().px(2)
            place = QRect(margin, round(top), width, max(self.height() - round(top) - margin // 2, 60))
            PlotView.paint_on_page(painter, _drawing(self.page, self.shows_key), place)


class Projector(QDialog):
    def __init__(self, parent: QWidget, pages: Sequence[Page]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("The class's answers"))
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self._pages, self._place, self.slide = pages, 0, _Slide(pages[0])
        self._back, self._next = button(tr("Back"), partial(self.turn, -1)), button(tr("Next"), partial(self.turn, 1))
        self._count = Label(role="muted")
        self.key = Check(
            tr("Show which are right"),
            Binding(lambda: self.slide.shows_key, self._show_key),
            trc("keyboard", "Key: Space"),
        )
        bar = row(
            self._back, self._next, self._count, None, self.key, button(tr("Close"), self.accept), margins=(12, 8)
        )
        fill(QVBoxLayout(self), ((self.slide, 1), bar), 0)
        for key, step in (
            (Qt.Key.Key_Right, 1),
            (Qt.Key.Key_PageDown, 1),
            (Qt.Key.Key_Left, -1),
            (Qt.Key.Key_PageUp, -1),
        ):
            QShortcut(key, self, partial(self.turn, step))
        QShortcut(Qt.Key.Key_Space, self, self.key.click)
        self.slide.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.slide.setFocus()
        self.turn(0)
        self.resize(parent.size())

    def turn(self, step: int) -> None:
        """Goes to another page, where the right answers are hidden again."""
        self._place = min(max(self._place + step, 0), len(self._pages) - 1)
        self.slide.page = page = self._pages[self._place]
        heading, numbers, about = _texts(page)
        self.slide.setAccessibleName(f"{plain(heading, numbers)} {about}")
        self._count.setText(trc("pages", "{page} of {pages}", page=self._place + 1, pages=len(self._pages)))
        self._back.setEnabled(self._place > 0)
        self._next.setEnabled(self._place < len(self._pages) - 1)
        self.key.setEnabled(isinstance(page, AnswerSpread) and page.question.kind != "text")
        self._show_key(False)

    def _show_key(self, shown: bool) -> None:
        self.slide.shows_key = shown
        self.key.sync()
        self.slide.update()
