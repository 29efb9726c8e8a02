"""No step leaves a new user with only a notice."""

from PySide6.QtWidgets import QPushButton

from core.library.examples import first_sample
from core.topics.sampling.settings import samples_drawn, truth_of
from scripts.driver import STEPS


def has_something_to_see(lab):
    """The step has a plot, a table or a list of its own."""
    step = lab.topic
    if step.is_empty:
        return False
    tables = [item for item in step.results.on_show(step.procedure) if getattr(item, "rows", ())]
    return bool(step.plots_on_show or tables) or lab.window.steps.holds_a_list


def test_one_click_fills_every_step_that_starts_empty(lab):
    filled = []
    for key in STEPS:
        step = lab.show(first_sample(), topic=key)
        if has_something_to_see(lab):
            continue
        buttons = [each for each in step.findChildren(QPushButton) if each.isVisible()]
        offers = [each for each in buttons if each.text().startswith(("Open ", "Load ", "Draw ", "Try "))]
        assert len(offers) == 1, key
        lab.push(offers[0])
        assert (lab.topic.key, has_something_to_see(lab)) == (key, True)
        filled.append(key)
    assert {"diagnostics/compare", "simpson/why", "sampling/repeat"} < set(filled)


def test_a_step_about_many_samples_starts_with_many(lab):
    lab.push(lab.control("Draw 200 samples", lab.open_topic("sampling/coverage")))
    lab.push(lab.control("Draw a sample", lab.topic))
    assert samples_drawn(lab.session.scene) == 201


def test_the_one_button_draws_the_seed_shown_and_then_the_next(lab):
    step, seen = lab.open_topic("sampling/truth"), []
    for _ in range(2):
        lab.push(lab.control("Draw a sample", step))
        seen.append((truth_of(lab.session.scene).seed, lab.points))
    assert seen[1][0] == seen[0][0] + 1
    assert seen[1][1] != seen[0][1]
    lab.enter(step.seed, str(seen[0][0]))
    assert lab.points == seen[0][1]
