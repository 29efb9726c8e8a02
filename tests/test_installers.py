import configparser
import re
import shutil
import struct
import subprocess
import sys
from pathlib import PurePosixPath
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from core.saving import SUFFIX
from scripts.installers import HERE, debian, windows
from scripts.installers.contents import is_shipped
from scripts.installers.icons import write_icon


def make_files(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(PurePosixPath(name).name)
    return folder


def test_a_bundle_keeps_translations_and_what_screen_readers_need():
    needed = [
        *("PySide6/Qt/translations/qtbase_es.qm", "PySide6/translations/qtbase_zh_TW.qm", "docs/de/tutorial.md"),
        *("resources/languages/de.mo", "resources/languages/messages.pot"),
        *("PySide6/Qt/lib/libQt6DBus.so.6", "libdbus-1.so.3", "PySide6/plugins/platforms/qwindows.dll"),
        "VCRUNTIME140.dll",
    ]
    assert [name for name in needed if not is_shipped(PurePosixPath(name))] == []


def test_a_bundle_leaves_out_windows_own_runtime_and_unused_parts_of_qt():
    unwanted = [
        *("ucrtbase.dll", "numpy.libs/UCRTBASE.DLL", "api-ms-win-crt-math-l1-1-0.dll"),
        *("PySide6/Qt/translations/qt_help_es.qm", "PySide6/Qt/lib/QtQml.framework/Resources/Info.plist"),
    ]
    assert [name for name in unwanted if is_shipped(PurePosixPath(name))] == []


def test_the_uninstaller_removes_what_was_installed_and_nothing_else(tmp_path):
    folder = make_files(tmp_path / "bundle", "app.exe", "ucrtbase.dll", "_internal/docs/$5 off.md")
    text = windows.definitions(folder, "1.2.3")
    installed = re.findall(r'^File "/oname=(.*?)"', text, re.MULTILINE)
    assert installed == [r"$INSTDIR\_internal\docs\$$5 off.md", r"$INSTDIR\app.exe"]
    assert re.findall(r'^Delete "(.*)"', text, re.MULTILINE) == installed
    assert re.findall(r'^RMDir "(.*)"', text, re.MULTILINE) == [r"$INSTDIR\_internal\docs", r"$INSTDIR\_internal"]
    assert not re.search(r"(?i)RMDir +/r|Delete .*\*", text + (HERE / "windows.nsi").read_text("utf-8"))


@pytest.mark.skipif(not shutil.which("makensis"), reason="NSIS is not installed")
def test_the_windows_installer_compiles_without_a_warning(tmp_path):
    folder = make_files(tmp_path / "regression-lab", "Regression Lab.exe", "_internal/año.md")
    write_icon(folder / "regression-lab.ico")
    installer = windows.make_installer(folder, "1.2.3")
    assert installer.name == "regression-lab-1.2.3-setup.exe"
    assert installer.read_bytes().startswith(b"MZ")


def test_the_windows_icon_is_drawn_at_each_size(tmp_path):
    write_icon(tmp_path / "app.ico")
    icon = (tmp_path / "app.ico").read_bytes()
    entries = list(struct.iter_unpack("<B7x2I", icon[6 : 6 + 16 * icon[4]]))
    sizes = [(width or 256, QImage.fromData(icon[start : start + length]).width()) for width, length, start in entries]
    assert sizes == [(size, size) for size in (16, 24, 32, 48, 64, 256)]


@pytest.fixture
def package_tree(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("The package is laid out on Linux")
    monkeypatch.setattr(debian, "notices", lambda _folder: "The terms")
    libraries = "libz.so.1", "libpython3.11.so.1.0", "libssl.so.3"
    folder = make_files(tmp_path / "bundle", "regression-lab", "regression-lab.png")
    make_files(folder / "_internal", *libraries, "libprivate.so")
    system = make_files(tmp_path / "system", *libraries)
    (system / "libssl.so.3").write_text("Another build")
    debian.lay_out(folder, "1.2.3", tmp_path / "tree", system)
    return tmp_path / "tree" / "usr"


def test_the_package_leaves_the_systems_own_libraries_to_the_system(package_tree):
    kept = {path.name for path in package_tree.glob("lib/regression-lab/_internal/*")}
    assert kept == {"libpython3.11.so.1.0", "libssl.so.3", "libprivate.so"}


def test_the_desktop_entry_finds_the_command_the_icon_and_the_file_type(package_tree):
    desktop = configparser.ConfigParser(interpolation=None)
    desktop.read(package_tree / "share/applications/regression-lab.desktop", encoding="utf-8")
    entry = desktop["Desktop Entry"]
    assert shutil.which(entry["Exec"].split()[0], path=package_tree / "bin")
    assert (package_tree / f"share/icons/hicolor/scalable/apps/{entry['Icon']}.svg").exists()
    kind = ElementTree.parse(package_tree / "share/mime/packages/regression-lab.xml").find("{*}mime-type")
    assert entry["MimeType"] == f"{kind.get('type')};"
    assert kind.find("{*}glob").get("pattern") == f"*{SUFFIX}"


@pytest.mark.skipif(not (shutil.which("patchelf") and shutil.which("gcc")), reason="patchelf or gcc is not installed")
def test_a_library_looks_only_beside_itself_and_passes_that_on(tmp_path):
    library = tmp_path / "libfit.so"
    linking = "-Wl,--disable-new-dtags,-rpath,/home/builder/lib:$ORIGIN"
    subprocess.run(["gcc", "-shared", linking, "-x", "c", "/dev/null", "-o", library], check=True)
    debian.drop_foreign_search_paths([library])
    section = subprocess.check_output(["readelf", "--dynamic", library], text=True)
    assert re.findall(r"\((R\w*PATH)\).*\[(.*)\]", section) == [("RPATH", "$ORIGIN")]
