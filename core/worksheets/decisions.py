"""What the instructor decided while marking, and the file beside the master that keeps it.

Each decision names the answer or the files that it was about, so it never passes silently to others that come later.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from core.base.bidi import isolated
from core.base.language import tr
from core.base.limits import RefusedError
from core.document.scene import Document
from core.document.worksheet import MOST_POINTS
from core.saving.atomic import write_atomically
from core.saving.loader import bytes_of
from core.worksheets.responses import Judgement
from core.worksheets.variants import keyed

SUFFIX = ".marks.json"
LONGEST_COMMENT = 2_000
_FORMAT, _VERSION = "regression-lab marks", 1  # not translated


@dataclass(frozen=True)
class Decision:
    """The points or the comment that the instructor gave to one answer."""

    answer: str
    """A digest of the response and its figure."""
    response: str
    """The start of the response, to show if another takes its place."""
    verdict: Judgement | None
    """What the app made of the response at the time."""
    out_of: float
    """What the question was worth at the time."""
    points: float | None = None
    """The points, or None to leave the app's mark."""
    comment: str = ""

    def __post_init__(self) -> None:
        if not 0 <= (self.points or 0) <= self.out_of <= MOST_POINTS:
            raise RefusedError(tr("Give from 0 to {out_of} points.", out_of=f"{self.out_of:g}"))

    @property
    def is_empty(self) -> bool:
        return self.points is None and not self.comment

    def is_about(self, answer: str, verdict: Judgement | None) -> bool:
        return (self.answer, self.verdict) == (answer, verdict)


@dataclass(frozen=True)
class Settlement:
    """The choice of the file that counts in a conflict. Files are known by digests of their answers, not by name."""

    chosen: str
    among: tuple[str, ...]


@dataclass(frozen=True)
class StudentDecisions:
    settlement: Settlement | None = None
    answers: Mapping[str, tuple[Decision, ...]] = field(default_factory=dict)
    """By question key, latest first. Those about other versions of an answer are kept, in case one counts again."""

    def with_decision(self, question: str, decision: Decision) -> "StudentDecisions":
        others = [
            each for each in self.answers.get(question, ()) if not each.is_about(decision.answer, decision.verdict)
        ]
        return replace(self, answers={**self.answers, question: (decision, *others)})


Decisions = Mapping[str, StudentDecisions]
"""All the decisions about one master's students, by the first of `Result.keys`."""


@dataclass(frozen=True)
class _Saved:
    format: str
    version: int
    master: str
    students: dict[str, StudentDecisions]


def _load(path: Path) -> _Saved:
    try:
        saved = msgspec.json.decode(bytes_of(path).removeprefix(b"\xef\xbb\xbf"), type=_Saved)
    except (msgspec.MsgspecError, RecursionError, ValueError, RefusedError):
        raise RefusedError(
            tr(
                "{file}, which keeps your marks and comments, is damaged or cannot be read. Restore it from a "
                "backup, or move it away to start again.",
                file=isolated(path.name),
            )
        ) from None
    if (saved.format, saved.version) != (_FORMAT, _VERSION):
        raise RefusedError(
            tr("{file} was saved by a newer version of Regression Lab. Update the app.", file=isolated(path.name))
        )
    return saved


def master_digest(master: Document) -> str:
    """Returns what tells a master's marks from another's. It is the same for every version of the master."""
    own = master.master or next((each.master for each in master.hand_outs), None)
    return keyed(own.secret if own else "", "marks").hex()[:20]


class MarksFile:
    """The file that keeps the decisions. It is written whole after each one, so a crash loses none."""

    def __init__(self, path: Path, master: str) -> None:
        """`master` is the master's digest."""
        self.path, self._master = path, master
        self._known: tuple[object, Decisions] = None, {}

    @staticmethod
    def beside(master: Document, master_path: Path) -> "MarksFile":
        """Finds the master's marks in its folder, also if it has been renamed or saved under another name since."""
        digest, usual = master_digest(master), master_path.with_name(master_path.stem + SUFFIX)
        if usual.exists() and _load(usual).master == digest:
            return MarksFile(usual, digest)
        for path in sorted(usual.parent.glob(f"*{SUFFIX}")):
            with suppress(RefusedError):
                if _load(path).master == digest:
                    return MarksFile(path, digest)
        own = usual.with_name(f"{master_path.stem} {digest[:6]}{SUFFIX}")
        return MarksFile(own if usual.exists() else usual, digest)

    def _state(self) -> object:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_ino, status.st_mtime_ns, status.st_size
        return None

    def read(self) -> Decisions:
        """Returns the decisions as the file has them now, since another window may have added some."""
        if (state := self._state()) and state != self._known[0]:
            if (saved := _load(self.path)).master != self._master:
                raise RefusedError(tr("{file} holds the marks of another master.", file=isolated(self.path.name)))
            self._known = state, saved.students
        return self._known[1]

    def write(self, decisions: Decisions) -> None:
        content = msgspec.json.encode(_Saved(_FORMAT, _VERSION, self._master, dict(decisions)))
        write_atomically(self.path, [content, b"\n"], tidy=False)
        self._known = self._state(), decisions
