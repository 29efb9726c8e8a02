"""Digests that tell which state of a master a student's file came from.

A recorded hand-out keeps its digest, so they are worked out again only to mark from a master that has no record.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import astuple

import numpy as np
from numpy.typing import ArrayLike

from core.base.arrays import Ints
from core.base.numbers import show
from core.base.undefined import Undefined
from core.document.options import LEVEL
from core.document.scene import Scene, fitted_flags
from core.document.worksheet import Rewording, in_old_words
from core.worksheets.answers import is_of_a_step, tied_quantity
from core.worksheets.predictors import predictor_columns
from core.worksheets.variants import Sides


def _hashed(arrays: Iterable[ArrayLike], text: str = "") -> str:
    digest = hashlib.sha256()
    for values in arrays:
        digest.update(np.asarray(values, "<f8").tobytes())
    digest.update(text.encode())
    return digest.hexdigest()


def _cells(scene: Scene, columns: Iterable[int | None], ids: Ints) -> list[ArrayLike]:
    table = scene.data.table
    return [np.nan_to_num(table.columns[index].cells.take(ids), nan=np.inf) for index in columns if index is not None]


def _fingerprint(scene: Scene) -> str:
    """Returns a digest of the points. It uses the columns' own units, since logarithms may differ by machine."""
    data, points = scene.data, scene.points.all
    cells = _cells(scene, (data.roles.x, data.roles.y, data.roles.group), points.ids)
    scales = "".join(f"{scale.kind} {float(scale.centre)}" for scale in (data.scale("x"), data.scale("y")))
    return _hashed((points.ids, fitted_flags(points, scene), *cells, [data.bins]), scales)


def described_as_in_format_2(sides: Sides, rewordings: tuple[Rewording, ...]) -> list[object]:
    """Returns what format 2 put into an edition's digest. Issued files carry that, so this must never change."""
    scene, variation = sides.before, sides.variation
    questions = []
    for each in scene.questions:
        text, *choices = (in_old_words(rewordings, each.key, words) for words in (each.text, *each.choices))
        questions.append((each.key, each.kind, text, choices))
    rows = variation.rows if variation.source == "subset" else 0
    return [questions, variation.source, rows, astuple(scene.model), _fingerprint(scene)]


def described(sides: Sides, rewordings: tuple[Rewording, ...]) -> list[object]:
    """Returns all that decides a student's data and right answers, apart from the solutions.

    A step's number may rest on any option or mark, so its value stands for those. Nothing here depends on the language.
    """
    found = described_as_in_format_2(sides, rewordings)
    of_steps = (tied_quantity(each, sides, sides) for each in sides.before.questions if is_of_a_step(each.quantity))
    found += [each and show(each.value) for each in of_steps]
    for scene in (sides.before, sides.after):
        columns = [scene.data.roles.uncertainty]
        for question in (each for each in scene.questions if each.asks_for_predictor):
            named = predictor_columns(question, scene)
            columns += [] if isinstance(named, Undefined) else named
        scales = [scene.data.table.columns[index].scale.kind for index in columns if index is not None]
        found += [astuple(scene.model), LEVEL.of(scene), sorted(scene.settings.items()), _fingerprint(scene)]
        found += [scales, _hashed(_cells(scene, columns, scene.points.all.ids))]
    return [*found, _hashed(sides.strata)] if sides.variation.source == "subset" else found
