"""Read what a folder claims, and check that it is whole: each planned run, trial and attempt, and summaries that agree."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import replace

from nixbench.corpus.digest import corpus_digest
from nixbench.corpus.task import AGENT_SECONDS
from nixbench.errors import InputError
from nixbench.report.load import SAFE_NAME
from nixbench.report.verified import fingerprint
from nixbench.results.records import RunSummary, TrialResult
from nixbench.results.spending import JOURNAL
from nixbench.results.store import ATTEMPTS, RunFolder, decode, patch_damage
from nixbench.study.plan import Plan
from nixbench.study.stored import read_study
from nixbench.text import count, first_few
from nixbench.verify.folder import SafeParts
from nixbench.verify.objections import Objections

OUTLINE = ("run_id", "study_id", "created_at", "metadata", "planned", "rest_of_board")
TOTALS = ("complete", "passed", "failed", "timeouts", "errors", "score", "max_score")
GRACE_SECONDS = 10


@dataclass(frozen=True, eq=False)
class ClaimedRun:
    path: Path
    plan: Plan
    summary: RunSummary
    """Made anew from the plan and the trials' own files."""
    fingerprint: str
    origins: list[str] = field(default_factory=list)
    """For a regrade: the id of the run that it grades again, and so on back to the agent's own."""

    @cached_property
    def trials(self) -> dict[str, TrialResult]:
        return {result.task_id: result for result in self.summary.tasks}


def read_claims(parts: SafeParts, objections: Objections) -> list[ClaimedRun]:
    runs, unplanned = list[ClaimedRun](), set(parts.runs)
    copies = Counter(path.parent.name for path in parts.plans) + Counter(path.name for path in parts.runs)
    for path in parts.plans:
        study_id = path.parent.name
        try:
            study = read_study(path)
        except InputError as error:
            objections.problem(study_id, str(error))
            continue
        planned = [(run_id, plan) for plan in study.plans for run_id in plan.run_ids]
        if not all(SAFE_NAME.fullmatch(name) for run_id, plan in planned for name in (run_id, *plan.tasks)):
            objections.problem(study_id, f"{path}: its run or task ids are not plain names")
            continue
        for run_id, plan in planned:
            folder = study.run(run_id).path
            if folder not in parts.runs:
                state = "can't be read safely" if folder in parts.refused else "is missing"
                objections.problem(
                    study_id, f"{folder}: this planned run {state}, so the rest may be a selection"
                )
            elif copies[study_id] > 1 or copies[run_id] > 1 or folder not in unplanned:
                objections.problem(study_id, f"{folder}: the run or its study is there twice; keep one copy")
            elif run := _read_run(folder, plan, objections):
                runs.append(run)
            unplanned.discard(folder)
    for folder in sorted(unplanned):
        objections.problem("", f"{folder}: no plan in {folder.parent / 'studies'} has this run")
    by_id = {run.path.name: run for run in runs}
    for run in runs:
        for fault in _trace_lineage(run, by_id):
            objections.problem(run.plan.study_id, fault)
    return runs


def _read_run(folder: Path, plan: Plan, objections: Objections) -> ClaimedRun | None:
    try:
        files, stored = fingerprint(folder), decode(folder / "summary.json", RunSummary)
        run = ClaimedRun(folder, plan, RunFolder(folder).summarise(plan.outline(folder.name)), files)
        faults = [*_summary_faults(run, stored), *_trial_faults(run), *_journal_faults(run, objections)]
    except (InputError, OSError) as error:
        objections.problem(plan.study_id, str(error))
        return None
    for fault in faults:
        objections.problem(plan.study_id, fault)
    if aside := sum(result.attempt - 1 for result in run.summary.tasks):
        objections.remark(
            f"{folder}: {count(aside, 'attempt')} ended in an error, by the submitter's word, and didn't count"
        )
    is_filed_right = all(Path(result.result_dir).name == result.task_id for result in run.summary.tasks)
    return run if is_filed_right else None


def _summary_faults(run: ClaimedRun, stored: RunSummary) -> Iterator[str]:
    """Reports count the summary's copies, so those must be what is verified."""
    made, about, path = run.summary, run.plan.metadata, run.path / "summary.json"
    bills = ("spending", "spent_usd") if (run.path / JOURNAL).exists() or stored.spending else ()
    if odd := [name for name in (*OUTLINE, *TOTALS, *bills) if getattr(stored, name) != getattr(made, name)]:
        yield f"{path}: differs from its plan and its trials in {', '.join(odd)}"
    if list(map(_without_paths, stored.tasks)) != list(map(_without_paths, made.tasks)):
        yield f"{path}: its copies of the results differ from the trials' own files"
    repeated = {
        "agent_id": run.plan.agent.id,
        "model": about.config.model,
        "effort": about.config.effort,
        "network": about.config.network,
        "corpus_digest": corpus_digest(task.digest for task in run.plan.tasks.values()),
        "study_runs": about.study_runs and len(run.plan.run_ids),
    }
    if odd := [name for name, value in repeated.items() if getattr(about, name) != value]:
        yield f"{run.path}: its plan disagrees with itself on {', '.join(odd)}"


