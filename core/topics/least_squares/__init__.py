"""This topic shows why the fitted line is the best, with a line of one's own, its loss and the working."""
