import pytest

from core.base.limits import RefusedError
from core.saving import in_use
from core.saving.atomic import write_atomically
from tests.scanner import scanning


def test_writing_waits_for_a_scanner_to_let_go(tmp_path, monkeypatch):
    (path := tmp_path / "work.reglab").write_bytes(b"old")
    with scanning(path, monkeypatch, for_seconds=0.3):
        write_atomically(path, [b"new"])
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"new", [path])


def test_a_file_that_stays_open_is_left_whole_and_the_message_says_what_to_close(tmp_path, monkeypatch):
    (path := tmp_path / "fit.csv").write_bytes(b"old")
    refusal = pytest.raises(RefusedError, match=r"fit\.csv: another program has it open\. Close it")
    with scanning(path, monkeypatch, for_seconds=1.5), refusal:
        write_atomically(path, [b"new"])
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_another_failure_is_not_waited_for(tmp_path, monkeypatch):
    monkeypatch.setattr(in_use, "sleep", pytest.fail)
    with pytest.raises(FileNotFoundError):
        in_use.retry_while_locked((tmp_path / "absent").unlink)
