"""Figures, handouts and lab reports, which are painted with no window."""
