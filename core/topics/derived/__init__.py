"""Numbers that the user derives from the results, with their standard errors."""
