"""Qt plumbing."""
