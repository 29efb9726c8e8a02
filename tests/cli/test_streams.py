import errno
import os
import subprocess
import sys

import pytest

import resources
from main import main

ROOT = resources.ROOT.parent
CARS = str(resources.ROOT / "data" / "cars.csv")


def printing_to(stdout, *arguments):
    done = subprocess.run(
        [sys.executable, ROOT / "main.py", *arguments], stdout=stdout, stderr=subprocess.PIPE, text=True, timeout=60
    )
    return done.returncode, done.stderr


@pytest.mark.parametrize("arguments", [["--help"], ["simulate", "--truth", "1,2", "--n", "5000"]])
def test_a_closed_pipe_ends_a_command_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        assert printing_to(pipe, *arguments) == (0, "")


@pytest.mark.parametrize(("code", "status", "lines"), [(errno.EINVAL, 0, 0), (errno.ENOSPC, 1, 1)])
def test_windows_closed_pipe_is_quiet_and_a_full_disk_is_one_line(code, status, lines, tmp_path, capsys, monkeypatch):
    def fail(_text):
        raise OSError(code, os.strerror(code))

    with (tmp_path / "out").open("w") as out, monkeypatch.context() as patch:
        patch.setattr(out, "write", fail)
        patch.setattr(sys, "stdout", out)
        assert main(["report", CARS]) == status
    assert len(capsys.readouterr().err.splitlines()) == lines


def test_commands_work_with_no_streams_as_under_a_windowed_launcher(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    calls = ["export", CARS, str(out := tmp_path / "fit.md")], ["report", CARS], ["report", "absent.csv"]
    statuses = list(map(main, calls))
    sys.stdout.close()
    sys.stderr.close()
    assert statuses == [0, 0, 1]
    assert "3.932" in out.read_text(encoding="utf-8")


def test_ctrl_c_ends_a_command_quietly(capsys, monkeypatch):
    def interrupted(_path):
        raise KeyboardInterrupt

    monkeypatch.setattr("core.tables.loading.reading._read_bytes", interrupted)
    assert main(["report", CARS]) == 130
    assert tuple(capsys.readouterr()) == ("", "")
