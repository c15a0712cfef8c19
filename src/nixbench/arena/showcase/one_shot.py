"""One attempt at a case, in the agent's sandbox, from the prompt verbatim."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from nixbench.agents.gateway.budget import Budget, LocalAccount
from nixbench.arena.showcase import filing, registry
from nixbench.arena.showcase.format import Bilingual, ShowcaseCase
from nixbench.arena.showcase.provenance import note
from nixbench.corpus.task import Task
from nixbench.corpus.trees import make_folder, walk
from nixbench.errors import InputError
from nixbench.files import remove_tree, write_whole
from nixbench.results.records import new_id, now
from nixbench.results.store import Draft, encode
from nixbench.sandbox.job import Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.edit import Agent, Assignment, Edit, Editor
from nixbench.trial.editors import make_editor
from nixbench.trial.freeze import Freezer, OverLimit
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.workshop import WORKSPACE, Workshop, WorkshopSettings, open_workshop

DEFAULT_SECONDS = 1200
VENDORS = {"openai": "OpenAI", "anthropic": "Anthropic", "gemini": "Google"}
DOCUMENTS = {"html": r"<!doctype html.*</html>|<html.*</html>", "svg": r"<svg\b.*</svg>"}


@dataclass(frozen=True, kw_only=True)
class OneShotRequest:
    data: Path
    results: Path
    case: str
    language: Literal["en", "zh"]
    agent: Agent
    label: str | None = None
    vendor: str | None = None
    contributor: str | None = None
    variant: str | None = None
    showcase_only: bool = False


@dataclass(frozen=True)
class OneShotAttempt:
    evidence: Path
    """Holds the log, the trajectory and all that the agent wrote, whether or not there is an artifact."""
    edit: Edit
    artifact: Path | None
    problem: str | None
    """Why there is nothing to register."""
    provenance: dict[str, object]


def run_case(
    request: OneShotRequest, say: Callable[[str], None]
) -> tuple[OneShotAttempt, filing.Submission | None]:
    """The attempt, and what to file for it unless it had a problem."""
    case = registry.load(request.data).case(request.case)
    prompt: str = getattr(case.prompt, request.language)
    agent, submission = _for_case(request.agent, prompt), _submission(request)
    filing.check(request.data, submission)
    # Other agents' artifacts are as hidden from it as a task's answers are.
    settings = WorkshopSettings(
        isolation=agent.config.isolation, results_dirs=(request.results, request.data)
    )
    with open_workshop(settings) as workshop:
        editor = make_editor(workshop, agent, say)
        say(f"Running {agent.id} on {case.id}, once.")
        made = _attempt(workshop, editor, case, prompt, request.results)
    if made.problem:
        return made, None
    return made, replace(
        submission,
        note=note(made.provenance, request.language),
        source=made.artifact,
        provenance=made.provenance,
    )


def _submission(request: OneShotRequest) -> filing.Submission:
    """All that is known before the attempt, with a note that stands in for the real one."""
    config = request.agent.config
    # Behind another address, a vendor's protocol says nothing of who made the model.
    vendor = request.vendor or (None if config.base_url else VENDORS.get(config.gateway or ""))
    return filing.Submission(
        maker=filing.name_maker(
            agent_id=request.agent.id,
            model=config.model,
            harness=config.harness,
            effort=config.effort,
            label=request.label,
            vendor=vendor,
        ),
        case=request.case,
        note=Bilingual("-", "-"),
        contributor=request.contributor,
        variant=request.variant,
        showcase_only=request.showcase_only,
    )


def _for_case(agent: Agent, prompt: str) -> Agent:
    """An adapter's program is told the prompt itself, and nothing more."""
    if agent.config.added_instruction:
        raise InputError("--instruction: a showcase's entries all answer the same prompt; drop it")
    instruction = prompt if agent.config.instruction else None
    seconds = agent.config.timeout_seconds or DEFAULT_SECONDS
    return replace(agent, config=replace(agent.config, instruction=instruction, timeout_seconds=seconds))


