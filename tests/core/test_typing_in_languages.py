"""What users type out of habit in their own language must not lead them astray."""

import pytest

from core.base.language import SHIPPED_FOLDER, use_catalogue
from core.base.limits import RefusedError
from core.document.derived import DerivedNumber
from core.topics.derived.defining import with_derived
from core.worksheets.responses import note_on_dot
from tests.core.topics.test_derived import PENDULUM


@pytest.fixture
def speak():
    yield lambda code: use_catalogue(SHIPPED_FOLDER / f"{code}.mo")
    use_catalogue(None)


@pytest.mark.parametrize(
    ("code", "word", "key"),
    [("de", "Steigung", "slope"), ("de", "achsenabschnit", "intercept"), ("es", "pendiente", "slope")],
)
def test_a_word_from_the_card_leads_to_its_key(speak, code, word, key):
    speak(code)
    with pytest.raises(RefusedError, match=rf" {key}\?$"):
        with_derived(PENDULUM, DerivedNumber("g", f"4pi^2/{word}"))


def test_only_a_dot_that_may_part_thousands_gets_a_note(speak):
    assert note_on_dot("1.176") == ""
    speak("de")
    assert "1176" in note_on_dot("1.176")
    assert "-12500" in note_on_dot("−12.500 m/s²", "m/s²")
    plain = ["", "1176", "1,176", "1.176,5", "1.176.000", "0.202", "1.18", "1176.364", "1.176e3", "viel"]
    assert [each for each in plain if note_on_dot(each)] == []
