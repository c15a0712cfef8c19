"""From two commits to a task's folder, whole or not at all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

import tomlkit

from nixbench.authoring.answer_files import AnswerFiles
from nixbench.authoring.answer_index import AnswerIndex
from nixbench.authoring.real_fix import writing
from nixbench.authoring.real_fix.history import write_history, write_history_without
from nixbench.authoring.real_fix.repository import SUBMODULE, GitRepository
from nixbench.authoring.real_fix.secret_files import find_secrets
from nixbench.authoring.real_fix.surveying import SCRIPT, survey_fix
from nixbench.authoring.scaffold import drafting, fill_template
from nixbench.authoring.snapshots import Snapshot, write_snapshot
from nixbench.corpus.answers import index_path
from nixbench.corpus.corpus import Corpus
from nixbench.corpus.inputs import task_inputs
from nixbench.corpus.task import Task, load_task
from nixbench.corpus.trees import make_folder, write_text
from nixbench.errors import InputError
from nixbench.files import shipped
from nixbench.sources.lock import LOCK
from nixbench.sources.pins import pins
from nixbench.study.selection import host_system
from nixbench.text import Say, count, first_few
from nixbench.trial.workshop import WorkshopSettings, open_workshop

ENTRIES = ("flake.nix", "default.nix", "configuration.nix")
MOST_SECRETS_NAMED = 200


@dataclass(frozen=True, kw_only=True)
class FixRequest:
    task_id: str
    category: str
    difficulty: str
    repository: Path
    """Or the folder in it that has the flake."""
    broken: str
    fixed: str
    outputs: Sequence[str] = ()
    """Attribute paths to judge; by default, all."""
    without_inputs: Sequence[str] = ()
    leave_out: Sequence[str] = ()
    allow_secrets: bool = False
    history: bool = True

    def leaves_out(self, name: str) -> bool:
        """A pattern that fits a folder fits all that is in it."""
        places = [name, *map(str, PurePosixPath(name).parents[:-1])] if self.leave_out else []
        patterns = [str(PurePosixPath(pattern)) for pattern in self.leave_out]
        return any(
            place == pattern or fnmatchcase(place, pattern) for place in places for pattern in patterns
        )


@dataclass(frozen=True)
class MadeTask:
    path: Path
    obstacle: str | None
    """Why its judge can't tell the fix from the fault yet."""
    secrets: dict[str, str]
    """What looks like one, and was copied all the same."""
    left_to_write: list[str]


@dataclass(frozen=True)
class _Fix:
    repository: GitRepository
    broken: str
    fixed: str
    starter: Snapshot
    reference: Snapshot
    entry: writing.Entry
    secrets: dict[str, str]
    rewrites_history: bool


def task_from_fix(
    corpus: Corpus, request: FixRequest, place: WorkshopSettings, provide: Callable[[Task], None], say: Say
) -> MadeTask:
    """`provide` sets up the sources and inputs of the task that it is given."""
    if corpus.path == shipped("tasks").resolve():
        raise InputError(
            f"{corpus.path}: is the shipped corpus, which is public; give --tasks-dir a folder of your own"
        )
    with drafting(corpus, request.task_id) as draft:
        fix = _read(request, say)
        metadata = _metadata(request, fix)
        values = {"canary": corpus.canary, **writing.observe_values(fix.entry)}
        fill_template(writing.HERE / "task-template", draft, values)
        write_text(draft / "metadata.toml", tomlkit.dumps(metadata))
        write_text(draft / "prompt.md", "To be written.\n")
        write_snapshot(fix.starter, draft / "starter")
        make_folder(draft / "reference")
        with open_workshop(place) as workshop:
            files = AnswerFiles(task := load_task(draft), fix.starter, fix.reference, workshop.scratch)
            files.put_reference()
            files.commit()
            provide(task)
            prepared, entry = workshop.prepare(task), fix.entry.beside(fix.entry.name)
            findings, seconds = survey_fix(workshop, prepared, entry, request.outputs or [""], say)
        (draft / SCRIPT).unlink()
        index = AnswerIndex(index_path(task))
        index.set("starter", "fails", writing.write_judge(draft, metadata, findings, seconds))
        make_folder(index.path.parent)
        write_text(index.path, index.text)
        old_lock = fix.starter.get(fix.entry.beside(LOCK))
        newer = [e for e in task_inputs(task) if not (old_lock and e.nar_hash.encode() in old_lock.content)]
        writing.write_prompt(draft, corpus.canary, fix.entry, findings, newer)
        if fix.rewrites_history:
            write_history_without(request.leaves_out, fix.repository, fix.broken, draft / "history")
        elif request.history:
            write_history(fix.repository, fix.broken, draft / "history")
    steps = writing.left_to_write(request.task_id, findings)
    if unpinned := [name for name, source in prepared.sources.items() if not source.pinned]:
        steps.append(
            f"The facts were taken on an unpinned {first_few(unpinned)}, and may not hold on the pinned one."
        )
    return MadeTask(corpus.path / request.task_id, writing.why_no_judge(findings), fix.secrets, steps)


