"""The topics, one module or folder each. A new topic is one more entry in TOPICS."""

from core.document import Scene
from core.edits import with_topic
from core.limits import RefusedError
from gui.topic import Topic, TopicEntry

TOPICS = (
    TopicEntry("data", "Data"),
    TopicEntry("least-squares", "Least squares"),
    TopicEntry("diagnostics", "Diagnostics"),
    TopicEntry("simpson", "Simpson's paradox"),
    TopicEntry("sampling", "Sampling"),
    TopicEntry("overfitting", "Overfitting"),
)


def open_entry(scene: Scene) -> TopicEntry:
    return next((entry for entry in TOPICS if entry.key == scene.look.topic), TOPICS[0])


def open_step(scene: Scene) -> type[Topic]:
    entry = open_entry(scene)
    return entry.steps[entry.step_option.of(scene)]


def with_named_topic(scene: Scene, name: str) -> Scene:
    """Opens a topic by its key or title, or one of its steps as "topic/step"."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalpha, text.casefold()))

    topic, _, step = name.partition("/")
    entry = next((entry for entry in TOPICS if letters(topic) in (letters(entry.key), letters(entry.title))), None)
    if entry is None:
        raise RefusedError(f"There is no topic “{topic}”. The topics are {', '.join(entry.key for entry in TOPICS)}.")
    if step and step not in entry.steps:
        raise RefusedError(f"There is no step “{step}”. The steps of {entry.key} are {', '.join(entry.steps)}.")
    return with_topic(entry.step_option.set(scene, step) if step else scene, entry.key)
