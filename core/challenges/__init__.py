"""The challenges: their rounds, scores and feedback."""
