"""All that the open scene could have on show, in the lists that the user ticks."""

from core.base.language import tr, trc
from core.document.original import on_original_axes
from core.document.showing import BANDS, CURVE, GOAL, GROUP_LINES, LEGEND, PINS, TOOLS
from core.topics.other_fits.chosen import chosen_in
from gui.canvas.group_lines import offers_group_lines
from gui.panels.card_rows import card_showables
from gui.panels.step_panel import TRY_THIS, StepPanel
from gui.steps.parts import Showable


def showables(panel: StepPanel) -> dict[str, list[Showable]]:
    step = panel.step()
    drawn = [Showable(CURVE, tr("The fitted curve")), Showable(LEGEND, tr("Legend"))]
    if offers_group_lines(step.analysis.scene):
        drawn.append(Showable(GROUP_LINES, tr("Each group's line")))
    if step.analysis.scene.marks.pins:
        drawn.append(Showable(PINS, tr("Pinned fits")))
    drawn += [
        Showable(each.curve_key, tr("Other fit: {method}", method=each.name)) for each in chosen_in(step.analysis.scene)
    ]
    if on_original_axes(step.analysis.scene) and step.drawing_key != BANDS:
        drawn.append(Showable(BANDS, tr("Confidence and prediction bands")))
    if step.draws:
        drawn.append(Showable(step.drawing_key, tr("All that this step draws")))
    drawn += [Showable(*overlay) for overlay in step.overlays.items()]
    drawn += [
        Showable(step.key_of(plot), tr("Plot: {title}", title=plot.accessibleName())) for plot in step.plots_on_offer
    ]
    in_panel = [*step.showables, Showable(TRY_THIS, tr("Try this"))] if panel.offers_try_this else step.showables
    around = [Showable(TOOLS, tr("Topics and model controls"))]
    if step.analysis.scene.goal:
        around.append(Showable(GOAL, tr("The task and its response")))
    return {
        tr("Plots"): drawn,
        tr("The fit"): card_showables(step.results),
        step.title: in_panel,
        trc("of the app", "Window"): around,
    }
