"""Marking a class: the Marks dialog, feedback, and the class's answers on the projector."""
