"""Simpson's verdict in words, and making groups that show it."""
