"""Gives each shipped lesson, with a clicker."""

import re

import numpy as np
import pytest
from PySide6.QtWidgets import QPushButton, QWidget

from core.analysis.thumbnail import thumbnail_data_of
from core.base.markup import parsed, with_numbers
from core.base.numbers import show
from core.base.progress import no_progress
from core.document.reveal import on_side
from core.library.lessons import LESSONS
from core.saving.loader import load_document
from core.topics.catalogue import pin_labels
from gui.drawing.formula import typeset
from gui.drawing.labels import LabelPlacer
from gui.panels.showables import showables
from gui.plots.plot import Plot
from scripts.make_lessons import lessons
from tests.gui.lessons.lesson_facts import REPEATED, SECRETS, TYPED
from tests.gui.lessons.tries import do_try_and_reveal
from tests.thorough import one_in

WITH_REVEALS = [title for title in LESSONS if title != "Start here"]
NUMBER = r"(?<![\w^])−?\d+(?:[,.]\d+)*"


@pytest.fixture
def look(lab, monkeypatch):
    """All that can be read or heard but for the names of places, and the pixels of the plots and the side column."""
    labels, rows = [], LabelPlacer._rows
    monkeypatch.setattr(LabelPlacer, "_rows", lambda self, text: labels.append(text) or rows(self, text))

    def look():
        labels.clear()
        window = lab.window
        pixels = [each.grab().toImage() for each in (window.board, window.fit_panel, window.steps)]
        shown = [each for each in window.findChildren(QWidget) if each.isVisible()]
        words = [lab.words(), lab.session.scene.name, *labels, *(each.accessibleName() for each in shown)]
        for frame in (each.drawing()[0] for each in shown if isinstance(each, Plot)):
            words += [frame.title, frame.x.title, frame.y.title, *(text for text, _ in frame.legend)]
        return "\n".join(words).casefold() + "\n", pixels

    return look


def give(lab, title):
    lab.window.documents.open_lesson(LESSONS[title], title)
    lab.settle()
    return lab.session.document.scenes


def hidden_keys(scene):
    return {key.removeprefix("hide.") for key in scene.look.display if key.startswith("hide.")}


def keys_on_offer(lab):
    return {key for part in showables(lab.window.steps).values() for each in part for key in (each.key, *each.also)}


def check_typed_numbers(lab, scene):
    texts = scene.question.text, scene.question.answer
    typed = re.findall(NUMBER, re.sub(r"\{[a-z][^{}]*\}", "", " ".join(texts)))
    for text, true in zip(typed, TYPED.get(scene.name, lambda _: [])(lab.topic), strict=True):
        number = float(text.replace("−", "-").replace(",", ""))
        assert np.round(true, len(text.partition(".")[2])) == number, (scene.name, text, true)


@pytest.mark.parametrize("title", WITH_REVEALS)
def test_a_reveal_brings_a_true_answer_and_its_evidence_and_nothing_tells_it_early(lab, look, title):
    for scene in give(lab, title):
        assert lab.session.scene.name == scene.name
        if not scene.text_only:
            (before, pixels), offered = look(), keys_on_offer(lab)
            lab.keys("PgDown")
            after, new_pixels = look()
            assert new_pixels != pixels, scene.name
            fields = lab.window.scene_bar.fields
            assert not [each.text() for each in fields.values() if re.search("[—{]", each.text())]

            decimals = set(re.findall(r"\d+\.\d+", fields["answer"].text())) - REPEATED.get(scene.name, set())
            for secret in map(str.casefold, (*SECRETS[scene.name], *decimals)):
                told = [bool(re.search(rf"(?<![\d.]){re.escape(secret)}", each)) for each in (before, after)]
                assert told == [False, True], (scene.name, secret)
            check_typed_numbers(lab, scene)

            # The card has these at other degrees, which a lecturer may go to.
            offered |= keys_on_offer(lab) | {"slope", "r", *(f"power_{power}" for power in range(2, 13))}
            unknown = {key for side in (False, True) for key in hidden_keys(on_side(scene, side))} - offered
            assert not unknown, (scene.name, sorted(unknown))
        elif scene.question:
            lab.keys("PgDown")
        lab.keys("PgDown")


def state_of(lab):
    scene = lab.session.scene
    cells = [column.cells.take(scene.points.all.ids).tobytes() for column in scene.data.table.columns]
    return cells, scene.model, scene.settings


def check_slopes(lab):
    """The slopes in the answer and on the pins are those of the lines that are drawn."""
    scene, answer = lab.session.scene, lab.window.scene_bar.fields["answer"].text()
    if "{slope}" in scene.question.answer:
        points = lab.session.analysis.points_in_fit
        assert show(np.polyfit(points.x, points.y, 1)[0], 4) in answer
    for pin, label in zip(scene.marks.pins, pin_labels(lab.topic.results), strict=True):
        true = np.polyfit(pin.x, pin.y, 1)[0] if pin.degree == 1 else pin.degree
        assert [float(each.replace("−", "-")) for each in re.findall(NUMBER, label)] in (
            [],
            [pytest.approx(true, 0.01)],
        )
        if "{pin[1].slope}" in scene.question.answer:
            assert show(true, 4) in answer


