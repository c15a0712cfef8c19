"""A digest changes when a verdict can, and only then."""

import ast
import hashlib
import json
import shutil

import pytest

from nixbench.corpus.corpus import load_corpus
from nixbench.corpus.digest import GRADING_MODULES
from nixbench.corpus.essence import essence, python_essence
from nixbench.corpus.task import SOURCES, load_task
from nixbench.corpus.task_digest import task_digest
from nixbench.corpus.trees import read_files
from nixbench.files import KIT, PACKAGE, STAND_INS, shipped
from tests.support.bench import CRITERIA, write

TASKS = ("source-filter", "home-files-xdg", "git-hosting-exposure", "gpu-python-sites")
CORE, WHOLE = set(TASKS[:2]), set(TASKS[2:])
EVERY = {*TASKS, "plain"}


def replacing(old, new):
    def edit(text):
        assert old in text
        return text.replace(old, new, 1)

    return edit


def adding(more):
    return lambda text: text + more


class Checkout:
    """A copy of the program with a few of its tasks, and one that doesn't use the kit."""

    def __init__(self, bench):
        self.bench, self.package = bench, bench.root / "src/nixbench"
        shutil.copytree(PACKAGE, self.package, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copytree(shipped("vendor"), bench.root / "vendor")
        for name in TASKS:
            shutil.copytree(
                shipped("tasks") / name, bench.tasks / name, ignore=shutil.ignore_patterns("answers")
            )
        bench.task("plain")
        bench.env |= {"PYTHONPATH": str(self.package.parent), "NIXBENCH_CACHE": str(bench.root / "cache")}
        self.before = self.digests()

    def digests(self):
        return {task["id"]: task["digest"] for task in self.bench.cli("list", "--json").json}

    def changed_by(self, name, edit):
        old = (self.package / name).read_text()
        (self.package / name).write_text(edit(old))
        try:
            return {task for task, digest in self.digests().items() if digest != self.before[task]}
        finally:
            (self.package / name).write_text(old)


def test_a_change_to_the_program_reaches_just_the_tasks_whose_verdicts_it_can_change(bench):
    checkout = Checkout(bench)
    cases = [
        (
            "kit/checks.py",
            replacing("    if not holds:", '    """Why."""\n    # A comment.\n    if (not holds):'),
            set(),
        ),
        ("kit/checks.py", adding("\n\ndef unused():\n    return 1\n"), set()),
        ("kit/checks.py", replacing("if not holds:", "if False:"), set(TASKS)),
        (
            "kit/candidate.py",
            replacing("store=True, env=env, cwd=self.repo)", "store=False)"),
            {"git-hosting-exposure"},
        ),
        ("kit/rig/machines.py", adding("SECONDS = 1\n"), {"git-hosting-exposure"}),
        ("rig/inside/guest/switch.py", adding("UNIT_FAILED = 0\n"), {"git-hosting-exposure"}),
        ("rig/inside/guest/switch.py", adding("# A comment.\n"), set()),
        ("rig/programs/amd64.lock", replacing("programs acl ", "programs acl2 "), {"git-hosting-exposure"}),
        ("kit/nix/probes.nix", replacing("paths:", "/* A comment. */ paths:  # Another.\n"), set()),
        ("kit/nix/probes.nix", replacing("config = { };", "config.allowUnfree = true;"), set(TASKS)),
        ("kit/nix/sharing.nix", replacing("== 2;", "== 3;"), {"git-hosting-exposure"}),
        ("standin/nixpkgs/pkgs/stdenv/shell/phases.sh", lambda text: f"# A comment.\n\n{text}", set()),
        ("standin/nixpkgs/pkgs/stdenv/shell/phases.sh", adding("exit 0\n"), CORE | {"plain"}),
        ("standin/home-manager/lib/default.nix", lambda text: f"assert false; {text}", {"home-files-xdg"}),
        ("trial/check.py", adding("# A comment.\n"), set()),
        ("trial/check.py", replacing('score.valid else "fail"', 'score.valid else "pass"'), EVERY),
        ("trial/score.py", replacing("if accepted else 0", "if accepted else 1"), EVERY),
        ("sandbox/base.py", replacing(" sed grep ", " grep "), EVERY),
        ("report/tables.py", replacing('"unranked"', '"no rank"'), set()),
    ]
    assert [(name, checkout.changed_by(name, edit)) for name, edit, _ in cases] == [
        (n, w) for n, _, w in cases
    ]


def digest(folder):
    return task_digest(load_task(folder), dict.fromkeys(SOURCES, ""))


@pytest.mark.parametrize(
    ("name", "edit", "changes"),
    [
        ("metadata.toml", lambda text: f"# A comment.\nauthor = 'a team'\n{text}", False),
        ("metadata.toml", replacing('"easy"', '"hard"'), False),
        ("metadata.toml", replacing('description = "', 'description = "Reworded. '), False),
        ("metadata.toml", replacing("timeout_seconds = ", "timeout_seconds = 1"), True),
        ("metadata.toml", replacing("required = true", "required = false"), True),
        ("prompt.md", adding("<!-- nixbench-canary-4466d551-519e-4580-9f73-e7e2692aa5ae -->\n"), False),
        ("prompt.md", adding("A hint.\n"), True),
        ("starter/default.nix", adding("# A hint.\n"), True),
        ("reference/default.nix", adding("# A comment.\n"), False),
        ("README.md", adding("Notes for authors.\n"), False),
        ("tests/check.sh", replacing("exec ", "# A comment.\n\nexec  "), False),
        ("tests/check.sh", replacing("exec ", "exit 0\nexec "), True),
        ("tests/judge.py", lambda text: f'"""A docstring."""\n# A comment on home-manager.\n{text}', False),
        ("tests/judge.py", replacing("Hello", "Goodbye"), True),
        ("tests/observe.nix", adding("# A comment.\n"), False),
        ("tests/observe.nix", replacing("// arguments", "// { }"), True),
        ("tests/inputs/given.nix", adding("# What the candidate reads.\n"), True),
    ],
)
def test_a_change_to_a_task(bench, name, edit, changes):
    folder = bench.kit_task(files={"README.md": "", "tests/inputs/given.nix": "1\n"})
    before = digest(folder)
    (folder / name).write_text(edit((folder / name).read_text()))
    assert (digest(folder) != before) == changes


def test_an_evaluator_s_helpers_are_code_and_its_other_files_are_data(bench):
    check = '. "$NIXBENCH_TASK_DIR/tests/lib.sh"\ncmp run.sh "$NIXBENCH_TASK_DIR/tests/expected.sh"\n'
    files = {"tests/lib.sh": "true\n", "tests/expected.sh": "true\n"}
    folder = bench.task(check=check, files=files)
    before = digest(folder)
    write(folder, {"tests/lib.sh": "true # A comment.\n"})
    assert digest(folder) == before
    write(folder, {"tests/expected.sh": "true # A comment.\n"})
    assert digest(folder) != before


def test_a_label_counts_for_an_evaluator_that_reads_it(bench):
    check = 'grep "^wanted = 42" "$NIXBENCH_TASK_DIR/metadata.toml"\n'
    found = [
        digest(bench.task(check=check, more=CRITERIA, wanted=wanted, category=category))
        for wanted, category in ((42, "flakes"), (42, "modules"), (43, "modules"))
    ]
    assert found[0] == found[1] != found[2]


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("a.sh", 'echo a"b"', 'echo a "b"'),
        ("a.sh", "echo a\nb", "echo a b"),
        ("a.sh", 'echo "$a $b"', 'echo "$a  $b"'),
        ("a.sh", "echo 'a # b'", "echo 'a # c'"),
        ("a.sh", "cat <<E\n# one\nE\n", "cat <<E\n# two\nE\n"),
        ("a.sh", "#!/bin/sh\ntrue", "#!/bin/bash\ntrue"),
        ("a.nix", "a/b", "a / b"),
        ("a.nix", "''\n  # one\n''", "''\n  # two\n''"),
        ("a.nix", '"a b"', '"a  b"'),
        ("a.py", "x = 1", "x = True"),
        ("a.py", "x = 0", "x = None"),
        ("a.py", "if a:\n  b\nc", "if a:\n  b\n  c"),
        ("a.py", "not python (", "not python  ("),
    ],
)
def test_code_that_differs_in_meaning_differs(name, one, other):
    assert essence(name, one.encode()) != essence(name, other.encode())


