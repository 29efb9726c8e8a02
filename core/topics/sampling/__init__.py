"""A known truth, samples drawn from it, and how estimates behave over them."""
