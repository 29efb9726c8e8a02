"""Says which of the files that PyInstaller collects are shipped."""

import re
from pathlib import PurePath

_LEFT_OUT = re.compile(
    # The app never loads these Qt plugins, and nothing else needs these libraries. Screen readers need none of them:
    # Qt speaks AT-SPI through QtGui and QtDBus, and UI Automation through its Windows plugin.
    r"(?i:virtualkeyboard|eglfs)|Qt6?(Qml|Quick|Pdf)|qpdf|libqvnc|tuiotouch|q(tiff|webp|gtk3)|opengl32sw"
    r"|^lib(atk|atspi|cairo|pango|gdk|gtk|gio|pixman|thai|datrie|fribidi|harfbuzz|graphite|epoxy)"
    # Qt's dialogs are translated by qtbase alone. Every language stays, since a teacher may add one to the app.
    r"|^(?!qtbase_).*\.qm$"
    # The C runtime is a part of Windows 10 and later, which keeps it up to date.
    r"|(?i:^(ucrtbase|api-ms-win-.*)\.dll$)"
    r"|^__pycache__$"
)


def is_shipped(path: PurePath) -> bool:
    """Says whether a file belongs in the bundle, given its path inside the bundle."""
    return not any(_LEFT_OUT.search(part) for part in path.parts)
