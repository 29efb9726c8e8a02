from dataclasses import replace

from scipy.stats import linregress

from core.analysis.analysis import Analysis
from core.document.options import SHOW_INFERENCE
from core.document.scene import Document
from core.document.showing import with_shown
from core.library.examples import opened_at, spring
from core.results.results import Results
from core.topics.catalogue import quantity_of
from core.topics.inference.settings import BOOTSTRAPS, SHUFFLES
from gui.printing.handout import export_handout
from tests.gui.files.pdfs import texts_of


def test_a_handout_has_what_the_card_and_the_step_show_and_a_caption_s_slow_number(lab, tmp_path):
    scene = SHUFFLES.set(BOOTSTRAPS.set(SHOW_INFERENCE.set(spring(), True), 300), 30_000)
    scene = with_shown(
        opened_at(replace(scene, caption="Of {shuffle.as_steep}."), "inference", "bootstrap"), ["r"], False
    )
    export_handout(Document.of(scene), path := tmp_path / "out.pdf", True, "a4")
    text, line = " ".join(texts_of(path)), linregress(scene.points.all.x, scene.points.all.y)
    se, steep = (quantity_of(Results(Analysis(scene)), key) for key in ("bootstrap.se", "shuffle.as_steep"))
    assert f"{line.slope:.4g} {line.stderr:.3f} {line.slope / line.stderr:.2f}" in text
    assert f"Bootstrap {se.text(3)}" in text
    assert f"Of {steep.text()}" in text
    assert "A resample draws" in text
    assert f"{line.rvalue**2:.3f}" in text
    assert f"{line.rvalue:.3f}" not in text
