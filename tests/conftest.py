import gc
import os
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Windows' offscreen platform has no fonts, and warns unless it is given some.
os.environ["QT_QPA_FONTDIR"] = str(Path(__file__).parents[1] / "resources" / "fonts")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from core.base.language import SHIPPED_FOLDER
from scripts.messages.catalogue import TEMPLATE, read
from scripts.messages.made_up import write_made_up_language

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")
gc.disable()  # Importing the tests makes no garbage, and looking for some would take a fifth of the time.


def pytest_collection_finish():
    """As in the app, the garbage collector does not scan the loaded modules again and again."""
    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()


@pytest.fixture(scope="session")
def made_up_catalogue(tmp_path_factory):
    """The path of the made-up language, which a new process speaks if it is given to --language."""
    path = tmp_path_factory.mktemp("language") / "xx.mo"
    write_made_up_language(read(SHIPPED_FOLDER / TEMPLATE), path)
    return path
