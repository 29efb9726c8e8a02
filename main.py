"""The command line: parse and dispatch. Qt is imported only for a window or a figure."""

import importlib
import io
import os
import sys
from pathlib import Path

from cli.arguments import parse
from core.base.limits import RefusedError


def main(argv: list[str] | None = None) -> int:
    # The matrices here are thin. More threads only cost start-up time and fight the window for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        if arguments.command is None:
            from gui.shell.app import run

            return run(Path(arguments.file) if arguments.file else None)
        importlib.import_module(f"cli.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except RefusedError as refusal:
        print("regression-lab:", *"".join(c if c.isprintable() else " " for c in str(refusal)).split(), file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()  # a bundle unpacks a workbook by starting itself again
    sys.exit(main())
