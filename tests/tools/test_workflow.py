"""The last steps of `run-agent.yml`, run by bash on real results and a real git remote."""

import shutil
import subprocess

import pytest
import yaml

from tests.support.bench import CHECKOUT, write


@pytest.mark.skipif(not shutil.which("jq"), reason="needs jq, which GitHub's runners have")
def test_results_are_pushed_without_the_evaluators_words_even_where_no_pull_request_may_be_opened(bench):
    bench.task(
        check="""echo HIDDEN; echo '{"score": 0, "notes": ["HIDDEN"]}' > "$NIXBENCH_SCORE_FILE"; exit 1\n"""
    )
    assert bench.run("true").result["score_detail"]["notes"] == ["HIDDEN"]
    write(bench.root, {"bin/gh": "#!/bin/sh\nexit 1"})
    (bench.root / "bin/gh").chmod(0o755)
    steps = yaml.safe_load((CHECKOUT / "examples/workflows/run-agent.yml").read_text())["jobs"]["run"][
        "steps"
    ]
    commands = ["git init -q . && git init -q --bare remote && git remote add origin remote"]
    commands += [step["run"] for step in steps[-3:] if "run" in step]
    env = bench.env | {
        "PATH": f"{bench.root}/bin:{bench.env['PATH']}",
        "GITHUB_RUN_ID": "7",
        "GITHUB_STEP_SUMMARY": "said",
    }
    subprocess.run(["bash", "-ec", "\n".join(commands)], cwd=bench.root, env=env, check=True)
    pushed = subprocess.check_output(["git", "-C", bench.root / "remote", "show", "results/7"], text=True)
    assert ("result.json" in pushed, "check.log\n" in pushed, "HIDDEN" in pushed) == (True, False, False)
    assert "/compare/results/7" in (bench.root / "said").read_text()
    report = bench.cli("report", "--json")
    assert (report.json["boards"][0]["rows"][0]["failed"], report.err) == (1, "")
