"""Running the stages of reading in order, from a file or pasted text to a scene."""
