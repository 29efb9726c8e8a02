"""Records the text that is painted, by Qt's widgets and by ours alike, with its place and its clip."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPaintDevice, QPaintEngine, QRegion
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView, QWidget

_Metric = QPaintDevice.PaintDeviceMetric


class PaintedText(NamedTuple):
    text: str
    ink: QRectF
    clip: QRectF | None
    pixel_size: float


class _Engine(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.texts, self._end_of_last = [], None

    def begin(self, _device):
        return True

    def end(self):
        return True

    def type(self):
        return QPaintEngine.Type.User

    def _ignore(self, *_):
        pass

    updateState = drawPath = drawPolygon = drawLines = drawRects = drawPoints = drawEllipse = _ignore
    drawPixmap = drawTiledPixmap = drawImage = _ignore

    def drawTextItem(self, start, item):
        painter, font, text = self.painter(), item.font(), item.text()
        if text == "\u00a0" and font.letterSpacing():  # It is the gap in which a formula is drawn.
            return
        metrics, to_device = QFontMetricsF(font), painter.deviceTransform()
        tight, blank = metrics.tightBoundingRect(text), metrics.horizontalAdvance(" ")
        before, after = (blank * (len(text) - len(rest)) for rest in (text.lstrip(), text.rstrip()))
        top, bottom = max(tight.top(), -item.ascent()), min(tight.bottom(), item.descent())
        ink = QRectF(start.x() + before, start.y() + top, item.width() - before - after, bottom - top)
        ink = to_device.mapRect(ink) if text.strip() else QRectF()
        # Qt paints a line in several runs where its font changes, as it does at an underlined letter.
        if self.texts and (to_device.map(start) - self._end_of_last).manhattanLength() < 1:
            last = self.texts.pop()
            self.texts.append(last._replace(text=last.text + text, ink=last.ink | ink))
        else:
            clip = to_device.mapRect(painter.clipBoundingRect()) if painter.hasClipping() else None
            self.texts.append(PaintedText(text, ink, clip, font.pixelSize()))
        self._end_of_last = to_device.map(start + QPointF(item.width(), 0))


class Recorder(QPaintDevice):
    """A surface that keeps the text that is painted on it, and nothing else."""

    def __init__(self, size, dots_per_inch):
        super().__init__()
        self.size, self._dots_per_inch, self._engine = size, dots_per_inch, _Engine()

    def paintEngine(self):
        return self._engine

    def metric(self, kind):
        known = {
            _Metric.PdmWidth: self.size.width(),
            _Metric.PdmHeight: self.size.height(),
            _Metric.PdmDepth: 32,
            _Metric.PdmDevicePixelRatio: 1,
            _Metric.PdmDevicePixelRatioScaled: round(self.devicePixelRatioFScale()),
        }
        return known.get(kind, self._dots_per_inch)

    def take_texts(self):
        texts, self._engine.texts = self._engine.texts, []
        return [each._replace(text=each.text.strip()) for each in texts if each.text.strip()]


def painted_by(widget):
    """Returns the text that the widget paints itself, without that of its children."""
    if isinstance(view := widget.parentWidget(), QGraphicsView):
        for item in view.items():  # A cached item would paint a picture of its text.
            item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
    recorder = Recorder(widget.size(), widget.logicalDpiX())
    QWidget.render(widget, recorder, QPoint(), QRegion(), QWidget.RenderFlag(0))
    return recorder.take_texts()
