"""A study's summaries, kept up to date with its trials."""

from collections.abc import Mapping
from statistics import fmean, stdev

from nixbench.files import write_whole
from nixbench.results.records import Estimate, RunSummary, RunTotals, StudySummary, SweepSummary
from nixbench.results.spending import Spending, read_spending, total
from nixbench.results.store import encode
from nixbench.study.plan import Plan, Study


def summarise_run(study: Study, run_id: str) -> RunTotals:
    """Writes the run's summary if it has changed."""
    folder = study.run(run_id)
    summary = folder.summarise(study.plan_of[run_id].outline(run_id))
    if not folder.summary_path.exists() or folder.summary_path.read_bytes() != encode(summary):
        folder.write_summary(summary)
    return _totals(summary)


def summarise_study(study: Study, known: Mapping[str, RunTotals]) -> StudySummary | SweepSummary:
    """`known` has the runs that are summarised already."""
    bills = [_bills(study, plan) for plan in study.plans]
    parts = [
        _summarise_plan(study, plan, total(own), known) for plan, own in zip(study.plans, bills, strict=True)
    ]
    summary = _of_a_sweep(parts, total(bill for own in bills for bill in own)) if study.is_sweep else parts[0]
    write_whole(study.folder / "summary.json", encode(summary))
    return summary


def _bills(study: Study, plan: Plan) -> list[Spending]:
    runs = plan.run_ids if plan.metadata.spends and not plan.origins else ()
    return [bill for run_id in runs for bill in read_spending(study.run(run_id).path).values()]


def _of_a_sweep(parts: list[StudySummary], spent: Spending) -> SweepSummary:
    runs = [run for part in parts for run in part.trials]
    return SweepSummary(
        study_id=parts[0].study_id,
        created_at=parts[0].created_at,
        complete=all(part.complete for part in parts),
        trial_count=len(runs),
        trials=runs,
        spent_usd=spent.cost_usd,
        spent_is_lower_bound=spent.lower_bound,
        configurations=parts,
    )


def _summarise_plan(
    study: Study, plan: Plan, spent: Spending, known: Mapping[str, RunTotals]
) -> StudySummary:
    runs = [known.get(run_id) or summarise_run(study, run_id) for run_id in plan.run_ids]
    whole = [run for run in runs if run.complete and run.run_id not in plan.run_tasks]
    series = {
        "passed": [float(run.passed) for run in whole],
        "pass_rate": [run.passed / len(plan.tasks) for run in whole],
        "score": [run.score for run in whole],
        "agent_seconds": [run.agent_seconds for run in whole],
    }
    return StudySummary(
        study_id=plan.study_id,
        created_at=plan.created_at,
        complete=all(run.complete for run in runs),
        metadata=plan.metadata,
        trial_count=len(runs),
        task_count=len(plan.tasks),
        trials=runs,
        estimates={name: _estimate(values) for name, values in series.items() if values},
        spent_usd=spent.cost_usd,
        spent_is_lower_bound=spent.lower_bound,
    )


def never_worked(study: Study, plan: Plan) -> bool:
    """As `report` sees it. That takes all the results, so they are read only if no trial here did anything."""
    results = (study.run(run_id).result(name) for run_id in plan.run_ids for name in plan.tasks_of(run_id))
    if plan.origins or not all(result and (result.idle or result.outcome == "error") for result in results):
        return False
    from nixbench.report.load import load_results

    return any(run.never_worked for run in load_results(study.results).runs if run.id in plan.run_ids)


def _totals(run: RunSummary) -> RunTotals:
    return RunTotals(
        run_id=run.run_id,
        complete=run.complete,
        passed=run.passed,
        failed=run.failed,
        errors=run.errors,
        score=run.score,
        max_score=run.max_score,
        agent_seconds=round(sum(task.agent.duration_seconds for task in run.tasks if task.agent), 4),
        spent_usd=run.spent_usd,
        spent_is_lower_bound=run.spent_is_lower_bound,
    )


def _estimate(values: list[float]) -> Estimate:
    interval = None
    if len(values) > 1:
        from nixbench.stats.intervals import t_quantile

        half = t_quantile(len(values)) * stdev(values) / len(values) ** 0.5
        interval = (fmean(values) - half, fmean(values) + half)
    return Estimate(runs=len(values), mean=fmean(values), min=min(values), max=max(values), ci95=interval)
