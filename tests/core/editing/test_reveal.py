"""Before and after the reveal."""

import random
from dataclasses import replace

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.base.limits import RefusedError
from core.base.numbers import DASH
from core.document.conceal import as_class_first_sees, hidden_until_reveal, is_hidden, with_hidden, with_revealed
from core.document.options import SHOW_LINE, SHOW_RESIDUALS
from core.document.reveal import REVEALED, is_staged, staged, with_side_marked
from core.document.scales import Scale
from core.document.scene import Document, Question
from core.editing import columns, edits
from core.editing.history import Checkpoint, History
from core.editing.play import Play
from core.library import examples
from core.results.results import Results
from core.saving.loader import decoded
from core.saving.writer import encoded
from core.topics.catalogue import live_numbers
from tests.scenes import content_of

PLAIN = edits.framed(replace(examples.five_points(), question=Question("Why?", "Because"), notes="Mine"))
WITHOUT_LAST = edits.change_points(PLAIN, np.array([4]), included=False)
ASKED = staged(PLAIN, SHOW_RESIDUALS.set(edits.with_topic(WITHOUT_LAST, "diagnostics"), True))


def before(scene):
    return with_revealed(scene, False)


def after(scene):
    return with_revealed(scene, True)


def pinned(scene):
    return edits.with_pin(scene, Analysis(scene).fit)


def test_a_reveal_changes_only_what_differs_and_each_side_keeps_its_edits():
    played = after(SHOW_LINE.set(edits.set_degree(ASKED, 2), True))
    assert (Analysis(played).fit.n, played.look.topic, SHOW_RESIDUALS.of(played)) == (4, "diagnostics", True)
    assert (played.model.degree, SHOW_LINE.of(played)) == (2, True)
    back = before(edits.add_points(played, 9, 9))
    assert (back.data, back.look.topic, SHOW_RESIDUALS.of(back)) == (PLAIN.data, PLAIN.look.topic, False)
    assert len(after(back).points) == 6
    assert before(after(ASKED)) == ASKED


def test_nothing_of_the_other_side_reaches_an_analysis():
    shown = Analysis(ASKED).scene
    assert (is_staged(shown), shown.question.answer, shown.notes) == (False, "", "")


def test_marks_and_the_view_stay_with_their_axes():
    scene = staged(PLAIN, pinned(PLAIN))
    logged = after(columns.set_scale(scene, "y", Scale("ln")))
    assert (logged.marks.pins, logged.look.view) == ((), logged.framing)
    assert len(columns.set_scale(logged, "y", Scale()).marks.pins) == 1
    scene = staged(pinned(PLAIN), columns.set_scale(PLAIN, "y", Scale("ln")))
    assert (after(scene).marks.pins, after(scene).look.view) == ((), logged.framing)
    assert before(after(scene)) == scene


def test_showing_what_waits_for_the_reveal_is_the_reveal():
    scene = hidden_until_reveal(PLAIN, "fit")
    shown = with_hidden(scene, "fit", False)
    assert (REVEALED.of(shown), with_hidden(shown, "fit", True)) == (True, scene)
    assert not REVEALED.of(with_hidden(with_hidden(scene, "groups", True), "groups", False))


def test_live_numbers_are_withheld_with_the_fit():
    scene, text = hidden_until_reveal(PLAIN, "fit"), "{slope} $x={n}$ {power_2} {nothing}"
    assert live_numbers(Results(Analysis(scene)), text) == {"slope": DASH, "n": "5", "power_2": DASH}
    assert float(live_numbers(Results(Analysis(after(scene))), text)["slope"]) == 2.4


@pytest.mark.parametrize("seed", range(20))
def test_undo_works_across_reveals_and_never_turns_the_scene(seed):
    chance, history = random.Random(seed), History(Document.of(ASKED))

    def sides():
        scene = history.revision.document.scenes[0]
        return [(side.data, side.model, side.look.topic) for side in (before(scene), after(scene))]

    def turn():
        document, side = history.revision.document, chance.random() < 0.5
        history.amend(document.with_scene(0, with_revealed(document.scenes[0], side)))
        return side

    states = [sides()]
    for step in range(6):
        turn()
        scene = history.revision.document.scenes[0]
        scene = chance.choice([edits.add_points(scene, step, 1), edits.set_degree(scene, step)])
        history.commit(Document.of(scene), "Edit", 0, 0)
        states.append(sides())
    for move, expected in [(history.undo, s) for s in states[-2::-1]] + [(history.redo, s) for s in states[1:]]:
        side = turn()
        move()
        assert (sides(), REVEALED.of(history.revision.document.scenes[0])) == (expected, side)


def test_marking_is_undone_with_its_look():
    history, hidden = History(Document.of(PLAIN)), with_hidden(PLAIN, "fit", True)
    history.commit(Document.of(with_side_marked(PLAIN, True, hidden)), "Mark", 0, 0)
    history.amend(Document.of(before(history.revision.document.scenes[0])))
    history.undo()
    assert history.revision.document.scenes[0] == PLAIN
    history.redo()
    assert is_hidden(as_class_first_sees(history.revision.document.scenes[0]), "fit")


def test_a_reveal_is_neither_work_nor_play_but_a_change_behind_it_is():
    play = Play(Document.of(ASKED))
    saved = Checkpoint(play.revision, play.revision.document)
    play.amend(Document.of(after(ASKED)))
    assert (play.played, saved.looks_differ(play.revision.document)) == ([], False)
    assert saved.looks_differ(Document.of(before(edits.with_topic(after(ASKED), "sampling"))))
    play.commit(Document.of(edits.add_points(after(ASKED), 1, 1)), "Add", 0, 0)
    play.amend(Document.of(before(play.revision.document.scenes[0])))
    play.commit(Document.of(edits.set_degree(play.revision.document.scenes[0], 2)), "Degree", 0, 0)
    assert [each.is_work for each in play.played] == [True]


def test_both_sides_are_saved_and_checked_and_it_opens_unanswered():
    data = b"".join(encoded(Document.of(after(ASKED))))
    assert content_of(decoded(data).scenes[0]) == content_of(ASKED)
    broken = replace(ASKED.other.data, roles=replace(ASKED.data.roles, label=7))
    with pytest.raises(RefusedError, match="a column is missing"):
        decoded(b"".join(encoded(Document.of(replace(ASKED, other=replace(ASKED.other, data=broken))))))
