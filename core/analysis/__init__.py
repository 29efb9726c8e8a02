"""The fits and other results that are derived from one scene."""
