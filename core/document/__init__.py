"""What a scene is."""
