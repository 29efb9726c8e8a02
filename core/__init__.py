"""Numbers and data, with no Qt."""

__version__ = "0.2.0"
