"""The content that ships with the app."""
