"""Which step of which topic a scene has open."""

from core.document.scene import Scene

FIRST_STEPS = {
    "data": "table",
    "least-squares": "guess",
    "diagnostics": "bands",
    "simpson": "verdict",
    "sampling": "truth",
    "overfitting": "errors",
    "other-fits": "distance",
    "inference": "test",
}


def open_step_key(scene: Scene) -> str:
    """Returns a key such as "inference/test"."""
    topic = scene.look.topic
    return f"{topic}/{scene.look.display.get(f'{topic}.step', FIRST_STEPS.get(topic))}"
