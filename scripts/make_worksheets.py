"""Writes resources/worksheets. Run it as `python -m scripts.make_worksheets`."""

from dataclasses import replace

import numpy as np

from core.base.axis import Axis
from core.document.carried import stored_name, with_carried
from core.document.conceal import with_hidden
from core.document.data import Data
from core.document.derived import DerivedNumber
from core.document.origin import Simulated
from core.document.reveal import staged
from core.document.scene import Document, Question, Scene
from core.document.truth import Truth
from core.document.worksheet import Master, SheetQuestion, Solution, Variation
from core.editing.columns import set_groups
from core.library import examples
from core.library.examples import opened_at
from core.library.worksheets import WORKSHEETS
from core.saving.writer import save_document


def number(key: str, text: str, quantity: str, hint: str, after_reveal: bool = False) -> SheetQuestion:
    return SheetQuestion(key, "number", text, solution=Solution(quantity, after_reveal, hint=hint))


def choice(key: str, text: str, choices: tuple[str, ...], right: int, hint: str) -> SheetQuestion:
    return SheetQuestion(key, "choice", text, choices, solution=Solution(choice=right, hint=hint))


def spring(length: float, stretch: float) -> Scene:
    truth = Truth(parameters=(length, stretch), sigma=1.5, n=6, low=1.0, high=6.0, seed=int(length))
    x, y = truth.sample()
    data = Data.of(x, y.round(1), axes=(Axis("Load (N)"), Axis("Length (cm)")), origin=Simulated(truth))
    return Scene(data, variation=Variation("sample"))


def line_by_hand() -> list[Scene]:
    line = (
        number(
            "q1",
            r"What is the least-squares slope, $S_{xy} / S_{xx}$?",
            "slope",
            "Take each mean off its column. Then divide the sum of the products by the sum of the squares of x.",
        ),
        number("q2", "What is the intercept?", "intercept", "The line passes through the point of the two means."),
        with_carried(
            number(
                "q3",
                "What length does the line predict for a load of 4.5 N?",
                "prediction@4.5",
                "Put 4.5 into your equation, and round only at the end.",
            ),
            f"{stored_name('q2')} + 4.5*{stored_name('q1')}",
        ),
    )
    noise = (
        number(
            "q4",
            r"What is the unbiased estimate of $\sigma^2$?",
            "sigma2_unbiased",
            "Two of the six points went into fitting the line.",
        ),
        choice(
            "q5",
            "Beside it, the maximum likelihood estimate is",
            ("larger", "the same", "smaller"),
            2,
            "Both start from the RSS. Compare what they divide it by.",
        ),
        SheetQuestion(
            "q6",
            "text",
            r"Drag one point far from the line. What happens to the estimate of $\sigma^2$, and why?",
            wants_figure=True,
        ),
    )
    return [
        replace(
            with_hidden(opened_at(spring(12.0, 2.5), "data"), "fit", True),
            name="A line by hand",
            caption="A spring was measured under six loads. Work out its line from the table, on paper. First take "
            "each column's mean off its values. Then $S_{xy}$ is the sum of load times length, and $S_{xx}$ is the sum "
            "of load squared.",
            questions=line,
        ),
        replace(
            opened_at(spring(20.0, 1.8), "data", residuals=True),
            name="How much noise?",
            caption="Another spring, with its line. Read the numbers before you move any point.",
            questions=noise,
        ),
    ]


def simpson() -> list[Scene]:
    by_species = replace(examples.penguins(), variation=Variation("subset", 90, ("Species", "Sex", "Year")))
    questions = (
        number(
            "q1",
            "With all the birds together, what is the slope of bill depth on bill length?",
            "slope",
            "It is the number that multiplies bill length in the equation.",
        ),
        choice(
            "q2",
            "Try each column as the groups. Within which groups is the trend reversed?",
            ("Sex", "Species", "Year"),
            1,
            "Look for the column that splits the cloud into separate clumps.",
        ),
        number(
            "q3",
            "With those groups, what is the slope within groups? See **Simpson > Why**.",
            "within_slope",
            "It is the number called *within*, and not the slope of any one group.",
            after_reveal=True,
        ),
        SheetQuestion(
            "q4", "text", "Why do the two slopes differ? Attach a figure that shows the groups.", wants_figure=True
        ),
    )
    before = replace(
        opened_at(set_groups(by_species, None), "data"),
        name="Penguins' bills",
        caption="Do longer bills go with shallower ones? The table knows more about each bird than the plot shows.",
        question=Question("", "Within each species, longer bills are deeper. Gentoos have long and shallow ones."),
        questions=questions,
    )
    return [staged(before, by_species)]


def timings() -> Scene:
    """A true model is a polynomial, so this one follows 20π√(L/g) to within a hundredth of a second."""
    lengths, middle = np.linspace(0.2, 1.0, 81), 0.6
    curve = np.polynomial.polynomial.polyfit(lengths - middle, 20 * np.pi * np.sqrt(lengths / 9.81), 5).round(3)
    truth = Truth("polynomial", tuple(curve.tolist()), middle, sigma=0.15, n=9, low=0.2, high=1.0, seed=4)
    x, y = truth.sample()
    return Scene(Data.of(x.round(2), y.round(2), axes=examples.PENDULUM_AXES, origin=Simulated(truth)))


def pendulum() -> list[Scene]:
    scene = examples.as_pendulum_lab(timings())
    slope = number("q1", "What is the slope of the line?", "slope", "It is on the card, under the equation.")
    g = number(
        "q2",
        "What is g? Press **Derive a number…** on the card, and write its formula.",
        "g",
        "The slope is 4π²/g. Solve that for g, and write π as pi.",
    )
    error = number("q3", "What is the standard error of your g?", "g.se", "It is the number after the ± sign.")
    agrees = SheetQuestion(
        "q4",
        "choice",
        "Is the accepted value, 9.81 m/s², within two standard errors of your g?",
        ("Yes", "No"),
        solution=Solution(
            "gap",
            hint="Take 9.81 from your g, and divide by the standard error.",
            rule="number",
            limits=(2.0,),
            outcomes=(0, 1),
            ignores_sign=True,
        ),
    )
    text = "Drag the last point up, and undo that. Do the same to the middle point. Why does one move g more?"
    questions = (
        replace(slope, unit="s²/m"),
        with_carried(replace(g, unit="m/s²"), f"4pi^2/{stored_name('q1')}"),
        replace(error, unit="m/s²", digits=2),
        agrees,
        SheetQuestion("q5", "text", text),
    )
    return [
        replace(
            opened_at(scene, "data"),
            name="Find g with a pendulum",
            caption=r"Ten swings were timed at each length $L$. The period $T$ obeys $T^2 = (4\pi^2/g) L$.",
            derived=(*scene.derived, DerivedNumber("gap", "(g - 9.81)/g.se")),
            variation=Variation("sample", columns=tuple(axis.name for axis in examples.PENDULUM_AXES)),
            questions=questions,
        )
    ]


def worksheets() -> list[Document]:
    masters = (
        (line_by_hand, "7c1e52b09a4d43f6b8e0d2a6915f3c47"),
        (simpson, "e49b07d3c6a2418f95b1f7302d8c6ae5"),
        (pendulum, "b3f08a6d51c94e27a0d47e19c8b5f362"),
    )
    return [replace(Document.of(*scenes()), master=Master(secret)) for scenes, secret in masters]


if __name__ == "__main__":
    for document, path in zip(worksheets(), WORKSHEETS.values(), strict=True):
        path.parent.mkdir(exist_ok=True)
        save_document(document, path)
