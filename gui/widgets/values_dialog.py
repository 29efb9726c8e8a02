"""Asking for two values: a point's coordinates, or the ends of an axis."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from core.base.axis import Axis
from core.base.limits import RefusedError
from core.base.numbers import show_coordinate
from gui.widgets import dialogs
from gui.widgets.text import Label
from gui.widgets.typing import typed_in


def ask_values(
    parent: QWidget, title: str, axes: Sequence[Axis], current: Sequence[float] | None
) -> list[float] | None:
    """Asks for a value on each axis, and returns them, or None if the user cancels.

    Each box is labelled with its axis's name. The dialog stays open until every value can be read.
    """
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    form, complaint = QFormLayout(dialog), Label(role="alert", wrap=True)
    values: list[float] = []
    shown = list(map(show_coordinate, current, axes)) if current else [""] * len(axes)
    fields = [QLineEdit(text) for text in shown]
    for axis, field in zip(axes, fields, strict=True):
        field.setAccessibleName(axis.name)
        field.setPlaceholderText("2026-01-31" if axis.epoch else "1:30:00" if axis.clock else "12.5")
        form.addRow(Label(axis.name[:40]), field)

    def take() -> None:
        try:
            # An unchanged box keeps its exact value, including digits that its text does not show.
            values[:] = [
                current[at] if current and field.text() == shown[at] else typed_in(parent, field.text(), axes[at])
                for at, field in enumerate(fields)
            ]
        except RefusedError as refusal:
            complaint.setText(str(refusal))
            form.setRowVisible(complaint, True)
            dialog.adjustSize()
        else:
            dialog.accept()

    form.addRow(complaint)
    form.setRowVisible(complaint, False)
    form.addRow(dialogs.ok_or_cancel(dialog, accept=take))
    fields[0].selectAll()
    return values if dialogs.run(dialog) else None
