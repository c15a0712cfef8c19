"""The evaluator kit, through a task whose judge is the test."""

import textwrap

import pytest

from nixbench.corpus.digest import combine, tree_digest
from nixbench.corpus.task import load_task

CHECK = 'exec python3 -IS "$NIXBENCH_KIT/main.py" "$1"\n'
PROBES = """{ repo, pkgs, inputs }: {
  answer = import (repo + "/answer.nix");
  echo = value: value;
  missing = { }.nothing;
  thrown = throw "as expected";
  endless = let f = x: [ (f x) ]; in f 1;
  outside = builtins.readFile (inputs + "/../judge.py");
  variable = builtins.getEnv "PATH";
  tree = "${repo + "/answer.nix"}";
  two = "${pkgs.writeText "a" "A"} ${pkgs.writeText "b" "B"}";
}"""


def grade(bench, judges, *flags, probes=PROBES):
    source = "from kit import *\n" + "".join(
        f"@criterion({name!r})\ndef _(c):\n{textwrap.indent(body, '    ')}\n" for name, body in judges.items()
    )
    criteria = "".join(f'[[criteria]]\nid = "{name}"\npoints = 1\n' for name in judges)
    files = {"tests/judge.py": source, "tests/observe.nix": probes, "tests/inputs/data": ""}
    files["tests/inputs/count.nix"] = (
        '{ repo, n }: let it = import "${repo}/answer.nix"; in builtins.genList (_: it) (builtins.fromJSON n)'
    )
    bench.task(check=CHECK, more=criteria, max_score=len(judges), files=files)
    bench.env.pop("TMPDIR", None)
    return bench.cli("run-all", "--json", "--retries", 0, "--solution", "reference", *flags)


@pytest.mark.parametrize("isolation", ["bubblewrap", "none"])
def test_each_criterion_is_judged_by_itself_and_the_same_without_a_sandbox(bench, isolation):
    unmet = {
        "missing-attribute": "c.value('missing')",
        "crash": "c.value('endless')",
        "cut-short": "c.variant({'answer.nix': '{ a = '}).value('answer')",
        "wrong-shape": "c.value('answer')['key']",
        "gives-up": "try:\n    raise Unjudged('no such program here')\nexcept Exception:\n    pass",
        "true-is-not-one": "equal([1], [True], 'it')",
        "reads-outside": "c.value('outside')",
        "not-an-error": "c.error('answer')",
        "no-such-program": "c.run(['/nowhere']).ok()",
        "edited": "from kit.files import unedited\nunedited(c, '*.nix')",
        "deleted": "from kit.files import unedited\nunedited(c.starter.variant({'answer.nix': None}), '*.nix')",
        "extra-item": "same_items([1, 2], [1], 'it')",
    }
    met = {
        "after-errors": "equal(c.value('answer'), 42, 'it')",
        "any-argument": "odd = {'k': ['${x} \"\\\\ \\n\\t\\u20ac\\x1b[1m' * 300, None, 1.5]}\n"
        "equal(c.value('echo', odd), odd, 'it')",
        "only-the-cause": "equal(c.error('thrown'), 'as expected', 'it')",
        "goes-on-after-a-cut-file": "v = c.variant({'answer.nix': '['})\n"
        "require('end of file' in v.error('answer'), 'it')\nequal(v.value('echo', 1), 1, 'it')",
        "no-environment": "equal(c.value('variable'), '', 'it')",
        "variant-with-a-link": "import pathlib\n"
        "v = c.variant({'seven.nix': '7', 'answer.nix': pathlib.Path('seven.nix')})\n"
        "equal([v.value('answer'), v.run(['readlink', v.repo / 'answer.nix']).ok()], [7, 'seven.nix\\n'], 'it')",
        "variant": "equal([c.variant({'answer.nix': '7'}).value('answer'), c.value('answer')], [7, 42], 'it')",
        "only-added": "from kit.files import unedited\nunedited(c.starter.variant({'new.nix': '1'}), '*.nix')",
        "fixtures": "from kit.files import fixtures\nequal(fixtures('inputs')['data'], '', 'it')",
        "counted": "from kit.counting import counted\nfew, many = (counted(c, 'count.nix', n=n) for n in ('10', '1010'))\n"
        "equal([few.value, many.calls - few.calls, many.cells > few.cells], [[42] * 10, 1000, True], 'it')",
        "baseline": "equal(c.starter.value('answer'), 0, 'it')",
        "equal-trees": "equal(c.starter.variant({'answer.nix': '42\\n'}).value('tree'), c.value('tree'), 'it')",
        "builds-a-string": "equal([c.read(p) for p in str(c.build('two')).split()], ['A', 'B'], 'it')",
        "folder": "d = c.folder({'a/b': '#!/bin/sh\\ncat >c'})\nc.run([d / 'a/b'], cwd=d, stdin='x', env={'A': 'b'}).ok()\n"
        "equal([c.files(d), c.read(d / 'c')], [['a/b', 'c'], 'x'], 'it')",
    }
    done = grade(bench, unmet | met, "--isolation", isolation)
    expected = dict.fromkeys(unmet, False) | dict.fromkeys(met, True)
    assert done.result["criteria"] == expected, done.file("check.log").read_text()
    assert (done.result["outcome"], done.result["score"]) == ("fail", len(met))
    assert done.result["unjudged"] == ["wrong-shape", "gives-up"]


