"""Assembling the window."""
