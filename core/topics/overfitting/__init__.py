"""Error against degree."""
