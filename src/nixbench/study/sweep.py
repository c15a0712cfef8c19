"""Several configurations as one study, with one budget."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

import msgspec

from nixbench.errors import InputError
from nixbench.report.runs import Run
from nixbench.results.identity import configuration_on
from nixbench.study.forecast import Forecast, forecast
from nixbench.study.gaps import earlier_runs
from nixbench.study.plan import Study, identity, new_study
from nixbench.study.readiness import Unready, require_all
from nixbench.study.regrade import run_regrade
from nixbench.study.schedule import Ending, Workers, open_slots
from nixbench.study.settings import StudySettings
from nixbench.study.start import StudyRequest, Work, conduct_on, jobs_on, open_workers, work_for
from nixbench.study.stored import read_study


@dataclass(frozen=True, kw_only=True)
class SweepPreview:
    works: Sequence[Work]
    forecasts: Sequence[Forecast]
    """One for each of the works."""
    jobs: int
    continues: Study | None


@dataclass(frozen=True)
class SweepEnding:
    endings: Sequence[Ending]
    """Of the regrades, and then of the sweep's own study, if anything was left to run."""
    boards: Sequence[Mapping[str, str]]
    """Each configuration's tasks, with their digests."""


def preview_sweep(requests: Sequence[StudyRequest], settings: StudySettings) -> SweepPreview:
    with _open(requests, settings) as workers:
        earlier = earlier_runs(settings)
        works = list(_works(requests, workers, earlier, settings).values())
        return SweepPreview(
            works=works,
            forecasts=[forecast(work.plan, earlier) for work in works],
            jobs=jobs_on(workers, settings),
            continues=_left_unfinished(requests, works, settings),
        )


def run_sweep(requests: Sequence[StudyRequest], settings: StudySettings) -> SweepEnding:
    with _open(requests, settings) as workers:
        by_place = _works(requests, workers, earlier_runs(settings), settings)
        asking = [
            place
            for place, work in by_place.items()
            if work.plan.runs and work.plan.agent.config.gateway and requests[place].check_provider
        ]
        if asking:
            require_all((requests[place].name for place in asking), workers.check_providers(asking))
        works, endings = list(by_place.values()), []
        if study := _left_unfinished(requests, works, settings):
            settings.say(f"Study {study.id} lacks just this work, so it goes on, and its spending counts.")
        else:
            endings += [run_regrade(regrade, settings) for work in works for regrade in work.regrades]
            if plans := [work.plan for work in works if work.plan.runs]:
                study = new_study(settings.results, plans, is_sweep=True)
        endings += [conduct_on(workers, study, settings)] if study else []
        return SweepEnding(endings, [work.plan.digests for work in works])


@contextmanager
def _open(requests: Sequence[StudyRequest], settings: StudySettings) -> Iterator[Workers]:
    with open_workers(requests, settings) as workers:
        if sum(bool(agent.config.gateway) for agent in workers.agents) > 1:
            # The gateway's libraries take a while to load.
            from nixbench.study.shared_keys import check_shared_keys

            names = [request.name for request in requests]
            check_shared_keys(names, workers.agents, keys_are_here=not settings.cluster)
        yield workers


def _works(
    requests: Sequence[StudyRequest], workers: Workers, earlier: Sequence[Run], settings: StudySettings
) -> dict[int, Work]:
    """By the place of each request, but for those that repeat another: a CLI may send two efforts alike."""
    firsts: dict[object, StudyRequest] = {}
    works = {}
    for place, (request, agent) in enumerate(zip(requests, workers.agents, strict=True)):
        config = configuration_on(agent.config, {task.suite for task in request.tasks})
        first = firsts.setdefault(identity(msgspec.structs.replace(agent, config=config)), request)
        if first is request:
            works[place] = work_for(request, agent, workers, earlier, settings)
        elif (first.tasks, first.trials) == (request.tasks, request.trials):
            settings.say(f"{request.name} is the same agent as {first.name}, {agent.id}, so it runs once.")
        else:
            raise Unready(
                f"{request.name}: is the same agent as {first.name}, {agent.id}, with other tasks or trials; "
                "keep one of them"
            )
    for name, times in Counter(work.plan.agent.id for work in works.values()).items():
        if times > 1:
            settings.say(
                f"{times} configurations are called {name}; an agent-id for each would tell them apart."
            )
    return works


def _left_unfinished(
    requests: Sequence[StudyRequest], works: Sequence[Work], settings: StudySettings
) -> Study | None:
    """The sweep that lacks just this work. Starting another in its place would spend the budget a second time."""
    wanted = Counter(
        (identity(work.plan.agent), work.plan.digests[name])
        for work in works
        for name in (*work.to_run, *work.to_regrade)
    )
    if not wanted or not all(request.missing for request in requests):
        return None
    for path in sorted(settings.results.glob("studies/*/plan.json"), reverse=True):
        with suppress(InputError):
            study = read_study(path)
            agents = {identity(plan.agent) for plan in study.plans}
            if study.is_sweep and agents >= {agent for agent, _ in wanted} and _lacking(study) == wanted:
                return _with_today_s_money(study, works)
    return None


def _lacking(study: Study) -> Counter[tuple[tuple[str, bytes], str]]:
    planned = ((study.plan_of[slot.run_id], slot.task_id) for slot in open_slots(study))
    return Counter((identity(plan.agent), plan.tasks[name].digest) for plan, name in planned)


def _with_today_s_money(study: Study, works: Sequence[Work]) -> Study:
    """The budget and the price tables are no part of a row, so the file may have changed them."""
    agents = {identity(work.plan.agent): work.plan.agent for work in works}
    plans = (msgspec.structs.replace(p, agent=agents.get(identity(p.agent), p.agent)) for p in study.plans)
    limit = next(filter(None, (agent.max_cost_usd for agent in agents.values())), None)
    return replace(study, plans=tuple(plans)).with_max_cost(limit)
