"""The examples as they are offered, each with its title and its question."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from core.base.language import tr
from core.document.scene import Scene
from core.library import examples
from core.library.translation import translated


@dataclass(frozen=True)
class Example:
    title: str
    section: str
    build: Callable[[], tuple[Scene, ...]]
    question: str
    """What is worth asking of the data. The gallery shows it, and real data have it as their caption."""
    scene_name: str = ""
    """The scene's name, if it must say more than the title, such as that data which look real are simulated."""

    @property
    def name(self) -> str:
        return self.scene_name or self.title

    @property
    def is_real(self) -> bool:
        return self.section == REAL or self is PENGUINS

    def scenes(self) -> tuple[Scene, ...]:
        first, *others = translated(self.build())
        if others:
            return first, *others
        # Made-up data open at a step whose own tip says what to try, and a caption would replace that tip.
        return (replace(first, name=self.name, caption=self.question if self.is_real else first.caption),)


def _one(title: str, section: str, build: Callable[[], Scene], question: str, scene_name: str = "") -> Example:
    return Example(title, section, lambda: (build(),), question, scene_name)


SIMPSON, REAL, SHAPES, SMALL = (
    tr("Simpson's paradox"),
    tr("Real data"),
    tr("Does a line suit? (made up)"),
    tr("To work with (simulated)"),
)
PENGUINS = _one(
    tr("Palmer penguins"),
    SIMPSON,
    examples.penguins,
    tr("Do penguins with longer bills have thinner bills, or deeper ones?"),
)
RETEST = _one(tr("Test and retest"), SMALL, examples.retest, tr("Why do the top scorers do worse the second time?"))
SPRING = _one(
    tr("A spring, with error bars"),
    SMALL,
    examples.spring,
    tr("Should a shaky measurement count as much as a precise one?"),
)
WIGGLES = _one(
    tr("A wiggly curve to calm"), SMALL, examples.wiggles, tr("Can a penalty stop a curve from chasing the noise?")
)
FAINT_SLOPE = _one(
    tr("Could this slope be chance?"),
    SMALL,
    examples.faint_slope,
    tr("Does more sleep go with better scores, or is it only luck?"),
)
STANDARDS = _one(
    tr("Calibration: iron in water"),
    SMALL,
    examples.standards,
    tr("How much iron is in a sample, given the light that it absorbs?"),
)
EXAMPLES = (
    _one(
        tr("Study time and grades"),
        SIMPSON,
        examples.study_time,
        tr("Why do those who study longer seem to get lower grades?"),
        tr("Study time and grades (simulated)"),
    ),
    PENGUINS,
    _one(
        tr("Dose and recovery"),
        SIMPSON,
        examples.dose_and_recovery,
        tr("Patients on higher doses recover less. Does the drug do harm?"),
        tr("Dose and recovery (simulated)"),
    ),
    _one(
        tr("Exercise, cholesterol and age"),
        SIMPSON,
        examples.exercise_and_age,
        tr("Why do people who exercise more have higher cholesterol?"),
        tr("Exercise, cholesterol and age (simulated)"),
    ),
    _one(
        tr("Grouping changes nothing"),
        SIMPSON,
        examples.grouping_changes_nothing,
        tr("Do groups always change the story?"),
        tr("Grouping changes nothing (simulated)"),
    ),
    _one(
        tr("Old Faithful"),
        REAL,
        examples.old_faithful,
        tr("The geyser has just erupted for four minutes. How long until it erupts again?"),
    ),
    _one(
        tr("Stopping distances"),
        REAL,
        examples.stopping_distances,
        tr("Does a car that goes twice as fast need twice as far to stop?"),
    ),
    _one(
        tr("Galton's families"),
        REAL,
        examples.galton,
        tr("Are the children of very tall fathers as unusually tall as their fathers?"),
    ),
    _one(
        tr("Hubble's galaxies"),
        REAL,
        examples.hubble,
        tr("Do galaxies that are further away move away from us faster?"),
    ),
    _one(
        tr("Kepler's planets"),
        REAL,
        examples.kepler,
        tr("What rule links a planet's distance to its year? Try a log scale on both axes."),
    ),
    _one(
        tr("Boyle's law"),
        REAL,
        examples.boyles_law,
        tr("Air was left to expand. Which scale for the volume best straightens this curve?"),
    ),
    _one(
        tr("Boiling water in the mountains"),
        REAL,
        examples.boiling_points,
        tr("Can a thermometer in boiling water do the job of a barometer?"),
    ),
    _one(
        tr("Scottish hill races"),
        REAL,
        examples.hill_races,
        tr("One record may have been written down an hour too long. Can you find it?"),
    ),
    _one(
        tr("Insulating a house"),
        REAL,
        examples.insulation,
        tr("How much gas did insulating the walls save? Group the weeks by Insulation."),
    ),
    _one(
        tr("Brains and bodies"),
        REAL,
        examples.mammals,
        tr("Which mammal has the largest brain for its size? Try a log scale on both axes."),
    ),
    _one(
        tr("US population by year"),
        REAL,
        examples.census,
        tr("The curve fits the past closely. How far into the future would you trust it?"),
    ),
    _one(
        tr("Mauna Loa CO₂"),
        REAL,
        examples.mauna_loa,
        tr("Is carbon dioxide rising at a steady rate, or faster and faster?"),
    ),
    _one(
        tr("A line suits"),
        SHAPES,
        examples.line_suits,
        tr("What do the misses look like when a line is the right shape?"),
    ),
    _one(tr("A curve"), SHAPES, examples.curve, tr("How can you tell that a straight line is the wrong shape?")),
    _one(tr("A fan"), SHAPES, examples.fan, tr("What if the points spread out more and more?")),
    _one(tr("An outlier"), SHAPES, examples.outlier, tr("How far can one odd point pull the line?")),
    _one(tr("A far point"), SHAPES, examples.far_point, tr("Can one distant point decide the whole slope?")),
    Example(
        tr("Anscombe's quartet"),
        SHAPES,
        examples.anscombe,
        tr("Four constructed sets share one line. Which of them does it suit?"),
    ),
    _one(
        tr("Five points to check by hand"),
        SMALL,
        examples.five_points,
        tr("Can you work out the best line with a pencil?"),
    ),
    _one(
        tr("Why n − 2: samples of five"),
        SMALL,
        examples.five_from_a_line,
        tr("Why does a fitted line make the noise look smaller than it is?"),
    ),
    _one(
        tr("Eight points to overfit"),
        SMALL,
        examples.eight_from_a_wave,
        tr("Does a curve through every point predict new points well?"),
    ),
    WIGGLES,
    RETEST,
    _one(
        tr("A pendulum: find g"),
        SMALL,
        examples.pendulum,
        tr("How well can a string and a stopwatch measure gravity?"),
    ),
    SPRING,
    FAINT_SLOPE,
    STANDARDS,
)
