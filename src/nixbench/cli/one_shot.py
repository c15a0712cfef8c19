"""`showcase run`."""

from argparse import Namespace

from msgspec.structs import replace

from nixbench.arena import filing, one_shot, provenance, registry
from nixbench.arena.records import Text
from nixbench.cli.agent_flags import agent_of
from nixbench.cli.output import EXIT_FAILED, EXIT_INCOMPLETE, EXIT_USAGE, near, say
from nixbench.cli.showcase import file_submission
from nixbench.errors import InputError
from nixbench.trial.editors import make_editor
from nixbench.trial.workshop import WorkshopSettings, open_workshop

VENDORS = {"openai": "OpenAI", "anthropic": "Anthropic", "gemini": "Google"}


def run(arguments: Namespace) -> int:
    case = registry.load(arguments.data).case(arguments.case)
    prompt: str = getattr(case.prompt, arguments.language)
    if not (arguments.agent or arguments.agent_cmd):
        raise InputError("say who runs: --agent NAME --model M, or --agent-cmd CMD")
    agent = one_shot.for_case(agent_of(arguments), prompt)
    config = agent.config
    vendor = arguments.vendor or (None if config.base_url else VENDORS.get(config.gateway or ""))
    maker = filing.Maker(
        id=agent.id,
        label=arguments.label or config.model,
        vendor=vendor,
        harness=config.harness,
        effort=config.effort,
    )
    submission = filing.Submission(
        maker=maker,
        case=case.id,
        note=Text("-", "-"),
        contributor=arguments.contributor,
        variant=arguments.variant,
        showcase_only=arguments.showcase_only,
    )
    filing.check(arguments.data, submission)
    # Other agents' artifacts are as hidden from it as a task's answers are.
    settings = WorkshopSettings(
        isolation=arguments.isolation, results_dirs=(arguments.results_dir, arguments.data)
    )
    with open_workshop(settings) as workshop:
        editor = make_editor(workshop, agent)
        say(f"Running {agent.id} on {case.id}, once.")
        made = one_shot.attempt(workshop, editor, case, prompt, arguments.results_dir)
    say(f"Its log and files are in {near(made.evidence)}.")
    if made.problem:
        say(f"Nothing is registered: {made.problem}")
        trouble = made.edit.trouble
        return EXIT_FAILED if not trouble else EXIT_USAGE if trouble.kind == "fatal" else EXIT_INCOMPLETE
    note = provenance.note(made.provenance, arguments.language)
    return file_submission(
        arguments, replace(submission, note=note, source=made.artifact, provenance=made.provenance)
    )
