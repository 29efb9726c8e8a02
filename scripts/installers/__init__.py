"""Turns a bundle into the installer of its system."""

from pathlib import Path

NAME = "regression-lab"
TITLE = "Regression Lab"
PUBLISHER = "The Regression Lab contributors"
NOTICES = "THIRD-PARTY-NOTICES.txt"
HERE = Path(__file__).parent
ROOT = HERE.parents[1]
ICON = ROOT / "resources" / "icons" / "app.svg"


class MissingToolError(Exception):
    """The program that makes this system's installer is not there. The bundle and its archive do not need it."""
