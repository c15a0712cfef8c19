"""A page for each trial. A rebuild leaves a run's pages alone unless its files change, or which of them count."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from nixbench.report.runs import Run
from nixbench.results.records import TrialResult
from nixbench.site import evidence
from nixbench.site.context import SiteContext
from nixbench.site.conversation import read_conversation
from nixbench.site.diffs import read_diff
from nixbench.site.output import fingerprint
from nixbench.site.placement import PlacedTrial
from nixbench.site.reproduce import command_for
from nixbench.site.scrub import Scrubber
from nixbench.site.views import AgentView, BoardView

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


def write_trials(context: SiteContext, placed: Sequence[PlacedTrial]) -> None:
    batches: dict[tuple[BoardView, AgentView, Run], list[PlacedTrial]] = defaultdict(list)
    for each in placed:
        batches[each.view, each.agent, each.run].append(each)

    @cache
    def board_mark(view: BoardView) -> str:
        known = [context.known[name, task.digest] for name, task in view.board.tasks.items()]
        at_hand = [each and each.digest for each in known]
        return fingerprint(context.edition, view.folder, view is context.views[0], view.board.tasks, at_hand)

    for (view, agent, run), trials in batches.items():
        row, counted = agent.row, {each.task_id: each.counted for each in trials}
        files = [evidence.stamps(run.path / name) for name in counted]
        who = (agent.slug, agent.title, row.marks, row.config, row.mounts, row.variables)
        inputs = fingerprint(board_mark(view), who, run.id, counted, run.metadata, run.trials, files)
        context.pages.output.batch(inputs, partial(_write_batch, context, trials))


def shows_solution(placed: PlacedTrial) -> bool:
    if placed.trial.outcome != "pass" or evidence.holds_answers(placed.run.metadata.config):
        return False
    return (placed.run.path / placed.task_id / "diff.patch").is_file()


def _write_batch(context: SiteContext, trials: Sequence[PlacedTrial]) -> None:
    for each in trials:
        _write_trial(context, each)


def _write_trial(context: SiteContext, placed: PlacedTrial) -> None:
    view, agent, run, task_id = placed.view, placed.agent, placed.run, placed.task_id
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
        view=view,
        counted=placed.counted,
        agent=agent,
        run=run,
        task_id=task_id,
        task=view.board.tasks[task_id],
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
        context.write_data(place, {"withheld": withheld, "diff": diff})


def _reason(result: TrialResult, scrub: Scrubber, evaluator_logs: bool) -> str:
    return scrub.text(evidence.public_reason(result, evaluator_logs=evaluator_logs))[:2000]


def _criteria(context: SiteContext, run: Run, task_id: str) -> list[Judged]:
    known, clean = context.known[task_id, run.planned[task_id].digest], context.scrub.code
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
