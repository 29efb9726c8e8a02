"""Holding and changing the open document."""
