"""`demo`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_INCOMPLETE, EXIT_OK, near, say, show, show_json, show_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.results.records import RunSummary


def register(commands: flags.Commands) -> None:
    parser = commands.add("demo", demo)
    parser.add_argument(
        "--site", type=flags.path, metavar="DIR", help="where to build it (default: site, beside the results)"
    )
    flags.add_selection(parser)
    flags.add_isolation(parser)
    flags.add_jobs(parser, "one for each processor")


def demo(arguments: Namespace) -> int:
    from nixbench.arena.extension import build_with_arena
    from nixbench.arena.settings import ArenaSettings
    from nixbench.arena.showcase.records import SAMPLES
    from nixbench.cli.context import corpus_of, runnable_tasks
    from nixbench.cli.studies import study_settings
    from nixbench.site.build import check_place
    from nixbench.site.settings import SiteSettings
    from nixbench.study.agent_options import replay_agent
    from nixbench.study.plan import Labels
    from nixbench.study.selection import host_system
    from nixbench.study.start import StudyRequest, start_study
    from nixbench.trial.scripted import REPLAYS

    corpus = corpus_of(arguments)
    site = arguments.site or arguments.results_dir.parent / "site"
    if site == arguments.results_dir and not arguments.site:
        site = site.with_name("site-pages")
    settings = SiteSettings(results=arguments.results_dir, tasks=corpus.path)
    check_place(site, settings)
    arguments.suite = arguments.suite or "core"
    tasks = runnable_tasks(arguments, corpus)
    runs: list[RunSummary] = []
    for replay in REPLAYS:
        agent = replay_agent(replay, arguments.isolation)
        request = StudyRequest(corpus=corpus, tasks=tasks, agent=agent, labels=Labels(system=host_system()))
        (ending,) = start_study(request, study_settings(arguments))
        runs += ending.study.summaries()
    if not arguments.json:
        _show(runs)
        show(f"\nThese agents are scripts, not models. Logs and diffs are in {near(arguments.results_dir)}.")
    index = build_with_arena(site, settings, ArenaSettings(data=SAMPLES), say).index
    (say if arguments.json else show)(f"Open the site: {index.as_uri()}")
    if arguments.json:
        show_json({"runs": runs, "site": index})
    return EXIT_OK if all(run.complete for run in runs) else EXIT_INCOMPLETE


def _show(runs: list["RunSummary"]) -> None:
    from nixbench.cli.studies import score_of, title

    show()
    by_task = zip(*(run.tasks for run in runs), strict=True)
    header = ["task", *(run.metadata.agent_id for run in runs)]
    show_table(header, ([results[0].task_id, *(result.outcome for result in results)] for results in by_task))
    show()
    rows = (
        [
            title(run.metadata.agent_id, run.metadata.config),
            f"{run.passed}/{len(run.planned)}" if run.complete else "incomplete",
            *score_of(run),
            run.run_id,
        ]
        for run in runs
    )
    show_table(["agent", "passed", "score", "progress", "run"], rows, right=("passed", "score", "progress"))
