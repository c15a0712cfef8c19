"""A study's money: one budget for all its trials, wherever they run, and each run's journal."""

from functools import partial

from nixbench.agents.gateway.budget import Budget, LocalAccount
from nixbench.results.spending import read_charges, write_charge
from nixbench.results.store import Draft
from nixbench.study.plan import Slot, Study


def spent_at_most(study: Study) -> float:
    """What counts towards its limit so far."""
    tasks = (task for run_id in study.plan_of for task in read_charges(study.run(run_id).path).values())
    return sum(charge.at_most_usd for task in tasks for charge in task)


class Purse:
    def __init__(self, study: Study) -> None:
        self._study, self._budget = study, None
        if limit := study.max_cost_usd:
            self._budget = Budget(limit, spent_at_most(study))

    def account(self, slot: Slot, draft: Draft) -> LocalAccount:
        run = self._study.run(slot.run_id).path
        budget = self._budget if self._study.plan_of[slot.run_id].agent.max_cost_usd else None
        return LocalAccount(budget, partial(write_charge, run, slot.task_id, draft.attempt))
