"""The columns that the choices of a question about the best predictor name."""

import re

from core.base.bidi import isolated
from core.base.language import tr
from core.base.markup import escaped, plain
from core.base.undefined import Undefined
from core.document.scene import Scene
from core.document.worksheet import MOST_CHOICES, SheetQuestion
from core.topics.data.predictors import candidates_of
from core.worksheets.variants import identity


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", identity(name)))


def predictor_names(scene: Scene) -> tuple[str, ...]:
    """Returns the columns that could predict y, as choices."""
    return tuple(escaped(scene.data.table.columns[index].name) for index in candidates_of(scene)[:MOST_CHOICES])


def predictor_columns(question: SheetQuestion, scene: Scene) -> list[int] | Undefined:
    """Returns the column that each choice names, in full or by some of its words, as "mass" names "Body mass (g)"."""
    names = {index: scene.data.table.columns[index].name for index in candidates_of(scene)}
    found: list[int] = []
    for choice in map(plain, question.choices):
        exact = [index for index, name in names.items() if identity(name) == identity(choice)]
        matches = exact or [index for index, name in names.items() if set() < _words(choice) <= _words(name)]
        if len(matches) != 1 or matches[0] in found:
            return Undefined(
                tr("“{choice}” must name one column of numbers that no other choice names.", choice=isolated(choice))
            )
        found += matches
    return found
