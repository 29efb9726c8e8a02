"""Builds dist/regression-lab, one folder that needs no Python, and an archive of it. Run it on the target system."""

import os
import platform
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtGui import QGuiApplication, QImage

ROOT = Path(__file__).parents[1]
NAME = "regression-lab"
BUILD, DIST = ROOT / "build", ROOT / "dist"
UNUSED_MODULES = (
    "matplotlib",
    "PIL",
    "tkinter",
    "readline",
    "pytest",
    "hypothesis",
    "mypy",
    "setuptools",
    "PySide6.QtNetwork",
)
# Qt plugins that the app never loads, and the libraries that only they need.
UNUSED_FILES = re.compile(
    r"translations$|(?i:virtualkeyboard|eglfs)|Qt6?(Qml|Quick|Pdf)|qpdf|libqvnc|tuiotouch|libq(tiff|webp|gtk3)"
    r"|^lib(atk|cairo|pango|gdk|gtk|gio|pixman|thai|datrie|fribidi|harfbuzz|graphite|epoxy)"
)
QT_TERMS = """Qt, PySide6 and Shiboken6 are used, unchanged, under the GNU Lesser General Public License version 3
(https://www.gnu.org/licenses/lgpl-3.0.html). Their libraries are separate files in this folder and may be replaced.
Their source is at https://download.qt.io/official_releases/QtForPython/ and https://code.qt.io."""


def icon() -> Path:
    _app = QGuiApplication([NAME, "-platform", "offscreen"])
    path = BUILD / f"{NAME}.{ {'win32': 'ico', 'darwin': 'icns'}.get(sys.platform, 'png') }"
    if not QImage(str(ROOT / "resources" / "icons" / "app.svg")).save(str(path)):
        raise RuntimeError(f"Qt could not write {path}")
    return path


def requirements(name: str, found: dict[str, metadata.Distribution]) -> dict[str, metadata.Distribution]:
    for requirement in metadata.requires(name) or ():
        needed = re.split(r"[^\w.-]", requirement)[0]
        if "extra" not in requirement and needed not in found and any(metadata.distributions(name=needed)):
            found[needed] = metadata.distribution(needed)
            requirements(needed, found)
    return found


def system_licences(folder: Path) -> list[Path]:
    """On Debian and its kin, those of the system libraries that were copied in."""
    if not shutil.which("dpkg-query"):
        return []
    libraries = [f"*/{path.name}" for path in folder.glob("_internal/lib*.so*") if not path.is_symlink()]
    owners = subprocess.run(["dpkg-query", "--search", *libraries], capture_output=True, text=True, check=False).stdout
    files = {Path("/usr/share/doc") / line.split(":")[0] / "copyright" for line in owners.splitlines()}
    return sorted(
        files | {Path("/usr/share/common-licenses") / name for name in ("LGPL-3", "GPL-3", "LGPL-2.1", "GPL-2")}
    )


def notices(folder: Path) -> str:
    def text_of(path: Path) -> str:
        return path.read_text(encoding="utf-8", errors="replace")

    own = ROOT / "LICENSE", ROOT / "resources" / "data" / "SOURCES.md", ROOT / "resources" / "fonts" / "OFL.txt"
    parts = dict(zip(("Regression Lab", "Example data", "Fonts"), map(text_of, own), strict=True))
    python_licence = next(
        filter(Path.exists, (Path(os.__file__).with_name("LICENSE.txt"), Path(sys.base_prefix) / "LICENSE.txt"))
    )
    parts |= {"Qt": QT_TERMS, f"Python {platform.python_version()}": text_of(python_licence)}
    for name, package in sorted(requirements(NAME, {}).items()):
        files = [
            Path(file.locate())
            for file in package.files or ()
            if re.search(r"(?i)(licen[sc]e|copying|notice|ofl)[^/]*$", str(file))
        ]
        terms = package.metadata.get("License-Expression") or package.metadata.get("License") or ""
        texts = [text_of(file) for file in files if file.suffix not in (".py", ".pyc")]
        parts[f"{name} {package.version}"] = "\n\n".join(texts or [terms])
    parts |= {"/".join(path.parts[-2:]): text_of(path) for path in system_licences(folder) if path.exists()}
    return "".join(f"{'=' * 78}\n{title}\n{'=' * 78}\n{text}\n\n" for title, text in parts.items())


def build() -> Path:
    BUILD.mkdir(exist_ok=True)
    picture = icon()
    options = [
        str(ROOT / "main.py"),
        "--name",
        NAME,
        "--noconfirm",
        "--clean",
        "--log-level",
        "ERROR",
        "--paths",
        str(ROOT),
    ]
    options += ["--distpath", str(DIST), "--workpath", str(BUILD), "--specpath", str(BUILD)]
    options += [f"--add-data={ROOT / folder}{os.pathsep}{folder}" for folder in ("resources", "docs")]
    # These are imported by name or read files of their own, which PyInstaller cannot see.
    options += [
        f"--hidden-import={module}"
        for module in ("cli.report", "cli.export", "cli.simulate", "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets")
    ]
    options += [f"--collect-all={package}" for package in ("chardet", "ziamath", "ziafont", "latex2mathml")]
    topics = (path.parent.name for path in ROOT.glob("gui/topics/*/__init__.py"))
    options += [f"--hidden-import=gui.topics.{topic}" for topic in topics]
    options += [f"--exclude-module={module}" for module in UNUSED_MODULES]
    if sys.platform != "linux":
        options += [
            "--icon",
            str(picture),
            *(["--windowed"] if sys.platform == "darwin" else ["--hide-console", "hide-early"]),
        ]
    PyInstaller.__main__.run(options)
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
