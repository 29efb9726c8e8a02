"""Why the fitted line is the best: a line of one's own, its loss, its likelihood, and the working."""
