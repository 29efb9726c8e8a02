"""What is derived from one scene."""
