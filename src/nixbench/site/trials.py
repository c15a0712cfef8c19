"""A page for each trial. A rebuild leaves a run's pages alone unless its files change, or which of them count."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from nixbench.report.runs import Run
from nixbench.results.records import TrialResult
from nixbench.site import evidence
from nixbench.site.context import BoardContext
from nixbench.site.conversation import read_conversation
from nixbench.site.diffs import read_diff
from nixbench.site.output import fingerprint
from nixbench.site.reproduce import command_for
from nixbench.site.scrub import Scrubber
from nixbench.site.views import AgentView

MOST_NOTES = 50


@dataclass(frozen=True)
class Judged:
    id: str
    state: str
    """`holds`, `unmet` or `unjudged`."""
    description: str = ""
    points: float | None = None
    required: bool = True


@dataclass(frozen=True)
class EarlierAttempt:
    number: int
    outcome: str
    reason: str


def write_trials(context: BoardContext, written: set[tuple[str, str]]) -> None:
    """A trial can be on several boards, and its page belongs to the first. `written` has the run and task of each."""
    view = context.view
    at_hand = {name: known and known.digest for name, known in context.known.items()}
    board = fingerprint(context.edition, view.folder, view.board.tasks, at_hand)
    for agent in view.agents:
        for run in agent.runs:
            counted = {n: agent.counts(run, n) for n in view.trials_in(run) if (run.id, n) not in written}
            written.update((run.id, name) for name in counted)
            files = [evidence.stamps(run.path / name) for name in counted]
            who = (
                agent.slug,
                agent.title,
                agent.row.marks,
                agent.row.config,
                agent.row.mounts,
                agent.row.variables,
            )
            inputs = fingerprint(board, who, run.id, counted, run.metadata, run.trials, files)
            context.pages.output.batch(inputs, partial(_write_run, context, agent, run, counted))


def _write_run(context: BoardContext, agent: AgentView, run: Run, task_ids: Iterable[str]) -> None:
    for task_id in task_ids:
        _write_trial(context, agent, run, task_id)


def _write_trial(context: BoardContext, agent: AgentView, run: Run, task_id: str) -> None:
    folder, place = run.path / task_id, f"trials/{run.id}/{task_id}"
    result = evidence.read_result(folder)
    scrub = context.scrub.with_home_of(result.result_dir) if result else context.scrub
    withheld = evidence.holds_answers(run.metadata.config)
    readable = not withheld and not folder.is_symlink()
    evaluator_logs = context.settings.evaluator_logs and readable
    diff = read_diff(folder / "diff.patch", scrub) if readable else None
    attempts = [
        EarlierAttempt(earlier.attempt, earlier.outcome, _reason(earlier, scrub, evaluator_logs))
        for earlier in evidence.earlier_attempts(run.path, task_id)
    ]
    context.pages.write(
        f"{place}.html",
        "trial.html",
        view=context.view,
        agent=agent,
        run=run,
        task_id=task_id,
        task=context.view.board.tasks[task_id],
        trial=run.trials[task_id],
        result=result,
        scrub=scrub.text,
        host=scrub.host,
        reason=_reason(result, scrub, evaluator_logs) if result else "",
        criteria=_criteria(context, run, task_id),
        withheld=withheld,
        diff=diff,
        conversation=read_conversation(folder / "trajectory.json", scrub) if readable else None,
        agent_log=evidence.read_log(folder / "agent.log", scrub) if readable else None,
        evaluator_logs=evaluator_logs,
        check_log=evidence.read_log(folder / "check.log", scrub) if evaluator_logs else None,
        notes=[scrub.text(n)[:4000] for n in result.notes[:MOST_NOTES]] if result and evaluator_logs else [],
        attempts=attempts,
        command=None if run.foreign else command_for(agent.row, task_id),
    )
    if run.trials[task_id].outcome != "error":
        context.write_data(f"{place}.js", place, {"withheld": withheld, "diff": diff})


def _reason(result: TrialResult, scrub: Scrubber, evaluator_logs: bool) -> str:
    return scrub.text(evidence.public_reason(result, evaluator_logs=evaluator_logs))[:2000]


def _criteria(context: BoardContext, run: Run, task_id: str) -> list[Judged]:
    known, clean = context.known[task_id], context.scrub.code
    declared = {criterion.id: criterion for criterion in known.task.criteria} if known else {}
    # Another edition of the evaluator may weigh its criteria differently.
    same = known is not None and known.digest == run.planned[task_id].digest
    trial = run.trials[task_id]
    states = {
        n: "holds" if holds else "unjudged" if n in trial.unjudged else "unmet"
        for n, holds in trial.criteria.items()
    }
    return [
        Judged(clean(name), state, clean(c.description), c.points if same else None, c.required or not same)
        if (c := declared.get(name))
        else Judged(clean(name), state)
        for name, state in states.items()
    ]
