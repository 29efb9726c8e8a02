"""Another program that has a file open. On Windows it really is open; elsewhere Windows's refusal is acted."""

import sys
from contextlib import contextmanager
from pathlib import Path

from core.saving import in_use


@contextmanager
def scanning(path, monkeypatch, for_seconds):
    """The seconds are those that the app asks to sleep, so no real time passes."""
    slept = []

    def sleep(seconds):
        slept.append(seconds)
        if sum(slept) >= for_seconds:
            file.close()

    def refusing(change):
        def refuse(*paths, **options):
            if path in paths and not file.closed:
                error = PermissionError(13, "Access is denied")
                error.winerror = 5
                raise error
            return change(*paths, **options)

        return refuse

    with path.open("rb") as file, monkeypatch.context() as patch:
        patch.setattr(in_use, "sleep", sleep)
        for name in () if sys.platform == "win32" else ("replace", "unlink"):
            patch.setattr(Path, name, refusing(getattr(Path, name)))
        yield
