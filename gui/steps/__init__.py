"""What any step of a topic is built from."""
