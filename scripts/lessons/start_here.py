"""Start here: a first lesson on real data, in which every word is explained before it is used."""

from dataclasses import replace

import numpy as np

from core.analysis.analysis import Analysis
from core.document import origin
from core.document.cells import Cells
from core.document.column import Column, Labels
from core.document.conceal import with_hidden
from core.document.data import Data
from core.document.goal import Goal, Target
from core.document.options import SHOW_RESIDUALS
from core.document.scene import Scene
from core.document.showing import TOOLS, with_shown
from core.document.view import View
from core.editing.columns import set_label_column
from core.editing.edits import change_points, with_data, with_view
from core.library import examples
from core.results.results import Results
from core.topics.catalogue import quantity_of
from core.topics.least_squares.praise import NEAR_BEST
from scripts.lessons.staging import fit_of, pinned, showing, with_own_line, with_own_line_on_the_fit

_TABLE, _OWN_LINE = "data/table", "least-squares/guess"
_HANDLES = 7.0, 23.0
_UNDO = "A dot has been moved, added or removed. To take that back, click **Restore** at the bottom left, or undo."


def _cars() -> Scene:
    return with_view(examples.stopping_distances(), View(0, 28, -20, 135))


def _value(scene: Scene, key: str) -> float:
    quantity = quantity_of(Results(Analysis(scene)), key)
    value = quantity.value if quantity else None
    assert isinstance(value, float | int), key
    return float(value)


def _unchanged(scene: Scene) -> tuple[Target, ...]:
    """A stray click adds a point. These targets notice that, since the responses describe the real data."""
    count, rss = _value(scene, "n"), _value(scene, "rss")
    return Target("n", count, count, _UNDO), Target("rss", 0.99 * rss, 1.01 * rss, _UNDO)


def _asking(scene: Scene, title: str, say: str, task: str, targets: list[Target], response: str, notes: str) -> Scene:
    scene = with_shown(scene, [TOOLS], False)
    return replace(scene, name=title, caption=say, notes=notes, goal=Goal(task, tuple(targets), response))


def _scatter_plot() -> Scene:
    cars = _cars()
    hint = "That car was doing {selected.x} miles per hour, and took {selected.y} feet to stop. Look higher up."
    return _asking(
        showing(cars, _TABLE, without="curve legend"),
        "Each dot is a car",
        "In the 1920s, 50 cars were tested on how far they took to stop. A dot's place across, called *x*, is the "
        "car's speed in miles per hour (mph). Its height, called *y*, is the distance in feet (ft). A picture like "
        "this is a *scatter plot*.",
        "click the car that took the longest distance to stop. (No mouse? The [ and ] keys go from dot to dot.)",
        [*_unchanged(cars), Target("selected.y", low=110, hint=hint)],
        "**That's the one:** {selected.y} feet, from {selected.x} miles per hour. Now look at all the dots. They climb "
        "from left to right, so faster cars tend to need more room. Press **Next**.",
        "Ask what two dots above each other mean: the same speed, and yet different distances.",
    )


def _fitting(cars: Scene, allowance: float, start: str) -> list[Target]:
    """Returns targets that coach a line to within that share of the least RSS. `start` opens every hint."""
    rss, slope = _value(cars, "rss"), _value(cars, "slope")
    # No line whose slope is further off than this can be within the allowance.
    reach = np.sqrt(allowance * rss / (_value(cars, "n") - 1)).item() / _value(cars, "sd_x")
    return [
        *_unchanged(cars),
        Target("own.slope", low=slope - reach, hint=f"{start}Your line needs to climb more steeply."),
        Target("own.slope", high=slope + reach, hint=f"{start}Your line now climbs too steeply."),
        Target(
            "own.rss",
            high=(1 + allowance) * rss,
            hint=f"{start}The tilt is about right. Nudge each ring towards the middle of the dots around it.",
        ),
    ]