def _read(request: FixRequest, say: Say) -> _Fix:
    """Refuses what looks like a secret before any file is written."""
    repository = GitRepository(request.repository)
    folder = repository.folder()
    repository = GitRepository(request.repository.parents[folder.count("/")]) if folder else repository
    broken, fixed = repository.commit(request.broken, "--broken"), repository.commit(request.fixed, "--fixed")
    if fixed in (commits := repository.ancestors(broken)):
        raise InputError(
            f"--fixed {request.fixed} is not later than --broken {request.broken}, so the agent would be given the fix; "
            "give --broken an earlier commit, such as the fix's parent"
        )
    commits = commits if request.history else []
    trees, past = [repository.files(commit) for commit in (broken, fixed)], repository.past_files(commits)
    dropped = {file.name for file in (*trees[0], *trees[1], *past) if request.leaves_out(file.name)}
    if request.leave_out:
        say(f"Leaving out {count(len(dropped), 'file')}{': ' if dropped else ''}{first_few(sorted(dropped))}")
    before, after, earlier = (
        [file for file in files if file.name not in dropped] for files in (*trees, past)
    )
    if submodules := sorted(file.name for file in before if file.mode == SUBMODULE):
        say(f"Leaving out the submodules, as a flake does: {first_few(submodules)}")
    secrets = find_secrets(repository, [*before, *after], commits, earlier)
    _name_secrets(secrets, request, say)
    starter, reference = repository.snapshot(before), repository.snapshot(after)
    if starter == reference:
        raise InputError(
            f"{request.broken} and {request.fixed} have the same files; name the commit that has the fix"
        )
    entries = (writing.Entry(folder, name) for name in ENTRIES)
    if not (entry := next((each for each in entries if each.beside(each.name) in reference), None)):
        raise InputError(
            f"{request.repository}: has none of {', '.join(ENTRIES)} at {request.fixed}; "
            "give --from-repo the folder of the repository that has one"
        )
    rewrites = any(file.name in dropped for file in past)
    return _Fix(repository, broken, fixed, starter, reference, entry, secrets, rewrites)


def _name_secrets(secrets: dict[str, str], request: FixRequest, say: Say) -> None:
    if not secrets:
        return
    lines = "".join(f"\n  {name}: {why}" for name, why in list(secrets.items())[:MOST_SECRETS_NAMED])
    lines += (
        f"\n  and {len(secrets) - MOST_SECRETS_NAMED:,} more" if len(secrets) > MOST_SECRETS_NAMED else ""
    )
    if not request.allow_secrets:
        raise InputError(
            f"{request.repository}: these look like secrets, and an agent would send them to its model:{lines}\n"
            "Nothing was copied. Pass --leave-out GLOB to drop files, --no-history to drop the earlier commits, "
            "or --allow-secrets to copy them"
        )
    say(f"Copying what looks like secrets:{lines}")


def _metadata(request: FixRequest, fix: _Fix) -> dict[str, object]:
    entry, trees = fix.entry, (fix.starter, fix.reference)
    if entry.is_flake:
        locks = b"".join(tree[entry.beside(LOCK)].content for tree in trees if entry.beside(LOCK) in tree)
        sources = [name for name, pin in pins().items() if pin.nar_hash.encode() in locks]
    else:
        code = b"".join(
            file.content for tree in trees for name, file in tree.items() if name.endswith(".nix")
        )
        is_system = entry.name == "configuration.nix"
        sources = [
            name for name in pins() if f"<{name}".encode() in code or (is_system and name == "nixpkgs")
        ]
    return {
        "id": request.task_id,
        "name": fix.repository.subject(fix.fixed) or request.task_id,
        "category": request.category,
        "difficulty": request.difficulty,
        "private": True,
        "broken": fix.broken,
        "fixed": fix.fixed,
        "suite": "nixpkgs",
        "sources": sources,
        "locks": [entry.beside(LOCK)],
        **({"without_inputs": list(request.without_inputs)} if request.without_inputs else {}),
        "timeout_seconds": 120,
        "max_score": 100,
        # Only a flake evaluates alike on every machine.
        "systems": ["any" if entry.is_flake else host_system()],
        "evaluator": "tests/check.sh",
    }
