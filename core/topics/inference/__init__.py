"""Is the slope real, how sure is it, and what x gave this y."""
