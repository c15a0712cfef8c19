"""A page for each version of each task, with every trial on it; and each board's matrix of tasks against agents."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from markupsafe import Markup

from nixbench.corpus.task import DIFFICULTIES
from nixbench.report.health import TaskHealth, task_health
from nixbench.report.runs import Trial
from nixbench.site.context import SiteContext
from nixbench.site.highlight import highlight, markdown
from nixbench.site.library import Known, read_starter
from nixbench.site.output import fingerprint
from nixbench.site.placement import PlacedTrial
from nixbench.site.scrub import Scrubber
from nixbench.site.views import AgentView, BoardView


@dataclass(frozen=True)
class CriterionFailures:
    id: str
    description: str
    failures: int
    unjudged: int
    trials: int


@dataclass
class AgentTrials:
    """One agent's trials of one task."""

    slug: str
    name: Markup
    trials: list[PlacedTrial] = field(default_factory=list)
    verdicts: int = 0
    passes: int = 0


def write_matrices(context: SiteContext) -> None:
    for view in context.views:
        by_area = sorted(view.board.tasks.items(), key=lambda entry: (entry[1].category, entry[0]))
        context.write(
            context.places(view, "matrix.html"),
            "matrix.html",
            here="Matrix",
            view=view,
            tasks=by_area,
            difficulties=DIFFICULTIES,
        )


def write_tasks(context: SiteContext, placed: Sequence[PlacedTrial]) -> None:
    """`tasks/ID.html` is the version on the first board that has the task."""
    trials: dict[tuple[str, str], list[PlacedTrial]] = defaultdict(list)
    for each in placed:
        trials[each.task_id, each.digest].append(each)
    boards: dict[tuple[str, str], list[BoardView]] = defaultdict(list)
    first: dict[str, BoardView] = {}
    for view in context.views:
        for name, task in view.board.tasks.items():
            boards[name, task.digest].append(view)
            first.setdefault(name, view)
            context.pages.write(f"{view.folder}tasks/{name}.html", "forward.html", to=view.task_pages[name])

    @cache
    def healths(view: BoardView) -> dict[str, TaskHealth]:
        digests = {name: task.digest for name, task in view.board.tasks.items()}
        runs = {each.run.id: each.run for key in digests.items() for each in trials[key]}
        return {health.id: health for health in task_health(list(runs.values()), digests)}

    @cache
    def agent_name(view: BoardView, agent: AgentView) -> Markup:
        return Markup(context.pages.render("agent-name.html", agent=agent, to=f"../{view.folder}"))

    for (name, digest), (view, *others) in boards.items():
        by_agent: dict[str, AgentTrials] = {}
        verdicts: list[Trial] = []
        for each in trials[name, digest]:
            slug = each.agent.slug
            own = by_agent.setdefault(slug, AgentTrials(slug, agent_name(each.view, each.agent)))
            own.trials.append(each)
            if each.run.has_verdict(name, digest):
                verdicts.append(each.trial)
                own.verdicts += 1
                own.passes += each.trial.outcome == "pass"
        known = context.known[name, digest]
        problem = known and context.pages.output.remember(
            fingerprint(context.edition, "problem", known.digest), partial(_problem, context, known)
        )
        context.write(
            [view.task_pages[name], *[f"tasks/{name}.html"] * (view is first[name])],
            "task.html",
            here="Matrix",
            view=view,
            on_boards=[board for board in (view, *others) if board.listed],
            task_id=name,
            task=view.board.tasks[name],
            known=known,
            problem=Markup(problem or ""),
            health=healths(view)[name],
            unmet=_unmet(verdicts, known, context.scrub),
            agents=sorted(by_agent.values(), key=lambda own: -own.passes / (own.verdicts or 1)),
            scripted=any(each.agent.row.config.scripted for each in trials[name, digest]),
        )


def _problem(context: SiteContext, known: Known) -> str:
    return context.pages.render(
        "problem.html",
        prompt=markdown(context.scrub.code(known.task.prompt)),
        starter=read_starter(known.task, context.scrub),
        highlight=highlight,
    )


def _unmet(trials: Sequence[Trial], known: Known | None, scrub: Scrubber) -> list[CriterionFailures]:
    """The most failed first."""
    described = {criterion.id: criterion.description for criterion in known.task.criteria} if known else {}
    tried = Counter(name for trial in trials for name in trial.criteria)
    failed = Counter(name for trial in trials for name, holds in trial.criteria.items() if not holds)
    unjudged = Counter(name for trial in trials for name in trial.unjudged)
    found = (
        CriterionFailures(scrub.code(n), scrub.code(described.get(n, "")), failed[n], unjudged[n], tried[n])
        for n in tried or described
    )
    return sorted(found, key=lambda unmet: -unmet.failures)
