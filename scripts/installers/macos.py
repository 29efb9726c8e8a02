"""Makes the macOS disk image, from which the app is dragged to Applications."""

import platform
import shutil
import subprocess
import tempfile
from pathlib import Path

from scripts.installers import NAME, NOTICES, TITLE


def make_installer(folder: Path, version: str) -> Path:
    """Writes the disk image beside the bundle's folder, and returns its path."""
    image = folder.with_name(f"{NAME}-{version}-{platform.machine()}.dmg")
    with tempfile.TemporaryDirectory() as temporary:
        volume = Path(temporary, TITLE)
        # The app's signature covers its links, so they must stay links.
        shutil.copytree(folder / f"{NAME}.app", volume / f"{TITLE}.app", symlinks=True)
        shutil.copy(folder / NOTICES, volume)
        (volume / "Applications").symlink_to("/Applications")
        options = ["-ov", "-format", "UDZO", "-fs", "HFS+", "-volname", TITLE, "-srcfolder", volume]
        subprocess.run(["hdiutil", "create", *options, image], check=True)
    return image
