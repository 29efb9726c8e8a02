import pytest

from core.document.origin import BuiltIn
from core.gallery import SECTIONS, search
from core.library.example_list import EXAMPLES, Example

LESSONS, *_, REAL, MADE_UP = SECTIONS


def found(text):
    return [entry.title for section in SECTIONS for entry in search(section, text)]


def test_the_first_lesson_comes_first_and_every_example_has_a_question():
    assert found("")[0] == "Start here"
    entries = [entry for section in SECTIONS for entry in section.entries if isinstance(entry.content, Example)]
    assert {entry.content for entry in entries} == set(EXAMPLES)
    assert not [entry.title for entry in entries if "?" not in entry.sentence]


def test_real_data_are_apart_from_made_up_data():
    def is_credited(entry):
        origin = entry.picture().data.table.origin
        return isinstance(origin, BuiltIn) and not origin.simulated

    assert all(map(is_credited, REAL.entries))
    assert [entry.title for entry in MADE_UP.entries if is_credited(entry)] == ["Anscombe's quartet"]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("co2", ["Mauna Loa CO₂"]),
        ("  GALTONS ", ["Galton's families"]),
        ("kepler\u2019s", ["Kepler's planets"]),
        ("simpson peng", ["Palmer penguins"]),
        ("bootstrap", ["Other fits, and could the slope be chance?"]),
        ("(zebra", []),
    ],
)
def test_search_takes_the_starts_of_words_however_they_are_typed(text, titles):
    assert found(text) == titles
