"""Why the system refused to read or write, in the user's language."""

import errno

from core.base.language import tr

_REASONS = {
    errno.ENOENT: tr("No such file or directory."),
    errno.EACCES: tr("Permission denied."),
    errno.EPERM: tr("Operation not permitted."),
    errno.EEXIST: tr("File exists."),
    errno.EISDIR: tr("Is a directory."),
    errno.ENOTDIR: tr("Not a directory."),
    errno.ENOSPC: tr("No space left on device."),
    errno.EDQUOT: tr("Disk quota exceeded."),
    errno.EROFS: tr("Read-only file system."),
    errno.ENAMETOOLONG: tr("File name too long."),
    errno.EFBIG: tr("File too large."),
    errno.EIO: tr("Input/output error."),
}


def why_failed(error: OSError) -> str:
    """Returns the reason as a sentence. A rare one is in the system's words."""
    # Windows gives one errno for a file that is locked, in use or protected, and its own words tell those apart.
    is_told_apart = error.errno == errno.EACCES and getattr(error, "winerror", None)
    known = None if is_told_apart else _REASONS.get(error.errno or 0)
    return known or f"{str(error.strerror or error).rstrip('.')}."
