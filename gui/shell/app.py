"""Starting the window."""

import gc
import os
import signal
import sys
from pathlib import Path

from core.base.language import tr
from core.base.limits import RefusedError


def _require_display() -> None:
    """Refuses to start without a display, where Qt would abort with a page of advice on plugins."""
    needs_one = sys.platform not in ("win32", "darwin")
    if needs_one and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise RefusedError(tr("There is no display to open a window on. “regression-lab report FILE” needs none."))


def run(path: Path | None, language: str | None) -> int:
    """Runs the window and returns its exit code. `language` is the one that the command line chose, if any.

    Qt is imported only here, so that a missing system library gets a plain message.
    """
    _require_display()
    gc.disable()  # Start-up makes no garbage, and looking for some would delay the window by a tenth of a second.
    try:
        from PySide6.QtCore import QTimer, QtMsgType, qInstallMessageHandler
        from PySide6.QtGui import QIcon
        from PySide6.QtWidgets import QApplication

        from gui.base.language import translate_qt, use_preferred_language
    except ImportError as error:
        raise RefusedError(
            tr("Qt needs a system library ({error}). scripts/run installs them; see docs/install.md.", error=error)
        ) from None

    if language is None:
        use_preferred_language()
    # These translate their constants as they are imported, so they come after the choice of language.
    from gui.base.garbage import freeze_objects
    from gui.shell.application import Application
    from gui.shell.faults import FaultReporter
    from gui.shell.window import MainWindow
    from resources import ROOT

    first_complaint: list[str] = []

    def stop_plainly(kind: QtMsgType, _context: object, message: str) -> None:
        first_complaint.append(message.splitlines()[0] if message else "")
        if kind == QtMsgType.QtFatalMsg:
            problem = tr(
                "The display cannot be opened ({first_complaint}).", first_complaint=first_complaint[0].strip()
            )
            print("regression-lab:", problem, file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(stop_plainly)
    app = Application()
    qInstallMessageHandler(None)
    translate_qt(app)
    QApplication.setWindowIcon(QIcon(str(ROOT / "icons" / "app.svg")))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends the app; the next start offers unsaved work back
    window = MainWindow()
    sys.excepthook = FaultReporter(window, window.session)
    window.show()
    freeze_objects()

    def start() -> None:
        window.start(path)
        app.requests.serve(window.documents.open)

    QTimer.singleShot(0, window, start)
    return app.exec()
