"""`sweep`."""

import os
from argparse import Namespace
from contextlib import chdir

from nixbench.cli import flags
from nixbench.cli.agent_flags import add_budget, agent_options
from nixbench.cli.commands.run import add_study
from nixbench.cli.output import EXIT_OK, say, show, show_json, show_table
from nixbench.errors import InputError
from nixbench.text import count, dollar_digits, dollars, duration, first_few

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.cli.sweep_file import Combination, SweepFile
    from nixbench.study.start import StudyRequest
    from nixbench.study.sweep import SweepPreview
    from nixbench.trial.edit import Agent


def register(commands: flags.Commands) -> None:
    parser = commands.add("sweep", sweep)
    parser.add_argument(
        "file",
        type=flags.path,
        metavar="FILE",
        help="TOML, with run-all's flags as keys; flags here outrank it",
    )
    flags.add_selection(parser)
    flags.add_isolation(parser)
    add_budget(study := add_study(parser))
    study.add_argument(
        "--skip-provider-check",
        action="store_true",
        help="don't first ask each provider whether it takes the key and lists the model",
    )
    flags.add_pace(parser)
    flags.add_junit(parser)


def sweep(command_line: Namespace) -> int:
    from nixbench.cli.studies import close_sweep, study_settings
    from nixbench.cli.sweep_file import SweepFile
    from nixbench.study.readiness import Unready
    from nixbench.study.sweep import preview_sweep, run_sweep

    file = SweepFile(command_line)
    settings = study_settings(file.arguments)
    try:
        requests = _requests(file)
        if file.arguments.dry_run:
            return _describe(preview_sweep(requests, settings), file.arguments)
        ended = run_sweep(requests, settings)
    except Unready as problems:
        raise InputError(file.in_its_words(str(problems))) from None
    if not ended.endings:
        say("Nothing is missing: the results hold every trial of the sweep.")
    return close_sweep(ended.endings, ended.boards, file.arguments)


def _requests(file: "SweepFile") -> list["StudyRequest"]:
    from nixbench.cli.context import corpus_of, runnable_tasks, selection_of
    from nixbench.study.agent_options import export_secrets
    from nixbench.study.plan import Labels
    from nixbench.study.readiness import attempt, require_all
    from nixbench.study.selection import host_system
    from nixbench.study.start import StudyRequest

    corpus, selected = corpus_of(file.arguments), {}

    def request(combination: "Combination") -> StudyRequest:
        arguments = combination.arguments
        if (selection := selection_of(arguments)) not in selected:
            selected[selection] = runnable_tasks(arguments, corpus)
        # Whatever an agent is given by a relative path is then found beside the file.
        with chdir(file.path.parent):
            agent = _agent(arguments)
        return StudyRequest(
            corpus=corpus,
            tasks=selected[selection],
            agent=agent,
            labels=Labels.of(agent_options(arguments), arguments.system or host_system()),
            trials=arguments.trials,
            missing=arguments.missing,
            keep_workdir=arguments.keep_workdir,
            name=combination.name,
            check_provider=not arguments.skip_provider_check,
        )

    require_all(["the top"], [attempt(export_secrets, file.arguments.env)])
    names = [combination.name for combination in file.combinations]
    return require_all(names, [attempt(request, combination) for combination in file.combinations])


def _agent(arguments: Namespace) -> "Agent":
    from dataclasses import replace

    from nixbench.study.agent_options import make_agent
    from nixbench.study.plan import is_free

    before = dict(os.environ)
    options = agent_options(arguments)
    if exported := [name for name, value in os.environ.items() if before.get(name) != value]:
        raise InputError(
            f"env gives {exported[0]} a value, and all configurations share each secret; export it, and give its name"
        )
    unbilled = make_agent(replace(options, max_cost=None, prices=None))
    return unbilled if is_free(unbilled.config) else make_agent(options)


def _describe(preview: "SweepPreview", arguments: Namespace) -> int:
    from nixbench.study.forecast import wall_seconds
    from nixbench.study.purse import spent_at_most

    forecasts, limit = preview.forecasts, arguments.max_cost
    pairs = list(zip(preview.works, forecasts, strict=True))
    untimed = [work.plan.agent.id for work, each in pairs if each.seconds is None]
    unpriced = [work.plan.agent.id for work, each in pairs if each.cost_usd is None]
    seconds, cost = wall_seconds(forecasts, preview.jobs), sum(each.cost_usd or 0 for each in forecasts)
    trials = sum(each.trials for each in forecasts)
    if arguments.json:
        configurations = [
            {
                "agent": work.plan.agent,
                "runs": [run.tasks for run in work.plan.runs],
                "regrade": work.to_regrade,
                "estimate": each,
            }
            for work, each in pairs
        ]
        total = {"seconds": None if untimed else seconds, "cost_usd": None if unpriced else cost}
        show_json(
            {
                "study_id": preview.continues and preview.continues.id,
                "runs": [],
                "configurations": configurations,
                "estimate": {"trials": trials, "jobs": preview.jobs, **total},
                "max_cost_usd": limit,
            }
        )
        return EXIT_OK
    _show_forecasts(preview)
    show(f"\nWould run {count(trials, 'trial')}, {preview.jobs} at a time.")
    if stale := sum(len(work.to_regrade) for work in preview.works):
        show(f"Would grade {count(stale, 'kept tree')} again, calling no agent.")
    waiting = sum(each.trials > 0 for each in forecasts)
    if waiting:
        at_least = any(each.cost_is_lower_bound for each in forecasts)
        price = dollars(cost, at_least) or "nothing"
        show(_estimate("Time", f"about {duration(seconds)}", untimed, waiting))
        show(_estimate("Cost", price if at_least else f"about {price}", unpriced, waiting))
    if untimed:
        show("A short sweep first, with --trials 1 and a --task of each suite, gives figures to go by.")
    spent = spent_at_most(preview.continues) if preview.continues else 0
    if preview.continues:
        show(f"It would go on with study {preview.continues.id}, which has used {dollars(spent, False)}.")
    if limit and waiting:
        short = ", which looks too little to finish" * (spent + cost > limit)
        show(f"It would stop before spending {dollars(limit, False)}{short}.")
    return EXIT_OK


def _estimate(what: str, figure: str, unknown: list[str], among: int) -> str:
    if not unknown:
        return f"{what}: {figure}."
    whose = "these configurations" if len(unknown) == among else first_few(unknown)
    rest = f" The others come to {figure}." * (len(unknown) < among)
    return f"{what}: can't be estimated, as no earlier result gives it for {whose}.{rest}"


def _show_forecasts(preview: "SweepPreview") -> None:
    from nixbench.cli.studies import title

    digits = dollar_digits(each.cost_usd for each in preview.forecasts)
    header = ["agent", "trials to run", "time", "cost", "earlier trials"]
    rows = (
        [
            title(work.plan.agent.id, work.plan.agent.config),
            f"{each.trials:,}",
            "unknown" if each.seconds is None else duration(each.seconds),
            dollars(each.cost_usd, each.cost_is_lower_bound, digits) or "unknown",
            f"{each.earlier_trials:,}",
        ]
        if each.trials
        else [title(work.plan.agent.id, work.plan.agent.config), "0", "-", "-", "-"]
        for work, each in zip(preview.works, preview.forecasts, strict=True)
    )
    show_table(header, rows, right=header[1:])
