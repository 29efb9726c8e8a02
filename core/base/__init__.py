"""Helpers that depend on neither fits nor scenes."""
