"""The app's line icons, as SVG paths on a 24-unit square, in whatever colour the theme asks for."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer


def _dots(*places: tuple[float, float]) -> str:
    return "".join(f"M{x - 0.7} {y}a.7 .7 0 1 0 1.4 0a.7 .7 0 1 0-1.4 0" for x, y in places)


_PATHS = {
    "data": "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
    "least-squares": "M3 19L21 7M4 5h8v8H4zM15 11h5v5h-5z",
    "diagnostics": "M3 12h18M6 12V7M11 12v5M15 12V8.5M19 12v4" + _dots((6, 6), (11, 18), (15, 7.5), (19, 17)),
    "simpson": "M3 11l7-7M8.5 15.5l7-7M14 20l7-7M4 5l2 1.75M9 9.4l.01 .01M15 14.6l.01 .01M18 17.25L20 19",
    "sampling": "M3 19h18M3 17c5 0 5.5-12 9-12s4 12 9 12M12 11v8",
    "overfitting": "M3 16c2-14 4-12 5.5-5s3.5 11 5 3s4-14 7.5-2" + _dots((5.8, 6), (11.6, 18), (16.8, 6)),
    "other-fits": "M3 19L21 7M5 21L17 3M3 15.5L21 11",
    "inference": "M3 19h18M3 17c4 0 4-12 7.5-12S14 17 21 17.5M16 9v10M16 15.5l3 3.5",
    "gallery": "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z",
    "undo": "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "redo": "M15 5l5 5l-5 5M20 10H10a5 5 0 0 0 0 10h3",
    "swap": "M16 4l4 4l-4 4M20 8H6M8 12l-4 4l4 4M4 16h14",
    "fit_view": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5" + _dots((9.5, 14), (14.5, 10)),
    "show": "M2.5 12c4.5-8.5 14.5-8.5 19 0c-4.5 8.5-14.5 8.5-19 0M9.2 12a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0",
    "enlarge": "M14 4h6v6M20 4l-6.5 6.5M10 20H4v-6M4 20l6.5-6.5",
    "shrink": "M20 10h-6V4M14 10l6.5-6.5M4 14h6v6M10 14l-6.5 6.5",
    "present": "M7 4.5v15L19.5 12z",
    "exit": "M6 6l12 12M18 6L6 18",
    "previous": "M15 5l-7 7l7 7",
    "next": "M9 5l7 7l-7 7",
    "lower": "M6 12h12",
    "higher": "M6 12h12M12 6v12",
    "detour": "M7 21V3M7 17c0-5 3-7 12-7M15.5 6.5L19 10l-3.5 3.5",
    "pen": "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    "pin": "M8 4h8M9.5 4v6L6.5 14.5h11L14.5 10V4M12 14.5V21",
    "reset": "M4.5 4.5v5h5M4.8 9.5A7.8 7.8 0 1 1 4.6 14.5",
    "pointing_edits": "M5 4v14l4-3.5l2.5 5.5l2.2-1l-2.4-5.5H16zM19 3v6M16 6h6",
}


@lru_cache(maxsize=256)
def icon_pixmap(name: str, colour: str, side: int, ratio: float) -> QPixmap:  # not translated
    look = f'fill="none" stroke="{colour}" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path {look} d="{_PATHS[name]}"/></svg>'
    pixmap = QPixmap(round(side * ratio), round(side * ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


def icon(name: str, colour: str, faded: str, side: int, ratio: float) -> QIcon:
    made = QIcon(icon_pixmap(name, colour, side, ratio))
    made.addPixmap(icon_pixmap(name, faded, side, ratio), QIcon.Mode.Disabled)
    return made
