"""Makes the package for Debian and Ubuntu."""

import filecmp
import gzip
import shutil
import subprocess
import sysconfig
import tempfile
from email.utils import formatdate
from pathlib import Path

from scripts.installers import HERE, ICON, NAME, NOTICES, PUBLISHER, ROOT, MissingToolError
from scripts.notices import notices

# The format demands an address, and the project has none.
MAINTAINER = f"{PUBLISHER} <nobody@{NAME}.invalid>"
APP = Path("usr", "lib", NAME)
CONTROL = """\
Package: {name}
Version: {version}
Architecture: {architecture}
Maintainer: {maintainer}
Installed-Size: {kilobytes}
Depends: {libraries}, fonts-dejavu-core
Recommends: at-spi2-core
Section: education
Priority: optional
Description: learn regression by moving the data
 Add a point or drag one, and the fit and its coefficients follow at once.
 Regression Lab has lessons, challenges and worksheets for lectures and labs.
 It holds its own Python and Qt, and never uses the network.
"""


def _run(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _drop_system_libraries(app: Path, system: Path) -> None:
    """Deletes the bundle's copies of the system's libraries, so that the app gets the system's security updates.

    Python's library stays, since each release of a distribution has another version of it.
    """
    for copy in app.glob("_internal/lib*.so*"):
        original = system / copy.name
        if not copy.name.startswith("libpython") and original.exists() and filecmp.cmp(copy, original, shallow=False):
            copy.unlink()


def lay_out(folder: Path, version: str, tree: Path, system: Path) -> None:
    """Puts the files that the package installs under `tree`. `system` is the folder of the system's libraries."""
    app, share = tree / APP, tree / "usr" / "share"
    shutil.copytree(folder, app, ignore=shutil.ignore_patterns(NOTICES, f"{NAME}.png"), copy_function=shutil.copyfile)
    (app / NAME).chmod(0o755)
    _drop_system_libraries(app, system)
    change = f"{NAME} ({version}) unstable; urgency=medium\n\n  * NEWS.gz lists the changes.\n\n"
    files = {
        f"applications/{NAME}.desktop": (HERE / f"{NAME}.desktop").read_bytes(),
        f"mime/packages/{NAME}.xml": (HERE / f"{NAME}.xml").read_bytes(),
        f"icons/hicolor/scalable/apps/{NAME}.svg": ICON.read_bytes(),
        f"icons/hicolor/256x256/apps/{NAME}.png": (folder / f"{NAME}.png").read_bytes(),
        f"lintian/overrides/{NAME}": (HERE / "lintian-overrides").read_bytes(),
        f"doc/{NAME}/copyright": notices(app).encode(),
        f"doc/{NAME}/NEWS.gz": gzip.compress((ROOT / "CHANGELOG.md").read_bytes(), mtime=0),
        f"doc/{NAME}/changelog.gz": gzip.compress(f"{change} -- {MAINTAINER}  {formatdate()}\n".encode(), mtime=0),
    }
    for name, content in files.items():
        _write(share / name, content)
    (tree / "usr" / "bin").mkdir()
    (tree / "usr" / "bin" / NAME).symlink_to(f"../lib/{NAME}/{NAME}")


def drop_foreign_search_paths(libraries: list[Path]) -> None:
    """Stops libraries from looking in a folder of the machine that built them, which anyone might own on another."""
    for library in libraries:
        if any(folder.startswith("/") for folder in _run("patchelf", "--print-rpath", library).split(":")):
            # By default patchelf writes a RUNPATH, which a library's own dependencies do not inherit. SciPy's need to.
            _run("patchelf", "--force-rpath", "--shrink-rpath", "--allowed-rpath-prefixes", f"/{APP}", library)


def _needed_libraries(tree: Path, libraries: list[Path]) -> str:
    """Returns the packages that the binaries link to, glibc included, each with the oldest version that serves."""
    binaries = [tree / APP / NAME, *libraries]
    private = sorted({f"-l{path.parent}" for path in libraries if path.name.startswith("lib")})
    # The tool runs only in a source package's folder, and knows a package's own libraries by its DEBIAN folder.
    _write(tree.parent / "debian" / "control", b"")
    (tree / "DEBIAN").mkdir()
    found = _run("dpkg-shlibdeps", "-O", "--warnings=0", *private, *binaries, cwd=tree.parent)
    return found.removeprefix("shlibs:Depends=")


def make_installer(folder: Path, version: str) -> Path:
    """Writes the package beside the bundle's folder, and returns its path."""
    if not (shutil.which("dpkg-shlibdeps") and shutil.which("patchelf")):
        raise MissingToolError("A .deb is built on Debian or Ubuntu, with the packages dpkg-dev and patchelf.")
    architecture = _run("dpkg", "--print-architecture")
    package = folder.with_name(f"{NAME}_{version}_{architecture}.deb")
    with tempfile.TemporaryDirectory() as temporary:
        tree = Path(temporary, NAME)
        lay_out(folder, version, tree, Path("/usr/lib", sysconfig.get_config_var("MULTIARCH")))
        libraries = [*tree.rglob("*.so"), *tree.rglob("*.so.*")]
        drop_foreign_search_paths(libraries)
        files = sorted(path for path in tree.rglob("*") if path.is_file() and not path.is_symlink())
        control = CONTROL.format(
            name=NAME,
            version=version,
            architecture=architecture,
            maintainer=MAINTAINER,
            kilobytes=sum(path.stat().st_size for path in files) // 1024,
            libraries=_needed_libraries(tree, libraries),
        )
        sums = _run("md5sum", *(path.relative_to(tree) for path in files), cwd=tree)
        _write(tree / "DEBIAN" / "control", control.encode())
        _write(tree / "DEBIAN" / "md5sums", f"{sums}\n".encode())
        # Every user must be able to read the files, whatever the builder's umask.
        _run("chmod", "-R", "u=rwX,go=rX", tree)
        # Ubuntu's default compression is one that older releases of Debian cannot read.
        _run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, package)
    return package
