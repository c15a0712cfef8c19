"""A page and a badge for each agent on each board."""

from collections import defaultdict
from collections.abc import Mapping

from markupsafe import Markup

from nixbench.report.losses import CAUSES
from nixbench.site.badges import agent_badge
from nixbench.site.context import SiteContext
from nixbench.site.reproduce import command_for
from nixbench.site.views import AgentView, BoardView, first_claims

MOST_ELSEWHERE = 12


def write_agents(context: SiteContext, notes: Mapping[str, Markup]) -> None:
    """At the top of the site, a name leads to the first board that ranks its agent."""
    views, places = context.views, defaultdict[AgentView, list[tuple[str, str]]](list)
    namesakes: dict[str, list[tuple[BoardView, AgentView]]] = defaultdict(list)
    for view in views:
        for name, agent in view.addresses.items():
            places[agent].append((view.folder, name))
        for agent in view.ranked if view.listed else ():
            namesakes[agent.short_slug].append((view, agent))
    for name, agent in first_claims(claim for view in views for claim in view.addresses.items()).items():
        places[agent].append(("", name))
    for view in views:
        for agent in view.agents:
            hidden = context.settings.redact or agent.runs[0].foreign
            context.write(
                [f"{folder}agents/{name}.html" for folder, name in places[agent]],
                "agent.html",
                here="Leaderboard",
                view=view,
                agent=agent,
                elsewhere=[(v, other) for v, other in namesakes[agent.short_slug] if other is not agent],
                causes=CAUSES,
                most_elsewhere=MOST_ELSEWHERE,
                run_notes=notes,
                scrub=context.scrub.text,
                command=None if hidden else command_for(agent.row),
            )
            context.write_file(
                [f"{folder}badges/{name}.svg" for folder, name in places[agent]],
                agent_badge(context.pages, view, agent),
            )
