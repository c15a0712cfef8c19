"""What the commands that run a study share: its settings from their flags, and what is printed as it begins and ends."""

import shlex
from argparse import Namespace
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from nixbench.cli.context import sources_of
from nixbench.cli.output import (
    EXIT_FAILED,
    EXIT_INCOMPLETE,
    EXIT_OK,
    EXIT_USAGE,
    near,
    say,
    show,
    show_json,
    show_table,
)
from nixbench.cli.progress import study_progress
from nixbench.errors import Incomplete, InputError
from nixbench.files import write_whole
from nixbench.results.identity import AgentConfig, marks
from nixbench.results.records import RunSummary, StudySummary, TrialResult
from nixbench.study.plan import Study
from nixbench.study.schedule import Ending
from nixbench.study.settings import Cluster, Observer, StudySettings
from nixbench.text import count, dollars
from nixbench.trial.edit import Agent

WORST_FIRST = (EXIT_USAGE, EXIT_INCOMPLETE, EXIT_FAILED)


def study_settings(arguments: Namespace) -> StudySettings:
    given = vars(arguments)
    if (junit := given.get("junit")) and junit.is_dir():
        raise InputError(f"{junit}: is a folder; give --junit a file's name")
    cluster = None
    if given.get("cluster"):
        cluster = Cluster(arguments.cluster, arguments.tls_ca_file, arguments.tls_cert, arguments.tls_key)
    return StudySettings(
        results=arguments.results_dir,
        sources=sources_of(arguments),
        cluster=cluster,
        say=say,
        follow=_follow,
        **{name: given[name] for name in ("jobs", "retries", "backoff_seconds") if name in given},
    )


@contextmanager
def _follow(study: Study) -> Iterator[Observer]:
    runs = [plan.tasks_of(run_id) for run_id, plan in study.plan_of.items()]
    if study.is_sweep:
        size = f"{count(len(study.plans), 'configuration')}, {count(sum(map(len, runs)), 'trial')} in all"
        limit = f", within {dollars(study.max_cost_usd, False)}" if study.max_cost_usd else ""
        say(f"Study {study.id}: {size}{limit}")
    else:
        say(f"Study {study.id}: {headline(study.plans[0].agent, runs)}")
    try:
        with study_progress(study) as observer:
            yield observer
    except (KeyboardInterrupt, OSError, Incomplete):
        if (study.folder / "plan.json").exists():
            say(f"Finished trials are kept. To run the rest: {_resume_command(study)}")
        raise


def title(agent_id: str, config: AgentConfig, known_marks: Sequence[str] = ()) -> str:
    notes = [*([f"effort {config.effort}"] if config.effort else []), *(known_marks or marks(config))]
    return f"{agent_id} ({', '.join(notes)})" if notes else agent_id


def headline(agent: Agent, runs: Sequence[Collection[str]]) -> str:
    """`runs` has the tasks of each."""
    sizes = list(map(len, runs))
    each = (
        f"of {count(sizes[0], 'task')}"
        if len(set(sizes)) == 1
        else f"with {count(sum(sizes), 'trial')} in all"
    )
    return f"{title(agent.id, agent.config)}, {count(len(runs), 'run')} {each}"


def close(endings: Sequence[Ending], arguments: Namespace, **more: object) -> int:
    """Prints the studies, and gives the exit code. `more` goes into the JSON."""
    _write_documents(endings, arguments, more)
    for ending in () if arguments.json else endings:
        for run in ending.study.summaries():
            show_run(run)
        summary = ending.summary
        if summary.trial_count > 1:
            _show_spending(ending)
        rate = summary.estimates.get("passed") if isinstance(summary, StudySummary) else None
        if rate and rate.runs > 1:
            show(
                f"Over {rate.runs} complete runs: {rate.mean:.1f} passed, from {rate.min:g} to {rate.max:g}."
            )
    return _worst_code(endings)


def close_sweep(endings: Sequence[Ending], boards: Sequence[Mapping[str, str]], arguments: Namespace) -> int:
    """Prints the leaderboard of each set of tasks, given with their digests, and gives the exit code."""
    from nixbench.cli.boards import show_board
    from nixbench.report.boards import make_boards
    from nixbench.report.grouping import board_of
    from nixbench.report.load import load_results

    runs = load_results(arguments.results_dir).runs
    distinct = {frozenset(digests.items()): digests for digests in boards}.values()
    made = [board for digests in distinct for board in make_boards(board_of(runs, digests))]
    _write_documents(endings, arguments, {"boards": made})
    if not arguments.json:
        show()
        for board in made:
            show_board(board)
        for ending in endings:
            _show_spending(ending)
    return _worst_code(endings)


def _write_documents(endings: Sequence[Ending], arguments: Namespace, more: Mapping[str, object]) -> None:
    if arguments.junit:
        write_junit([run for ending in endings for run in ending.study.summaries()], arguments)
    if arguments.json:
        ids = [ending.study.id for ending in endings]
        runs = [run for ending in endings for run in ending.study.summaries()]
        show_json({"study_id": ids[-1] if ids else None, "study_ids": ids, "runs": runs, **more})


