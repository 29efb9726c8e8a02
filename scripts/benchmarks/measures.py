"""The headline figures with their targets. Each runs only the timings that it needs."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from core.saving.writer import save_document
from scripts.benchmarks import commands, headless, marking
from scripts.benchmarks.documents import DOCUMENTS, OTHERS, filtered_scenes
from scripts.benchmarks.memory import STATUS
from scripts.benchmarks.window import SIZES, WindowBench


class Run:
    """Makes each timing when a figure first asks for it, and keeps it in `details`."""

    def __init__(self, quick, folder, baseline=None):
        self._baseline = baseline
        self._quick, self._folder, self._rounds = quick, folder, 2 if quick else 5
        self.details = {}

    def _once(self, name, measure):
        if name not in self.details:
            self.details[name] = measure()
        return self.details[name]

    def _in_own_process(self, module, function, *arguments, **environment):
        """The process has preferences and recovery files of its own."""
        program = f"import json, os; from scripts.benchmarks.{module} import {function} as measure\n"
        program += f"print(json.dumps(measure(*{arguments!r})), flush=True); os._exit(0)"
        home = tempfile.mkdtemp(dir=self._folder)
        environment = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home} | environment
        return json.loads(subprocess.check_output([sys.executable, "-c", program], env=environment))

    def _saved(self, document):
        save_document(document, path := Path(tempfile.mkdtemp(dir=self._folder)) / "lecture.reglab")
        return path

    def start(self):
        return self._once("start", lambda: headless.start_up(self._rounds + 1))

    def read(self):
        return self._once("read", lambda: headless.reading(self._folder, self._rounds))

    def compute(self):
        return self._once("compute", lambda: headless.computing(self._rounds))

    def resample(self):
        return self._once("resample", lambda: headless.resampling(self._rounds))

    def bootstrap(self):
        return self._once("bootstrap", lambda: headless.bootstrapping(self._rounds))

    @cached_property
    def _tables(self):
        commands.write_tables(self._folder)
        return self._folder

    def report(self, beside, *case):
        name = " ".join(("report", beside.__name__.replace("_", " "), *case))
        return self._once(name, lambda: beside(self._tables, 1 if self._quick else self._rounds, *case))

    def marking(self, *cases):
        timings = self._once("marking", lambda: marking.marking(self._folder, self._rounds, self._baseline))
        return marking.ratio(timings, *cases)

    def walk(self, name):
        def measure():
            path, is_brief = self._saved((DOCUMENTS | OTHERS)[name]()), self._quick or name in OTHERS
            whole = not self._quick or name == "small"  # Otherwise a quick run would take minutes longer.
            found = self._in_own_process("walk", "walk", str(path), is_brief, whole)
            return found if is_brief else found | {"commands_seconds": commands.every_command(path)}

        return self._once(f"walk {name}", measure)

    def page_turns(self):
        def middle_round():
            rounds = [self._in_own_process("paging", "page_turns") for _ in range(1 if self._quick else 3)]
            return sorted(rounds, key=lambda each: each["over_floor"])[len(rounds) // 2]

        return self._once("page turns", middle_round)

    def memory(self, function):
        return self._in_own_process("window", function) if STATUS.exists() else None

    def many_scenes(self):
        if not STATUS.exists():
            return None
        return self._in_own_process("paging", "peak_after_every_scene", str(self._saved(filtered_scenes())))

    @cached_property
    def _bench(self):
        return WindowBench(frames=43 if self._quick else 203)

    def drags(self):
        return self._once("drag", self._bench.sizes)

    def topics(self):
        return self._once("topics", lambda: self._bench.steps(1_000, 15 if self._quick else 63, self._quick))

    def labs(self):
        return self._once("labs", lambda: self._bench.labs(1_000, 15 if self._quick else 63))

    def navigation(self):
        return self._once("navigation", self._bench.navigation)

    def gains_over(self, peer):
        """Returns how many times longer that peer's frame is than ours, by the number of points."""
        drags, peers = self.drags(), self._once("peers", lambda: self._bench.peers(self._quick))
        return {n: ms / drags[n]["ms"] for n, ms in peers[peer].items()}

    def _add_full_details(self):
        bench = self._bench
        self.details["degree 30"] = bench.sizes(30, (100, SIZES[-1]))
        self.details["whole group"] = {n: bench.group_drag(n) for n in (1_000, SIZES[-1])}
        self.details["topics at a million"] = bench.steps(SIZES[-1], 23)
        self.details["2× scale, over floor"] = self._in_own_process("window", "at_double_scale", QT_SCALE_FACTOR="2")
        self.details["MB gained in 50,000 drag events"] = self.memory("memory_growth")
        for name in OTHERS:
            self.walk(name)

    def results(self, only=None):
        """Returns the figures with those keys, or else all of them, and the details behind them."""
        found = {key: measure.of(self) for key, measure in MEASURES.items() if not only or key in only}
        if not only:
            if not self._quick:
                self._add_full_details()
            bare = statistics.median(self._bench.bare_floors)
            found |= {
                "floor_ms": statistics.median(self._bench.floors),
                "bare_floor_ms": bare,
                "drag_over_bare_floor": _worst(self.drags(), "ms") / bare,
                "platform": self._bench.app.platformName(),
            }
        return found | {"details": self.details}


