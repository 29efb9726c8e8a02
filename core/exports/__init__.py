"""Results, data and scripts as files for other programs."""

FIGURE_SUFFIXES = (".png", ".svg", ".pdf")
