"""Turning cells into values: numbers, dates, times and their units, one at a time or a column at a time."""
