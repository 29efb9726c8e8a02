"""The main plot and its gestures."""