def _show_spending(ending: Ending) -> None:
    if spent := dollars(ending.summary.spent_usd, ending.summary.spent_is_lower_bound, digits=4):
        show(f"The study has spent {spent}.")


def _worst_code(endings: Sequence[Ending]) -> int:
    codes = list(map(exit_code, endings))
    return next((code for code in WORST_FIRST if code in codes), EXIT_OK)


def write_junit(runs: Sequence[RunSummary], arguments: Namespace) -> None:
    if file := arguments.junit:
        from nixbench.export.junit import junit_xml

        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, junit_xml(runs, include_private=arguments.include_private))


def exit_code(ending: Ending) -> int:
    study, runs = ending.study, ending.totals
    if ending.halted_by:
        who = f"{ending.halted_by.agent_id}: " if study.is_sweep else ""
        say(f"Stopped: {who}{ending.halted_by.reason}")
    if ending.never_worked:
        whose, what = (f" of {', '.join(ending.never_worked)}", "it") if study.is_sweep else ("", "the study")
        say(
            f"The command{whose} failed on every task and changed nothing, so {what} is not ranked. See agent.log. "
            f"If the cause lies outside the command, mend it and run: {_resume_command(study)}"
        )
        return EXIT_INCOMPLETE
    if not all(run.complete for run in runs):
        if study.is_regrade:
            say(
                "Incomplete. Where the origin ended in an error, resume the origin and then regrade it again."
            )
        else:
            say(f"Incomplete. To run what is missing: {_resume_command(study)}")
        return EXIT_USAGE if ending.halted_by and ending.halted_by.error_kind == "fatal" else EXIT_INCOMPLETE
    return EXIT_FAILED if any(run.failed for run in runs) else EXIT_OK


def _resume_command(study: Study) -> str:
    where = [] if near(study.results) == "results" else ["--results-dir", near(study.results)]
    return shlex.join(["nixbench", "resume", study.id, *where])


def show_run(run: RunSummary) -> None:
    show(f"\nRun {run.run_id}: {title(run.metadata.agent_id, run.metadata.config, run.marks)}\n")
    header = ["task", "outcome", "points", "agent s"]
    columns = len(header) + (0 if all(result.passed for result in run.tasks) else 2)
    show_table(
        [*header, "why", "logs"][:columns],
        (_row(r)[:columns] for r in run.tasks),
        right=("points", "agent s"),
    )
    if run.complete:
        show("\n{} of {} passed; score {}, progress {}.".format(run.passed, len(run.planned), *score_of(run)))
    else:
        waiting = len(run.planned) - len(run.tasks)
        errors = count(run.errors, "error")
        show(
            f"\nIncomplete, so it has no pass rate: {run.passed} passed, {run.failed} failed, {errors}, {waiting} not run."
        )
    if unjudged := sum(len(result.unjudged) for result in run.tasks):
        show(f"Unjudged criteria, which no judge could decide and which count as unmet: {unjudged:,}.")
    _show_usage(run)


def score_of(run: RunSummary) -> tuple[str, str]:
    """The score and the progress, as a board would give them."""
    known = [result.progress for result in run.tasks if result.progress is not None]
    progress = f"{100 * sum(known) / len(known):.0f}%" if len(known) == len(run.planned) else "unknown"
    return f"{sum(result.score for result in run.tasks if result.passed):g}/{run.max_score:g}", progress


def _row(result: TrialResult) -> list[str]:
    seconds = f"{result.agent.duration_seconds:.1f}" if result.agent else "-"
    failure = ["", ""] if result.passed else [result.reason, near(result.result_dir)]
    return [result.task_id, result.outcome, f"{result.score:g}/{result.max_score:g}", seconds, *failure]


def _show_usage(run: RunSummary) -> None:
    results = run.tasks
    usages = [result.usage for result in results if result.usage.input_tokens is not None]
    if usages or run.spent_usd:
        cost = (
            "none, as a regrade asks no model"
            if run.metadata.regraded_from
            else dollars(run.spent_usd, run.spent_is_lower_bound, digits=4) or "unknown"
        )
        tokens = [
            sum(getattr(u, f"{kind}_tokens") or 0 for u in usages) for kind in ("input", "cached", "output")
        ]
        show("Tokens: {:,} in ({:,} cached), {:,} out. Cost: {}.".format(*tokens, cost))
    wires = [result.wire for result in results if result.wire]
    for difference in sorted({text for wire in wires for text in wire.differences}):
        show(f"Not as asked: {difference}")
    if refused := sorted({text for wire in wires for text in wire.refused}):
        show(f"Refused: {', '.join(refused[:10])}")
    if any(source.status == "unpinned" for result in results for source in result.sources.values()):
        show("Graded on unpinned sources.")
    if any(result.rig and result.rig.status == "unpinned" for result in results):
        show("Graded with unpinned programs on the rig.")
