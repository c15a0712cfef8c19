"""`task new --from-repo`, on small repositories made here."""

import subprocess

import pytest

from nixbench.authoring.real_fix.findings import Observed, compare
from nixbench.authoring.real_fix.repository import GitRepository
from nixbench.authoring.real_fix.secret_files import find_secrets
from nixbench.corpus.trees import read_files
from tests.support.bench import Bench, write
from tests.support.locked import commit, git, github, input_node, lock, with_own_cache

FLAKE = """{
  inputs.disko.url = "github:owner/disko";
  outputs = { self, disko }: {
    packages.x86_64-linux = builtins.mapAttrs (disko.serve self) (import ./services.nix);
    lib = { "a.b" = import ./version.nix; stamp = self.narHash; note = import ./note.nix; };
    nixosModules.default = import ./module.nix;
  };
}"""
DISKO = """{
  outputs = _: {
    serve = src: name: { port ? 80, flags ? [ ] }: derivation {
      inherit name src; system = "x86_64-linux"; builder = "/bin/sh";
      conf = derivation { name = "${name}.conf"; system = "x86_64-linux"; builder = "/bin/sh";
        buildCommand = "echo ${toString port} ${toString flags}"; };
    };
  };
}"""
BROKEN = '{ web = { prot = 8080; flags = [ "a" "b" ]; }; mail.port = 25; }\n'
KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\nmade up\n"


