"""Tests and intervals for the slope, and calibration, which estimates x from readings of y."""
