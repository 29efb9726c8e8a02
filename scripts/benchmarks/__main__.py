"""Measures the real window side by side with its peers."""

import argparse
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TARGETS = {
    "drag_over_floor": ("≤", 3),
    "drag_p95_over_floor": ("≤", 4),
    "matplotlib_over_drag": ("≥", 4),
    "plain_over_drag": ("≥", 30),
    "topic_over_floor": ("≤", 6),
    "pan_over_floor": ("≤", 5),
    "start_over_bare": ("≤", 1.5),
    "read_over_loadtxt": ("≤", 4),
    "resample_over_polyfit": ("≤", 0.1),
    "bootstrap_over_scipy": ("≤", 1),
    "peak_mb": ("≤", 600),
    "stall_small_over_floor": ("≤", 50),
    "stall_over_floor": ("≤", 100),
    "worst_peak_mb": ("≤", 800),
    "dates_over_pandas": ("≤", 0.5),
    "named_over_pandas": ("≤", 0.5),
    "xlsx_over_pandas": ("≤", 0.9),
}
UNTARGETED = ("blitting_over_drag", "resample_over_vectorised")


def in_own_process(function, *arguments, module="window", **environment):
    program = f"import json, os; from scripts.benchmarks.{module} import {function} as measure\n"
    program += f"print(json.dumps(measure(*{arguments!r})), flush=True); os._exit(0)"
    return json.loads(subprocess.check_output([sys.executable, "-c", program], env=os.environ | environment))


def write_documents(quick, folder):
    from core.saving.writer import save_document
    from scripts.benchmarks.documents import DOCUMENTS, OTHERS

    paths = {}
    for name, make in (DOCUMENTS if quick else DOCUMENTS | OTHERS).items():
        (folder / name).mkdir()
        paths[name] = folder / name / "lecture.reglab"
        save_document(make(), paths[name])
    return paths


def walks(quick, paths):
    """Each in a new process, with preferences of its own."""
    from scripts.benchmarks import commands
    from scripts.benchmarks.documents import DOCUMENTS, OTHERS

    found = {}
    for name, path in paths.items():
        settings = {"XDG_CONFIG_HOME": str(path.parent), "XDG_DATA_HOME": str(path.parent)}
        whole = not quick or name == "small"  # or a quick run would take well over two minutes
        found[name] = in_own_process("walk", str(path), quick or name in OTHERS, whole, module="walk", **settings)
        if not quick and name in DOCUMENTS:
            found[name]["commands_seconds"] = commands.every_command(path)
    return found


def measure(quick, folder):
    from scripts.benchmarks import commands, headless
    from scripts.benchmarks.memory import STATUS
    from scripts.benchmarks.window import SIZES, WindowBench

    rounds, has_proc = 2 if quick else 5, STATUS.exists()
    with ThreadPoolExecutor() as pool:  # none of this is timed
        peak = pool.submit(lambda: in_own_process("peak_memory") if has_proc else None)
        commands.write_tables(folder)
        documents = write_documents(quick, folder)
    details = {
        "start": headless.start_up(rounds + 1),
        "read": headless.reading(folder, rounds),
        "resample": headless.resampling(rounds),
        "bootstrap": headless.bootstrapping(rounds),
        "report": commands.beside_pandas(folder, 1 if quick else rounds),
        "walk": walks(quick, documents),
    }
    bench = WindowBench(frames=43 if quick else 203)
    details |= {
        "drag": bench.sizes(),
        "topics": bench.steps(1_000, 15 if quick else 63, quick),
        **bench.navigation(),
        **bench.peers(quick),
    }
    if not quick:
        details["degree 30"] = bench.sizes(30, (100, SIZES[-1]))
        details["whole group"] = {n: bench.group_drag(n) for n in (1_000, SIZES[-1])}
        details["topics at a million"] = bench.steps(SIZES[-1], 23)
        details["2× scale, over floor"] = in_own_process("at_double_scale", QT_SCALE_FACTOR="2")
        details["MB gained in 50,000 drag events"] = in_own_process("memory_growth") if has_proc else None
    drags = details["drag"]
    return {
        "drag_over_floor": max(each["over_floor"] for each in drags.values()),
        "drag_p95_over_floor": max(each["p95_over_floor"] for each in drags.values()),
        "matplotlib_over_drag": min(ms / drags[n]["ms"] for n, ms in details["matplotlib"].items()),
        "plain_over_drag": details["plain"][100_000] / drags[100_000]["ms"],
        "topic_over_floor": max(each["over_floor"] for each in details["topics"].values()),
        "pan_over_floor": max(details[move]["over_floor"] for move in ("pan", "zoom")),
        "start_over_bare": details["start"]["ratio"],
        "read_over_loadtxt": details["read"]["ratio"],
        "resample_over_polyfit": details["resample"]["loop"]["ratio"],
        "bootstrap_over_scipy": details["bootstrap"]["ratio"],
        "peak_mb": peak.result(),
        "stall_small_over_floor": details["walk"]["small"]["over_floor"],
        "stall_over_floor": details["walk"]["worst"]["over_floor"],
        "worst_peak_mb": details["walk"]["worst"]["peak_mb"],
        **{f"{name}_over_pandas": each["ratio"] for name, each in details["report"].items()},
        "blitting_over_drag": min(ms / drags[n]["ms"] for n, ms in details["blitting"].items()),
        "resample_over_vectorised": details["resample"]["vectorised"]["ratio"],
        "floor_ms": statistics.median(bench.floors),
        "bare_floor_ms": (bare := statistics.median(bench.bare_floors)),
        "drag_over_bare_floor": max(each["ms"] for each in drags.values()) / bare,
        "platform": bench.app.platformName(),
        "details": details,
    }


def describe(name, value, depth=0):
    if isinstance(value, dict) and any(isinstance(each, dict) for each in value.values()):
        print("  " * depth + str(name))
        for key, each in value.items():
            describe(key, each, depth + 1)
    else:
        text = ", ".join(f"{key} {each:.3g}" for key, each in value.items()) if isinstance(value, dict) else value
        print(f"{'  ' * depth}{name}: {text}")


def main():
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the headline figures")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    for package in ("cli", "core", "gui"):  # as an install has them, and as the peers are
        compileall.compile_dir(package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        # Not the user's preferences or recovery files.
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder, OPENBLAS_NUM_THREADS="1")
        if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        results = measure(options.quick, Path(folder))
    if options.json:
        print(json.dumps(results, indent=1))
        return
    describe(
        f"On {results['platform']}: floor {results['floor_ms']:.2f} ms, bare floor {results['bare_floor_ms']:.2f} ms",
        results["details"],
    )
    for key, (relation, target) in TARGETS.items():
        if (value := results[key]) is not None:
            met = value <= target if relation == "≤" else value >= target
            print(f"{key:24}{value:8.3g}   target {relation} {target:<5}{'' if met else 'MISSED'}")
    for key in UNTARGETED:
        print(f"{key:24}{results[key]:8.3g}")


main()
