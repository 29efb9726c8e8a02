"""Painting in data coordinates, with no knowledge of a session."""
