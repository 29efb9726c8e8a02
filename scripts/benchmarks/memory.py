"""This process's memory, as Linux tells it."""

from pathlib import Path

STATUS = Path("/proc/self/status")


def megabytes(field):
    """None on another system."""
    lines = STATUS.read_text().splitlines() if STATUS.exists() else ()
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith(field)), None)
