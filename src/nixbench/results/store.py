"""Where records lie on disk. Plain files are the record, and a trial appears whole or not at all."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from nixbench.errors import InputError
from nixbench.files import remove_tree, sync, write_whole
from nixbench.results.records import SCHEMA_VERSION, RunSummary, TrialResult
from nixbench.results.spending import read_spending, total

ATTEMPTS = "_attempts"


class Versioned(msgspec.Struct):
    schema_version: int = 0


class Stored(Protocol):
    @property
    def schema_version(self) -> int: ...


Record = TypeVar("Record", bound=Stored)


def check_version(record: Stored, path: Path | str) -> None:
    if record.schema_version > SCHEMA_VERSION:
        raise InputError(f"{path}: was written by a later nixbench; upgrade to read it")


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def patch_damage(result: TrialResult) -> str | None:
    patch = Path(result.diff_path)
    if patch.is_file() and file_digest(patch) == result.diff_sha256:
        return None
    return f"{patch}: is not the patch that was recorded; restore it from a copy"


def encode(record: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record)) + b"\n"


def decode(path: Path | str, kind: type[Record]) -> Record:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            data = file.read().decode("utf-8-sig")
        try:
            record = msgspec.json.decode(data, type=kind)
        except msgspec.ValidationError:
            check_version(msgspec.json.decode(data, type=Versioned), path)
            raise
        check_version(record, path)
        return record
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; restore it from a copy") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: is damaged ({error}); restore it, or remove its folder") from None


@dataclass(frozen=True)
class Draft:
    """A trial that is under way."""

    evidence: Path
    """Where its files are written. They count for nothing until they are published."""
    folder: Path
    """Where they will lie then."""
    attempt: int = 1
    kept: Path | None = None
    """An attempt whose grading broke. Its tree is graded again, and the agent doesn't run."""


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def summary_path(self) -> Path:
        return self.path / "summary.json"

    def result(self, task_id: str) -> TrialResult | None:
        folder = self.path / task_id
        return _moved(decode(folder / "result.json", TrialResult), folder) if folder.is_dir() else None

    @contextmanager
    def draft(self, task_id: str) -> Iterator[Draft]:
        evidence, folder = self.path / f".{task_id}.partial", self.path / task_id
        if evidence.exists():
            remove_tree(evidence)
        evidence.mkdir()
        aside = self.path / ATTEMPTS / task_id
        earlier = (len(list(aside.iterdir())) if aside.is_dir() else 0) + folder.is_dir()
        previous = self.result(task_id)
        regraded = previous and previous.error_kind == "evaluator" and not patch_damage(previous)
        try:
            yield (
                Draft(evidence, folder, earlier, kept=folder)
                if regraded
                else Draft(evidence, folder, earlier + 1)
            )
        finally:
            if evidence.exists():
                remove_tree(evidence)

    def publish(self, draft: Draft, result: TrialResult) -> None:
        """Put a trial in its place. An earlier attempt moves aside, and is kept."""
        (draft.evidence / "result.json").write_bytes(encode(result))
        for path in (*draft.evidence.iterdir(), draft.evidence):
            sync(path)
        if draft.kept:
            # The agent's own files stay, so that no kill between these steps can lose its work.
            for name in ("check.log", "score.json", "result.json"):
                (draft.evidence / name).replace(draft.folder / name)
            sync(draft.folder)
            return
        if previous := self.result(result.task_id):
            aside = self.path / ATTEMPTS / result.task_id / str(draft.attempt - 1)
            aside.parent.mkdir(parents=True, exist_ok=True)
            draft.folder.rename(aside)
            write_whole(aside / "result.json", encode(_moved(previous, aside)))
        draft.evidence.rename(draft.folder)
        sync(self.path)

    def write_summary(self, summary: RunSummary) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        write_whole(self.summary_path, encode(summary))

    def summarise(self, outline: RunSummary) -> RunSummary:
        """The summary, brought up to date from the trials' own files."""
        results = [result for task_id in outline.planned if (result := self.result(task_id))]
        counted = [result for result in results if result.outcome != "error"]
        spending = read_spending(self.path) if outline.metadata.spends else {}
        spent = total(spending.values())
        return replace(
            outline,
            complete=len(counted) == len(outline.planned),
            passed=sum(result.passed for result in counted),
            failed=sum(not result.passed for result in counted),
            timeouts=sum(result.outcome == "timeout" for result in counted),
            errors=len(results) - len(counted),
            score=sum(result.score for result in counted),
            max_score=sum(result.max_score for result in results),
            spent_usd=spent.cost_usd,
            spent_is_lower_bound=spent.lower_bound,
            spending=spending,
            tasks=results,
        )


def _moved(result: TrialResult, folder: Path) -> TrialResult:
    """A result names its files, which may have been moved since it was written."""
    return replace(
        result,
        result_dir=str(folder),
        diff_path=str(folder / "diff.patch"),
        workdir=str(folder / "workdir") if (folder / "workdir").is_dir() else None,
        agent=result.agent and replace(result.agent, log_path=str(folder / "agent.log")),
        check=replace(result.check, log_path=str(folder / "check.log")),
    )
