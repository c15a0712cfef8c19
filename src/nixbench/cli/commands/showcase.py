"""`showcase validate`, `table`, `missing`, `add` and `run`."""

from argparse import ArgumentParser, Namespace

from nixbench.cli import flags
from nixbench.cli.agent_flags import add_agent, agent_options
from nixbench.cli.output import (
    EXIT_FAILED,
    EXIT_INCOMPLETE,
    EXIT_OK,
    EXIT_USAGE,
    near,
    say,
    show,
    show_json,
    show_table,
)
from nixbench.errors import InputError
from nixbench.text import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.arena.showcase.filing import Submission


def register(parent: flags.Commands) -> None:
    commands = parent.group("showcase")
    validate = commands.add("validate", _validate, "check every rule of the data format")
    table = commands.add("table", _table, "rewrite the registry table in both READMEs")
    table.add_argument("--check", action="store_true", help="write nothing, and fail if a table is stale")
    missing = commands.add("missing", _missing, "list the cases that each agent has yet to run")
    add = commands.add("add", _add, "file an artifact that was made elsewhere")
    add.add_argument("case", type=flags.text, metavar="CASE")
    add.add_argument(
        "artifact", type=flags.path, nargs="?", metavar="ARTIFACT", help="a file, or a React folder"
    )
    add.add_argument(
        "--agent-id", type=flags.text, metavar="ID", help="default: from model, harness and effort"
    )
    for flag in ("--model", "--harness", "--effort"):
        add.add_argument(flag, type=flags.text)
    add.add_argument(
        "--note-zh", type=flags.text, required=True, metavar="TEXT", help="how it was made, in Chinese"
    )
    add.add_argument("--note-en", type=flags.text, required=True, metavar="TEXT", help="the same in English")
    add.add_argument("--label", type=flags.text, help="the model's name as shown; for a new agent")
    add_credit(add)
    run = commands.add("run", _run, "have an agent make an artifact in the sandbox, in one attempt")
    run.add_argument("case", type=flags.text, metavar="CASE")
    run.add_argument("--language", choices=("en", "zh"), default="en", help="of the prompt (default: en)")
    add_credit(run)
    add_agent(run)
    for parser in (validate, table, missing, add, run):
        add_data(parser)


def add_data(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data", type=flags.path, metavar="DIR", default="showcase", help="default: ./showcase"
    )


def add_credit(parser: ArgumentParser) -> None:
    parser.add_argument("--vendor", type=flags.text, help="who makes the model; for a new agent")
    parser.add_argument("--contributor", type=flags.text, metavar="NAME", help="your GitHub name")
    parser.add_argument(
        "--variant", type=flags.text, metavar="NAME", help="tells this run from the agent's others"
    )
    parser.add_argument("--showcase-only", action="store_true", help="show it, but keep it out of battles")


def _validate(arguments: Namespace) -> int:
    from nixbench.arena.showcase import registry

    report = registry.validate(arguments.data)
    found = report.showcase
    # Each message starts with its file's path.
    problems, warnings = (
        [message.removeprefix(f"{found.root}/") for message in messages]
        for messages in (report.problems, report.warnings)
    )
    sizes = {"case": len(found.cases), "agent": len(found.agents), "run": len(found.runs)}
    if arguments.json:
        totals = {f"{noun}s": size for noun, size in sizes.items()}
        show_json({"ok": not problems, "problems": problems, "warnings": warnings, **totals})
    else:
        for line in (*problems, *(f"{warning} (warning)" for warning in warnings)):
            show(line)
        verdict = count(len(problems), "problem") if problems else "valid"
        show(f"{near(found.root)}: {', '.join(count(size, noun) for noun, size in sizes.items())}; {verdict}")
    return EXIT_FAILED if problems else EXIT_OK


def _table(arguments: Namespace) -> int:
    from nixbench.arena.showcase import registry
    from nixbench.arena.showcase.table import stale_tables, write_tables

    showcase = registry.load(arguments.data)
    paths = [near(path) for path in (stale_tables(showcase) if arguments.check else write_tables(showcase))]
    failed = bool(arguments.check and paths)
    if arguments.json:
        show_json({"ok": not failed, "stale" if arguments.check else "written": paths})
    else:
        verdict = "the table is stale; run `nixbench showcase table`" if failed else "table rewritten"
        show("\n".join(f"{path}: {verdict}" for path in paths) or "Both tables are up to date.")
    return EXIT_FAILED if failed else EXIT_OK


def _missing(arguments: Namespace) -> int:
    from nixbench.arena.showcase import registry

    showcase = registry.load(arguments.data)
    slots = showcase.missing()
    if arguments.json:
        show_json([{"agent": agent.id, "case": case.id, "kind": case.kind} for agent, case in slots])
    elif slots:
        show_table(("Agent", "Case", "Kind"), [(agent.id, case.id, case.kind) for agent, case in slots])
    elif showcase.agents:
        show("Every agent has run every case.")
    else:
        show(f"No agents yet, so every case is open: {', '.join(case.id for case in showcase.cases)}.")
    return EXIT_OK


def _add(arguments: Namespace) -> int:
    from nixbench.arena.showcase import filing
    from nixbench.arena.showcase.format import Bilingual

    maker = filing.name_maker(
        agent_id=arguments.agent_id,
        model=arguments.model,
        harness=arguments.harness,
        effort=arguments.effort,
        label=arguments.label,
        vendor=arguments.vendor,
    )
    submission = filing.Submission(
        maker=maker,
        case=arguments.case,
        note=Bilingual(arguments.note_zh, arguments.note_en),
        source=arguments.artifact,
        contributor=arguments.contributor,
        variant=arguments.variant,
        showcase_only=arguments.showcase_only,
    )
    return _file(arguments, submission)


def _file(arguments: Namespace, submission: "Submission") -> int:
    from nixbench.arena.showcase import filing, registry

    run = filing.add(arguments.data, submission)
    for warning in registry.warnings_about(run, arguments.data):
        say(f"{warning} (warning)")
    if arguments.json:
        show_json(run)
    else:
        show(f"Filed {run.case} for {run.agent}{f' as {run.artifact}' if run.artifact else ''}.")
    return EXIT_OK


def _run(arguments: Namespace) -> int:
    from nixbench.arena.showcase.one_shot import OneShotRequest, run_case
    from nixbench.study.agent_options import make_agent

    if not (arguments.agent or arguments.agent_cmd):
        raise InputError("say who runs: --agent NAME --model M, or --agent-cmd CMD")
    request = OneShotRequest(
        data=arguments.data,
        results=arguments.results_dir,
        case=arguments.case,
        language=arguments.language,
        agent=make_agent(agent_options(arguments)),
        label=arguments.label,
        vendor=arguments.vendor,
        contributor=arguments.contributor,
        variant=arguments.variant,
        showcase_only=arguments.showcase_only,
    )
    made, submission = run_case(request, say)
    say(f"Its log and files are in {near(made.evidence)}.")
    if submission:
        return _file(arguments, submission)
    say(f"Nothing is registered: {made.problem}")
    trouble = made.edit.trouble
    return EXIT_FAILED if not trouble else EXIT_USAGE if trouble.kind == "fatal" else EXIT_INCOMPLETE
