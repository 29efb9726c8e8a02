"""The topics, one module or folder each. A new topic is one more entry in TOPICS."""

from core.base.limits import RefusedError
from core.document.scene import Scene
from core.editing.edits import with_topic
from gui.steps.step import Step, Topic
from gui.topics import data, diagnostics, inference, least_squares, other_fits, overfitting, sampling, simpson

TOPICS = (
    Topic("data", "Data", "What is in the table?", data.STEPS),
    Topic("least-squares", "Least squares", "Why this line, and no other?", least_squares.STEPS),
    Topic("diagnostics", "Diagnostics", "Can the fit be trusted?", diagnostics.STEPS),
    Topic("simpson", "Simpson's paradox", "Do the groups tell another story?", simpson.STEPS),
    Topic("sampling", "Sampling", "How would another sample differ?", sampling.STEPS),
    Topic("overfitting", "Overfitting", "How flexible should the curve be?", overfitting.STEPS),
    Topic("other-fits", "Other fits", "What if best means something else?", other_fits.STEPS),
    Topic("inference", "Inference", "Could the slope be chance?", inference.STEPS),
)


def open_topic(scene: Scene) -> Topic:
    return next((topic for topic in TOPICS if topic.key == scene.look.topic), TOPICS[0])


def open_step(scene: Scene) -> type[Step]:
    topic = open_topic(scene)
    return topic.steps[topic.step_option.of(scene)]


def with_named_topic(scene: Scene, name: str) -> Scene:
    """Opens a topic by its key or title, or one of its steps as "topic/step"."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalpha, text.casefold()))

    wanted, _, step = name.partition("/")
    topic = next((topic for topic in TOPICS if letters(wanted) in (letters(topic.key), letters(topic.title))), None)
    if topic is None:
        raise RefusedError(f"There is no topic “{wanted}”. The topics are {', '.join(topic.key for topic in TOPICS)}.")
    if step and step not in topic.steps:
        raise RefusedError(f"There is no step “{step}”. The steps of {topic.key} are {', '.join(topic.steps)}.")
    return with_topic(topic.step_option.set(scene, step) if step else scene, topic.key)
