"""Badges. Each is seen far from the site, so it says who was measured, and on what."""

from nixbench.report.verified import VERIFIED
from nixbench.site import formats
from nixbench.site.labels import text_width
from nixbench.site.pages import Pages
from nixbench.site.views import AgentView, BoardView
from nixbench.text import count

LONGEST_NAME = 40


def agent_badge(pages: Pages, view: BoardView, agent: AgentView) -> str:
    figure = _rate(agent) if agent.row.runs else "not ranked yet"
    return _badge(pages, view, f"{_who(agent)}: {figure}", agent.row.marks)


def board_badge(pages: Pages, view: BoardView) -> str:
    """An agent is called the best only if it is clearly better than every other."""
    if not view.ranked:
        return _badge(pages, view, "no agent is ranked yet", [])
    first = view.ranked[0]
    level = [agent for agent in view.ranked if agent.row.pass_at_1 == first.row.pass_at_1]
    if len(level) > 1:
        said = f"{len(level)} agents tied at {formats.percent(first.row.pass_at_1)}"
    elif len(view.ranked) == 1:
        said = f"{_who(first)}: {_rate(first)}"
    elif first.row.rank == (1, 1):
        said = f"best: {_who(first)}, {_rate(first)}"
    else:
        said = f"no clear lead: {_who(first)}, {_rate(first)}"
    return _badge(
        pages, view, said, list(dict.fromkeys(m for a in level for m in a.row.marks if m != VERIFIED))
    )


def _who(agent: AgentView) -> str:
    effort = agent.row.config.effort
    parts = (agent.name, agent.detail, effort and f"{effort} effort")
    return " · ".join(part[:LONGEST_NAME] for part in parts if part)


def _rate(agent: AgentView) -> str:
    return f"{formats.percent(agent.row.pass_at_1)} ({formats.span(agent.row.ci95)})"


def _badge(pages: Pages, view: BoardView, said: str, marks: list[str]) -> str:
    suites = " + ".join(sorted({task.suite for task in view.board.tasks.values()}))
    tasks = count(view.board.task_count, "task") + (f" of {suites}" if suites else "")
    left, right = f"{view.name[:LONGEST_NAME]} · {tasks}", ", ".join([said, *marks])
    return pages.render(
        "badge.svg", left=left, right=right, text_width=text_width, marked=bool({*marks} - {VERIFIED})
    )