def _without_paths(result: TrialResult) -> TrialResult:
    agent, check = (each and replace(each, log_path="") for each in (result.agent, result.check))
    return replace(result, result_dir="", diff_path="", workdir=None, agent=agent, check=check)


def _trial_faults(run: ClaimedRun) -> Iterator[str]:
    planned, trials, about = run.summary.planned, run.trials, run.plan.metadata
    if lacking := [name for name in planned if name not in trials]:
        yield f"{run.path}: has no trial of {first_few(lacking)}; `nixbench resume` runs what is missing"
    folders = [*run.path.glob("*/"), *run.path.glob(f"{ATTEMPTS}/*")]
    if others := sorted({each.name for each in folders} - {*planned, ATTEMPTS}):
        yield f"{run.path}: has {first_few(others)}, which its plan doesn't"
    for result in run.summary.tasks:
        folder = Path(result.result_dir)
        task = planned[folder.name]
        wanted = {
            "task_id": folder.name,
            "task_digest": task.digest,
            "max_score": task.max_score,
            "agent_id": about.agent_id,
            "isolation": about.config.isolation,
            "passed": result.outcome == "pass",
        }
        if odd := [name for name, value in wanted.items() if getattr(result, name) != value]:
            yield f"{folder}: its result disagrees with itself or its plan on {', '.join(odd)}"
        if result.outcome == "error":
            yield f"{folder}: ended in an error, and so has no verdict; `nixbench resume` runs it again"
        if damage := patch_damage(result):
            yield damage
        limit = about.config.timeout_seconds or AGENT_SECONDS.get(task.suite, 0)
        if (
            result.agent
            and not result.agent.timed_out
            and result.agent.duration_seconds > limit + GRACE_SECONDS
        ):
            yield f"{folder}: the agent worked past its limit of {limit:g} s, and is not recorded as timed out"
        yield from _attempt_faults(run.path / ATTEMPTS / folder.name, result)


def _attempt_faults(aside: Path, result: TrialResult) -> Iterator[str]:
    found = {each.name for each in aside.glob("*")}
    if result.attempt != len(found) + 1 or found != {str(number + 1) for number in range(len(found))}:
        yield f"{aside}: has {count(len(found), 'earlier attempt')}, and the result is attempt {result.attempt}"
        return
    for name in sorted(found):
        earlier = decode(aside / name / "result.json", TrialResult)
        if not (earlier.idle or (earlier.outcome == "error" and earlier.error_kind != "evaluator")):
            yield f"{aside / name}: was set aside though its tree could be graded, which is a second try"


class _Request(msgspec.Struct):
    id: str


class _JournalLine(msgspec.Struct):
    task_id: str
    attempt: int
    charge: _Request


def _journal_faults(run: ClaimedRun, objections: Objections) -> Iterator[str]:
    """The bill names the attempt that made each request."""
    requests: dict[tuple[str, int], set[str]] = {}
    for line in (run.path / JOURNAL).read_bytes().splitlines() if (run.path / JOURNAL).exists() else ():
        with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            entry = msgspec.json.decode(line, type=_JournalLine)
            requests.setdefault((entry.task_id, entry.attempt), set()).add(entry.charge.id)
    trials = run.trials
    for (task_id, attempt), ids in requests.items():
        if not (result := trials.get(task_id)) or attempt > result.attempt:
            yield f"{run.path / JOURNAL}: has requests of attempt {attempt} at {task_id}, which is not there"
        elif attempt == result.attempt and result.wire and len(ids) > sum(result.wire.statuses.values()):
            objections.remark(
                f"{result.result_dir}: was begun before, in an attempt that was interrupted or removed"
            )


def _trace_lineage(run: ClaimedRun, by_id: Mapping[str, ClaimedRun]) -> Iterator[str]:
    """Fills in `origins`, and gives the faults. A regrade takes its origin's place in a row, so it must be the same work."""
    if not (origin_id := run.summary.metadata.regraded_from):
        return
    chain = [run]
    while (earlier := by_id.get(chain[-1].summary.metadata.regraded_from or "")) and earlier not in chain:
        chain.append(earlier)
    run.origins.extend(each.path.name for each in chain[1:])
    if chain[-1].summary.metadata.regraded_from:
        yield f"{run.path}: is a regrade, and the run in which the agent worked is not here; send {origin_id} too"
        return
    origin, config = chain[1], run.plan.agent.config
    allowed = (origin.plan.agent.config, replace(origin.plan.agent.config, isolation="none"))
    if run.plan.agent.id != origin.plan.agent.id or config not in allowed:
        yield f"{run.path}: has another agent than {origin_id}, of which it is a regrade"
    before = origin.trials
    if odd := [
        name
        for name, result in run.trials.items()
        if name not in before or _work(result) != _work(before[name])
    ]:
        yield f"{run.path}: is not the work of {origin_id}, of which it is a regrade, on {first_few(odd)}"


def _work(result: TrialResult) -> object:
    return result.diff_sha256, result.problem_digest, result.wire, result.usage, _without_paths(result).agent
