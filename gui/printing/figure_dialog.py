"""Asking for a figure's size and parts, beside a preview."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDoubleSpinBox, QFormLayout, QHBoxLayout, QWidget

from core.base.language import tr, trc
from gui.base.preferences import preferences
from gui.base.theme import theme
from gui.printing.figure import blank_image, paint_figure
from gui.printing.figure_layout import LARGEST_CM, SMALLEST_CM, FigureLayout
from gui.session.session import Session
from gui.steps.step import Step
from gui.widgets import dialogs
from gui.widgets.layout import column, fill, row
from gui.widgets.text import Label

_COLUMN_SIZE = 8.5, 7.0
_SIZES = {
    _COLUMN_SIZE: trc("of a journal's page", "One column"),
    (17.0, 10.0): tr("A page's width"),
    (33.9, 19.1): tr("A slide"),
}
_FORMATS = {"PDF": ".pdf", "SVG": ".svg", "PNG": ".png"}
_PREVIEW = 440, 330
_REMEMBERED = "figure_width", "figure_height"


class FigureDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, step: Step) -> None:
        super().__init__(parent)
        self._session, self._step = session, step
        self.setWindowTitle(tr("Figure for a paper"))
        self.sizes, self.file_format = QComboBox(), QComboBox()
        self.sizes.addItems([*_SIZES.values(), trc("size", "Your own")])
        self.file_format.addItems(list(_FORMATS))
        self.sides = [self._side_box(name) for name in (tr("Width"), tr("Height"))]
        self.title, self.side_plots = QCheckBox(tr("&Title, with the equation")), QCheckBox(tr("Side &plots"))
        self.title.setChecked(True)
        self.side_plots.setChecked(True)
        self.preview, self.left_out = Label(), Label(role="alert", wrap=True)
        self.preview.setAccessibleName(tr("Preview"))
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(*map(theme().px, _PREVIEW))
        form = QFormLayout(choices := QWidget())
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(tr("&Size"), self.sizes)
        form.addRow(tr("&Width"), self.sides[0])
        form.addRow(tr("&Height"), self.sides[1])
        form.addRow(tr("&Format"), self.file_format)
        form.addRow(self.title)
        form.addRow(self.side_plots)
        form.setRowVisible(self.side_plots, bool(step.plots_on_show))
        about = Label(
            tr("The type is at least 7 points at this size, so do not shrink the figure."), "muted", wrap=True
        )
        controls = column(choices, about, self.left_out, None, row(None, dialogs.ok_or_cancel(self, tr("Export…"))))
        controls.setFixedWidth(max(theme().px(240), controls.minimumSizeHint().width()))
        fill(QHBoxLayout(self), (controls, self.preview), 16, (16, 14))
        self._redraw = QTimer(self, singleShot=True, interval=80)
        self._redraw.timeout.connect(self._show_preview)
        self.sizes.activated.connect(self._choose_size)
        for check in (self.title, self.side_plots):
            check.toggled.connect(lambda _: self._redraw.start())
        usual = zip(_REMEMBERED, _COLUMN_SIZE, strict=True)
        self._set_sides([float(str(preferences().value(key, default))) for key, default in usual])

    def _side_box(self, name: str) -> QDoubleSpinBox:
        box = QDoubleSpinBox(suffix=" cm", decimals=1, minimum=SMALLEST_CM, maximum=LARGEST_CM, singleStep=0.5)
        box.setAccessibleName(name)
        box.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        box.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
        box.valueChanged.connect(self._name_size)
        return box

    def _set_sides(self, sides: list[float]) -> None:
        for box, side in zip(self.sides, sides, strict=True):
            with QSignalBlocker(box):
                box.setValue(side)
        self._name_size()

    def _choose_size(self) -> None:
        if (index := self.sizes.currentIndex()) < len(_SIZES):
            self._set_sides(list(list(_SIZES)[index]))
        else:
            self.sides[0].setFocus()

    def _name_size(self) -> None:
        now, named = tuple(box.value() for box in self.sides), list(_SIZES)
        self.sizes.setCurrentIndex(named.index(now) if now in named else len(named))
        self._redraw.start()

    @property
    def figure_layout(self) -> FigureLayout:
        width, height = (box.value() for box in self.sides)
        return FigureLayout(width, height, self.title.isChecked(), self.side_plots.isChecked())

    def _show_preview(self) -> None:
        layout, sharpness = self.figure_layout, self.devicePixelRatioF()
        zoom = min(self.preview.width() / layout.pixels[0], self.preview.height() / layout.pixels[1])
        image = blank_image(layout, zoom * sharpness)
        self.left_out.setText(" ".join(paint_figure(image, self._session, self._step, layout)))
        image.setDevicePixelRatio(sharpness)
        self.preview.setPixmap(QPixmap.fromImage(image))


def ask_about_figure(parent: QWidget, session: Session, step: Step) -> tuple[FigureLayout, str] | None:
    """Returns the figure's layout and its file's suffix, or None if the user cancels."""
    dialog = FigureDialog(parent, session, step)
    if not dialogs.run(dialog):
        return None
    for key, box in zip(_REMEMBERED, dialog.sides, strict=True):
        preferences().setValue(key, box.value())
    return dialog.figure_layout, _FORMATS[dialog.file_format.currentText()]
