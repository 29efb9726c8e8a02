"""Files that ship with the app."""

from pathlib import Path

ROOT = Path(__file__).parent
