"""The keys that an author can choose from, and the words in a text that only look like keys."""

import difflib
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from core.analysis.analysis import Analysis, Pending
from core.analysis.prediction import predicted_at
from core.base.bidi import isolated
from core.base.language import labelled, tr
from core.base.markup import braced_words
from core.base.undefined import Undefined
from core.document.conceal import as_author_sees
from core.document.keys import split_owner
from core.document.reveal import REVEALED, is_staged, on_side
from core.document.scene import Document, Scene
from core.fitting.batch import Resamples, SampleSource
from core.results.results import Procedure, Results
from core.results.work import LATE, Job, Run, Runner
from core.topics.catalogue import PROCEDURES, TOPIC_PROCEDURES, listed_quantities, quantity_of
from core.topics.fit.groups import GROUPS, SLOPES, slope_quantity
from core.topics.fit.prediction import predicted
from core.topics.fit.subject import Subject, groups_of
from core.topics.fit.whole_fit import FIT, quantities_of
from core.topics.other_fits.chosen import ESTIMATORS

T = TypeVar("T")
S = TypeVar("S", bound=SampleSource)
_LONGEST_SYMBOL = 2
_SHORT_TITLES = {estimator.key: estimator.name for estimator in ESTIMATORS.values()}
"""Under their topic's heading, the other fits go by their names alone."""


class Offer(NamedTuple):
    key: str
    name: str
    tip: str
    heading: str


def results_without_values(scene: Scene, document: Document | None = None) -> Results:
    """Returns results that name every number of the scene, hidden or not, and work none of them out."""
    return Results(Pending(as_author_sees(scene)), document=document)


class _QuickRunner(Runner):
    def latest(self, analysis: Analysis, job: Job[T]) -> tuple[T | Undefined, bool]:
        return (LATE, True) if job.slow else super().latest(analysis, job)

    def resamples(self, analysis: Analysis, run: Run[S]) -> Resamples[S]:
        return Resamples.none(run.source, analysis.scene.model)


def _results_to_list(scene: Scene, document: Document | None) -> Results:
    """Only a finished fit says whether it has centred coefficients, so quick work is done."""
    analysis = Analysis(as_author_sees(scene))
    return Results(Pending(analysis.scene) if analysis.slow else analysis, _QuickRunner(), document=document)


def _heading(procedure: Procedure) -> str:
    topic = next((title for title, those in TOPIC_PROCEDURES if procedure in those), "")
    return labelled(topic, _SHORT_TITLES.get(procedure.key, procedure.title)) if topic else procedure.title


def _of_one_fit(results: Results) -> list[Offer]:
    subject, x = Subject(results.analysis), predicted_at(results.scene) or 0.0
    at_x = predicted(subject, x, f"prediction@{x!r}".removesuffix(".0"))
    return [Offer(each.key, each.name, each.tip, FIT.title) for each in (*quantities_of(subject), *at_x.quantities)]


def offers_of(
    scene: Scene, document: Document | None = None, procedures: Iterable[Procedure] = PROCEDURES.values()
) -> list[Offer]:
    """Returns each key once, by topic. Those of the single groups come last, since there may be thousands."""
    results = _results_to_list(scene, document)
    of_fit, subjects = _of_one_fit(results), groups_of(results.analysis)

    def listed(*some: Procedure) -> list[Offer]:
        found = listed_quantities(results, list(some))
        return [Offer(each.key, each.name, each.tip, _heading(procedure)) for procedure, each in found]

    slopes = (slope_quantity(results, key) for key in (SLOPES if subjects else ()))
    first = [*of_fit, *listed(FIT), *(Offer(each.key, each.name, each.tip, GROUPS.title) for each in slopes)]
    # Every group has the keys of the whole fit, and to copy those is much quicker than to build each quantity.
    last = {
        owner + each.key: Offer(owner + each.key, each.name, each.tip, heading)
        for subject, group in zip(subjects, results.scene.groups, strict=False)
        for owner, heading in [(subject.key(""), tr("Group: {group}", group=isolated(group.name)))]
        for each in of_fit
    }
    offers: dict[str, Offer] = {}
    for offer in (*first, *listed(*(each for each in procedures if each not in (FIT, GROUPS)))):
        offers.setdefault(offer.key, offer)
    # These keys follow the scene's x. To name its present value would confuse them with those that are fixed there.
    names = {each.key: each.name for each in predicted(Subject(results.analysis), None).quantities}
    return [
        offer._replace(name=names[part]) if (part := split_owner(offer.key)[1]) in names else offer
        for offer in (*(offer for key, offer in offers.items() if key not in last), *last.values())
    ]


def _folded(text: str) -> str:
    """It makes "R²" and "r2" the same."""
    return unicodedata.normalize("NFKC", text).casefold()


class OfferSearch:
    def __init__(self, offers: Iterable[Offer]) -> None:
        self._texts = {offer: _folded(f"{offer.heading} {offer.name} {offer.key}") for offer in offers}

    def matching(self, query: str) -> list[Offer]:
        """Returns the offers that hold every word of the query, in their order."""
        found = list(self._texts)
        for word in _folded(query).strip("{} ").split():
            found = [offer for offer in found if word in self._texts[offer]]
        return found


def best_match(offers: list[Offer], query: str) -> Offer | None:
    """A key or a name that is typed in full is taken, though earlier ones hold it too."""
    wanted = _folded(query).strip("{} ")
    exact = (each for each in offers if each.key.casefold() == wanted or each.name.casefold() == wanted)
    return next(exact, offers[0] if offers else None)


class UnknownKey(NamedTuple):
    word: str
    likely: str
    """It is empty if no key is close."""

    @property
    def sentence(self) -> str:
        word = isolated(f"{{{self.word}}}")
        if not self.likely:
            return tr("This scene has no number called {key}.", key=word)
        return tr(
            "This scene has no number called {key}. Did you mean {suggestion}?",
            key=word,
            suggestion=isolated(f"{{{self.likely}}}"),
        )


def _closest(word: str, spellings: dict[str, str]) -> str:
    close = difflib.get_close_matches(_folded(word).strip(), spellings, n=1, cutoff=0.75)
    return spellings[close[0]] if close else ""


def _likely_key(word: str, offers: list[Offer]) -> str:
    """The owner and the rest are matched apart, so that a long name does not outweigh the number that is meant."""
    owner, rest = split_owner(word)
    by_owner: dict[str, list[Offer]] = {}
    for offer in offers:
        by_owner.setdefault(split_owner(offer.key)[0], []).append(offer)
    if owner and not (owner := _closest(owner, {_folded(each): each for each in by_owner if each})):
        return ""
    names = {_folded(each.name): each.key for each in by_owner[owner]}
    return _closest(rest, names | {_folded(split_owner(each.key)[1]): each.key for each in by_owner[owner]})


def first_unknown_key(scene: Scene, *texts: str, document: Document | None = None) -> UnknownKey | None:
    """Finds a word in braces that names no number on either side of the reveal.

    LaTeX has braces of its own, so a word in a formula counts only if it is close to a key.
    """
    sides = [scene, on_side(scene, not REVEALED.of(scene))] if is_staged(scene) else [scene]
    results, offers = [results_without_values(side, document) for side in sides], list[Offer]()
    for word, in_formula in (each for text in texts for each in braced_words(text)):
        if (in_formula and len(word) <= _LONGEST_SYMBOL) or any(quantity_of(each, word) for each in results):
            continue
        offers = offers or [offer for side in sides for offer in offers_of(side, document)]
        if (likely := _likely_key(word, offers)) or not in_formula:
            return UnknownKey(word, likely)
    return None
