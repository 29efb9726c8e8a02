"""Turning the bytes of a text file or a workbook into rows of cells."""
