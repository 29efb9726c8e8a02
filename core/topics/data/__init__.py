"""Looking a table over: its rows, its columns, and which of them predicts y."""
