"""Other machines and other installations."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from nixbench.files import shipped
from nixbench.sandbox.programs import has_system_folders
from nixbench.toolchain import find_toolchain
from tests.support.bench import CHECKOUT, SOLVE, Bench, write
from tests.support.nixos_host import NixosHost


def test_on_a_host_laid_out_as_nixos_the_sandbox_gets_a_closure_and_no_more(tmp_path):
    if not has_system_folders() or find_toolchain().nix.resolve().is_relative_to("/nix/store"):
        pytest.skip("the layout is made from tools under /usr")
    host = NixosHost(tmp_path / "host")
    corpus, helper = host.add("our-tasks"), host.add("agent-helper")
    agent = host.add("agent", helper, host.tools)
    folder = Bench(host.on_disk(corpus)).kit_task()
    script = f"""#!{host.tools}/bin/bash
        ls /nix/store /nix/var/nix
        cp {helper}/solution.nix default.nix && $(nix-build --no-out-link)/bin/greet
    """
    write(host.on_disk(helper), {"solution.nix": (folder / "reference/default.nix").read_text()})
    write(host.on_disk(agent), {"bin/solver": script})
    host.on_disk(agent / "bin/solver").chmod(0o755)
    done = host.run(
        f"test ! -e /usr/lib; PATH=$PATH:{agent}/bin; "
        f"nixbench --tasks-dir {corpus}/tasks run-all --retries 0 --agent-cmd solver --json; cat results/*/*/*.log >&2"
    )
    assert done.returncode == 0, done.stderr + done.stdout
    assert json.loads(done.stdout)["runs"][0]["passed"] == 1
    for shown in (helper.name, "Hello, world"):
        assert shown in done.stderr
    for hidden in (corpus.name, "daemon-socket"):
        assert hidden not in done.stderr


def test_where_no_sandbox_starts_the_error_names_the_fix_and_nothing_falls_back(bench):
    bench.task()
    locked_down = [
        "unshare",
        "--user",
        "--map-root-user",
        "sh",
        "-c",
        'echo 0 > /proc/sys/user/max_user_namespaces; exec "$@"',
        "sh",
    ]
    refused = bench.cli("run-all", "--agent-cmd", SOLVE, before=locked_down)
    assert (refused.code, bench.results.exists()) == (2, False)
    assert "user namespaces are not allowed" in refused.err
    assert "--isolation none" in refused.err
    doctor = bench.cli("doctor", before=locked_down, PATH="/usr/bin:/bin")
    assert (doctor.code, "FAILED  sandbox" in doctor.out) == (1, True)
    anyway = bench.cli("run-all", "--agent-cmd", SOLVE, "--isolation", "none", before=locked_down)
    assert (anyway.code, "unisolated" in anyway.out, "unisolated" in bench.cli("report").out) == (
        0,
        True,
        True,
    )


def test_apparmors_refusal_is_named(bench):
    bench.task()
    refusal = '[ "$1" = --version ] && echo bubblewrap 0.9.0 && exit\n'
    refusal += 'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1'
    write(bench.root, {"bin/bwrap": f"#!/bin/sh\n{refusal}"})
    (bench.root / "bin/bwrap").chmod(0o755)
    done = bench.cli("run-all", "--agent-cmd", SOLVE, PATH=f"{bench.root}/bin:{bench.env['PATH']}")
    assert (done.code, "AppArmor" in done.err, "sysctl" in done.err) == (2, True, True)


def test_with_an_old_nix_and_no_apt_the_message_says_what_to_install(bench):
    bench.task()
    write(bench.root, {"bin/nix": "#!/bin/sh\necho 'nix (Nix) 2.8.0'"})
    (bench.root / "bin/nix").chmod(0o755)
    done = bench.cli("run-all", "--agent-cmd", SOLVE, PATH=str(bench.root / "bin"))
    assert (done.code, "too old" in done.err, "install Nix 2.18 or later" in done.err) == (2, True, True)


def test_roots_jobs_run_as_another_real_user_whatever_its_umask(bench):
    if os.geteuid():
        pytest.skip("needs root")
    bench.kit_task()
    write(bench.root, {"shown/roots-own": "private"})
    (bench.root / "shown/roots-own").chmod(0o600)
    command = f'cat "{bench.root}/shown/roots-own"; sed -i "s/\\${{who}}/\\${{pkgs.lib.escapeShellArg who}}/" default.nix'
    done = bench.cli(
        "run-all",
        "--json",
        "--agent-cmd",
        command,
        "--mount",
        "shown",
        before=["sh", "-c", 'umask 077; exec "$@"', "sh"],
    )
    assert (done.result["outcome"], "Permission denied" in done.log) == ("pass", True)


def test_a_wheel_holds_the_same_tasks_and_runs_them_from_anywhere(bench):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", bench.root]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    with zipfile.ZipFile(next(bench.root.glob("*.whl"))) as wheel:
        for member in wheel.infolist():
            os.chmod(wheel.extract(member, bench.root / "site"), member.external_attr >> 16)  # noqa: PTH101

    def installed(*arguments):
        argv = [sys.executable, "-m", "nixbench", *arguments, "--json"]
        return json.loads(
            subprocess.check_output(argv, cwd=bench.root, env=bench.env | {"PYTHONPATH": "site"})
        )

    bench.tasks = shipped("tasks")
    theirs, ours = installed("list"), bench.cli("list", "--json").json
    assert "site/nixbench/_data" in theirs[0]["path"]
    assert [task["digest"] for task in theirs] == [task["digest"] for task in ours]
    assert installed("run", "host-module-paths", "--solution", "reference")["runs"][0]["passed"] == 1
