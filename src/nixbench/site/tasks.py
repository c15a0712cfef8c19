"""A page for each task, and the matrix of tasks against agents."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from nixbench.report.health import task_health
from nixbench.site.context import BoardContext
from nixbench.site.highlight import highlight, markdown
from nixbench.site.library import Known, read_starter
from nixbench.site.output import fingerprint


@dataclass(frozen=True)
class CriterionFailures:
    id: str
    description: str
    failures: int
    unjudged: int
    trials: int


def write_tasks(context: BoardContext) -> None:
    view = context.view
    runs = [run for agent in view.agents for run in agent.runs]
    digests = {name: task.digest for name, task in view.source.tasks.items()}
    healths = {health.id: health for health in task_health(runs, digests)}
    # The same on every task's page, and most of each row.
    names = {a.slug: Markup(context.pages.render("agent-name.html", agent=a, to="../")) for a in view.agents}
    for name, task in view.board.tasks.items():
        known = context.known[name]
        problem = known and context.pages.output.remember(
            fingerprint(context.edition, "problem", known.digest), partial(_problem, context, known)
        )
        context.write(
            f"tasks/{name}.html",
            "task.html",
            here="Matrix",
            task_id=name,
            task=task,
            known=known,
            problem=Markup(problem or ""),
            health=healths[name],
            unmet=_unmet(context, name),
            names=names,
        )
    by_area = sorted(view.board.tasks.items(), key=lambda entry: (entry[1].category, entry[0]))
    context.write("matrix.html", "matrix.html", here="Matrix", tasks=by_area)


def _problem(context: BoardContext, known: Known) -> str:
    return context.pages.render(
        "problem.html",
        prompt=markdown(context.scrub.code(known.task.prompt)),
        starter=read_starter(known.task, context.scrub),
        highlight=highlight,
    )


def _unmet(context: BoardContext, task_id: str) -> list[CriterionFailures]:
    """Over complete rounds, the most failed first."""
    known, clean = context.known[task_id], context.scrub.code
    described = {criterion.id: criterion.description for criterion in known.task.criteria} if known else {}
    trials = [trial for agent in context.view.ranked for trial in agent.rounds.trials_of(task_id)]
    tried = Counter(name for trial in trials for name in trial.criteria)
    failed = Counter(name for trial in trials for name, holds in trial.criteria.items() if not holds)
    unjudged = Counter(name for trial in trials for name in trial.unjudged)
    found = (
        CriterionFailures(clean(n), clean(described.get(n, "")), failed[n], unjudged[n], tried[n])
        for n in tried or described
    )
    return sorted(found, key=lambda unmet: -unmet.failures)
