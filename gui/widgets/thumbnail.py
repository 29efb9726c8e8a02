"""Showing a PNG from a document, small."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QLabel

from core.base.language import tr
from gui.base.theme import theme


def show_thumbnail(label: QLabel, png: bytes, pixels: int) -> None:
    image, ratio = QImage.fromData(png), label.devicePixelRatioF()
    if image.isNull():
        label.setText(tr("The figure cannot be read."))
        return
    side = round(theme().px(pixels) * ratio)
    small = image.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    small.setDevicePixelRatio(ratio)
    label.setPixmap(QPixmap.fromImage(small))
