"""This topic draws samples from a known truth, and shows how estimates behave over them."""
