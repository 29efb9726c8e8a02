"""The longest time for which an action keeps the event loop from turning."""

import time

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox, QProgressDialog

from gui.base.worker import Worker

_BEATS_TO_PAINT = 4


class Pulse:
    """A timer that beats every millisecond that it can. It also answers dialogs, as a hurried user would."""

    def __init__(self, window, patience):
        """Background work is cancelled or left behind after `patience` seconds."""
        self._window, self._patience = window, patience
        self._timer = QTimer(window, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)

    def longest_block(self, act):
        """In milliseconds, from the action until the work that it started has been delivered and painted."""
        self._started = self._last = time.perf_counter()
        self._longest, self._beats, self._dialog, self._cancelled = 0.0, 0, (None, 0), None
        self._timer.start()
        act()
        if self._cancelled:  # Cancel has not answered until the user has the window back
            self._longest = max(self._longest, time.perf_counter() - self._cancelled)
        while True:
            busy = not self._impatient and [worker for worker in self._window.findChildren(Worker) if worker.busy]
            while busy and busy[0].busy and not self._impatient:
                self._turn()
            self._turn()
            if not (busy or QApplication.activePopupWidget() or self._window.presenter.resize_timeout.isActive()):
                break
        self._timer.stop()
        return 1000 * self._longest

    @property
    def _impatient(self):
        return time.perf_counter() - self._started > self._patience

    def _turn(self):
        until = self._beats + _BEATS_TO_PAINT
        while self._beats < until:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _beat(self):
        now = time.perf_counter()
        self._longest, self._last, self._beats = max(self._longest, now - self._last), now, self._beats + 1
        dialog = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if dialog is not self._dialog[0]:
            self._dialog = dialog, self._beats
        elif dialog and self._beats == self._dialog[1] + _BEATS_TO_PAINT:
            QTimer.singleShot(0, dialog, lambda: self._answer(dialog))  # from here, it would stop the beat
            self._dialog = dialog, self._beats

    def _answer(self, dialog):
        if isinstance(dialog, QProgressDialog):
            if self._impatient:
                self._cancelled = time.perf_counter()
                dialog.close()
        elif isinstance(dialog, QMessageBox):
            (dialog.defaultButton() or dialog.buttons()[0]).click()
        elif isinstance(dialog, QDialog):
            dialog.accept()
        else:
            dialog.close()