@pytest.mark.parametrize("isolation", ["bubblewrap", "none"])
def test_a_program_that_hangs_fails_only_its_own_criterion(bench, isolation):
    judges = {"hangs": "c.run(['sleep', '600'], seconds=3)", "next": "c.run(['true']).ok()"}
    done = grade(bench, judges, "--isolation", isolation)
    assert done.result["unjudged"] == []
    assert (done.result["outcome"], done.result["criteria"]) == ("fail", {"hangs": False, "next": True})


def test_a_judge_that_crashes_fails_validation_and_shows_in_health(bench):
    folder = bench.kit_task()
    judge = (
        (folder / "tests/judge.py")
        .read_text()
        .replace('equal(candidate.value("name")', 'equal({"greet": "greet"}[candidate.value("name")]')
    )
    (folder / "tests/judge.py").write_text(judge)
    (report,) = bench.cli("validate", "--json").json["tasks"]
    assert [problem.partition(";")[0] for problem in report["problems"]] == [
        "wrong/renamed: the judge couldn't decide keeps-its-name"
    ]
    assert "unjudged: keeps-its-name" in bench.run("sed -i s/greet/hello/ default.nix").result["reason"]
    assert bench.cli("corpus", "health", "--json").json["tasks"][0]["unjudged"] == 1


@pytest.mark.parametrize(
    ("body", "probes"),
    [
        ("c.value('unknown')", PROBES),
        ("c.value('answer')", "{ repo }: {"),
        ("c.starter.value('missing')", PROBES),
        ("no Python at all", PROBES),
    ],
)
def test_the_evaluators_own_fault_is_an_error(bench, body, probes):
    assert grade(bench, {"one": body}, probes=probes).result["outcome"] == "error"


def test_a_build_that_wrecks_the_store_fails_and_is_no_error(bench):
    probes = """{ pkgs }: { one = 1; wreck = pkgs.runCommand "w" { } "for f in /nix/var/nix/db/*; do echo x >$f; done"; }"""
    judges = {
        "build": "c.try_build('wreck')",
        "variant": "c.variant({}).value('one')",
        "base": "c.starter.value('one')",
    }
    result = grade(bench, judges, probes=probes).result
    assert (result["outcome"], result["criteria"]) == (
        "fail",
        {"build": True, "variant": False, "base": False},
    )


def test_a_derivation_is_read_with_its_inputs_and_never_built(bench):
    probes = """{ }: {
      app = let make = name: more: derivation ({ inherit name; builder = "/no"; system = "any"; } // more);
      in make "app-1" { __structuredAttrs = true; needs = [ (make "lib-2" { needs = make "base" {
        outputHashAlgo = "sha256"; outputHash = builtins.hashString "sha256" ""; }; }) ];
        note = "a\\n\\"b"; };
    }"""
    judge = (
        "from kit.derivations import plan, walk\napp = plan(c, 'app')\n"
        "equal([d.name for d in walk([app], lambda d: d.listed('needs'))], ['app-1', 'lib-2', 'base'], 'it')\n"
        "equal([d.is_download for d in walk([app], lambda d: d.inputs)], [False, False, True], 'it')\n"
        "equal(app.attrs['note'], 'a\\n\"b', 'it')"
    )
    done = grade(bench, {"reads": judge}, probes=probes)
    assert done.result["outcome"] == "pass", done.file("check.log").read_text()


