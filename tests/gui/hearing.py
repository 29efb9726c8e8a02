"""Asks Qt's accessibility interface what a screen reader would be told."""

from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from gui.widgets.layout import in_reading_order


def name_of(widget):
    interface = QAccessible.queryAccessibleInterface(widget)
    if isinstance(widget, QComboBox):  # On Linux, Qt gives its chosen entry as its name.
        labels = interface.relations(QAccessible.RelationFlag.Label)
        return widget.accessibleName() or "".join(label.text(QAccessible.Text.Name) for label, _ in labels)
    return interface.text(QAccessible.Text.Name)


def speech_of(widget):
    interface = QAccessible.queryAccessibleInterface(widget)
    return " | ".join((name_of(widget), interface.text(QAccessible.Text.Description)))


def unnamed_controls(root):
    return [each for each in filter(QWidget.isVisible, in_reading_order(root)) if not name_of(each).strip()]


def tab_stops(window):
    """Moves the focus once round the window, and yields each widget while it has the focus."""
    visited = set()
    window.focusNextPrevChild(True)
    while (widget := QApplication.focusWidget()) not in visited:
        visited.add(widget)
        yield widget
        QWidget.focusNextPrevChild(window, True)  # The first move has set the order.
