"""A trial can be on several boards. Its page, and its line on its task's page, name one of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from nixbench.report.runs import Run, Trial
from nixbench.site.views import AgentView, BoardView


@dataclass(frozen=True, slots=True)
class PlacedTrial:
    view: BoardView
    agent: AgentView
    run: Run
    task_id: str
    counted: bool

    @property
    def trial(self) -> Trial:
        return self.run.trials[self.task_id]

    @property
    def digest(self) -> str:
        return self.run.planned[self.task_id].digest


def place_trials(views: Sequence[BoardView]) -> list[PlacedTrial]:
    """Each trial once: on the first listed board that counts it, or else on the first that has it."""
    placed: dict[tuple[str, str], PlacedTrial] = {}
    for view in views:
        for agent in view.agents:
            for run in agent.runs:
                for name in view.trials_in(run):
                    earlier = placed.get((run.id, name))
                    if not (earlier and earlier.counted):
                        counted = view.listed and agent.counts(run, name)
                        if counted or not earlier:
                            placed[run.id, name] = PlacedTrial(view, agent, run, name, counted)
    return list(placed.values())
