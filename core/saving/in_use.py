"""Retrying changes to a file that another program has open.

Windows will not replace or delete such a file, and virus scanners and sync tools open every new one.
"""

from collections.abc import Callable
from time import sleep

from core.base.limits import RefusedError

_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.2, 0.25, 0.25)
_ACCESS_DENIED, _SHARING_VIOLATION = 5, 32


class InUseError(RefusedError):
    """Another program has the file open. Trying later may work."""


def is_in_use(error: OSError) -> bool:
    return getattr(error, "winerror", None) in (_ACCESS_DENIED, _SHARING_VIOLATION)


def retry_while_locked(change: Callable[[], object]) -> None:
    """Makes the change, and retries for about a second while another program has the file open."""
    for pause in _PAUSES:
        try:
            change()
            return
        except OSError as error:
            if not is_in_use(error):
                raise
        sleep(pause)
    change()
