"""The bundle's THIRD-PARTY-NOTICES.txt. Every licence in it is copied: from a package, a font, the system or licences/.

Qt's wheels carry none of their open-source terms, so licences/ keeps Debian's copies: whole from common-licenses, and
the paragraphs on third parties from the copyright files of qt6-base 6.4, qt6-svg 6.4 and icu 72.
"""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

import ziafont

ROOT = Path(__file__).parents[1]
KEPT = ROOT / "scripts" / "licences"
QT_TERMS = """\
Qt, PySide6 and Shiboken6 are used, unchanged, under the GNU Lesser General Public License version 3, which
follows with the GNU General Public License that it builds on. Their libraries are separate files in this folder and may
be replaced. Their source is at https://download.qt.io/official_releases/QtForPython/ and https://code.qt.io."""
QT_PARTS = """\
Qt holds work by others. It is based in part on the work of the FreeType Team and of the Independent JPEG Group.
The list below is Debian's, for Qt 6.4. Each later version's is at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""
OPENSSL = "Copyright The OpenSSL Project Authors, https://www.openssl.org."

Notice = tuple[str, str]
"""A title and a text."""


def _read(*paths: Path) -> str:
    return "\n\n".join(path.read_text(encoding="utf-8", errors="replace") for path in paths)


def _packages(requirements: Iterable[str], found: dict[str, metadata.Distribution]) -> dict[str, metadata.Distribution]:
    for requirement in requirements:
        name = re.split(r"[^\w.-]", requirement)[0]
        if "extra" not in requirement and name not in found and any(metadata.distributions(name=name)):
            found[name] = metadata.distribution(name)
            _packages(found[name].requires or (), found)
    return found


def _of_packages() -> Iterator[Notice]:
    dependencies = tomllib.loads(_read(ROOT / "pyproject.toml"))["project"]["dependencies"]
    for name, package in sorted(_packages(dependencies, {}).items()):
        files = [
            Path(file.locate())
            for file in package.files or ()
            if re.search(r"(?i)licen[sc]e|copying|notice", file.name) and file.suffix not in (".py", ".pyc")
        ]
        fields = ("Author", "Author-email", "License-Expression", "License")
        stated = "\n".join(f"{field}: {package.metadata[field]}" for field in fields if field in package.metadata)
        is_qt = name.lower().startswith(("pyside6", "shiboken6"))  # their only file is for paying customers
        yield f"{name} {package.version}", "See Qt, above." if is_qt else _read(*files) or stated


def _of_fonts(files: list[Path]) -> Iterator[Notice]:
    for path in files:
        if path.suffix in (".ttf", ".otf"):
            names = ziafont.Font(path).info.names
            yield f"Font: {names.name}", f"{names.copyright}\n{names.license}"
    yield "SIL Open Font License", _read(ROOT / "resources" / "fonts" / "OFL.txt")


def _of_python(prefix: Path) -> Notice:
    places = Path(os.__file__).with_name("LICENSE.txt"), prefix / "LICENSE.txt", prefix / "LICENSE_PYTHON.txt"
    return f"Python {platform.python_version()}", _read(*[path for path in places if path.exists()][:1])


def _of_conda(libraries: set[str], prefix: Path) -> Iterator[Notice]:
    """Under conda, Python's libraries are packages of their own."""
    for path in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(path.read_bytes())
        if libraries & {Path(file).name for file in package["files"]}:
            texts = Path(package.get("extracted_package_dir", prefix), "info", "licenses").rglob("*")
            plain = [text for text in sorted(texts) if text.is_file() and text.suffix not in (".DOCX", ".RTF")]
            yield f"{package['name']} {package['version']}", _read(*plain) or f"License: {package.get('license')}"


def _of_debian(libraries: set[str]) -> Iterator[Notice]:
    if not (libraries and shutil.which("dpkg-query")):
        return
    search = ["dpkg-query", "--search", *(f"*/{name}" for name in libraries)]
    owners = subprocess.run(search, capture_output=True, text=True, check=False).stdout
    files = {Path("/usr/share/doc") / line.split(":")[0] / "copyright" for line in owners.splitlines()}
    files |= {Path("/usr/share/common-licenses") / name for name in ("LGPL-2.1", "GPL-2")}
    yield from (("/".join(path.parts[-2:]), _read(path)) for path in sorted(files) if path.exists())


def notices(folder: Path, prefix: Path = Path(sys.base_prefix)) -> str:
    """For the bundle in that folder, made by the Python at that prefix."""
    files = sorted(folder.rglob("*"))
    libraries = {path.name for path in files if re.search(r"(?i)^lib.*\.so|\.(dll|dylib)$", path.name)}
    parts = [
        ("Regression Lab", _read(ROOT / "LICENSE")),
        ("Example data", _read(ROOT / "resources" / "data" / "SOURCES.md")),
        *_of_fonts(files),
        ("Qt", f"{QT_TERMS}\n\n{_read(KEPT / 'LGPL-3.txt', KEPT / 'GPL-3.txt')}"),
        ("Qt's third-party parts", f"{QT_PARTS}\n\n{_read(KEPT / 'qt-third-party.txt')}"),
        _of_python(prefix),
        ("OpenSSL, which Python uses", f"{OPENSSL}\n\n{_read(KEPT / 'Apache-2.0.txt')}"),
        *_of_packages(),
        *_of_conda(libraries, prefix),
        *_of_debian(libraries),
    ]
    return "".join(f"{'=' * 78}\n{title}\n{'=' * 78}\n{text}\n\n" for title, text in dict(parts).items())
