"""Several small plots that stand as one."""

from collections.abc import Iterable

from PySide6.QtWidgets import QGridLayout, QWidget

from gui.plots.plot import Plot


class PlotGrid(QWidget):
    def __init__(self, name: str, plots: list[Plot]) -> None:
        super().__init__()
        self.plots = plots
        self._count = -1
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(1)
        self.setAccessibleName(name)
        self.show_first(0)

    def show_first(self, count: int) -> None:
        if count != self._count:
            self._count = count
            for place, plot in enumerate(self.plots):
                self._grid.removeWidget(plot)
                self._grid.addWidget(plot, *divmod(place, 2 if count > 2 else 1))
                plot.setVisible(place < count)


def plots_in(widgets: Iterable[QWidget]) -> list[Plot]:
    """Returns the plots among the widgets, including those inside a grid."""
    inner = (each for widget in widgets for each in (widget.plots if isinstance(widget, PlotGrid) else [widget]))
    return [each for each in inner if isinstance(each, Plot)]
