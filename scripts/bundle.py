"""Builds dist/regression-lab, one folder that needs no Python, with an archive and an installer of it.

Run it on the system that it is for.
"""

import platform
import shutil
import sys
from pathlib import Path

import PyInstaller.__main__

from core import __version__
from scripts.installers import NAME, NOTICES, ROOT, MissingToolError, debian, macos, windows
from scripts.installers.icons import write_icon
from scripts.notices import notices

BUILD, DIST = ROOT / "build", ROOT / "dist"


def build() -> Path:
    BUILD.mkdir(exist_ok=True)
    picture = BUILD / f"{NAME}.{ {'win32': 'ico', 'darwin': 'icns'}.get(sys.platform, 'png') }"
    write_icon(picture)
    options = ["--noconfirm", "--clean", "--log-level", "ERROR", "--distpath", DIST, "--workpath", BUILD]
    PyInstaller.__main__.run(list(map(str, (ROOT / "scripts" / "bundle.spec", *options, "--", picture))))
    folder = DIST / NAME
    _drop_links(folder)
    shutil.copy(picture, folder)
    (folder / NOTICES).write_text(notices(folder), encoding="utf-8")
    if sys.platform == "darwin":
        shutil.move(DIST / f"{NAME}.app", folder)
    return folder


def _drop_links(folder: Path) -> None:
    """A USB stick's file system has no symbolic links. On Linux each library is also found where it really is."""
    for path in list(folder.rglob("*")) if sys.platform == "linux" else ():
        if path.is_symlink():
            path.unlink()


def _archive(folder: Path) -> Path:
    stem = DIST / f"{NAME}-{__version__}-{sys.platform}-{platform.machine()}"
    return Path(shutil.make_archive(str(stem), "zip" if sys.platform == "win32" else "gztar", DIST, folder.name))


def _announce(path: Path) -> None:
    print(f"{path} ({path.stat().st_size / 1e6:.0f} MB)", flush=True)


def main() -> None:
    folder = build()
    print(folder, flush=True)
    _announce(_archive(folder))
    system = {"win32": windows, "darwin": macos}.get(sys.platform, debian)
    try:
        _announce(system.make_installer(folder, __version__))
    except MissingToolError as missing:
        print(f"No installer was made. {missing}", file=sys.stderr)


if __name__ == "__main__":
    main()