def new(bench, *flags, repository="repo", broken="HEAD~", fixed="HEAD"):
    return bench.cli(
        "task", "new", "fix", "--from-repo", repository, "--broken", broken, "--fixed", fixed, *flags
    )


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A flake with a misspelt argument, its fix, and a later commit."""
    bench = with_own_cache(Bench(tmp_path_factory.mktemp("fix") / "my work"))
    repository, node = bench.root / "repo", input_node(bench.root / "disko", {"flake.nix": DISKO})
    plain = {
        "version.nix": "1\n",
        "module.nix": "{ lib, ... }: lib.mkIf true { }",
        "old": "",
        "note.nix": "1",
    }
    commit(repository, {"flake.nix": FLAKE, "flake.lock": lock(disko=node), **plain}, "Begin")
    bench.broken = commit(repository, {"services.nix": BROKEN}, "Add services")
    fixed = commit(
        repository,
        {"services.nix": BROKEN.replace("prot", "port"), "old": None, "note.nix": "[ null 2 ]"},
        "Spell SOLUTION",
    )
    commit(repository, {"later": "LATER"})
    git(repository, "gc", "--quiet", "--aggressive")
    with github(bench):
        bench.refused = new(bench, broken=bench.broken, fixed=fixed)
        bench.done = new(bench, "--source", "disko=disko", broken=bench.broken, fixed=fixed)
    return bench


def test_it_validates_at_once_with_a_prompt_from_the_error(made):
    assert (made.refused.code, "--source disko=PATH" in made.refused.err) == (2, True)
    assert (made.done.code, "It validates." in made.done.out, "Left to write" in made.done.out) == (
        0,
        True,
        True,
    )
    prompt = (made.tasks / "fix/prompt.md").read_text()
    assert "`packages.x86_64-linux.web` doesn't evaluate" in prompt
    assert ("unexpected argument 'prot'" in prompt, "SOLUTION" in prompt) == (True, False)


def test_the_agent_has_the_history_and_no_later_object(made):
    done = made.run(
        "git status -s; git log --format=%H; git cat-file --batch-all-objects --batch-check | cut -c-40"
    )
    earlier = git(made.root / "repo", "rev-list", "--objects", "--no-object-names", made.broken).split()
    assert done.log.split() == [*earlier[:2], *sorted(earlier)]
    assert done.result["outcome"] == "fail"


@pytest.mark.parametrize(
    ("files", "unmet"),
    [
        (
            {
                "services.nix": "import ./moved.nix",
                "moved.nix": '{ mail.port = 25; web = { flags = [ "b" "a" ]; port = 8080; }; }',
            },
            [],
        ),
        ({"services.nix": BROKEN.replace("prot = 8080;", "")}, ["mended"]),
        ({"services.nix": "{ mail.port = 25; }"}, ["evaluates", "mended"]),
        ({"services.nix": BROKEN.replace("prot", "port"), "version.nix": "2"}, ["rest-unchanged"]),
        (
            {"services.nix": BROKEN.replace("prot", "port"), "module.nix": "{ lib, ... }: { }"},
            ["rest-unchanged"],
        ),
    ],
    ids=[
        "in another style",
        "without the setting",
        "without the output",
        "with another change",
        "with an emptied module",
    ],
)
def test_the_judge_takes_any_fix_with_the_same_outputs(made, tmp_path, files, unmet):
    made.cli("start", "fix", tmp_path / "work")
    write(tmp_path / "work", files)
    result = made.cli("grade", "fix", tmp_path / "work", "--json").json
    assert ([name for name, holds in result["criteria"].items() if not holds], result["unjudged"]) == (
        unmet,
        [],
    )


def test_sites_and_exports_give_totals_alone_unless_told_otherwise(made, tmp_path):
    """The results say so themselves, so the site is built without the tasks."""
    (tmp_path / "none").mkdir()
    made.cli("run-all", "--solution", "reference", "--junit", tmp_path / "junit.xml")
    site = ("site", "--tasks-dir", tmp_path / "none")
    assert "--include-private" in made.cli(*site, tmp_path / "site").err
    published = b"".join(read_files(tmp_path / "site").values()) + (tmp_path / "junit.xml").read_bytes()
    published += made.cli("report", "--json").out.encode()
    assert [word for word in (b"SOLUTION", b'"fix"') if word in published] == []
    assert b'tests="1" failures="0"' in published
    made.cli(*site, tmp_path / "whole", "--include-private")
    assert b"SOLUTION" in b"".join(read_files(tmp_path / "whole").values())
    assert made.cli("export", "harbor", tmp_path / "harbor").code == 2
    made.cli("export", "harbor", tmp_path / "harbor", "--include-private")
    image = tmp_path / "harbor/fix/environment/nixbench"
    assert [path.read_text() for path in image.glob("inputs/*/source/flake.nix")] == [DISKO]
    assert made.broken in (image / "git/packed-refs").read_text()


def test_secrets_are_named_before_anything_is_copied_and_can_be_left_out_of_the_history_too(bench):
    repository = bench.root / "repo"
    commit(repository, {"nix/default.nix": "{ a = 0; }", "keys/my höst": KEY}, "Begin")
    commit(repository, {"keys/my höst": None, ".env": "A=1\n"})
    commit(repository, {"nix/default.nix": "{ a = 1; }"})
    done = new(bench, repository="repo/nix")
    assert (done.code, list(bench.tasks.iterdir()), "made up" in done.err) == (2, [], False)
    assert ".env: its name\n  keys/my höst: a private key on line 1, in an earlier commit" in done.err
    done = new(bench, "--leave-out", "keys/", "--leave-out", ".e*", "--json", repository="repo/nix")
    assert (done.json["ok"], "no symptom" in done.json["left_to_write"][0]) == (True, True)
    seen = bench.run(
        "git log --format=%s --name-only; ls -A; git cat-file --batch-all-objects --batch | grep -ac PRIVATE"
    )
    assert seen.log.split() == [
        "Change",
        "Begin",
        "nix/default.nix",
        ".git",
        "NIXBENCH_PROMPT.md",
        "nix",
        "0",
    ]


def test_a_fix_that_evaluation_doesnt_show_says_so_and_a_shallow_clone_keeps_its_history(bench):
    for number in range(3):
        commit(bench.root / "whole", {"default.nix": f"{{ add = n: n + {number}; }}"}, f"Add {number}")
    subprocess.run(
        ["git", "clone", "-q", "--depth=2", (bench.root / "whole").as_uri(), bench.root / "repo"], check=True
    )
    done = new(bench)
    assert (done.code, "evaluate alike" in done.out, "write the criterion `mended`" in done.out) == (
        1,
        True,
        True,
    )
    done = bench.run("git log --format=%s; git fsck")
    assert (done.log, done.result["unjudged"]) == ("Add 1\n", ["mended"])


def test_bad_commits_are_refused_by_name(bench):
    for text in "12":
        commit(bench.root / "repo", {"README": text})
    refusals = {
        "is not later": new(bench, broken="HEAD", fixed="HEAD~"),
        '--broken is "nowhere"': new(bench, broken="nowhere"),
        "has none of flake.nix": new(bench),
        "give --from-repo a git repository": new(bench, repository="absent"),
        "needs all of": bench.cli("task", "new", "fix", "--from-repo", "repo"),
    }
    assert [said for said, done in refusals.items() if done.code != 2 or said not in done.err] == []
    assert list(bench.tasks.iterdir()) == []


def test_what_counts_as_a_secret(tmp_path):
    secrets = {
        "a.nix": '{ users.users.me.hashedPassword = "$6$salt$0123456789abcdefghijklmnop"; }',
        "b.nix": '{ networking.wireless.networks.home.psk = "correct horse"; }',
        "ci.yml": f"token: ghp_{'a' * 36}",
        "db.conf": "url = postgres://me:hunter22@db/x",
        "run": "export API_TOKEN=abcdef123456\n",
        "secrets/wifi": "plain",
    }
    harmless = {
        "c.nix": '{ passwordFile = "/run/secrets/x"; token = "${cfg.token}"; secret = "/var/lib/secret"; }',
        "secrets/a.age": "age-encryption.org/v1\n",
        "secrets/b.yaml": 'password: "ENC[AES256_GCM,data:abc]"\n',
        "secrets/secrets.nix": '{ "a.age".publicKeys = [ ]; }',
        "id_ed25519.pub": "ssh-ed25519 AAAA",
    }
    head, repository = commit(tmp_path, secrets | harmless, f"Use AKIA{'A' * 16}"), GitRepository(tmp_path)
    found = find_secrets(repository, repository.files(head), [head], [])
    assert list(found) == [*secrets, f"the message of commit {head[:12]}"]


def test_a_change_beside_a_mended_error_may_be_either_way_and_a_new_output_is_not_asked_for():
    one, two = Observed({"value": 1}), Observed({"value": 2})
    fixed = {"set.a": one, "changed": two, "same": one, "new": one, "failing": Observed(error="still")}
    found = compare({"set": Observed(error="why"), "changed": one, "same": one}, fixed, fixed)
    assert found.either == {"changed": ({"value": 1}, {"value": 2})}
    assert (list(found.mended), found.errors, list(found.unchanged)) == (["set.a"], {"set": "why"}, ["same"])
    assert sorted(found.unjudged) == ["failing", "new"]
    assert list(compare({"same": one}, {"same": one, "new.a": one, "new.b": one}, {}).missing) == ["new"]