def _attempt(
    workshop: Workshop, editor: Editor, case: ShowcaseCase, prompt: str, results: Path
) -> OneShotAttempt:
    agent, home = editor.agent, results / "_showcase" / editor.agent.id / _safe(case.id)
    earlier = len(list(home.glob("*/")))
    (evidence := home / new_id()).mkdir(parents=True)
    with scratch_folder(workshop.scratch) as folder:
        prepared = PreparedTask(_as_task(case, prompt, folder / "case"), "", {}, folder / "prepared")
        prepared.lay_out(worktree := folder / WORKSPACE.name)
        account = LocalAccount(Budget(agent.max_cost_usd)) if agent.max_cost_usd else None
        edit = editor.edit(Assignment(prepared, Draft(evidence, evidence), Stop(), account=account), worktree)
        breach = edit.limit
        try:
            Freezer(
                prepared.starter, agent.config.limits, edit.secrets, skip=("node_modules",), given=edit.given
            ).freeze(worktree, evidence / "workdir")
        except OverLimit as over:
            remove_tree(evidence / "workdir")
            breach = over.breach
    if not edit.process:
        assert edit.trouble
        raise InputError(edit.trouble.reason)
    artifact, problem = None, None
    if edit.trouble:
        problem = edit.trouble.reason
    elif breach:
        problem = f"the agent broke {agent.config.limits.describe(breach)}"
    elif edit.wire and edit.wire.safety_stop:
        problem = edit.wire.safety_stop
    elif edit.process.timed_out:
        problem = "the agent ran out of time"
    elif case.kind != "agent":
        artifact, problem = _find_artifact(case, evidence)
    elif edit.process.returncode:
        problem = f"the agent exited {edit.process.returncode}"
    config = agent.config
    provenance: dict[str, object] = {
        "created_at": now(),
        "prompt_sha256": hashlib.sha256(prompt.encode()).hexdigest(),
        "earlier_attempts": earlier,
        "seconds": edit.process.duration_seconds,
        "taken_from": "reply" if artifact and artifact.parent == evidence and artifact.is_file() else "files",
        **{
            name: getattr(config, name)
            for name in ("harness", "version", "model", "effort", "isolation", "network")
        },
        "allowed_hosts": len(config.allow_hosts),
        "scripted": config.scripted,
        "models_sent": list(edit.wire.models) if edit.wire else None,
        "efforts_sent": list(edit.wire.efforts) if edit.wire else None,
        "usage": json.loads(encode(edit.usage)),
    }
    write_whole(evidence / "attempt.json", encode({**provenance, "problem": problem}))
    return OneShotAttempt(evidence, edit, artifact, problem, provenance)


def _safe(name: str) -> str:
    return re.sub(r"[^\w-]", "_", name)


def _as_task(case: ShowcaseCase, prompt: str, folder: Path) -> Task:
    """An empty repository and a prompt. It has no evaluator, and is never graded."""
    make_folder(folder / "starter")
    (folder / "metadata.toml").touch()
    return Task(
        path=folder,
        id=case.id,
        name=case.title.en,
        category=case.kind,
        difficulty="medium",
        timeout_seconds=1,
        max_score=1,
        systems=("any",),
        evaluator="tests/none",
        suite="core",
        sources=(),
        fresh=False,
        criteria=(),
        prompt=prompt,
    )


def _find_artifact(case: ShowcaseCase, evidence: Path) -> tuple[Path | None, str | None]:
    """The prompt names no file, so this is the one that fits best; failing that, the document in the last reply."""
    tree, wanted = evidence / "workdir", "package.json" if case.kind == "react" else f".{case.kind}"
    found = [
        Path(name)
        for name, entry in walk(tree)
        if entry.is_file(follow_symlinks=False) and name.endswith(wanted)
    ]
    best = [path for path in found if len(path.parts) == min(len(other.parts) for other in found)]
    best = (
        [path for path in best if path.stem == case.id]
        or [path for path in best if path.stem == "index"]
        or best
    )
    if len(best) == 1:
        return tree / (best[0].parent if case.kind == "react" else best[0]), None
    if best:
        return (
            None,
            f"the agent wrote several candidates ({', '.join(map(str, best[:5]))}); file one with `showcase add`",
        )
    if case.kind in DOCUMENTS and (evidence / "trajectory.json").exists():
        steps = json.loads((evidence / "trajectory.json").read_bytes())["steps"]
        reply = next((str(step["message"]) for step in reversed(steps) if step["source"] == "agent"), "")
        if document := re.search(DOCUMENTS[case.kind], reply, re.DOTALL | re.IGNORECASE):
            (evidence / f"reply.{case.kind}").write_text(document[0] + "\n", encoding="utf-8")
            return evidence / f"reply.{case.kind}", None
    return None, f"the agent made no {case.kind} artifact"
