"""Builds dist/regression-lab, one folder that needs no Python, and an archive of it. Run it on the target system."""

import os
import platform
import re
import shutil
import sys
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
from notices import notices
from PySide6.QtGui import QGuiApplication, QImage

ROOT = Path(__file__).parents[1]
NAME = "regression-lab"
BUILD, DIST = ROOT / "build", ROOT / "dist"
# Qt plugins that the app never loads, and the libraries that only they need.
UNUSED_FILES = re.compile(
    r"translations$|(?i:virtualkeyboard|eglfs)|Qt6?(Qml|Quick|Pdf)|qpdf|libqvnc|tuiotouch|q(tiff|webp|gtk3)|opengl32sw"
    r"|^lib(atk|cairo|pango|gdk|gtk|gio|pixman|thai|datrie|fribidi|harfbuzz|graphite|epoxy)"
)


def icon() -> Path:
    _app = QGuiApplication([NAME, "-platform", "offscreen"])
    path = BUILD / f"{NAME}.{ {'win32': 'ico', 'darwin': 'icns'}.get(sys.platform, 'png') }"
    if not QImage(str(ROOT / "resources" / "icons" / "app.svg")).save(str(path)):
        raise RuntimeError(f"Qt could not write {path}")
    return path


def build() -> Path:
    BUILD.mkdir(exist_ok=True)
    picture = icon()
    options = ["--noconfirm", "--clean", "--log-level", "ERROR", "--distpath", DIST, "--workpath", BUILD]
    PyInstaller.__main__.run(list(map(str, (ROOT / "scripts" / "bundle.spec", *options, "--", picture))))
    folder = DIST / NAME
    for path in list(folder.rglob("*")):
        if UNUSED_FILES.search(path.name) and os.path.lexists(path):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    _drop_links(folder)
    shutil.copy(picture, folder)
    (folder / "THIRD-PARTY-NOTICES.txt").write_text(notices(folder), encoding="utf-8")
    if sys.platform == "darwin":
        shutil.move(DIST / f"{NAME}.app", folder)
    return folder


def _drop_links(folder: Path) -> None:
    """A USB stick's file system has no symbolic links. On Linux each library is also found where it really is."""
    for path in list(folder.rglob("*")) if sys.platform == "linux" else ():
        if path.is_symlink():
            path.unlink()


if __name__ == "__main__":
    built = build()
    stem = DIST / f"{NAME}-{metadata.version(NAME)}-{sys.platform}-{platform.machine()}"
    archive = Path(shutil.make_archive(str(stem), "zip" if sys.platform == "win32" else "gztar", DIST, built.name))
    print(f"{built}\n{archive} ({archive.stat().st_size / 1e6:.0f} MB)")
