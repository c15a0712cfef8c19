"""What is printed when a study ends."""

from collections.abc import Iterator
from pathlib import Path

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
from nixbench.files import write_whole
from nixbench.results.identity import AgentConfig, marks
from nixbench.results.records import RunSummary, TrialResult
from nixbench.results.store import decode
from nixbench.study.plan import Study
from nixbench.study.schedule import Ending
from nixbench.text import count


def summaries(study: Study) -> Iterator[RunSummary]:
    return (decode(study.run(run_id).summary_path, RunSummary) for run_id in study.run_ids)


def title(agent_id: str, config: AgentConfig) -> str:
    notes = [*([f"effort {config.effort}"] if config.effort else []), *marks(config)]
    return f"{agent_id} ({', '.join(notes)})" if notes else agent_id


def close(study: Study, ending: Ending, *, as_json: bool) -> int:
    if as_json:
        show_json({"study_id": study.plan.study_id, "runs": list(summaries(study))})
    else:
        for run in summaries(study):
            show_run(run)
        if (rate := ending.summary.estimates.get("passed")) and rate.runs > 1:
            show(
                f"Over {rate.runs} complete runs: {rate.mean:.1f} passed, from {rate.min:g} to {rate.max:g}."
            )
    return exit_code(study, ending)


def write_junit(study: Study, file: Path | None) -> None:
    if file:
        from nixbench.export.junit import junit_xml

        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, junit_xml(summaries(study)))


def exit_code(study: Study, ending: Ending) -> int:
    if ending.halted_by:
        say(f"Stopped: {ending.halted_by.reason}")
    runs = [run for run in ending.summary.trials if run.run_id in study.run_ids]
    if not all(run.complete for run in runs):
        if study.plan.origins:
            say(
                "Incomplete. Where the origin ended in an error, resume the origin and then regrade it again."
            )
        else:
            say(f"Incomplete. To run what is missing: {resume_command(study)}")
        return EXIT_USAGE if ending.halted_by and ending.halted_by.error_kind == "fatal" else EXIT_INCOMPLETE
    return EXIT_FAILED if any(run.failed for run in runs) else EXIT_OK


def resume_command(study: Study) -> str:
    import shlex

    where = [] if near(study.results) == "results" else ["--results-dir", near(study.results)]
    return shlex.join(["nixbench", "resume", study.plan.study_id, *where])


def show_run(run: RunSummary) -> None:
    show(f"\nRun {run.run_id}: {title(run.metadata.agent_id, run.metadata.config)}\n")
    header = ["task", "outcome", "score", "agent s"]
    columns = len(header) + (0 if all(result.passed for result in run.tasks) else 2)
    show_table(
        [*header, "why", "logs"][:columns], (_row(r)[:columns] for r in run.tasks), right=("score", "agent s")
    )
    if run.complete:
        show(f"\n{run.passed} of {len(run.planned)} passed; score {run.score:g} of {run.max_score:g}.")
    else:
        waiting = len(run.planned) - len(run.tasks)
        errors = count(run.errors, "error")
        show(
            f"\nIncomplete, so it has no pass rate: {run.passed} passed, {run.failed} failed, {errors}, {waiting} not run."
        )
    _show_usage(run.tasks)


def _row(result: TrialResult) -> list[str]:
    seconds = f"{result.agent.duration_seconds:.1f}" if result.agent else "-"
    failure = ["", ""] if result.passed else [result.reason, near(result.result_dir)]
    return [result.task_id, result.outcome, f"{result.score:g}/{result.max_score:g}", seconds, *failure]


def _show_usage(results: list[TrialResult]) -> None:
    usages = [result.usage for result in results if result.usage.input_tokens is not None]
    if usages:
        costs = [usage.cost_usd for usage in usages if usage.cost_usd is not None]
        cost = f"${sum(costs):.4f}" if len(costs) == len(usages) else "unknown"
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
