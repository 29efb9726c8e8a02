"""What the gallery offers: every lesson, challenge, practice worksheet and example, and how they are searched."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.base.language import tr, trc
from core.challenges.catalogue import CHALLENGES
from core.challenges.game import Challenge
from core.document.conceal import with_revealed
from core.document.scene import Scene
from core.library.example_list import EXAMPLES, Example
from core.library.lessons import LESSONS
from core.library.worksheets import WORKSHEETS
from core.saving.loader import load_document


class Lesson(NamedTuple):
    path: Path


class Practice(NamedTuple):
    master: Path


@dataclass(frozen=True, eq=False)
class Entry:
    title: str
    sentence: str
    """The question that the entry asks, or what one does in it."""
    content: Lesson | Challenge | Practice | Example
    picture: Callable[[], Scene]
    """Returns the scene to picture. It may read a file, so call it in the background."""
    keywords: str = ""
    """More words by which a search finds the entry."""


@dataclass(frozen=True, eq=False)
class GallerySection:
    title: str
    sentence: str
    entries: tuple[Entry, ...]


class _Summary(NamedTuple):
    sentence: str
    pictured_topic: str
    keywords: str


_SUMMARIES = {
    "0-start-here": _Summary(
        tr("New to regression? Fit your first line to real data, with no formulas."),
        "least-squares",
        trc("words to search by", "first beginner scatter plot residuals slope predicting outlier groups"),
    ),
    "1-regression-and-curve-fitting": _Summary(
        tr("Which curve predicts best, and how much noise is left over?"),
        "overfitting",
        trc("words to search by", "mean constant polynomial overfitting linear model variance σ²"),
    ),
    "2-least-squares-and-simpson": _Summary(
        tr("Why square the misses, and how can groups reverse a trend?"),
        "simpson",
        trc("words to search by", "loss surface Gaussian maximum covariance"),
    ),
    "3-when-a-line-misleads": _Summary(
        tr("What can a good-looking fit hide?"),
        "diagnostics",
        trc("words to search by", "diagnostics R² Anscombe leverage outlier extrapolation residuals"),
    ),
    "4-other-fits-and-inference": _Summary(
        tr("What else could “best” mean, and how sure is a slope?"),
        "other-fits",
        trc(
            "words to search by",
            "regression to the mean error bars weighted ridge inference shuffle t test p-value bootstrap calibration",
        ),
    ),
    "1-a-line-by-hand": _Summary(
        tr("Work out a line and its noise from a few points."),
        "least-squares",
        trc("words to search by", "least squares slope intercept variance"),
    ),
    "2-find-simpsons-paradox": _Summary(
        tr("Find the groups that turn a trend around."), "simpson", trc("words to search by", "confounding")
    ),
    "3-find-g-with-a-pendulum": _Summary(
        tr("Turn timings into a value for gravity, with its uncertainty."),
        "data",
        trc("words to search by", "physics lab formula derived"),
    ),
}
"""What the gallery says about each shipped lesson and worksheet, by its file's name."""


def _pictured_scene(path: Path, topic: str, revealed: bool) -> Scene:
    """Returns a document's last plot in that topic, which is usually the richest, or else its last plot."""
    plotted = [scene for scene in reversed(load_document(path).scenes) if not scene.text_only]
    return with_revealed(next((scene for scene in plotted if scene.look.topic == topic), plotted[0]), revealed)


def _documents(paths: dict[str, Path], kind: type[Lesson | Practice]) -> tuple[Entry, ...]:
    def entry(title: str, path: Path) -> Entry:
        sentence, topic, keywords = _SUMMARIES[path.stem]
        # A worksheet's picture must not give an answer away.
        return Entry(title, sentence, kind(path), partial(_pictured_scene, path, topic, kind is Lesson), keywords)

    return tuple(entry(title, path) for title, path in paths.items())


def _examples(real: bool) -> tuple[Entry, ...]:
    def entry(example: Example) -> Entry:
        keywords = " ".join((example.section, trc("words to search by", "examples")))
        return Entry(example.title, example.question, example, lambda: example.build()[0], keywords)

    return tuple(entry(example) for example in EXAMPLES if example.is_real == real)


SECTIONS = (
    GallerySection(tr("Lessons"), tr("Work through one, a scene at a time."), _documents(LESSONS, Lesson)),
    GallerySection(
        tr("Challenges"),
        tr("Play five quick rounds for a score."),
        tuple(
            Entry(each.title, each.sentence, each, each.picture, trc("words to search by", "games"))
            for each in CHALLENGES
        ),
    ),
    GallerySection(
        tr("Practice worksheets"),
        tr("Answer the questions, and check them as you go."),
        _documents(WORKSHEETS, Practice),
    ),
    GallerySection(tr("Real data"), tr("Someone measured these examples."), _examples(real=True)),
    GallerySection(tr("Made-up data"), tr("Each of these examples was made to show one idea."), _examples(real=False)),
)


def _words(text: str) -> list[str]:
    """Splits text into words without case, accents or apostrophes, so that "co2" finds "CO₂"."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return re.findall(r"\w+", re.sub("['\u2019]", "", plain.casefold()))


def search(section: GallerySection, text: str) -> list[Entry]:
    """Returns the section's entries in which every word of the text starts a word."""
    wanted = _words(text)

    def matches(entry: Entry) -> bool:
        words = _words(f"{section.title} {entry.title} {entry.sentence} {entry.keywords}")
        return all(any(word.startswith(start) for word in words) for start in wanted)

    return list(filter(matches, section.entries))
