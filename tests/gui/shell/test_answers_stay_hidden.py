"""Nothing that was brought onto the fit gives it away once it is hidden again."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import resources
from core.document.conceal import hidden_until_reveal, with_hidden, with_revealed
from core.document.scene import Document, Question
from core.library import examples
from core.saving.loader import load_document
from core.saving.writer import save_document
from core.topics.catalogue import quantity_of
from core.topics.least_squares.own_curve import own_curve
from gui.base.theme import theme
from gui.printing import handout
from scripts.made_up import scene_of

ASKED = hidden_until_reveal(replace(examples.five_points(), question=Question("Which line?", "The secret one")), "fit")
LEAST_RSS, PEAK = 6.4, (6.4 / 5) ** 0.5


def rss(topic):
    return quantity_of(topic.results, "own.rss").value


def show_best(lab):
    lab.push(lab.topic.show_best)
    lab.topic.glide.setCurrentTime(lab.topic.glide.duration())
    lab.settle()
    assert rss(lab.topic) == pytest.approx(LEAST_RSS)


def type_line(lab, *coefficients):
    for power, value in enumerate(coefficients):
        lab.enter(lab.topic.fields[power][1], str(value))
    lab.canvas.setFocus()


def reopen(lab, answers, path):
    answers.will(path)
    lab.keys("Ctrl+S", "Ctrl+N")
    lab.window.documents.open(path)
    lab.settle()


@pytest.mark.parametrize("way", ["Shift+F5", "PgUp", "H", "reopen"])
def test_hiding_the_fit_again_takes_your_line_off_it_and_sigma_off_the_peak(lab, answers, tmp_path, way):
    topic = lab.show(ASKED, topic="least-squares/likelihood")
    at_first = rss(topic), topic.sigma
    show_best(lab)
    lab.push(topic.to_peak)
    reopen(lab, answers, tmp_path / "a.reglab") if way == "reopen" else lab.keys(way)
    assert (rss(topic), topic.sigma) == at_first
    assert "1.131" not in lab.words()
    assert lab.colour_at((4.5, 10.6)).name() != theme().own
    lab.keys("PgDown")
    assert (rss(topic), topic.sigma) == pytest.approx((LEAST_RSS, PEAK))


def test_neither_undo_nor_moving_a_point_brings_the_best_line_back(lab):
    topic = lab.show(ASKED, topic="least-squares/guess")
    level = topic.own.y
    show_best(lab)
    type_line(lab, 5)
    lab.keys("H", "Ctrl+Z")
    assert np.array_equal(topic.own.y, level)
    lab.drag(lab.points[-1], (5, 6))
    assert np.array_equal(topic.own.y, level)


def test_a_line_found_by_hand_stays_until_the_question_is_asked_again(lab):
    topic = lab.show(ASKED, topic="least-squares/guess")
    type_line(lab, -0.2, 2.4)
    type_line(lab, -0.19)
    lab.keys("Ctrl+Z")
    assert rss(topic) == pytest.approx(LEAST_RSS)
    lab.keys("Shift+F5")
    assert rss(topic) > 2 * LEAST_RSS


def test_a_line_that_was_prepared_away_from_the_best_stays(lab):
    topic = lab.show(with_revealed(ASKED, True), topic="least-squares/guess")
    type_line(lab, 1, 2)
    lab.keys("Shift+F5")
    assert list(topic.own.coefficients().values()) == pytest.approx([1, 2])


@pytest.mark.parametrize("with_answers", [False, True])
def test_only_the_answer_key_shows_a_line_that_an_older_file_left_on_the_best(lab, tmp_path, monkeypatch, with_answers):
    lab.show(with_revealed(ASKED, True), topic="least-squares/guess")
    scene, painted = lab.session.scene, []
    on_best = own_curve(scene, lab.session.view).towards(lab.session.analysis.fit, 1.0).stored_in(scene)
    monkeypatch.setattr(handout, "_paint_slide", lambda _, topic, __: painted.append(rss(topic)))
    handout.export_handout(Document.of(on_best), tmp_path / "h.pdf", with_answers, "slides")
    assert (painted[0] < 2 * LEAST_RSS) == with_answers


def test_a_truth_that_was_copied_from_the_fit_is_hidden_with_it(lab):
    topic = lab.show(examples.five_points(), topic="sampling/truth")
    lab.push(topic.use_fit)
    lab.keys("H")
    assert (topic.truth, "2.4" in lab.words(topic)) == (None, False)
    lab.keys("H")
    assert topic.truth.parameters == (-0.2, 2.4)
    lab.keys("H")
    lab.push(topic.draw)
    assert topic.truth.parameters == (1, 2)


def test_a_file_with_its_answer_showing_opens_and_exports_unanswered(lab, tmp_path):
    save_document(Document.of(with_revealed(ASKED, True)), path := tmp_path / "old.reglab")
    assert b'"revealed": true' in path.read_bytes()
    lab.window.documents.open(path)
    lab.settle()
    assert (lab.equation, "secret" in lab.words(), lab.session.unsaved) == ("", False, False)
    for flags in ([], ["--answers"]):
        call = [sys.executable, resources.ROOT.parent / "main.py", "export", path, tmp_path / "out.csv", *flags]
        subprocess.run(call, check=True)
        assert ("\n1,2,,," in (tmp_path / "out.csv").read_text(encoding="utf-8")) != bool(flags)
    assert load_document(path).scenes[0].question == ASKED.question


@pytest.mark.parametrize("step", ["sampling/moments", "data/columns"])
def test_the_mean_of_y_is_hidden_with_a_constant_fit(lab, step):
    lab.show(with_hidden(scene_of([1, 2, 3, 4], [11, 12, 13, 17.32], degree=0), "fit", True), topic=step)
    assert "13.33" not in lab.words()
    lab.keys("H")
    assert "13.33" in lab.words(lab.topic.subject or lab.topic)
