"""A pyqtgraph plot that shows a Frame, with one item inside it for everything that is drawn in data coordinates."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QGraphicsScene, QGraphicsView, QWidget

from core.base.undefined import OUT_OF_RANGE, Undefined
from core.document.view import View
from gui.base.guard import guarded
from gui.base.theme import Theme, theme, tint
from gui.drawing.area import PlotArea
from gui.drawing.axis import PlotAxis
from gui.drawing.frame import Frame
from gui.drawing.header import PlotHeader
from gui.drawing.sketch import Sketch

Drawing = tuple[Frame, Callable[[Sketch], None]]
_Flag = QGraphicsItem.GraphicsItemFlag


@guarded
class _SketchItem(QGraphicsRectItem):
    """The item that holds a plot's drawing.

    It paints in pixels, because under the view box's transform Qt loses shapes that reach far, and loses precision far
    from 0.
    """

    draw: Callable[[Sketch], None]
    area: PlotArea
    grid: list[QLineF]
    """The grid lines. If an axis drew them, its cached image would span the plot and cost a fifth of a frame."""
    on_paper = False

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setClipRect(self.area.rect.toRect())
        painter.setPen(QPen(tint(theme().grid), max(1, theme().px(0.8))))
        painter.drawLines(self.grid)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(Sketch(painter, self.area, self.on_paper))


class FramedPlot(pg.PlotItem):  # type: ignore[misc]
    def __init__(self, on_paper: bool) -> None:
        self.x_axis, self.y_axis, self.header = PlotAxis("bottom"), PlotAxis("left"), PlotHeader()
        box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0.0)
        super().__init__(viewBox=box, axisItems={"bottom": self.x_axis, "left": self.y_axis}, enableMenu=False)
        self.ctrlMenu.deleteLater()  # The menu is deleted here, and not on whichever thread next collects garbage.
        self.hideButtons()
        self.layout.removeItem(self.titleLabel)
        self.layout.addItem(self.header, 0, 0, 1, 3)
        self.sketch_item = _SketchItem(box)
        self.sketch_item.on_paper = on_paper
        box.setFlag(_Flag.ItemClipsChildrenToShape, False)
        for empty in (self, box):
            empty.setFlag(_Flag.ItemHasNoContents)
        box.setZValue(1)
        # Text is the slowest part of a repaint, but a cache would blur on a page.
        for item in () if on_paper else (self.header, self.x_axis, self.y_axis):
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.frame: Frame | None = None
        self._styled_for: tuple[Theme, bool] | None = None
        self._size = 0, 0

    def show_frame(self, frame: Frame, width: int, height: int) -> PlotArea:
        """Lays the plot out for that frame and size, and returns the area inside its axes."""
        colours, px, view, old = theme(), theme().px, frame.view, self.frame
        restyled = self._styled_for != (colours, frame.small) or self._size != (width, height)
        if frame == old and not restyled:
            return self.sketch_item.area
        margins = px(4), px(4 if frame.small else 6), px(12), px(3 if frame.small else 7)
        if restyled:
            self.layout.setContentsMargins(*margins)
            for axis in (self.x_axis, self.y_axis):
                axis.apply_theme(colours, frame.small)
        if restyled or old is None or (old.title, old.legend) != (frame.title, frame.legend):
            self.header.flow(frame, width - margins[0] - margins[2])
        self.frame, self._styled_for, self._size = frame, (colours, frame.small), (width, height)
        below = self.x_axis.thickness(bool(frame.x.caption))
        high = max(height - margins[1] - self.header.minimumHeight() - below - margins[3], 10)
        beside = self.y_axis.measure(frame.y, view.bottom, view.top, high, thickest=0.3 * width)
        if frame.aspect:
            # The new range of y may need wider labels and leave less room across, so x is adjusted last.
            view = view.in_ratio(frame.aspect * high / max(width - margins[0] - beside - margins[2], 10))
            beside = self.y_axis.measure(frame.y, view.bottom, view.top, high, thickest=0.3 * width)
            wide = max(width - margins[0] - beside - margins[2], 10)
            view = view.in_ratio(frame.aspect * high / wide, only="x")
        self.x_axis.measure(frame.x, view.left, view.right, max(width - margins[0] - beside - margins[2], 10))
        if (self.y_axis.fixedWidth, self.x_axis.fixedHeight) != (beside, below):
            self.y_axis.setWidth(beside)
            self.x_axis.setHeight(below)
        self.setGeometry(0, 0, width, height)
        self.layout.activate()
        self.vb.setRange(xRange=(view.left, view.right), yRange=(view.bottom, view.top), padding=0)
        return self._place_sketch(QRectF(0, 0, width, height))

    def _place_sketch(self, whole: QRectF) -> PlotArea:
        box, item, (across, up) = self.vb.geometry(), self.sketch_item, self.vb.viewRange()
        item.area = PlotArea(View(*across, *up), *(max(round(side), 1) for side in box.getRect()))
        across, down = (
            np.rint(at(list(axis.ticks))).tolist()
            for at, axis in ((item.area.px, self.x_axis), (item.area.py, self.y_axis))
        )
        item.grid = [QLineF(x, box.top(), x, box.bottom()) for x in across]
        item.grid += [QLineF(box.left(), y, box.right(), y) for y in down]
        item.setPos(-box.topLeft())
        item.setRect(box)
        for axis in (self.x_axis, self.y_axis):
            axis.widen_bounds(whole)
        return item.area


@guarded
class PlotView(pg.GraphicsView):  # type: ignore[misc]
    """A view that calls `describe` for its drawing each time that it paints. Its parent handles mouse and keys."""

    def __init__(self, parent: QWidget | None, describe: Callable[[], Drawing | Undefined]) -> None:
        super().__init__(parent, background=None)
        self._describe = describe
        self.area: PlotArea | None = None
        """The plot's area when it was last painted, or None if there was no plot."""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        # Items change only while it paints, which must not ask for another frame.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)

    @cached_property
    def plot(self) -> FramedPlot:
        plot = FramedPlot(on_paper=self.parent() is None)
        self.scene().addItem(plot)
        return plot

    def _arrange(self) -> Undefined | None:
        """Sets the plot up and returns None, or returns the reason why there is no plot."""
        drawing, self.area = self._describe(), None
        if isinstance(drawing, Undefined) or not drawing[0].view.drawable:
            return drawing if isinstance(drawing, Undefined) else OUT_OF_RANGE
        self.area = self.plot.show_frame(drawing[0], self.width(), self.height())
        self.plot.sketch_item.draw = drawing[1]
        return None

    def _paint_reason(self, painter: QPainter, why: Undefined) -> None:
        colours, box = theme(), QRectF(self.rect())
        painter.fillRect(box, tint(colours.paper))
        painter.setFont(colours.font())
        painter.setPen(tint(colours.muted))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(box.adjusted(colours.px(16), 0, -colours.px(16), 0), flags, why.reason)

    def paintEvent(self, event: QPaintEvent) -> None:
        if why := self._arrange():
            with QPainter(self.viewport()) as painter:
                self._paint_reason(painter, why)
            return
        if self.backgroundBrush() != (paper := tint(theme().paper)):
            self.setBackgroundBrush(paper)
        super().paintEvent(event)

    @staticmethod
    def paint_on_page(painter: QPainter, drawing: Drawing | Undefined, place: QRect) -> None:
        """Paints a drawing into an exported figure, afresh and with no caches."""
        view = _paper_view()
        view._describe = lambda: drawing
        view.resize(place.size())
        painter.save()
        painter.translate(place.topLeft())
        if why := view._arrange():
            view._paint_reason(painter, why)
        else:
            view.scene().render(painter, QRectF(view.rect()), QRectF(view.rect()))
            del view.plot.sketch_item.draw
        painter.restore()
        del view._describe  # The shared view must not keep a scene alive.


@cache
def _paper_view() -> PlotView:
    """Returns the view that all figures share, since building a plot takes longer than painting it."""
    return PlotView(None, lambda: OUT_OF_RANGE)
