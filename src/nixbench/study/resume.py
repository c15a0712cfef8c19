"""Find a stored study, and make sure that going on with it would measure the same thing."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from nixbench.errors import InputError, did_you_mean
from nixbench.results.identity import differences
from nixbench.results.store import decode
from nixbench.study.plan import Plan, Study
from nixbench.trial.edit import Agent


def find_study(results: Path, name: str) -> Study:
    """By its own id, or by the id of one of its runs, to which it is then narrowed."""
    name = Path(name).name
    plans = [
        path for depth in range(4) for path in sorted(results.glob("*/" * depth + "studies/*/plan.json"))
    ]
    for path in plans:
        if path.parent.name == name:
            return Study(_read_plan(path), path.parents[2])
    # Through the plans and not the run's summary, which may be the thing that needs writing again.
    for path in plans:
        if name.encode() in path.read_bytes() and name in (plan := _read_plan(path)).run_ids:
            return Study(plan, path.parents[2], only=name)
    if name and (results / name).is_dir():
        raise InputError(f"{results / 'studies'}: has no plan for run {name}; copy its study's folder too")
    known = [path.parent.name for path in (*plans, *results.glob("*/summary.json"))]
    raise InputError(
        f'{results}: has no study or run "{name}"{did_you_mean(name, known)}; check the id and --results-dir'
    )


def _read_plan(path: Path) -> Plan:
    plan = decode(path, Plan)
    whole = plan.tasks and plan.run_ids and set(plan.origins) in (set(), set(plan.run_ids))
    if not whole or plan.agent.config != plan.metadata.config or plan.study_id != path.parent.name:
        raise InputError(
            f"{path}: its parts disagree, as after an edit by hand; restore it, or start a new study"
        )
    return plan


def check_tasks(plan: Plan, digests: Mapping[str, str]) -> None:
    if changed := [name for name, planned in plan.tasks.items() if digests[name] != planned.digest]:
        raise InputError(
            f"study {plan.study_id}: the digest of {', '.join(changed)} has changed since it began; restore the "
            "tasks and the version of nixbench, or start a new study"
        )


def check_agent(plan: Plan, agent: Agent) -> None:
    if changed := differences([plan.agent.config, agent.config]):
        then, now = map(msgspec.structs.asdict, (plan.agent.config, agent.config))
        said = ", ".join(f"{name} was {then[name]} and is {now[name]}" for name in changed)
        raise InputError(f"study {plan.study_id}: the agent's {said}; restore it, or start a new study")
