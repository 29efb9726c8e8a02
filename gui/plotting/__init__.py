"""Drawing in data coordinates, for the canvas, the small plots and exported figures."""
