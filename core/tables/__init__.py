"""Reading a table from a file or from pasted text."""
