"""This topic compares a fit's error on the points that it has seen with its error on new ones."""
