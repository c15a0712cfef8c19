"""`demo`."""

from argparse import Namespace

from nixbench.arena.records import SAMPLES
from nixbench.cli.closing import summaries, title
from nixbench.cli.context import corpus_of, runnable_tasks, workshop_settings
from nixbench.cli.flags import processors
from nixbench.cli.output import EXIT_INCOMPLETE, EXIT_OK, near, say, show, show_json, show_table
from nixbench.cli.run import conduct
from nixbench.cli.site import build
from nixbench.results.identity import AgentConfig
from nixbench.results.records import RunSummary
from nixbench.site.arena.publisher import Publisher
from nixbench.site.arena.settings import ArenaSettings
from nixbench.site.build import check_place
from nixbench.site.settings import SiteSettings
from nixbench.study.local import LocalWorkers
from nixbench.study.plan import Labels, Study, check_results_dir, new_plan
from nixbench.study.schedule import Pace
from nixbench.study.selection import host_system
from nixbench.trial.edit import Agent
from nixbench.trial.editors import make_editor
from nixbench.trial.scripted import REPLAYS
from nixbench.trial.workshop import open_workshop


def demo(arguments: Namespace) -> int:
    corpus = corpus_of(arguments)
    check_results_dir(arguments.results_dir, corpus.path)
    site = arguments.site or arguments.results_dir.parent / "site"
    if site == arguments.results_dir and not arguments.site:
        site = site.with_name("site-pages")
    settings = SiteSettings(results=arguments.results_dir, tasks=corpus.path)
    check_place(site, settings)
    arguments.suite = arguments.suite or "core"
    tasks = runnable_tasks(arguments, corpus)
    network = "enabled" if arguments.isolation == "none" else "disabled"
    runs: list[RunSummary] = []
    with open_workshop(workshop_settings(arguments, corpus)) as workshop:
        for replay in REPLAYS:
            config = AgentConfig(
                harness="replay",
                command=replay,
                scripted=True,
                isolation=arguments.isolation,
                network=network,
            )
            agent = Agent(id=f"scripted-{replay}", config=config)
            crew = LocalWorkers(workshop, make_editor(workshop, agent), tasks)
            study = Study(
                new_plan(corpus, crew.digests, agent, Labels(system=host_system()), 1), arguments.results_dir
            )
            conduct(study, crew.executor(study), Pace(jobs=arguments.jobs or processors()))
            runs += summaries(study)
    if not arguments.json:
        _show(runs)
        show(f"\nThese agents are scripts, not models. Logs and diffs are in {near(arguments.results_dir)}.")
    index = build(site, settings, Publisher(ArenaSettings(data=SAMPLES), say)).index
    (say if arguments.json else show)(f"Open the site: {index.as_uri()}")
    if arguments.json:
        show_json({"runs": runs, "site": index})
    return EXIT_OK if all(run.complete for run in runs) else EXIT_INCOMPLETE


def _show(runs: list[RunSummary]) -> None:
    show()
    by_task = zip(*(run.tasks for run in runs), strict=True)
    header = ["task", *(run.metadata.agent_id for run in runs)]
    show_table(header, ([results[0].task_id, *(result.outcome for result in results)] for results in by_task))
    show()
    rows = (
        [
            title(run.metadata.agent_id, run.metadata.config),
            f"{run.passed}/{len(run.planned)}" if run.complete else "incomplete",
            f"{run.score:g}/{run.max_score:g}",
            run.run_id,
        ]
        for run in runs
    )
    show_table(["agent", "passed", "score", "run"], rows, right=("passed", "score"))
