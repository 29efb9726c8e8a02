"""Keeps the catalogues in resources/languages in step with the code. Run it as `python -m scripts.messages`."""
