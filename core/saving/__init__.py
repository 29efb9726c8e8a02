"""The .reglab file. docs/file-format.md describes it."""
