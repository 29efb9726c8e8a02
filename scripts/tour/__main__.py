import json
import os
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import chdir
from pathlib import Path

from core.base.catalogues import catalogue_named
from core.base.language import use_catalogue

LAPTOP, SMALLEST = "1280x720", "900x440"
_FRAME_WIDTH, _FRAME_HEIGHT = 10, 30


def _arguments():
    parser = ArgumentParser("python -m scripts.tour", description=sys.modules[__package__].__doc__)
    parser.add_argument("language", help="a language's code, or a .mo file such as the made-up language's")
    parser.add_argument("parts", nargs="*", help="the parts of the tour, such as steps or marking (default: all)")
    parser.add_argument("--full", action="store_true", help="try every control, lesson, example and worksheet")
    parser.add_argument("--sizes", nargs="+", default=[LAPTOP, SMALLEST], help="of the window (default: %(default)s)")
    parser.add_argument("--theme", default="light", choices=["light", "dark", "contrast"])
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="save a picture of every stop there")
    return parser.parse_args()


def _start_qt(sizes, folder):
    """Starts Qt with no display, and with a screen for each size that has just room for a window of that size."""
    screens = [
        {"name": f"{width}x{height}", "x": 4000 * place, "y": 0, "logicalDpi": 96, "logicalBaseDpi": 96}
        | {"width": width + _FRAME_WIDTH, "height": height + _FRAME_HEIGHT}
        for place, (width, height) in enumerate(sizes)
    ]
    (folder / "screens.json").write_text(json.dumps({"windowFrameMargins": False, "screens": screens}))
    os.environ["QT_QPA_PLATFORM"] = "offscreen:configfile=screens.json"  # A whole path may hold a colon.
    from PySide6.QtCore import QSettings, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    qInstallMessageHandler(lambda _kind, _context, text: text.startswith("This plugin") or print(text, file=sys.stderr))
    with chdir(folder):
        app = QApplication(["tour"])
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    return app


def main():
    arguments = _arguments()
    sys.stdout.reconfigure(encoding="utf-8")
    use_catalogue(catalogue := catalogue_named(arguments.language))
    sizes = [tuple(map(int, size.split("x"))) for size in arguments.sizes]
    # Windows cannot delete a file that the window still holds open.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        app = _start_qt(sizes, Path(folder))
        # These translate their constants as they are imported, so they come after the choice of language.
        from scripts.tour.route import PARTS, SIZED_BY_THE_WINDOW
        from scripts.tour.tour import Tour

        tour = Tour(app, catalogue, Path(folder), arguments.full, arguments.theme, arguments.pictures)
        for size in sizes:
            screen = next(each for each in app.screens() if each.name() == "{}x{}".format(*size))
            is_smallest = size == min(sizes)
            parts = [PARTS[name] for name in arguments.parts or PARTS]
            wanted = [part for part in parts if is_smallest or arguments.full or part in SIZED_BY_THE_WINDOW]
            tour.go(screen, size, wanted, is_smallest)
    for (kind, place, text), stops in tour.faults.items():
        print(f"{kind}: {text!r} in {place}, at {stops[0]}" + (f" and {len(stops) - 1} more" if stops[1:] else ""))
    print(f"{tour.stops} stops, {len(tour.faults)} faults")
    app.shutdown()
    return 1 if tour.faults else 0


sys.exit(main())
