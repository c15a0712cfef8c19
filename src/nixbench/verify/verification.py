"""The whole check of a folder, and the record of the runs that pass it."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from nixbench.authoring.releases import pinned_digest
from nixbench.corpus.corpus import Corpus
from nixbench.corpus.task_digest import task_digest
from nixbench.errors import InputError
from nixbench.report.verified import forget_verified, note_verified, verified_trials
from nixbench.results.identity import marks
from nixbench.results.records import TrialResult
from nixbench.results.store import patch_damage
from nixbench.sandbox.job import Stop
from nixbench.sources.pins import pins
from nixbench.study.pool import work_through
from nixbench.text import count, first_few
from nixbench.trial.sources import Sources
from nixbench.trial.workshop import WorkshopSettings, open_workshop
from nixbench.verify.claims import ClaimedRun, read_claims
from nixbench.verify.folder import find_safe_parts
from nixbench.verify.matches import ShippedAnswers
from nixbench.verify.objections import Objections
from nixbench.verify.regrading import Regraded, regrade_claim, within_own
from nixbench.verify.wire import wire_faults

UNPROVEN = (
    "that the model wrote the patches: the records of the wire are the submitter's, and no provider signs them",
    "that the agent was sandboxed, or saw no answer: an answer that was copied and then changed passes",
    "that these are all the studies that were run, or that no trial was removed with its traces and run again",
    "times, dates, tokens, costs, labels, and the errors for which attempts were set aside",
)
CHANCE_CHARACTERS = 100
"""An honest agent can write a fix of about a line exactly as its author did."""
VERDICT = ("outcome", "score", "criteria", "unjudged", "problem_digest")
Trial = tuple[ClaimedRun, TrialResult]


@dataclass(frozen=True, kw_only=True)
class VerifySettings:
    sources: Sources
    jobs: int = 1
    only_new: bool = False
    """Pass over the studies that this machine has verified as they are."""
    accept_matches: bool = False
    on_progress: Callable[[int, int], None] = lambda done, total: None


class Verification(msgspec.Struct, frozen=True, kw_only=True):
    ok: bool
    problems: list[str]
    remarks: list[str]
    unproven: Sequence[str] = UNPROVEN
    trials: int
    """Those that were graded again."""
    verified_runs: list[str]


def verify_results(folder: Path, corpus: Corpus, settings: VerifySettings) -> Verification:
    """Writes nothing in the folder."""
    objections = Objections(folder)
    runs = every = read_claims(find_safe_parts(objections), objections)
    if not (runs or objections.problems):
        raise InputError(f"{folder}: has no runs; name a folder of results")
    if settings.only_new:
        new = {run.plan.study_id for run in runs if verified_trials(run.path) is None}
        runs = [run for run in runs if run.plan.study_id in new]
    for run in runs:
        for fault in wire_faults(run):
            objections.problem(run.plan.study_id, fault)
        if said := marks(run.plan.agent.config):
            objections.remark(f"{run.path}: is marked {', '.join(said)}")
    for plan in {(run.plan.study_id, *run.plan.tasks): run.plan for run in runs}.values():
        suites = {task.suite for task in plan.tasks.values()}
        if rest := [task.id for task in corpus.tasks if task.suite in suites and task.id not in plan.tasks]:
            objections.remark(
                f"study {plan.study_id} leaves out {count(len(rest), 'task')} of its suites: {first_few(rest)}"
            )
    trials = list(_gradable(runs, every, corpus, settings.sources, objections))
    if trials:
        _regrade(trials, corpus, settings, objections)
    studies = {run.path.name: run.plan.study_id for run in every}
    verified = [
        run
        for run in runs
        if not any(objections.by_study[studies.get(name, "")] for name in (run.path.name, *run.origins))
    ]
    for run in verified:
        note_verified(run.path, run.fingerprint, [result.task_id for owner, result in trials if owner is run])
    return Verification(
        ok=not objections.problems,
        problems=objections.problems,
        remarks=objections.remarks,
        trials=len(trials),
        verified_runs=[run.path.name for run in verified],
    )


def _gradable(
    runs: Sequence[ClaimedRun],
    every: Sequence[ClaimedRun],
    corpus: Corpus,
    sources: Sources,
    objections: Objections,
) -> Iterator[Trial]:
    """The trials that this machine's tasks can grade. Any that is not on the release's digest is a problem."""
    tasks = {task.id: task for task in corpus.tasks}
    hashes = {name: pin.nar_hash for name, pin in pins().items()}
    released = functools.cache(lambda name: task_digest(tasks[name], hashes) if name in tasks else None)
    here = functools.cache(
        lambda name: sources.digest(tasks[name]) if tasks[name].sources or tasks[name].rig else released(name)
    )
    if runs and corpus.releases.get(corpus.version) != pinned_digest(corpus):
        objections.problem(
            "",
            f"{corpus.path}: these tasks are no released corpus, so no digest can be held against them; "
            "verify with a release, or record one with `nixbench corpus id --set-version`",
        )
        objections.by_study.update({run.plan.study_id: 1 for run in runs})
    current = {
        (origin, name)
        for run in every
        for name, task in run.summary.planned.items()
        if task.digest == released(name)
        for origin in run.origins
    }
    for run in runs:
        faults: dict[str, list[str]] = {}
        about = run.plan.metadata
        for name, planned in run.plan.tasks.items():
            result, task = run.trials.get(name), tasks.get(name)
            if planned.digest != released(name) and result and (run.path.name, name) not in current:
                faults.setdefault(
                    f"digests that are not those of the released {corpus.id} {corpus.version}; "
                    "`nixbench regrade --all` with that release, on the pinned sources, brings them up to date",
                    [],
                ).append(name)
            if not (task and result and planned.digest in (released(name), here(name))):
                continue
            if (planned.suite, planned.max_score, about.corpus_id) != (task.suite, task.max_score, corpus.id):
                faults.setdefault("another corpus, suite or top score than the task's own", []).append(name)
            if about.private and not corpus.private:
                faults.setdefault("the mark of a private corpus, which this one is not", []).append(name)
            if sources.missing(task) or planned.digest != here(name):
                faults.setdefault(
                    "trials that need the pinned sources here; run `nixbench setup`", []
                ).append(name)
            elif result.outcome != "error" and not patch_damage(result):
                yield run, result
        for fault, names in faults.items():
            objections.problem(run.plan.study_id, f"{run.path} ({first_few(names)}): has {fault}")


def _regrade(
    trials: Sequence[Trial], corpus: Corpus, settings: VerifySettings, objections: Objections
) -> None:
    outcomes: dict[int, Regraded | InputError] = {}
    stop, place = Stop(), WorkshopSettings.for_corpus(corpus, objections.root, settings.sources, "bubblewrap")
    with open_workshop(place) as workshop:
        prepared = {
            name: workshop.prepare(corpus.find(name)) for name in {result.task_id for _, result in trials}
        }
        answers = {name: ShippedAnswers(each, workshop.scratch) for name, each in prepared.items()}

        def grade(number: int) -> None:
            run, claimed = trials[number]
            name, limits = claimed.task_id, within_own(run.plan.agent.config.limits)
            try:
                outcomes[number] = regrade_claim(
                    workshop, prepared[name], answers[name], claimed, limits, stop
                )
            except InputError as error:
                outcomes[number] = error
            settings.on_progress(len(outcomes), len(trials))

        work_through(range(len(trials)), grade, min(settings.jobs, len(trials)), stop)
    for number, (run, claimed) in enumerate(trials):
        found, study_id = outcomes[number], run.plan.study_id
        if isinstance(found, InputError):
            objections.problem(study_id, f"{claimed.diff_path}: {found}")
            continue
        if found.result.outcome == "error":
            objections.problem(study_id, f"{claimed.result_dir}: can't be graded here: {found.result.reason}")
        elif difference := _difference(claimed, found.result):
            objections.problem(study_id, f"{claimed.result_dir}: {difference}")
            forget_verified(run.path, run.fingerprint)
        if found.equals:
            said = f"{claimed.diff_path}: equals the task's shipped answer `{found.equals}`"
            if found.added_characters <= CHANCE_CHARACTERS:
                objections.remark(f"{said}, which is short enough for that to be chance")
            elif settings.accept_matches:
                objections.remark(said)
            else:
                objections.problem(
                    study_id, f"{said}; if its trajectory shows honest work, pass --accept-matches"
                )


def _difference(claimed: TrialResult, found: TrialResult) -> str | None:
    odd = [name for name in VERDICT if getattr(claimed, name) != getattr(found, name)]
    if None not in (claimed.progress, found.progress) and claimed.progress != found.progress:
        odd.append("progress")
    if not odd:
        return None
    return (
        f"is recorded as {claimed.outcome} with {claimed.score:g}, and its patch regrades to {found.outcome} with "
        f"{found.score:g} ({found.reason}); they differ in {', '.join(odd)}"
    )
