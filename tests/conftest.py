import os
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Windows' offscreen platform has no fonts, and warns unless it is given some.
os.environ["QT_QPA_FONTDIR"] = str(Path(__file__).parents[1] / "resources" / "fonts")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from scripts.messages.catalogue import template_of
from scripts.messages.made_up import write_made_up_language
from scripts.messages.source import SourceFile, source_files

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def made_up_catalogue(tmp_path_factory):
    """The path of the made-up language, which a new process speaks if it is given to --language."""
    path = tmp_path_factory.mktemp("language") / "xx.mo"
    write_made_up_language(template_of(map(SourceFile, source_files())), path)
    return path
