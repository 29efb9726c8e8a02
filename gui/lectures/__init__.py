"""Writing and presenting a lecture: its texts, scenes, notes and pen."""
