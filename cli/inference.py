"""The options that ask about a line's slope, and for x from y."""

from argparse import Namespace

from core.analysis.analysis import Analysis
from core.base.language import tr
from core.base.limits import RefusedError
from core.document.scene import Scene
from core.tables.parsing.options import ReadOptions
from core.tables.parsing.typed import typed_value
from core.topics.inference.runs import BOOTSTRAP, SHUFFLE
from core.topics.inference.settings import with_null_slope, with_readings, with_seed


def with_inference(scene: Scene, arguments: Namespace, options: ReadOptions) -> Scene:
    if arguments.null_slope is not None:
        scene = with_null_slope(scene, typed_value(arguments.null_slope, None, options))
    if arguments.from_y:
        axis = scene.data.column("y").axis
        scene = with_readings(scene, [typed_value(text, axis, options) for text in arguments.from_y])
    if arguments.seed is not None:
        scene = with_seed(scene, arguments.seed)
    for method, count in ((SHUFFLE, arguments.shuffle), (BOOTSTRAP, arguments.bootstrap)):
        if count is not None:
            if count < 1:
                raise RefusedError(
                    tr("A run needs at least 1 shuffle.")
                    if method is SHUFFLE
                    else tr("A run needs at least 1 resample.")
                )
            analysis = Analysis(scene)
            scene = method.with_count(scene, len(scene.points) - analysis.left_out, count)
    return scene
