"""The command line's entry point. It imports Qt only for a window or a figure."""

import errno
import importlib
import io
import os
import sys
from pathlib import Path

from cli.language import take_language
from core.base.limits import RefusedError


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # A windowed launcher gives no streams.
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _dispatch(argv: list[str]) -> int:
    try:
        language, argv = take_language(argv)
        from cli.arguments import parse  # Its help is translated as it is imported.

        arguments = parse(argv)
        if arguments.command is None:
            from gui.shell.app import run

            return run(Path(arguments.file) if arguments.file else None, language)
        importlib.import_module(f"cli.{arguments.command.replace('-', '_')}").run(arguments)
        return 0
    finally:
        sys.stdout.flush()


def _print_error(problem: object) -> int:
    print("regression-lab:", *"".join(c if c.isprintable() else " " for c in str(problem)).split(), file=sys.stderr)
    return 1


def main(argv: list[str] | None = None) -> int:
    # The matrices here are thin. More threads only cost start-up time and fight the window for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
    try:
        return _dispatch(sys.argv[1:] if argv is None else argv)
    except RefusedError as refusal:
        return _print_error(refusal)
    except KeyboardInterrupt:
        return 130  # A shell reports Ctrl+C with this code.
    except OSError as error:
        from core.base.os_errors import why_failed  # Its messages are translated as it is imported.

        if error.filename:
            return _print_error(f"{error.filename}: {why_failed(error)}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Otherwise Python fails again at exit.
        # The reader, such as `head`, has seen enough. Windows calls that an invalid argument.
        return 0 if error.errno in (errno.EPIPE, errno.EINVAL) else _print_error(why_failed(error))


if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()  # a bundle unpacks a workbook by starting itself again
    sys.exit(main())
