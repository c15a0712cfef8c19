"""All that can change a task's verdicts, without comments, labels, or code that the task doesn't use."""

import functools
import hashlib
import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path

from nixbench.corpus import nix_syntax
from nixbench.corpus.digest import (
    GRADING_MODULES,
    NIX_SETTINGS,
    combine,
    entries_digest,
    rig_files,
    tree_digest,
)
from nixbench.corpus.essence import essence, parse_python
from nixbench.corpus.reach import Reach
from nixbench.corpus.task import SOURCES, Task, evaluator_entries
from nixbench.corpus.trees import read_files
from nixbench.files import KIT, STAND_INS, read_toml

GRADING_ROOTS = {
    "nixbench.trial.trial": ("run_trial",),
    "nixbench.trial.workshop": ("Workshop",),
    "nixbench.trial.prepared": ("PreparedTask",),
    "nixbench.sandbox.base": ("REQUIRED", "COREUTILS", "environment"),
}
KIT_MODULES = {f"kit.{path.stem}".removesuffix(".__init__"): path for path in KIT.glob("*.py")}
# Nix is lazy, so these count only for an `observe.nix` that names something in them.
KIT_LIBRARIES = ("nix/helpers.nix", "nix/systems.nix", "nix/rig.nix")
RUN_BY_SHELL = rb"(?:^|[\s;&|(])(?:\.|source|sh|bash|python3?)\s[^\n;&|<>]*?"


def grading_inputs(task: Task) -> list[object]:
    files = _shown_to_evaluator(task)
    own = {name: content for name, content in files.items() if not name.startswith(("starter/", "mirror/"))}
    code = {name: essence(name, own[name]) for name in sorted(_programs(task, own))}
    # Without comments, so that a comment which names the kit or a stand-in brings neither in.
    text = json.dumps(code) + "".join(own[name].decode("latin-1") for name in own if name not in code)
    given = task.prompt + "".join(files[name].decode("latin-1") for name in files if name not in own)
    return [
        _settings(task, text),
        task.prompt,
        code,
        {name: hashlib.sha256(content).hexdigest() for name, content in files.items() if name not in code},
        entries_digest(task.entries(_others(task)), unread=files),
        _harness(),
        # The rig's part of the kit uses the rest as a judge does.
        _kit(own | (read_files(KIT / "rig") if task.rig else {}), text),
        task.rig and _rig_essence(),
        [
            _stand_in(name)
            for name in SOURCES
            if task.suite == "core" and (name == "nixpkgs" or name in text + given)
        ],
    ]


def _others(task: Task) -> set[str]:
    return {*(path.name for path in task.path.iterdir()), *task.borrowed} - evaluator_entries(task)


def _shown_to_evaluator(task: Task) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for entry in sorted(evaluator_entries(task)):
        if (path := task.part(entry)).is_dir():
            files |= {f"{entry}/{name}": content for name, content in read_files(path).items()}
        elif path.is_file():
            files[entry] = path.read_bytes()
    return files


def _programs(task: Task, files: Mapping[str, bytes]) -> set[str]:
    """The files that the evaluator is known to run. Any other may be data, in which every byte counts."""
    found: set[str] = set()
    pending = [task.evaluator, "tests/judge.py", "tests/observe.nix"]
    while pending:
        if (name := pending.pop()) in found or name not in files:
            continue
        found.add(name)
        for other in map(Path, files):
            stem, whole = (re.escape(part.encode(errors="replace")) for part in (other.stem, other.name))
            pattern = (
                rb"^(?:from|import) %b\b" % stem if name.endswith(".py") else RUN_BY_SHELL + b"/" + whole
            )
            beside = other.parent == Path(name).parent and other.suffix in (".py", ".sh")
            if beside and re.search(pattern, files[name], re.MULTILINE):
                pending.append(str(other))
    return found


def _settings(task: Task, evaluator: str) -> list[object]:
    """A label counts only for an evaluator that opens the metadata itself, and names that key."""
    table = read_toml(task.path / "metadata.toml") if "metadata.toml" in evaluator else {}
    read = {
        key: repr(value) for key, value in sorted(table.items()) if key != "criteria" and key in evaluator
    }
    criteria = [(each.id, float(each.points), each.required) for each in task.criteria]
    return [task.id, task.suite, task.evaluator, task.timeout_seconds, float(task.max_score), criteria, read]


@functools.cache
def _harness() -> str:
    """The code that says what an evaluator is given, and what its answer means."""
    reach = Reach(GRADING_MODULES)
    for module, names in GRADING_ROOTS.items():
        for name in names:
            reach.use(module, name)
    settings = [line for line in NIX_SETTINGS.read_text().splitlines() if line and not line.startswith("#")]
    return combine([reach.code(), settings])


@functools.cache
def _rig_essence() -> str:
    files = rig_files()
    tables = {name: tomllib.loads(files[name].decode()) for name in files if name.endswith(".toml")}
    return combine(sorted((name, tables.get(name) or essence(name, files[name])) for name in files))


def _kit(files: Mapping[str, bytes], text: str) -> list[object]:
    reach = Reach(KIT_MODULES)
    if "NIXBENCH_KIT" in text:
        reach.use("kit.main")
        reach.use("kit.grade", "grade")
        for name, content in files.items():
            if name.endswith(".py") and (module := parse_python(content)):
                reach.follow("judge", module)
    if "evaluator_exit" in text.lower():
        reach.use("kit.evaluator_exit")
    code = reach.code()
    return [code, sorted(_kit_files(" ".join(reach.strings), text))]


def _kit_files(naming: str, task_text: str) -> Iterator[str]:
    """The kit's Nix and shell files that the reached code names, and those that they name."""
    words = set(re.findall(r"[\w'-]+", task_text.replace("\\u0000", " ")))
    unused = {
        name: said
        for name, said in _kit_essences().items()
        if name not in KIT_LIBRARIES or words & _offered(name)
    }
    while named := [name for name in unused if Path(name).name in naming]:
        for name in named:
            naming += (said := unused.pop(name))
            yield combine([said])


@functools.cache
def _kit_essences() -> dict[str, str]:
    return {
        name: json.dumps(essence(name, text))
        for name, text in read_files(KIT).items()
        if not name.endswith(".py") and not name.startswith("rig/")
    }


@functools.cache
def _offered(library: str) -> set[str]:
    return nix_syntax.exported_names((KIT / library).read_bytes())


@functools.cache
def _stand_in(name: str) -> str:
    files = {file: essence(file, content) for file, content in read_files(STAND_INS / name).items()}
    return combine([files, tree_digest(STAND_INS / name, unread=files)])
