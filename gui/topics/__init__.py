"""The topics, one module or folder each. A new topic is one more entry in TOPICS."""

from core.base.language import tr
from core.base.limits import RefusedError
from core.document.scene import Scene
from core.editing.edits import with_topic
from gui.steps.step import Step, Topic
from gui.topics import data, diagnostics, inference, least_squares, other_fits, overfitting, sampling, simpson

TOPICS = (
    Topic("data", tr("Data"), tr("What is in the table?"), data.STEPS),
    Topic("least-squares", tr("Least squares"), tr("Why this line, and no other?"), least_squares.STEPS),
    Topic("diagnostics", tr("Diagnostics"), tr("Can the fit be trusted?"), diagnostics.STEPS),
    Topic("simpson", tr("Simpson's paradox"), tr("Do the groups tell another story?"), simpson.STEPS),
    Topic("sampling", tr("Sampling"), tr("How would another sample differ?"), sampling.STEPS),
    Topic("overfitting", tr("Overfitting"), tr("How flexible should the curve be?"), overfitting.STEPS),
    Topic("other-fits", tr("Other fits"), tr("What if best means something else?"), other_fits.STEPS),
    Topic("inference", tr("Inference"), tr("Could the slope be chance?"), inference.STEPS),
)


_ENGLISH_TITLES = {"simpsonsparadox": "simpson"}
"""A topic's English title opens it in every language. The other titles have the same letters as their keys."""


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
    spelling = _ENGLISH_TITLES.get(letters(wanted), letters(wanted))
    topic = next((topic for topic in TOPICS if spelling in (letters(topic.key), letters(topic.title))), None)
    if topic is None:
        raise RefusedError(
            tr(
                "There is no topic “{topic}”. The topics are {keys}.",
                topic=wanted,
                keys=", ".join(topic.key for topic in TOPICS),
            )
        )
    if step and step not in topic.steps:
        raise RefusedError(
            tr(
                "There is no step “{step}”. The steps of {topic} are {keys}.",
                step=step,
                topic=topic.key,
                keys=", ".join(topic.steps),
            )
        )
    return with_topic(topic.step_option.set(scene, step) if step else scene, topic.key)
