"""A task's own files: the fixtures beside its judge, and those of the starter that an answer must leave alone."""

import hashlib
from pathlib import Path

from .candidate import Candidate
from .checks import require
from .confinement import TASK
from .errors import EvaluatorFault

TESTS, STARTER = TASK / "tests", TASK / "starter"


def fixture(name: str) -> str:
    """The text of a file in the task's `tests` folder."""
    return (TESTS / name).read_text(encoding="utf-8")


def fixtures(folder: str) -> dict[str, str]:
    """The text of each file under a folder of `tests`, by its path there, as `candidate.variant` takes them."""
    return {
        str(path.relative_to(TESTS / folder)): path.read_text(encoding="utf-8")
        for path in _files(TESTS, folder)
    }


def unedited(candidate: Candidate, *patterns: str) -> None:
    """Unmet if a file of the starter that these globs name, or that is in a folder that they name, is changed or gone."""
    sums = "".join(
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(STARTER)}\n"
        for pattern in patterns
        for path in _files(STARTER, pattern)
    )
    ran = candidate.run(["sha256sum", "--check", "--quiet"], stdin=sums, cwd=candidate.repo)
    changed = [line.rpartition(": ")[0] for line in ran.stdout.splitlines()]
    require(ran.code == 0, f"{', '.join(changed[:5])} must stay as in the starter")


def _files(root: Path, pattern: str) -> list[Path]:
    named = (path for match in root.glob(pattern) for path in (match, *match.rglob("*")))
    if not (found := sorted(path for path in named if path.is_file())):
        raise EvaluatorFault(f"{root.name}/{pattern} names no file; correct it in the judge")
    return found
