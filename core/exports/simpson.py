"""The slopes within and between groups, and the verdict."""

from core.analysis.analysis import Analysis
from core.analysis.quantities import OF_GROUPS, of_groups
from core.base.progress import Progress
from core.exports.pieces import Dashes, Json, Part, Section, UserText, with_reasons
from core.topics.simpson.verdict import HEADLINES, noise_note, verdict_sentence


def _entries(analysis: Analysis, _: Progress) -> Json:
    if (simpson := analysis.simpson) is None:
        return {}
    values = {key: of_groups(analysis, key).value for key in OF_GROUPS}
    words = {"sentence": verdict_sentence(simpson, analysis.scene), "note": noise_note(simpson, analysis.level)}
    return {"simpson": with_reasons({"verdict": simpson.verdict} | values | words)}


def _sections(analysis: Analysis, _: Progress) -> list[Section]:
    if (simpson := analysis.simpson) is None:
        return []
    dashes = Dashes()
    rows: list[tuple[str, ...]] = [(each.name, dashes.of(of_groups(analysis, key))) for key, each in OF_GROUPS.items()]
    noise = noise_note(simpson, analysis.level)
    verdict = f"{HEADLINES[simpson.verdict]}: {verdict_sentence(simpson, analysis.scene)} {noise}"
    notes = [UserText(verdict.strip()), *dashes.notes]
    return [Section("Straight lines, within and pooled", ("Statistic", "Value"), rows, notes)]


SIMPSON = Part(_entries, _sections)
