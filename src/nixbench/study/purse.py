"""A study's money: one budget for all its trials, wherever they run, and each run's journal."""

from functools import partial

from nixbench.agents.gateway.budget import Budget, LocalAccount
from nixbench.results.spending import read_charges, write_charge
from nixbench.results.store import Draft
from nixbench.study.plan import Slot, Study


class Purse:
    def __init__(self, study: Study) -> None:
        self._study, self._budget = study, None
        if limit := study.plan.agent.max_cost_usd:
            tasks = (
                task for name in study.plan.run_ids for task in read_charges(study.run(name).path).values()
            )
            self._budget = Budget(limit, sum(charge.at_most_usd for task in tasks for charge in task))

    def account(self, slot: Slot, draft: Draft) -> LocalAccount:
        run = self._study.run(slot.run_id).path
        return LocalAccount(self._budget, partial(write_charge, run, slot.task_id, draft.attempt))
