"""Three steps share this run of samples from the truth."""

from core.document.truth import Truth
from core.topics.sampling.run import RUN_NAME
from core.topics.sampling.settings import LABEL, drawn_from, samples_drawn, truth_of
from gui.steps.sample_run import SampleRun


class TruthRun(SampleRun[Truth]):
    key = RUN_NAME

    @property
    def source(self) -> Truth | None:
        return truth_of(self.session.scene)

    @property
    def wanted(self) -> int:
        return samples_drawn(self.session.scene)

    def draw(self, count: int) -> bool:
        truth = self.source
        return truth is not None and self.session.edit(LABEL, lambda scene: drawn_from(scene, truth, count), run=LABEL)
