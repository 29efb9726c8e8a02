"""Measures the real window side by side with its peers."""

import argparse
import compileall
import json
import os
import sys
import tempfile
from pathlib import Path


def describe(name, value, depth=0):
    if isinstance(value, dict) and any(isinstance(each, dict) for each in value.values()):
        print("  " * depth + str(name))
        for key, each in value.items():
            describe(key, each, depth + 1)
    else:
        text = ", ".join(f"{key} {each:.3g}" for key, each in value.items()) if isinstance(value, dict) else value
        print(f"{'  ' * depth}{name}: {text}")


def main():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy reads this when it is imported, as it is on the next line.
    from scripts.benchmarks.measures import MEASURES, Run

    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the headline figures")
    parser.add_argument("--only", action="append", choices=MEASURES, metavar="KEY", help="just this figure; repeatable")
    parser.add_argument("--baseline", type=Path, metavar="FOLDER", help="another checkout, to compare marking with")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    for package in ("cli", "core", "gui"):  # as an install has them, and as the peers are
        compileall.compile_dir(package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        # Not the user's preferences or recovery files.
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        results = Run(options.quick, Path(folder), options.baseline).results(options.only)
    if options.json:
        print(json.dumps(results, indent=1))
        return
    heading = "Details"
    if "floor_ms" in results:
        heading = "On {platform}: floor {floor_ms:.2f} ms, bare floor {bare_floor_ms:.2f} ms".format_map(results)
    describe(heading, results["details"])
    for key, measure in MEASURES.items():
        if (value := results.get(key)) is not None:
            print(f"{key:26}{value:8.4g}   {measure.verdict(value)}".rstrip())


main()
