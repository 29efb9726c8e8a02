"""What developers run: the benchmark, the bundle, and the makers of the lessons and pictures."""
