"""These functions say whether a scene's points were drawn from a true model, and whether that may be shown."""

from core.document.conceal import is_hidden
from core.document.origin import Simulated
from core.document.scene import Scene


def simulation_of(scene: Scene) -> Simulated | None:
    """Returns how the points were drawn, if they were, and are still plotted on the axes of their truth."""
    data, origin = scene.data, scene.data.table.origin
    as_drawn = (data.roles.x, data.roles.y) == (0, 1) and not (data.scale("x") or data.scale("y"))
    return origin if isinstance(origin, Simulated) and as_drawn else None


def simulation_on_show(scene: Scene) -> Simulated | None:
    """Returns the simulation, unless its truth was copied from a fit that is hidden.

    Controls, drawings and edits start from this, so that none of them gives the fit away.
    """
    simulation = simulation_of(scene)
    return None if simulation and simulation.from_fit and is_hidden(scene, "fit") else simulation