@pytest.mark.parametrize("title", one_in(2, WITH_REVEALS))
def test_after_its_try_an_answer_is_true_or_offers_its_data_back(lab, title):
    scenes, note = give(lab, title), lab.window.scene_bar.stale_note
    lab.keys("Shift+F5")
    for index, scene in enumerate(scenes):
        if scene.text_only:
            continue
        lab.session.go_to(index)
        lab.session.look(lambda scene: on_side(scene, True))
        prepared = state_of(lab)
        lab.session.look(lambda scene: on_side(scene, False))
        lab.settle()
        do_try_and_reveal(lab)
        check_slopes(lab)
        assert note.isVisible() == (state_of(lab) != prepared), scene.name
        if note.isVisible():
            lab.push(note.findChild(QPushButton))
            assert (state_of(lab), note.isVisible()) == (prepared, False), scene.name
            check_slopes(lab)
        assert "—" not in lab.window.scene_bar.fields["answer"].text(), scene.name
        check_typed_numbers(lab, scene)


def test_no_answer_or_pin_has_a_result_typed_into_it():
    for scene in (on_side(scene, True) for lesson in lessons() for scene in lesson.scenes if scene.question):
        for text in (scene.question.answer, *(pin.label for pin in scene.marks.pins)):
            spans = [span for paragraph in parsed(text) for span in paragraph]
            assert not [s for s in spans if s.kind == "text" and re.search(r"\d\.\d|\d\d", s.text)], scene.name


def test_choosing_theta_changes_every_lessons_texts(lab):
    for scene in (scene for lesson in lessons() for scene in lesson.scenes):
        assert not re.search(r"\\beta|\\varepsilon|[βε]", f"{scene.caption} {scene.question} {scene.notes}"), scene.name
    scenes = give(lab, "Regression and curve fitting")
    lab.session.go_to([scene.name for scene in scenes].index("The linear model"))
    lab.settle()
    caption = lab.window.scene_bar.fields["caption"]
    assert "Y = β₀ + β₁ X + ε" in caption.text()
    painted = caption.grab().toImage()
    lab.session.set_notation("theta")
    lab.settle()
    assert "Y = θ₀ + θ₁ X + W" in caption.text()
    assert caption.grab().toImage() != painted


def test_following_the_prompts_leaves_anscombes_four_fits_identical(lab):
    scenes = give(lab, "When a line misleads")[1:]
    lab.keys("Shift+F5", "PgDown", "PgDown")
    for _ in scenes[:4]:
        for _ in ("before", "after"):
            x, y = max(points := lab.points, key=lambda point: point[1])
            lab.drag((x, y), (x, y - 1.5))
            assert lab.points != points
            lab.keys("Esc", "PgDown")
    lab.keys("PgDown")
    rows = [line.split("\t") for line in lab.topic.numbers.text().splitlines()[1:]]
    assert [row[0] for row in rows] == [scene.name for scene in scenes[:4]]
    assert {tuple(round(float(cell), 2) for cell in row[1:]) for row in rows} == {(11, 0.5, 1.53, 0.67)}


def test_space_goes_on_through_a_scene_whose_plot_has_the_canvass_room(lab):
    give(lab, "When a line misleads")
    lab.keys("Shift+F5")
    lab.session.go_to(4)
    lab.keys("Space", "Space")
    assert (lab.canvas.isVisible(), lab.window.focusWidget()) == (False, lab.window.scene_bar)
    lab.keys("Space", "Space")
    assert (lab.session.scene.name, lab.window.focusWidget()) == ("Leverage", lab.canvas)


def test_a_thumbnail_keeps_back_a_line_that_is_the_answer():
    scene = next(each for lesson in lessons() for each in lesson.scenes if each.name == "The line by hand")
    assert [bool(thumbnail_data_of(on_side(scene, after), no_progress).curve) for after in (False, True)] == [
        False,
        True,
    ]


def test_every_formula_can_be_typeset():
    for scene in (scene for path in LESSONS.values() for scene in load_document(path).scenes):
        texts = scene.caption, scene.try_this, *(vars(scene.question).values() if scene.question else ())
        for span in (span for text in texts for paragraph in parsed(text) for span in paragraph):
            assert (
                typeset(with_numbers(span.text, {}, str))
                if span.kind in ("formula", "displayed")
                else "$" not in span.text
            ), span


def test_the_shipped_files_are_what_their_script_makes():
    def written(scene):
        return scene.name, scene.caption, scene.try_this, scene.question, scene.notes, scene.model, scene.credit

    for made, path in zip(lessons(), LESSONS.values(), strict=True):
        for pair in zip(made.scenes, load_document(path).scenes, strict=True):
            for after in (False, True):
                ours, shipped = (on_side(scene, after) for scene in pair)
                assert (written(ours), hidden_keys(ours)) == (written(shipped), hidden_keys(shipped))
                assert ours.points.all.y == pytest.approx(shipped.points.all.y)


def test_no_lesson_calls_a_line_black_since_the_dark_theme_draws_it_white():
    assert [title for title, path in LESSONS.items() if re.search(r"\bblack\b", path.read_text("utf-8"))] == []
