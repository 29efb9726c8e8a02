"""The language of computed columns and derived numbers. A formula is parsed, and never run as Python."""