def _by_eye() -> Scene:
    cars = with_own_line(_cars(), *((x, 40.0) for x in _HANDLES))
    return _asking(
        showing(cars, _OWN_LINE, without="curve squares"),
        "Draw a line by eye",
        "One straight line can sum up all 50 cars. It cannot touch every dot, but it can run through the middle of "
        "them. Finding such a line is called *regression*.",
        "drag the two purple rings up or down, until the line follows the dots. (No mouse? Press Y, then ↑ or ↓.)",
        _fitting(cars, 0.15, ""),
        "**Good eye!** Your line follows the dots, with some above it and some below. But a friend would draw a "
        "slightly different one. To say whose is better, we need to measure the misses. Press **Next**.",
        "Have two people do it, and ask the class how they would decide between the two lines.",
    )


def _residuals() -> Scene:
    cars = _cars()
    points = cars.points.all
    lowest, second = np.sort(fit_of(cars).residuals(points.x, points.y))[:2].tolist()
    above = "That car is above the line, so its residual is positive: {selected.residual} feet. Look below the line."
    shorter = "That car's residual is {selected.residual} feet. Another stick hangs further below the line."
    return _asking(
        showing(SHOW_RESIDUALS.set(cars, True), _TABLE, without="legend"),
        "Measure the misses",
        "Here is a line that the computer drew. Each upright stick shows how far the line misses one car. That miss is "
        "the car's *residual*. It is positive for a dot above the line, and negative for a dot below.",
        "click the car that is furthest *below* the line.",
        [
            *_unchanged(cars),
            Target("selected.residual", high=0, hint=above),
            Target("selected.residual", high=(lowest + second) / 2, hint=shorter),
        ],
        "**Yes.** The line says {selected.fitted} feet, but this car stopped in {selected.y}. So its residual is "
        "{selected.residual} feet. A good line keeps all its residuals small. Press **Next**.",
        "The sticks are upright because the line is used to guess the distance from the speed.",
    )


def _best_line() -> Scene:
    cars = with_own_line(_cars(), *zip(_HANDLES, (32.0, 52.0), strict=True))
    return _asking(
        showing(cars, _OWN_LINE, without="curve"),
        "Find the best line",
        "Now each residual is the side of a square, so a big miss makes a very big square. Add up the areas of all the "
        "squares, and you have a score for the line. The best line is the one with the lowest score.",
        "drag the rings to shrink the squares. Can you get close to the lowest possible score, {rss}?",
        _fitting(cars, NEAR_BEST, "Your score is **{own.rss}**. "),
        "**You found it!** You scored {own.rss}, and no straight line can beat {rss}. The line with the lowest score "
        "is called the *least-squares line*, or the *fit*. From now on it is drawn for you. Press **Next**.",
        "Some squares grow while the total shrinks. The best line is a compromise among all the cars.",
    )


def _slope() -> Scene:
    cars = with_own_line_on_the_fit(_cars(), *_HANDLES)
    rising = "Your line's slope is **{own.slope}**, so it still says that faster cars need more room."
    falling = "Your line's slope is **{own.slope}**. A negative slope says that faster cars need *less* room."
    return _asking(
        showing(cars, _OWN_LINE, without="squares"),
        "Read the slope",
        "A line's *slope* is how far it climbs for each step of 1 to the right. The least-squares line has a slope of "
        "{slope}: each extra mile per hour goes with about 4 more feet to stop.",
        "what if speed made no difference to stopping? Drag a ring until your purple line says so.",
        [*_unchanged(cars), Target("own.slope", high=0.3, hint=rising), Target("own.slope", low=-0.3, hint=falling)],
        "**Exactly: a flat line.** Its slope is about 0, so it gives the same distance at every speed. See how badly "
        "it misses the dots? For real cars, speed matters. Press **Next**.",
        "A slope has units: here, feet for each mile per hour. Ask what 10 more miles per hour would go with.",
    )


