"""A step with nothing to show offers an example that fills it."""

from dataclasses import replace

from PySide6.QtWidgets import QPushButton

from core.base.language import tr
from core.library.example_list import Example
from core.library.examples import opened_at
from gui.steps.step import Step
from gui.widgets.layout import button


def open_example_at(step: Step, example: Example) -> None:
    """Opens the example at that step, whichever step it usually opens at."""
    topic, _, name = step.key.partition("/")
    here = replace(example, build=lambda: tuple(opened_at(scene, topic, name) for scene in example.build()))
    step.session.wants_example.emit(here)


def example_button(step: Step, text: str, example: Example) -> QPushButton:
    return button(text, lambda: open_example_at(step, example), tr("Data of your own stay in their scene."))
