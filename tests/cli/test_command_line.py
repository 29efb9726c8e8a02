import json
import os
import subprocess
import sys

import pytest

import resources
from core.document.conceal import with_hidden
from core.document.scene import Document
from core.library import examples
from core.saving.writer import save_document
from main import main

ROOT = resources.ROOT.parent
PENGUINS = str(ROOT / "resources" / "data" / "penguins.csv")


@pytest.fixture
def run(capsys):
    def call(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


def python(*arguments, **environment):
    bare = {
        key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=ROOT,
        env=bare | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )


def test_report_gives_the_penguins_slopes_as_json_and_text(run):
    report = json.loads(run("report", PENGUINS, "--group", "species", "--json")[1])
    slopes = {group["name"]: round(group["fit"]["coefficients"][1], 3) for group in report["groups"]}
    assert slopes == {"Adelie": 0.179, "Chinstrap": 0.222, "Gentoo": 0.205}
    assert (round(report["simpson"]["pooled_slope"], 3), report["simpson"]["verdict"]) == (-0.085, "reversal")
    assert "Bill depth = 20.89 − 0.08502 Bill length" in run("report", PENGUINS)[1]


def test_report_adds_a_row_for_each_point(run, tmp_path):
    (table := tmp_path / "t.csv").write_text("x,y\n" + "".join(f"{x},{x % 7}\n" for x in range(20_000)))
    points = json.loads(run("report", table, "--points", "--json")[1])["points"]
    assert (len(points), sum(point["leverage"] for point in points)) == (20_000, pytest.approx(2))
    assert run("report", table, "--points")[1].splitlines()[-1].split()[:2] == ["19999", "0"]


def test_a_points_row_keeps_its_time_its_digits_and_a_leverage_short_of_one(run, tmp_path):
    times = "2026-01-01 10:00:00.1", "2026-01-01 10:00:00.2", "2026-01-01 10:00:00.4", "2026-01-02 10:00:00.5"
    (table := tmp_path / "t.csv").write_text("t,y\n" + "".join(f"{t},{10**9 + y}\n" for y, t in enumerate(times)))
    x, y, _, _, leverage, *_ = run("report", table, "--points")[1].splitlines()[-1].split()
    assert (x, y) == ("2026-01-02T10:00:00.500", "1000000003")
    assert 0.999999 < float(leverage) < 1


def test_report_lists_skipped_rows_and_succeeds_with_no_fit(run, tmp_path):
    (table := tmp_path / "t.csv").write_text("x,y\n1,2\n1,NA\n1,3\n")
    status, out, _ = run("report", table)
    assert status == 0
    assert "needs 2 points" in out
    assert "line 3" in out


def test_report_is_the_answer_key_of_a_chosen_scene(run, tmp_path):
    save_document(
        Document.of(examples.first_sample(), with_hidden(examples.five_points(), "fit", True)),
        path := tmp_path / "d.reglab",
    )
    assert json.loads(run("report", path, "--scene", "2", "--json")[1])["fit"]["coefficients"] == [-0.2, 2.4]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["report", "missing.csv"], 1, "cannot be read"),
        (["report", PENGUINS, "--degree", "31"], 1, "0 to 30"),
        (["report", PENGUINS, "--degree", "0", "--no-intercept"], 1, "nothing to fit"),
        (["report", PENGUINS, "--y", "score"], 1, "score"),
        (["export", PENGUINS, PENGUINS], 1, "input file"),
        (["export", PENGUINS, "out.png", "--topic", "cats"], 1, "simpson"),
        (["export", PENGUINS, "no/such/folder.md"], 1, "Could not write"),
        (["simulate", "--truth", "1,2", "--sigma", "-1"], 1, "negative"),
        (["simulate", "--truth", "1,nan"], 1, "1e100"),
        (["simulate", "--truth", "1,2", "--repeats", "100001"], 1, "100,000"),
        (["simulate", "--truth", "1,2", "--n", "1000000", "--repeats", "9999"], 1, "points in all"),
        (["export", PENGUINS, "out.docx"], 2, ".png"),
        (["report"], 2, "FILE"),
    ],
)
def test_refusals_are_one_plain_line(run, arguments, status, words):
    found, out, error = run(*arguments)
    assert (found, out) == (status, "")
    assert words in error
    assert status == 2 or error.count("\n") == 1


def test_simulate_is_seeded_and_summarises_repeats(run):
    call = "simulate", "--truth", "-1,2", "--n", "5", "--seed"
    sample = run(*call, 7)[1]
    assert sample == run(*call, 7)[1] != run(*call, 8)[1]
    assert [line.split(",")[0] for line in sample.split()] == ["x", "0.0", "2.5", "5.0", "7.5", "10.0"]
    summary = json.loads(run(*call, 7, "--repeats", 20_000)[1])
    assert summary["mean_coefficients"] == pytest.approx([-1, 2], abs=0.02)
    assert summary["sd_coefficients"][1] == pytest.approx(62.5**-0.5, rel=0.02)
    assert summary["coverage"] == pytest.approx([0.95, 0.95], abs=0.006)
    assert (summary["mean_sigma2_unbiased"], summary["mean_sigma2_mle"]) == pytest.approx((1, 0.6), abs=0.02)


def test_report_imports_no_qt_and_writes_utf8_anywhere():
    program = f"import main, sys; main.main(['report', {PENGUINS!r}]); sys.exit('PySide6' in sys.modules)"
    done = python("-c", program, PYTHONIOENCODING="ascii")
    assert (done.returncode, "σ" in done.stdout) == (0, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_in_one_line():
    done = python("main.py")
    assert (done.returncode, done.stderr.count("\n"), "no display" in done.stderr) == (1, 1, True)


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_figures_need_no_display(tmp_path, suffix, start):
    done = python(
        "main.py",
        "export",
        PENGUINS,
        out := tmp_path / f"figure.{suffix}",
        "--group",
        "3",
        "--topic",
        "Simpson's paradox",
    )
    assert (done.returncode, done.stderr) == (0, "Skipped 2 rows; `regression-lab report` lists them.\n")
    assert out.read_bytes().startswith(start)
    assert suffix != "svg" or all(
        words in out.read_text(encoding="utf-8") for words in ("Chinstrap", "0.08502 Bill length")
    )
