"""Writes resources/worksheets. Run it as `python -m scripts.make_worksheets`."""

from dataclasses import replace

from core.base.axis import Axis
from core.document.carried import stored_name, with_carried
from core.document.conceal import with_hidden
from core.document.data import Data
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
            caption="A spring was measured under six loads. Work out its line from the table, on paper.",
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


def worksheets() -> list[Document]:
    masters = (line_by_hand, "7c1e52b09a4d43f6b8e0d2a6915f3c47"), (simpson, "e49b07d3c6a2418f95b1f7302d8c6ae5")
    return [replace(Document.of(*scenes()), master=Master(secret)) for scenes, secret in masters]


if __name__ == "__main__":
    for document, path in zip(worksheets(), WORKSHEETS.values(), strict=True):
        path.parent.mkdir(exist_ok=True)
        save_document(document, path)
