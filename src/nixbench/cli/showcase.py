"""`showcase validate`, `table`, `missing` and `add`."""

from argparse import Namespace

from nixbench.arena import filing, registry
from nixbench.arena.records import Text
from nixbench.arena.table import stale_tables, write_tables
from nixbench.cli.output import EXIT_FAILED, EXIT_OK, near, say, show, show_json, show_table
from nixbench.errors import InputError
from nixbench.results.identity import AgentConfig, default_agent_id
from nixbench.text import count


def validate(arguments: Namespace) -> int:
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


def table(arguments: Namespace) -> int:
    showcase = registry.load(arguments.data)
    paths = [near(path) for path in (stale_tables(showcase) if arguments.check else write_tables(showcase))]
    failed = bool(arguments.check and paths)
    if arguments.json:
        show_json({"ok": not failed, "stale" if arguments.check else "written": paths})
    else:
        verdict = "the table is stale; run `nixbench showcase table`" if failed else "table rewritten"
        show("\n".join(f"{path}: {verdict}" for path in paths) or "Both tables are up to date.")
    return EXIT_FAILED if failed else EXIT_OK


def missing(arguments: Namespace) -> int:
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


def add(arguments: Namespace) -> int:
    if not (arguments.agent_id or (arguments.model and arguments.harness)):
        raise InputError("who made it? Give --model and --harness, or --agent-id")
    config = AgentConfig(harness=arguments.harness or "", model=arguments.model, effort=arguments.effort)
    maker = filing.Maker(
        id=arguments.agent_id or default_agent_id(config),
        label=arguments.label or arguments.model,
        vendor=arguments.vendor,
        harness=arguments.harness,
        effort=arguments.effort,
    )
    submission = filing.Submission(
        maker=maker,
        case=arguments.case,
        note=Text(arguments.note_zh, arguments.note_en),
        source=arguments.artifact,
        contributor=arguments.contributor,
        variant=arguments.variant,
        showcase_only=arguments.showcase_only,
    )
    return file_submission(arguments, submission)


def file_submission(arguments: Namespace, submission: filing.Submission) -> int:
    run = filing.add(arguments.data, submission)
    for warning in registry.validate(arguments.data).warnings:
        if run.artifact and warning.startswith(str(arguments.data / run.artifact)):
            say(f"{warning} (warning)")
    if arguments.json:
        show_json(run)
    else:
        show(f"Filed {run.case} for {run.agent}{f' as {run.artifact}' if run.artifact else ''}.")
    return EXIT_OK
