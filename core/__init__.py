"""Numbers and data, with no Qt."""

__version__ = "0.3.0"
