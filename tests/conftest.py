import os
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Windows' offscreen platform has no fonts, and warns unless it is given some.
os.environ["QT_QPA_FONTDIR"] = str(Path(__file__).parents[1] / "resources" / "fonts")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")
