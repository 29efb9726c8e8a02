"""The window: Qt, and no statistics."""
