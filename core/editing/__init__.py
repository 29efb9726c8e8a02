"""Edits: each takes a scene or a document and returns another."""