def test_a_comment_counts_in_none_of_the_shipped_code():
    files = {f"standin/{name}": text for name, text in read_files(STAND_INS).items()} | read_files(KIT)
    del files["standin/nixpkgs/lacking.txt.gz"]  # Data, with no comments.
    for task in load_corpus(shipped("tasks")).tasks:
        # Any other file is a fixture, of which a judge may use every byte.
        code = (path for path in (task.path / "tests").iterdir() if path.suffix in (".py", ".nix", ".sh"))
        files |= {f"{task.id}/{path.name}": path.read_bytes() for path in code}
    assert [
        name for name, text in files.items() if essence(name, text) != essence(name, text + b"\n# More.\n")
    ] == []


def test_the_followed_code_computes_no_names():
    """What a grading reaches is found by the names in its code."""
    for path in (*KIT.glob("*.py"), *GRADING_MODULES.values()):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in (
                "getattr",
                "globals",
                "vars",
                "eval",
            ):
                assert [ast.unparse(argument) for argument in node.args[:1]] == ["sys"], (path, node.lineno)


def test_python_s_essence_is_the_same_on_every_version():
    tree = ast.parse('async def f(a: int = 1, *, b=None) -> str:\n  "Doc."\n  return f"{a:>{b}}{a!r}" u"é"')
    assert hashlib.sha256(json.dumps(python_essence(tree)).encode()).hexdigest()[:16] == "91af8b2a5dbaa917"
