"""Find a study in a folder of results, and the tasks that it ran on."""

from dataclasses import replace
from pathlib import Path

import msgspec

from nixbench.errors import InputError, did_you_mean
from nixbench.files import shipped
from nixbench.results.store import Versioned, decode
from nixbench.study.plan import Plan, Study, SweepPlan


class _AnyPlan(Versioned):
    configurations: msgspec.Raw = msgspec.Raw()


def tasks_folder(given: Path | None, plan: Plan | None) -> Path:
    """The study's own, unless another is given or it has gone, as the shipped one can on an upgrade."""
    return given or (Path(plan.tasks_dir) if plan and Path(plan.tasks_dir).is_dir() else shipped("tasks"))


def find_study(results: Path, name: str) -> Study:
    """By its own id, or by the id of one of its runs, to which it is then narrowed."""
    name = Path(name).name
    plans = [
        path for depth in range(4) for path in sorted(results.glob("*/" * depth + "studies/*/plan.json"))
    ]
    for path in plans:
        if path.parent.name == name:
            return read_study(path)
    # Through the plans and not the run's summary, which may be the thing that needs writing again.
    for path in plans:
        if name.encode() in path.read_bytes() and name in (study := read_study(path)).run_ids:
            return replace(study, only=name)
    if name and (results / name).is_dir():
        raise InputError(f"{results / 'studies'}: has no plan for run {name}; copy its study's folder too")
    known = [path.parent.name for path in (*plans, *results.glob("*/summary.json"))]
    raise InputError(
        f'{results}: has no study or run "{name}"{did_you_mean(name, known)}; check the id and --results-dir'
    )


def read_study(path: Path) -> Study:
    """From its `plan.json`."""
    sweep = decode(path, SweepPlan) if decode(path, _AnyPlan).configurations else None
    plans = sweep.configurations if sweep else (decode(path, Plan),)
    study = Study(plans, path.parents[2], is_sweep=bool(sweep))
    whole = plans and all(_is_whole(plan) and plan.study_id == path.parent.name for plan in plans)
    if not whole or (sweep and (sweep.run_ids != study.run_ids or any(plan.origins for plan in plans))):
        raise InputError(
            f"{path}: its parts disagree, as after an edit by hand; restore it, or start a new study"
        )
    return study


def _is_whole(plan: Plan) -> bool:
    return (
        bool(plan.tasks and plan.run_ids)
        and set(plan.origins) in (set(), set(plan.run_ids))
        and all(set(names) <= set(plan.tasks) for names in plan.run_tasks.values())
        and plan.agent.config == plan.metadata.config
    )
