"""Writing a lecture: the bar with a scene's text, the strip of scenes, and the speaker's notes."""