def _predicting() -> Scene:
    cars, speed, guess = _cars(), 21.0, "point[Your guess]"
    points, credit = cars.points.all, origin.BuiltIn(f"{cars.credit}. Your guess is not a measurement")
    data = Data.of(np.append(points.x, speed), np.append(points.y, 5.0), axes=cars.data.axes, origin=credit)
    last = len(points.x)
    names = Column("Name", Cells.of([np.nan] * last + [0.0]), kind="text", labels=Labels(("Your guess",)))
    scene = set_label_column(with_data(replace(cars, data=data), table=data.table.with_column(2, names)), 2)
    scene = with_data(change_points(scene, np.array([last]), included=False), named=(last,))
    aside = f"Your guess has drifted to {{{guess}.x}} miles per hour. Bring it back to 21."
    return _asking(
        showing(scene, _TABLE),
        "Make a prediction",
        "None of the cars was tested at 21 miles per hour, but the line can fill the gap. Its height above any speed "
        "is its *prediction* for that speed. The hollow dot is only a marker, and is left out of the fit.",
        "drag the hollow dot straight up, to the distance that the line predicts at 21 miles per hour. "
        "(No mouse? Go to it with ], then press ↑.)",
        [
            *_unchanged(scene),
            Target(f"{guess}.x", speed - 0.6, speed + 0.6, aside),
            Target(f"{guess}.residual", low=-4, hint=f"You are at {{{guess}.y}} feet. The line is higher."),
            Target(f"{guess}.residual", high=4, hint=f"You are at {{{guess}.y}} feet. The line is lower."),
        ],
        "**Right: about {prediction@21} feet.** A real car would typically miss that by {sigma} feet or so, as the "
        "other dots do. And don't trust the line far beyond the dots: nobody tested 70 miles per hour. Press **Next**.",
        "At the far left the line predicts a negative distance, which shows what can happen beyond the data.",
    )


def _outlier() -> Scene:
    races, knock = with_view(examples.hill_races(), View(0, 30, 0, 280)), "point[Knock Hill]"
    ids = races.points.all.ids.tolist()
    named = (
        at for at, name in zip(ids, races.data.names_of(races.points.all.ids), strict=True) if name == "Knock Hill"
    )
    races = pinned(with_data(races, named=tuple(named)), races, "Where the line started")
    count, now = _value(races, "n"), f"Knock Hill is at {{{knock}.y}} minutes."
    return _asking(
        showing(races, _TABLE),
        "One odd dot",
        "New data: each dot is a Scottish hill race, with its length in miles and its record time in minutes (min). A "
        "dot that is far from the pattern is an *outlier*. Knock Hill is only 3 miles long, yet its record is listed "
        "as 79 minutes. It was probably written down an hour too long.",
        "drag Knock Hill straight down to about 19 minutes, and watch the line. "
        "(No mouse? Go to it with ], then press ↓.)",
        [
            Target("n", count, count, _UNDO),
            Target(f"{knock}.x", 2, 4, f"The race is 3 miles long, and you have it at {{{knock}.x}}. Bring it back."),
            Target(f"{knock}.y", high=25, hint=f"{now} Take it lower."),
            Target(f"{knock}.y", low=13, hint=f"{now} That is a little too low."),
        ],
        "**Fixed.** One dot nudged the whole line: its slope went from {pin[1].slope} to {slope} minutes a mile. "
        "Change an outlier only with good reason. The top dot is no mistake, but a very steep race. Press **Next**.",
        "The highest dot is the Bens of Jura, which climbs 7,500 feet. Drag it to see how one point can pull a line.",
    )


def _hidden_group() -> Scene:
    overlays = "group-means slopes"
    return _asking(
        showing(with_hidden(examples.penguins(), "groups", True), "simpson/verdict", "verdict", overlays),
        "A hidden group",
        "Each dot is a penguin. Across is the length of its bill, or beak, and up is how deep the bill is from top to "
        "bottom, in millimetres (mm). The line falls, so longer bills seem to be thinner. But these birds are "
        "*pooled*: three species are mixed together. Two birds were not measured, and so have no dot.",
        "tick **Show the groups**, below the plot, to give each species its own colour and line.",
        [Target("within_slope", low=0)],
        "**Surprise!** Within each species, longer bills are *deeper*. A trend that reverses when groups are pooled is "
        "called *Simpson's paradox*, so always ask what a plot might be mixing. That's the lesson: press **Finish**.",
        "Gentoo penguins have long, thin bills, and they pull the pooled line down on the right.",
    )


def scenes() -> list[Scene]:
    makers = _scatter_plot, _by_eye, _residuals, _best_line, _slope, _predicting, _outlier, _hidden_group
    return [make() for make in makers]
