"""Shipped content must keep its numbers and its keys in every language."""

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.base.catalogues import catalogue_named
from core.base.language import read_catalogue
from core.base.markup import keys_in
from core.document.reveal import on_side
from core.document.scene import Document
from core.library.example_list import EXAMPLES
from core.library.lessons import LESSONS
from core.library.translation import translated
from core.library.worksheets import WORKSHEETS
from core.results.results import Results
from core.saving.loader import load_document
from core.topics.catalogue import quantity_of


@pytest.fixture(scope="module")
def documents():
    examples = Document.of(*(scene for example in EXAMPLES for scene in example.build()))
    return [*map(load_document, (*LESSONS.values(), *WORKSHEETS.values())), examples]


def named_numbers(scene):
    """Returns the values of the numbers that the scene asks for by the name of a group or a point."""
    texts = scene.caption, scene.notes, *((scene.question.text, scene.question.answer) if scene.question else ())
    goal = scene.goal
    keys = {key for text in (*texts, *((goal.response,) if goal else ())) for key in keys_in(text)}
    keys |= {target.key for target in goal.targets} if goal else set()
    results = Results(Analysis(scene))
    return sorted(repr(getattr(quantity_of(results, key), "value", None)) for key in keys if "[" in key)


@pytest.mark.parametrize("code", ["es", "de"])
def test_translating_changes_no_number(documents, code):
    translate, renamed = read_catalogue(catalogue_named(code)).pgettext, 0
    for english in documents:
        for before, after in zip(english.scenes, translated(english, translate).scenes, strict=True):
            for revealed in (False, True):
                was, now = on_side(before, revealed), on_side(after, revealed)
                assert np.array_equal(was.points.all.y, now.points.all.y), now.name
                assert named_numbers(was) == named_numbers(now), now.name
                names = [column.name for column in now.data.table.columns]
                assert len(set(names)) == len(names)
                renamed += was.groups != now.groups and bool(named_numbers(now))
    assert renamed
