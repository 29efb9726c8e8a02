"""Finding a table's layout among its rows: the header, the columns, and which rows are data."""
