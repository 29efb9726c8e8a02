"""Plots that take gestures."""