class Measure(NamedTuple):
    of: Callable[[Run], float | None]
    at_most: float | None = None
    at_least: float | None = None

    def verdict(self, value):
        if self.at_most is not None:
            target, met = f"≤ {self.at_most}", value <= self.at_most
        elif self.at_least is not None:
            target, met = f"≥ {self.at_least}", value >= self.at_least
        else:
            return ""
        return f"target {target:7}{'' if met else 'MISSED'}"


def _worst(timings, field):
    return max(each[field] for each in timings.values())


# Those that open a window in this process come last, so that the window cannot disturb the others.
MEASURES = {
    "start_over_bare": Measure(lambda run: run.start()["ratio"], 1.5),
    "read_over_loadtxt": Measure(lambda run: run.read()["ratio"], 4),
    "formula_over_numpy": Measure(lambda run: run.compute()["ratio"], 3),
    "resample_over_polyfit": Measure(lambda run: run.resample()["loop"]["ratio"], 0.1),
    "resample_over_vectorised": Measure(lambda run: run.resample()["vectorised"]["ratio"]),
    "bootstrap_over_scipy": Measure(lambda run: run.bootstrap()["ratio"], 1),
    "report_over_statsmodels": Measure(lambda run: run.report(commands.beside_statsmodels)["ratio"], 0.5),
    "dates_over_pandas": Measure(lambda run: run.report(commands.beside_pandas, "dates")["ratio"]),
    "named_over_pandas": Measure(lambda run: run.report(commands.beside_pandas, "named")["ratio"]),
    "xlsx_over_pandas": Measure(lambda run: run.report(commands.beside_pandas, "xlsx")["ratio"]),
    "mark_over_baseline": Measure(lambda run: run.marking("mark 300", "baseline 300"), 1),
    "mark_300_over_30": Measure(lambda run: run.marking("mark 300", "mark 30"), 10),
    "feedback_300_over_30": Measure(lambda run: run.marking("feedback 300", "feedback 30"), 10),
    "feedback_mb_300_over_30": Measure(lambda run: run.marking("feedback 300", "feedback 30", "mb"), 1.5),
    "peak_mb": Measure(lambda run: run.memory("peak_memory"), 600),
    "many_scenes_peak_mb": Measure(Run.many_scenes, 1_000),
    "page_turn_over_floor": Measure(lambda run: run.page_turns()["over_floor"], 30),
    "stall_small_over_floor": Measure(lambda run: run.walk("small")["over_floor"], 100),
    "stall_over_floor": Measure(lambda run: run.walk("worst")["over_floor"], 150),
    "worst_peak_mb": Measure(lambda run: run.walk("worst")["peak_mb"], 800),
    "drag_over_floor": Measure(lambda run: _worst(run.drags(), "over_floor"), 3),
    "drag_p95_over_floor": Measure(lambda run: _worst(run.drags(), "p95_over_floor"), 4),
    "topic_over_floor": Measure(lambda run: _worst(run.topics(), "over_floor"), 6),
    "lab_drag_over_floor": Measure(lambda run: _worst(run.labs(), "over_floor"), 6),
    "pan_over_floor": Measure(lambda run: _worst(run.navigation(), "over_floor"), 5),
    "matplotlib_over_drag": Measure(lambda run: min(run.gains_over("matplotlib").values()), at_least=4),
    "blitting_over_drag": Measure(lambda run: min(run.gains_over("blitting").values())),
    "plain_over_drag": Measure(lambda run: run.gains_over("plain")[100_000], at_least=30),
}
