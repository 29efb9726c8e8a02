"""How a lesson's scene is written: by naming the little that it shows, before the reveal and after."""

from dataclasses import replace

from core.analysis.analysis import Analysis
from core.base.markup import plain
from core.document import origin
from core.document.data import Data
from core.document.marks import Annotation, OwnLine, Spot
from core.document.reveal import staged
from core.document.scene import Look, Question, Scene, Setting
from core.document.showing import with_shown
from core.document.view import View
from core.editing.edits import with_marks, with_pin
from core.fitting.fit import Fit
from core.library.examples import SIMULATED, opened_at


def _rows(table: str, first: int, last: int) -> str:
    return " ".join(f"{table}/{row}" for row in range(first, last + 1))


_CARD = "equation intercept slope sigma2_unbiased sigma2_mle n rss r_squared r prediction"
_POWERS = [f"power_{power}" for power in range(2, 13)]
_ROOTS = {"sigma2_unbiased": "sigma", "sigma2_mle": "sigma_mle"}
_PARTS = {
    "least-squares/guess": "numbers/1 numbers/2 buttons typed words",
    "least-squares/surface": f"{_rows('numbers', 1, 4)} buttons words plot-1",
    "least-squares/likelihood": f"sigma {_rows('numbers', 2, 4)} buttons words plot-1",
    "least-squares/working": "tools table plot-1",
    "diagnostics/residuals": f"against bar {_rows('numbers', 1, 3)} words plot-1 plot-2 plot-3",
    "diagnostics/influence": f"size {_rows('numbers', 1, 5)} words drawing",
    "diagnostics/bands": f"bands level place {_rows('numbers', 1, 3)} words drawing",
    "diagnostics/compare": f"choice {_rows('numbers', 2, 5)} plot-1",
    "simpson/verdict": "verdict words align plot-1 plot-2",
    "sampling/slice": f"place {_rows('numbers', 1, 3)} sigma words",
    "sampling/noise": "numbers/1 numbers/2 size words",
    "sampling/moments": f"{_rows('numbers', 2, 6)} size",
    "sampling/divisor": "buttons controls numbers/2 numbers/3 words plot-1 plot-2",
    "overfitting/errors": f"{_rows('numbers', 1, 3)} buttons words plot-1",
    "overfitting/penalty": f"penalty {_rows('numbers', 2, 5)} equation/1 plot-1 plot-2",
    "other-fits/distance": f"choice {_rows('scores', 2, 4)} equations/1 equations/2 equal words drawing",
    "other-fits/two-regressions": f"{_rows('lines', 1, 3)} buttons picking words example",
    "other-fits/error-bars": f"inputs equation/1 {_rows('numbers', 2, 4)} plot-1",
    "other-fits/nearby": "width numbers/1 numbers/2 place words plot-1",
    "inference/test": f"null {_rows('numbers', 1, 5)} words plot-1 drawing",
    "inference/shuffle": f"buttons {_rows('numbers', 1, 4)} words plot-1",
    "inference/bootstrap": "buttons numbers/2 numbers/3 words plot-1",
    "inference/from-y": f"readings {_rows('numbers', 1, 3)} words drawing",
}
_FORMULAS = ("means", "sums", "slope", "slope-from-sums", "slope-from-moments", "intercept", "rss", "variances")


def showing(scene: Scene, place: str, shown: str = "", without: str = "", **options: Setting) -> Scene:
    """Open at that step. Of the card and the step's parts it has only `shown`, and of the canvas all but `without`."""
    topic, _, step = place.partition("/")
    keys = {name: [name, _ROOTS[name]] if name in _ROOTS else [name] for name in _CARD.split()}
    keys |= {"powers": _POWERS} | {name: [f"{place}/{name}"] for name in _PARTS[place].split()}
    if step == "working":
        keys |= {f"={name}": [f"working/{name}"] for name in _FORMULAS}
    for name in shown.split():
        del keys[name]
    hidden = [key for each in keys.values() for key in each] + without.split()
    return with_shown(opened_at(scene, topic, step, **options), hidden, False)


def told(before: Scene, after: Scene, title: str, say: str, try_this: str, ask: str, answer: str, notes: str) -> Scene:
    scene = replace(before, name=plain(title), caption=say, try_this=try_this, notes=notes)
    return staged(replace(scene, question=Question(ask, answer)), after)


def slide(title: str, say: str, notes: str) -> Scene:
    return Scene(name=title, caption=say, notes=notes, text_only=True)


def made_up(x: list[float], y: list[float], view: View) -> Scene:
    return Scene(Data.of(x, y, origin=origin.BuiltIn(SIMULATED)), look=Look(view))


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
