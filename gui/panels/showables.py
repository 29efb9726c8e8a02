"""All that the open scene could have on show, in the lists that the user ticks."""

from core.document.showing import CURVE, LEGEND, PINS
from core.topics.other_fits.chosen import chosen_in
from gui.panels.card_rows import card_showables
from gui.panels.step_panel import TRY_THIS, StepPanel
from gui.steps.parts import Showable


def showables(panel: StepPanel) -> dict[str, list[Showable]]:
    step = panel.step()
    drawn = [Showable(CURVE, "The fitted curve"), Showable(LEGEND, "Legend")]
    drawn += [Showable(PINS, "Pinned fits")] * bool(step.analysis.scene.marks.pins)
    drawn += [Showable(each.curve_key, f"Other fit: {each.name}") for each in chosen_in(step.analysis.scene)]
    drawn += [Showable(step.drawing_key, "All that this step draws")] * step.draws
    drawn += [Showable(*overlay) for overlay in step.overlays.items()]
    drawn += [Showable(step.key_of(plot), f"Plot: {plot.accessibleName()}") for plot in step.plots_on_offer]
    told = step.showables + [Showable(TRY_THIS, "Try this")] * panel.offers_try_this
    return {"Plots": drawn, "The fit": card_showables(step.results), step.title: told}
