"""Polynomial least squares. docs/statistics.md explains the method."""
