"""What the gallery offers: every lesson, challenge, practice worksheet and example, and how they are searched."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.challenges.catalogue import CHALLENGES
from core.challenges.game import Challenge
from core.document.conceal import with_revealed
from core.document.scene import Scene
from core.library.examples import EXAMPLES, Example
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
    "Start here": _Summary(
        "New to regression? Fit your first line to real data, with no formulas.",
        "least-squares",
        "first beginner scatter plot residuals slope predicting outlier groups",
    ),
    "Regression and curve fitting": _Summary(
        "Which curve predicts best, and how much noise is left over?",
        "overfitting",
        "mean constant polynomial overfitting linear model variance σ²",
    ),
    "Least squares, likelihood and Simpson's paradox": _Summary(
        "Why square the misses, and how can groups reverse a trend?",
        "simpson",
        "loss surface Gaussian maximum covariance",
    ),
    "When a line misleads": _Summary(
        "What can a good-looking fit hide?",
        "diagnostics",
        "diagnostics R² Anscombe leverage outlier extrapolation residuals",
    ),
    "Other fits, and could the slope be chance?": _Summary(
        "What else could “best” mean, and how sure is a slope?",
        "other-fits",
        "regression to the mean error bars weighted ridge inference shuffle t test p-value bootstrap calibration",
    ),
    "A line by hand, and σ²": _Summary(
        "Work out a line and its noise from a few points.", "least-squares", "least squares slope intercept variance"
    ),
    "Find Simpson's paradox": _Summary("Find the groups that turn a trend around.", "simpson", "confounding"),
    "Find g with a pendulum": _Summary(
        "Turn timings into a value for gravity, with its uncertainty.", "data", "physics lab formula derived"
    ),
}
"""What the gallery says about each shipped lesson and worksheet, by its title."""


def _pictured_scene(path: Path, topic: str, revealed: bool) -> Scene:
    """Returns a document's last plot in that topic, which is usually the richest, or else its last plot."""
    plotted = [scene for scene in reversed(load_document(path).scenes) if not scene.text_only]
    return with_revealed(next((scene for scene in plotted if scene.look.topic == topic), plotted[0]), revealed)


def _documents(paths: dict[str, Path], kind: type[Lesson | Practice]) -> tuple[Entry, ...]:
    def entry(title: str, path: Path) -> Entry:
        sentence, topic, keywords = _SUMMARIES[title]
        # A worksheet's picture must not give an answer away.
        return Entry(title, sentence, kind(path), partial(_pictured_scene, path, topic, kind is Lesson), keywords)

    return tuple(entry(title, path) for title, path in paths.items())


def _examples(real: bool) -> tuple[Entry, ...]:
    def entry(example: Example) -> Entry:
        title = example.title.removesuffix(" (simulated)")  # The section's heading says so.
        return Entry(title, example.question, example, lambda: example.scenes()[0], f"{example.section} examples")

    return tuple(entry(example) for example in EXAMPLES if example.is_real == real)


SECTIONS = (
    GallerySection("Lessons", "Work through one, a scene at a time.", _documents(LESSONS, Lesson)),
    GallerySection(
        "Challenges",
        "Play five quick rounds for a score.",
        tuple(Entry(each.title, each.sentence, each, each.picture, "games") for each in CHALLENGES),
    ),
    GallerySection(
        "Practice worksheets", "Answer the questions, and check them as you go.", _documents(WORKSHEETS, Practice)
    ),
    GallerySection("Real data", "Someone measured these examples.", _examples(real=True)),
    GallerySection("Made-up data", "Each of these examples was made to show one idea.", _examples(real=False)),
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
