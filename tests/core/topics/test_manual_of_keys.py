"""The manual's page of keys, the list that authors choose from, and the catalogue agree."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from core.analysis.analysis import Analysis
from core.analysis.prediction import with_prediction_at
from core.document.compared import Compared
from core.document.scene import Document, Scene
from core.document.truth import Truth
from core.editing import columns, edits
from core.fitting.model import Model
from core.library import examples
from core.results.results import Results
from core.topics.catalogue import PROCEDURES, listed_quantities
from core.topics.offers import first_unknown_key, offers_of
from core.topics.other_fits.two_regressions import PICK
from core.topics.sampling.settings import drawn_from, with_truth_changed
from core.topics.simpson.adjusting import TAKEN_AWAY, with_adjusting_column

PAGE = Path(__file__).parents[3] / "docs" / "numbers.md"
WORDS = {
    "COEF": r"(intercept|slope|power_\d+)",
    "NAME": r"[^\]]+",
    "RANK": "(first|second|third|fourth)",
    "N": r"\d+",
    "X": r"[-\d.e]+",
}


def patterns_in(text):
    found = {}
    for cell in re.findall(r"^\| (`.+?) \|", text, re.MULTILINE):
        key = ""
        for word in re.findall("`(.+?)`", cell):
            key = key.rpartition(".")[0] + word if word.startswith(".") else word
            found[key] = re.sub("[A-Z]+", lambda match: WORDS.get(match[0], match[0]), re.escape(key))
    return found


@cache
def documents():
    """Between them, their first scenes have every kind of number."""
    grouped = with_prediction_at(columns.set_label_column(examples.study_time(), 0), 3.0)
    grouped = TAKEN_AWAY.set(PICK.set(edits.with_data(grouped, named=(0,)), True), 0.5)
    spring = examples.spring()
    far = edits.change_points(spring, spring.points.all.ids, x=spring.points.all.x + 1e9)
    scenes = (
        edits.with_pin(grouped, Analysis(grouped).fit),
        columns.set_groups(spring, 0, 2),
        with_adjusting_column(spring, 2),
        replace(far, model=Model(2)),
        drawn_from(Scene(), Truth("polynomial", (1.0, 2.0, 3.0), origin=5.0)),
        *(with_truth_changed(Scene(), shape=shape) for shape in ("sine", "step")),
    )
    pair = Document.of(replace(spring, name="One", compared=Compared(scenes=(0, 1))), replace(spring, id=1, name="Two"))
    return [*map(Document.of, scenes), pair]


def keys_of(document):
    results = Results(Analysis(document.scenes[0]), document=document)
    return {each.key for _, each in listed_quantities(results, list(PROCEDURES.values()))}


def test_the_page_lists_every_key_and_no_other():
    text = PAGE.read_text(encoding="utf-8")
    of_fit = "|".join(patterns_in(text[: text.index("### Groups")]).values())
    patterns = {key: re.compile(each.replace("KEY", f"({of_fit})")) for key, each in patterns_in(text).items()}
    keys = {each.key for document in documents() for each in offers_of(document.scenes[0], document)}
    assert sorted(key for key in keys if not any(each.fullmatch(key) for each in patterns.values())) == []
    assert [listed for listed, each in patterns.items() if not any(map(each.fullmatch, keys))] == []


def test_every_key_that_a_scene_has_is_offered_and_never_flagged():
    for document in documents():
        scene, keys = document.scenes[0], keys_of(document)
        assert keys - {each.key for each in offers_of(scene, document)} == set()
        assert first_unknown_key(scene, " ".join(f"{{{key}}}" for key in keys), document=document) is None
