"""How a lesson's scene is written: by naming the little that it shows, before the reveal and after."""

from collections.abc import Iterator
from dataclasses import replace

from core.analysis.analysis import Analysis
from core.base.markup import plain
from core.document.data import Data
from core.document.marks import Annotation, OwnLine, Spot
from core.document.reveal import staged
from core.document.scene import Document, Look, Question, Scene, Setting
from core.document.showing import ADDED_KEYS
from core.document.view import View
from core.editing.edits import with_marks, with_pin
from core.fitting.fit import Fit
from core.library.examples import SIMULATED, opened_at
from core.results.quantity import Sentence
from core.results.results import Results
from core.topics.catalogue import PROCEDURES
from core.topics.least_squares.working_results import FORMULA_GROUPS

_CARD = "equation intercept slope sigma2_unbiased sigma2_mle n rss r_squared r prediction"
_POWERS = [f"power_{power}" for power in range(2, 13)]
_CONTROLS_AND_PLOTS = {
    "data/table": "filter table rows",
    "least-squares/guess": "buttons typed",
    "least-squares/surface": "buttons surface",
    "least-squares/likelihood": "sigma buttons words log-likelihood",
    "least-squares/working": "tools table formulas",
    "diagnostics/residuals": "against bar words residuals quantiles histogram",
    "diagnostics/r-squared": "turn",
    "diagnostics/influence": "size drawing",
    "diagnostics/bands": "bands level place drawing",
    "diagnostics/compare": "choice comparison",
    "simpson/verdict": "align groups slopes",
    "sampling/slice": "place sigma",
    "sampling/noise": "size",
    "sampling/moments": "size",
    "sampling/divisor": "buttons controls histogram running-means",
    "overfitting/errors": "buttons errors",
    "overfitting/penalty": "penalty errors coefficients",
    "other-fits/distance": "choice equal drawing",
    "other-fits/two-regressions": "buttons picking example",
    "other-fits/error-bars": "inputs gauge",
    "other-fits/nearby": "width place errors",
    "inference/test": "null t-distribution drawing",
    "inference/shuffle": "buttons histogram",
    "inference/bootstrap": "buttons histogram",
    "inference/from-y": "readings drawing",
}
"""The parts that each step's widget adds to the rows and sentences of its procedure."""


def _parts(scene: Scene, step: str) -> Iterator[str]:
    """Yields the names of the step's parts. A row's name follows its table's, as in "numbers/rss"."""
    yield from (whole := _CONTROLS_AND_PLOTS[step].split())
    compared = [replace(scene, id=each) for each in scene.compared.scenes] if scene.compared else []
    for item in Results(Analysis(scene), document=Document((*compared, scene))).panel(PROCEDURES[step]):
        if isinstance(item, Sentence):
            # An empty sentence is a warning that stays on show, in case the class comes to need it.
            yield from [item.key] if item.text else []
        elif item.key not in whole:
            yield from (f"{item.key}/{row.key}" for row in item.rows)


def showing(scene: Scene, step: str, shown: str = "", without: str = "", **options: Setting) -> Scene:
    """Opens the scene at that step, with those options.

    Of the card, the step's parts and the working's formulas, it has only the names in `shown`. A table's name stands
    for all its rows. Of what is drawn on the canvas, it has all but the keys in `without`.
    """
    topic, _, name = step.partition("/")
    scene = opened_at(scene, topic, name, **options)
    keys = {name: [name] for name in (*_CARD.split(), *ADDED_KEYS)} | {"powers": _POWERS}
    keys |= {name: [f"{step}/{name}"] for name in _parts(scene, step)}
    if name == "working":
        keys |= {key: [key] for key in FORMULA_GROUPS}
    on_show: set[str] = set()
    for wanted in shown.split():
        names = [wanted] if wanted in keys else [name for name in keys if name.startswith(f"{wanted}/")]
        if not names:
            raise ValueError(f"{step} has no part named {wanted}. It has: {' '.join(keys)}")
        on_show.update(key for name in names for key in keys[name])
    off_show = [key for each in keys.values() for key in each if key not in on_show | ADDED_KEYS]
    flags = [f"hide.{key}" for key in (*off_show, *without.split())]
    flags += [f"show.{key}" for key in sorted(on_show & ADDED_KEYS)]
    return replace(scene, look=replace(scene.look, display={**scene.look.display, **dict.fromkeys(flags, True)}))


def told(before: Scene, after: Scene, title: str, say: str, try_this: str, ask: str, answer: str, notes: str) -> Scene:
    scene = replace(before, name=plain(title), caption=say, try_this=try_this, notes=notes)
    return staged(replace(scene, question=Question(ask, answer)), after)


def slide(title: str, say: str, notes: str) -> Scene:
    return Scene(name=title, caption=say, notes=notes, text_only=True)


def made_up(x: list[float], y: list[float], view: View) -> Scene:
    return Scene(Data.of(x, y, origin=SIMULATED), look=Look(view))


def fit_of(scene: Scene) -> Fit:
    fit = Analysis(scene).fit
    assert isinstance(fit, Fit)
    return fit


def with_own_line(scene: Scene, *handles: Spot) -> Scene:
    return with_marks(scene, own_line=OwnLine(*map(tuple, zip(*handles, strict=True))))


def with_own_line_on_the_fit(scene: Scene, *x: float) -> Scene:
    heights = map(fit_of(scene).at, x)
    return with_own_line(scene, *((at, y) for at, y in zip(x, heights, strict=True) if isinstance(y, float)))


def pinned(scene: Scene, earlier: Scene, label: str) -> Scene:
    """With the fit of `earlier` left behind in grey."""
    (pin,) = with_pin(Scene(), fit_of(earlier)).marks.pins
    return with_marks(scene, pins=(replace(pin, label=label),))


def labelled(scene: Scene, text: str, at: Spot, target: int | Spot | None = None) -> Scene:
    return with_marks(scene, annotations=(*scene.marks.annotations, Annotation(text, at, target)))
