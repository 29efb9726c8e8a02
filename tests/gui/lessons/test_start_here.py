"""Works through the first lesson as a beginner would, with a wrong move before each right one."""

import re

from PySide6.QtWidgets import QWidget

from core.base.spoken_symbols import in_words
from core.library.lessons import LESSONS
from gui.base.theme import theme
from gui.printing.handout import numbers_in_texts, texts_of
from tests.gui.seeing import Sight

# Each word may appear only from the scene that explains it onwards.
EXPLAINED_IN = {
    "scatter plot": 0,
    "regression": 1,
    "residual": 2,
    "least-squares": 3,
    "slope": 4,
    "predict": 5,
    "outlier": 6,
    "pooled": 7,
    "simpson": 7,
}
NEVER = r"[=²βσŷ√]|\b(rss|degree|intercept|coefficient|variance|likelihood|leverage|diagnostics|inference|mean)\b"

MOVES = [
    (lambda lab: lab.click((14, 80)), "took 80 feet to stop", lambda lab: lab.click((24, 120)), "120 feet, from 24"),
    (
        lambda lab: lab.drag((23, 40), (23, 72)),
        "climb more steeply",
        lambda lab: lab.drag((7, 40), (7, 14)),
        "Good eye",
    ),
    (lambda lab: lab.click((24, 120)), "positive: 43.2", lambda lab: lab.click((20, 32)), "residual is −29.1"),
    (
        lambda lab: lab.drag((7, 32), (7, -12)),
        "Nudge each ring",
        lambda lab: (lab.drag((7, -12), (7, 10)), lab.drag((23, 52), (23, 73))),
        "can beat 11354",
    ),
    (
        lambda lab: lab.drag((7, 10), (7, 110)),
        "A negative slope",
        lambda lab: lab.drag((7, 110), (7, 73)),
        "a flat line",
    ),
    (
        lambda lab: lab.drag((21, 5), (21, 110)),
        "The line is lower",
        lambda lab: lab.drag((21, 110), (21, 65)),
        "about 65.0 feet",
    ),
    (
        lambda lab: lab.drag((3, 78.65), (12, 19)),
        "Bring it back",
        lambda lab: lab.drag((12, 19), (3, 19)),
        "from 8.33 to 8.",
    ),
    (lambda lab: None, "", lambda lab: lab.push(lab.control("Show the groups")), "Surprise"),
]


def start(lab):
    lab.window.documents.open_lesson(LESSONS["Start here"], "Start here")
    lab.settle()
    return lab.window.goal


def check_words(lab):
    """The scene strip's titles and the tooltips, which explain their controls, are not on the scene's screen."""
    window = lab.window
    parts = window.toolbar, window.rail, window.scene_bar, window.goal, window.fit_panel, window.steps, window.status
    tips = {line for each in window.findChildren(QWidget) for line in each.toolTip().splitlines()}
    lines = [line for part in parts for line in lab.words(part).splitlines() if line not in tips]
    words = "\n".join([*lines, *(text for text, _ in lab.canvas.plot_view.plot.frame.legend)]).casefold()
    assert lab.session.scene.name.casefold() in words
    assert not re.search(NEVER, words), words
    assert not [word for word, scene in EXPLAINED_IN.items() if word in words and scene > lab.session.scene_index]


def test_every_scene_answers_a_wrong_move_with_a_hint_and_the_right_one_with_its_response(lab, hear):
    banner = start(lab)
    assert (next(iter(LESSONS)), len(lab.session.document.scenes)) == ("Start here", len(MOVES))
    for wrong, hint, right, response in MOVES:
        canvas = lab.canvas.geometry()
        wrong(lab)
        assert (banner.progress.is_done, banner.task.isVisible()) == (False, True), hint
        assert hint in banner.response.text()
        assert not Sight.of(banner).tinted(theme().truth).any()
        check_words(lab)
        right(lab)
        assert banner.response.isVisible()
        assert response in banner.response.text()
        assert in_words(response) in hear(lab)
        assert Sight.of(banner).tinted(theme().truth).sum() > 100
        assert lab.canvas.geometry() == canvas
        check_words(lab)
        assert not lab.session.holds_work, response
        lab.keys("PgDown")


def test_a_stray_click_is_explained_and_the_response_comes_before_the_release(lab):
    banner = start(lab)
    lab.click((5, 130))
    assert (banner.progress.is_done, "Restore" in banner.response.text()) == (False, True)
    lab.push(lab.control("Restore"))
    lab.session.go_to(5)
    lab.settle()
    lab.press((21, 5))
    lab.move((21, 30))
    lab.move((21, 65))
    assert banner.progress.is_done
    lab.release((21, 65))


def test_the_rings_can_be_moved_by_keyboard(lab):
    banner = start(lab)
    lab.keys("PgDown")
    data, plain = lab.session.scene.data, Sight.of(lab.canvas).tinted(theme().accent).sum()
    lab.keys("Y")
    assert Sight.of(lab.canvas).tinted(theme().accent).sum() > plain
    for key, arrived in (("Shift+Down", lambda y: y[0] < 18), ("Shift+Up", lambda y: y[1] > 65)):
        for _ in range(8):
            if not arrived(lab.session.scene.marks.own_line.y):
                lab.keys(key)
        lab.keys("Y")
    assert banner.progress.is_done
    assert lab.session.scene.data is data
    lab.keys("Ctrl+Z")
    lab.keys("Ctrl+Z")
    assert lab.session.scene.marks.own_line.y == (40, 40)
    lab.keys("Esc")
    assert lab.canvas.keyboard.handle is None


def test_the_gallery_stays_one_click_away_while_the_rail_is_off_show(lab):
    assert "Gallery" not in lab.words(lab.window.toolbar)
    start(lab)
    assert "Gallery" in lab.words(lab.window.toolbar)


def test_a_handout_prints_the_task_with_its_numbers(lab):
    start(lab)
    lab.session.go_to(3)
    lab.settle()
    (task,) = (each.source for each in texts_of(lab.session)[0] if "Your turn" in each.source)
    assert "{rss}" in task
    assert numbers_in_texts(lab.session)["rss"] == "11354"
