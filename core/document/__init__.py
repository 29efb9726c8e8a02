"""The immutable data that make up a scene and a document."""
