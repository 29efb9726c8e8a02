"""All that the open scene could have on show, in the lists that the user ticks."""

from core.document.original import on_original_axes
from core.document.showing import BANDS, CURVE, GOAL, GROUP_LINES, LEGEND, PINS, TOOLS
from core.topics.other_fits.chosen import chosen_in
from gui.canvas.group_lines import offers_group_lines
from gui.panels.card_rows import card_showables
from gui.panels.step_panel import TRY_THIS, StepPanel
from gui.steps.parts import Showable


def showables(panel: StepPanel) -> dict[str, list[Showable]]:
    step = panel.step()
    drawn = [Showable(CURVE, "The fitted curve"), Showable(LEGEND, "Legend")]
    if offers_group_lines(step.analysis.scene):
        drawn.append(Showable(GROUP_LINES, "Each group's line"))
    if step.analysis.scene.marks.pins:
        drawn.append(Showable(PINS, "Pinned fits"))
    drawn += [Showable(each.curve_key, f"Other fit: {each.name}") for each in chosen_in(step.analysis.scene)]
    if on_original_axes(step.analysis.scene) and step.drawing_key != BANDS:
        drawn.append(Showable(BANDS, "Confidence and prediction bands"))
    if step.draws:
        drawn.append(Showable(step.drawing_key, "All that this step draws"))
    drawn += [Showable(*overlay) for overlay in step.overlays.items()]
    drawn += [Showable(step.key_of(plot), f"Plot: {plot.accessibleName()}") for plot in step.plots_on_offer]
    in_panel = [*step.showables, Showable(TRY_THIS, "Try this")] if panel.offers_try_this else step.showables
    around = [Showable(TOOLS, "Topics and model controls")]
    if step.analysis.scene.goal:
        around.append(Showable(GOAL, "The task and its response"))
    return {"Plots": drawn, "The fit": card_showables(step.results), step.title: in_panel, "Window": around}
