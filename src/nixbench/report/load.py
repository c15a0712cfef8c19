"""Read every run under a folder, at any depth, so that folders from several machines merge by copying."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from nixbench.errors import InputError
from nixbench.report.foreign import read_foreign
from nixbench.report.recheck import read_trials, recheck
from nixbench.report.runs import Results, Run, Trial
from nixbench.report.studies import in_their_studies
from nixbench.results.records import PlannedTask, RunMetadata
from nixbench.results.spending import Spending, read_spending
from nixbench.results.store import ATTEMPTS, Versioned, check_version

RUN_NAME = re.compile(r"\d{8}T\d{6}Z-[0-9a-f]{8}")
NOT_RUNS = ("studies", "_showcase")
SAFE_NAME = re.compile(r"\w[\w.-]{0,127}", re.ASCII)


class _Summary(msgspec.Struct, kw_only=True):
    schema_version: int
    run_id: str
    study_id: str
    created_at: str
    complete: bool
    metadata: RunMetadata
    planned: msgspec.Raw
    rest_of_board: msgspec.Raw = msgspec.Raw(b"{}")
    spending: dict[str, Spending] | None = None
    tasks: list[Trial]


def load_results(folder: Path) -> Results:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is not a folder; give --results-dir a folder of results")
    reader, found = _RunReader(), dict[str, Run]()
    unread: set[str] = set()
    for place in reader.run_folders(folder) if folder.exists() else ():
        if run := reader.read(place):
            known = found.get(run.id)
            # Of two copies of one run, the one that got further.
            if known is None or _how_far(run) > _how_far(known):
                found[run.id] = run
        else:
            unread.add(place.name)
    runs = sorted(found.values(), key=lambda run: (run.created_at, run.id))
    differing = recheck(folder, runs)
    runs, lacking = in_their_studies(runs, folder, unread)
    return Results(runs, [*reader.problems, *differing], lacking)


def _how_far(run: Run) -> tuple[int, bool]:
    has_evidence = any((run.path / task_id).is_dir() for task_id in run.trials)
    return sum(trial.outcome != "error" for trial in run.trials.values()), has_evidence


class _RunReader:
    def __init__(self) -> None:
        self.problems: list[str] = []
        self._plans: dict[tuple[bytes, bytes], tuple[dict[str, PlannedTask], ...]] = {}
        self._decoder = msgspec.json.Decoder(_Summary)

    def run_folders(self, root: Path) -> Iterator[Path]:
        def unreadable(error: OSError) -> None:
            self.problems.append(f"{error.filename}: {error.strerror}; skipped")

        pending = [root]
        while pending:
            folder = pending.pop()
            if RUN_NAME.fullmatch(folder.name) or (
                folder != root and os.path.lexists(folder / "summary.json")
            ):
                yield folder
                continue
            _, inner, _ = next(os.walk(folder, onerror=unreadable), ("", [], []))
            wanted = (
                folder / name
                for name in sorted(inner, reverse=True)
                if name not in NOT_RUNS and name[0] != "."
            )
            # A linked folder is followed at the top only, so that a loop of links ends.
            pending += [path for path in wanted if folder == root or not path.is_symlink()]

    def read(self, folder: Path) -> Run | None:
        path = folder / "summary.json"
        try:
            run = self._parse(path.read_bytes().decode("utf-8-sig"), folder)
            # These names become paths, in the results and on the site.
            if (
                not all(map(SAFE_NAME.fullmatch, (run.id, *(run.board if run.foreign else ()))))
                or not run.planned
            ):
                raise msgspec.ValidationError("its run or task ids are missing or are not plain names")
        except OSError as error:
            self.problems.append(
                f"{path}: {error.strerror}; the run is skipped. `nixbench resume` writes it again"
            )
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            self.problems.append(
                f"{path}: is damaged ({error}); the run is skipped. `nixbench resume` writes it again"
            )
        except InputError as error:
            self.problems.append(str(error))
        else:
            return run
        return None

    def _parse(self, data: str, folder: Path) -> Run:
        try:
            summary = self._decoder.decode(data)
        except msgspec.ValidationError:
            version = msgspec.json.decode(data, type=Versioned)
            if '"planned"' not in data and '"problem_digest"' not in data:
                return read_foreign(data, folder)
            check_version(version, folder / "summary.json")
            raise
        check_version(summary, folder / "summary.json")
        # Runs of one board share one plan.
        if (key := (bytes(summary.planned), bytes(summary.rest_of_board))) not in self._plans:
            own, rest = (msgspec.json.decode(part, type=dict[str, PlannedTask]) for part in key)
            if not all(map(SAFE_NAME.fullmatch, rest | own)):
                raise msgspec.ValidationError("its task ids are not plain names")
            self._plans[key] = own, rest | own
        planned, board = self._plans[key]
        listed = summary.tasks
        if not summary.complete:
            listed, damaged = read_trials(folder, planned)
            self.problems += [f"{problem}; its trial is skipped" for problem in damaged]
        trials = {trial.task_id: trial for trial in listed if trial.task_id in planned}
        spending = summary.spending
        # An incomplete run may have been killed since, and earlier releases left set-aside attempts out.
        if summary.metadata.spends and (
            not summary.complete or (spending is None and (folder / ATTEMPTS).is_dir())
        ):
            spending = {**(spending or {}), **read_spending(folder)}
        return Run(
            id=summary.run_id,
            study_id=summary.study_id,
            path=folder,
            created_at=summary.created_at,
            metadata=summary.metadata,
            planned=planned,
            board=board,
            trials=trials,
            spending=spending or {},
            complete=len(trials) == len(planned)
            and all(trial.outcome != "error" for trial in trials.values()),
        )
