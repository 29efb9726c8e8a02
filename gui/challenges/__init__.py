"""The window in which challenges are played."""
