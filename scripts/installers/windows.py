"""Makes the Windows installer, from windows.nsi and a list of the bundle's files."""

import os
import shutil
import subprocess
from pathlib import Path, PureWindowsPath

from scripts.installers import HERE, NAME, PUBLISHER, TITLE, MissingToolError
from scripts.installers.contents import is_shipped


def _installed(path: Path) -> str:
    """Returns where a file of the bundle is installed, as NSIS spells it. A single dollar sign starts a variable."""
    return "$INSTDIR\\" + str(PureWindowsPath(path)).replace("$", "$$")


def definitions(folder: Path, version: str) -> str:
    """Returns what windows.nsi needs to know of the bundle.

    The uninstaller names every file, and removes a folder only once it is empty, so it cannot delete a user's own.
    """
    paths = [path for path in sorted(path.relative_to(folder) for path in folder.rglob("*")) if is_shipped(path)]
    files = [path for path in paths if (folder / path).is_file()]
    folders = [path for path in paths if (folder / path).is_dir()]
    values = {
        "NAME": NAME,
        "TITLE": TITLE,
        "PUBLISHER": PUBLISHER,
        "VERSION": version,
        "BUNDLE": folder.name,
        "KILOBYTES": sum((folder / path).stat().st_size for path in files) // 1024,
    }
    lines = [
        *(f'!define {name} "{value}"' for name, value in values.items()),
        "!macro InstallFiles",
        *(f'CreateDirectory "{_installed(path)}"' for path in folders),
        *(f'File "/oname={_installed(path)}" "{PureWindowsPath(folder.name, path)}"' for path in files),
        "!macroend",
        "!macro DeleteFiles",
        *(f'Delete "{_installed(path)}"' for path in files),
        "!macroend",
        "!macro RemoveEmptyFolders",
        *(f'RMDir "{_installed(path)}"' for path in reversed(folders)),
        "!macroend",
    ]
    return "\n".join(lines) + "\n"


def _find_makensis() -> str:
    # NSIS's own installer does not put it on the PATH.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    if found := shutil.which("makensis") or shutil.which(str(usual)):
        return found
    raise MissingToolError("Install NSIS 3, for example with: winget install NSIS.NSIS")


def make_installer(folder: Path, version: str) -> Path:
    """Writes the installer beside the bundle's folder, and returns its path."""
    installer = folder.with_name(f"{NAME}-{version}-setup.exe")
    script = folder.with_name("installer.nsi")
    makensis = _find_makensis()
    # The byte order mark tells NSIS that the script is UTF-8.
    text = f'OutFile "{installer.name}"\n{definitions(folder, version)}{(HERE / "windows.nsi").read_text("utf-8")}'
    script.write_text(text, encoding="utf-8-sig")
    subprocess.run([makensis, "-V2", "-WX", script.name], cwd=folder.parent, check=True)
    script.unlink()
    return installer
