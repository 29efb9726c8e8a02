"""What the app remembers between runs, apart from documents."""

from PySide6.QtCore import QSettings


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "regression-lab", "preferences")