GAPS = {
    "package": ("pkgs.cowpatty", "pkgs.cowpatty"),
    "with": ("with pkgs; cowpatty", "pkgs.cowpatty"),
    "argument": ("pkgs.callPackage ({ cowpatty }: cowpatty) { }", "pkgs.cowpatty"),
    "python": ("pkgs.python3.withPackages (ps: [ ps.arrow ])", "python3Packages.arrow"),
    "function": ("lib.generators.toLua", "lib.generators.toLua"),
    "licence": ("lib.licenses.beerware", "lib.licenses.beerware"),
    "output": ("pkgs.gawk.info", "pkgs.gawk.info"),
    "platform": ("pkgs.stdenv.hostPlatform.isRedox", "hostPlatform.isRedox"),
    "option": ("(nixos { services.nginx.enable = true; }).users", "the option services.nginx"),
    "sub-option": ("(nixos { users.users.a.expires = null; }).users.users.a.name", "users.users.a.expires"),
    "read-sub-option": ("(nixos { }).users.users.root.expires", "users.users.root.expires"),
    "file": ("import <nixpkgs/nixos/modules/profiles/minimal.nix>", "nixos/modules/profiles/minimal.nix"),
    "home-function": ("(import <home-manager/lib> { inherit lib; }).hm.dag.entriesAfter", "dag.entriesAfter"),
    "command": ('pkgs.runCommand "a" { } "xz --version >$out"', "the command xz"),
    "placeholder": ('pkgs.runCommand "b" { } "${lib.getExe pkgs.jq} -n 1 >$out"', "the real jq"),
}
MISTAKES = {
    "no-package": "pkgs.cowpattyy",
    "removed-package": "pkgs.ag",
    "own-set": "{ }.cowpatty",
    "own-variable": "with { }; cowpatty",
    "no-python": "pkgs.python3Packages.cowpatty",
    "no-sub-option": "(nixos { users.users.a.isHidden = true; }).users.users.a.name",
    "no-file": "import <nixpkgs/nixos/modules/profiles/tiny.nix>",
    "no-command": 'pkgs.runCommand "c" { } "gcc --version >$out"',
}


@pytest.mark.parametrize("isolation", ["bubblewrap", "none"])
def test_a_real_name_that_the_stand_in_lacks_is_unjudged_and_a_mistake_is_unmet(bench, isolation):
    cases = {name: expression for name, (expression, _) in GAPS.items()} | MISTAKES
    probes = "{ pkgs, lib, kit }: let nixos = module: (kit.nixos { modules = [ module ]; }).config; in {\n"
    probes += "".join(f'"{name}" = {expression};\n' for name, expression in cases.items()) + "}"
    judges = {name: f"c.build({name!r})" for name in cases}
    expected_to_fail = {"error": "c.error('package')", "try-build": "c.try_build('command')"}
    done = grade(bench, judges | expected_to_fail, "--isolation", isolation, probes=probes)
    log = done.file("check.log").read_text()
    assert done.result["unjudged"] == [*GAPS, *expected_to_fail], log
    assert not any(done.result["criteria"].values())
    notes = dict(line.split(": ", 1) for line in log.splitlines() if line.startswith("UNJUDGED"))
    assert [name for name, (_, gap) in GAPS.items() if gap not in notes[f"UNJUDGED  {name}"]] == []


def test_only_the_agent_of_a_core_task_on_the_kit_is_told_of_the_stand_ins(bench):
    plain, on_kit = load_task(bench.task()), load_task(bench.kit_task())
    results = {result["task_id"]: result for result in bench.run('cp "$NIXBENCH_PROMPT" told.md').results}
    for task, told in ((plain, False), (on_kit, True)):
        (patch,) = bench.results.glob(f"2*/{task.id}/diff.patch")
        assert ("stand-ins" in patch.read_text()) == told
        assert results[task.id]["problem_digest"] == combine(
            [task.prompt, tree_digest(task.path / "starter")]
        )
        assert "stand-ins" not in task.prompt


SERVICES = {
    "direct": 'serviceConfig.ExecStart = "/opt/app/run \'a b\'"; environment.A = "/var/a";',
    "script": 'preStart = "mkdir -p /var/app; echo a b >/var/app/word"; '
    'script = "A=/var/a exec /opt/app/run \\"$(cat /var/app/word)\\"";',
    "conditional": 'script = "/opt/app/run"; unitConfig.ConditionPathExists = "/srv";',
    "notifying": 'script = "/opt/app/run"; serviceConfig.Type = "notify";',
    "other-program": 'script = "true";',
    "failing-step": 'preStart = "false"; script = "/opt/app/run";',
    "missing-unit": 'script = "/opt/app/run"; requires = [ "absent.service" ];',
    "offline": 'script = "/opt/app/run"; serviceConfig.PrivateNetwork = true;',
}


@pytest.mark.parametrize("isolation", ["bubblewrap", "none"])
def test_a_service_is_judged_by_what_its_program_gets(bench, isolation):
    units = "".join(f"{name} = {{ {text} }};\n" for name, text in SERVICES.items())
    module = f"{{ systemd.services = {{ {units} }}; }}"
    probes = f"{{ kit }}: {{ host = kit.systemFiles (kit.nixos {{ modules = [ {module} ]; }}).config; }}"
    judge = (
        "from kit.starting import Launch\nfrom kit.system_files import SystemFiles\n"
        "argv, env = Launch(SystemFiles(c, 'host'), '{}.service', online=True).given_to('/opt/app/run')\n"
        "equal([argv, env['A']], [['a b'], '/var/a'], 'it')"
    )
    done = grade(
        bench, {name: judge.format(name) for name in SERVICES}, "--isolation", isolation, probes=probes
    )
    met = [name for name, holds in done.result["criteria"].items() if holds]
    log = done.file("check.log").read_text()
    assert (met, done.result["unjudged"]) == (["direct", "script"], ["conditional", "notifying"]), log
