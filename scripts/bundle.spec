# PyInstaller's recipe, which scripts/bundle.py runs with the icon as its argument.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from core import __version__
from scripts.installers import NAME, ROOT, TITLE
from scripts.installers.contents import is_shipped

IDENTIFIER = "org.regression-lab"
icon = None if sys.platform == "linux" else sys.argv[1]

# These are imported by name or read files of their own, which PyInstaller cannot see.
WHOLE = "chardet", "ziamath", "ziafont", "latex2mathml"
by_name = [
    *(f"cli.{path.stem}" for path in ROOT.glob("cli/[!_]*.py")),
    *(module for package in WHOLE for module in collect_submodules(package)),
    "PySide6.QtOpenGL",
    "PySide6.QtOpenGLWidgets",
]
data = [(str(ROOT / folder), folder) for folder in ("resources", "docs")]
data += [file for package in WHOLE for file in collect_data_files(package)]
unused = "babel matplotlib PIL tkinter readline pytest hypothesis mypy setuptools PySide6.QtNetwork".split()

found = Analysis([str(ROOT / "main.py")], pathex=[str(ROOT)], datas=data, hiddenimports=by_name, excludes=unused)
code = PYZ(found.pure)


def launcher(name, **options):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, icon=icon, **options)


if sys.platform == "win32":
    launchers = [launcher(TITLE, console=False), launcher(NAME, hide_console="hide-early")]
else:
    launchers = [launcher(NAME, console=sys.platform != "darwin")]
shipped = [entry for entry in (*found.binaries, *found.datas) if is_shipped(Path(entry[0]))]
folder = COLLECT(*launchers, shipped, name=NAME)

if sys.platform == "darwin":
    document = {
        "UTTypeIdentifier": f"{IDENTIFIER}.document",
        "UTTypeDescription": f"{TITLE} document",
        "UTTypeConformsTo": ["public.data", "public.content"],
        "UTTypeTagSpecification": {"public.filename-extension": ["reglab"]},
    }
    kinds = [
        {
            "CFBundleTypeName": document["UTTypeDescription"],
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [document["UTTypeIdentifier"]],
        },
        {
            "CFBundleTypeName": "Table",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",
            "LSItemContentTypes": ["public.delimited-values-text", "public.plain-text", "public.spreadsheet"],
        },
    ]
    about = {
        "CFBundleDisplayName": TITLE,
        "CFBundleDocumentTypes": kinds,
        "UTExportedTypeDeclarations": [document],
        # Without this, macOS keeps its own dialogs in English, since the app has no .lproj folders.
        "CFBundleAllowMixedLocalizations": True,
    }
    BUNDLE(folder, name=f"{NAME}.app", icon=icon, bundle_identifier=IDENTIFIER, version=__version__, info_plist=about)
