from core.document import showing
from core.document.scene import Scene
from core.document.showing import is_shown, with_shown


def test_a_number_added_later_stays_out_of_a_scene_that_was_staged_without_it(monkeypatch):
    old = with_shown(Scene(), ["rss"], False)
    monkeypatch.setattr(showing, "ADDED_KEYS", frozenset({"new"}))
    assert is_shown(Scene(), "new")
    assert not is_shown(old, "new")
    assert not is_shown(with_shown(old, ["n"], False), "new")
    assert is_shown(with_shown(old, ["new"], True), "new")

    staged = with_shown(Scene(), ["rss"], False)
    monkeypatch.setattr(showing, "ADDED_KEYS", frozenset({"new", "newer"}))
    assert (is_shown(staged, "new"), is_shown(staged, "newer")) == (True, False)
    assert not is_shown(with_shown(staged, ["new"], False), "new")
    assert with_shown(staged, ["rss", "newer"], True) == Scene()
