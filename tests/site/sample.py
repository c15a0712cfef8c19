"""One results folder with something of every kind in it. Four agents really run; the rest are made up."""

import json
import shutil
from xml.etree import ElementTree

from nixbench.report.load import load_results
from nixbench.site.addresses import agent_slug
from nixbench.site.build import build_site
from nixbench.site.settings import SiteSettings
from tests.support.bench import CRITERIA, SOLVE, write
from tests.support.stored_runs import planned, store_run

HOSTILE = '</title></pre><img src=x onerror="window.broken=1"><script>window.broken=1</script>'
REFERENCE_MARK, JUDGE_MARK = "only-in-the-reference", "only-in-the-evaluator"
EVALUATOR = f"""echo {JUDGE_MARK}
[ "$(head -n1 answer.nix)" = 42 ] && value=true || value=false
echo '{{"schema_version":2,"criteria":{{"value":'$value',"style":true}},"notes":["{JUDGE_MARK}"]}}' >"$NIXBENCH_SCORE_FILE"
$value
"""
TRAJECTORY = {
    "steps": [
        {"source": "system", "message": "Be careful. " * 100},
        {"source": "user", "message": [{"type": "text", "text": "Do the task."}]},
        {
            "source": "agent",
            "message": HOSTILE,
            "reasoning_content": "The answer is known.",
            "tool_calls": [{"tool_call_id": "1", "function_name": "bash", "arguments": {"command": SOLVE}}],
            "observation": {"results": [{"source_call_id": "1", "content": "\x1b[32mwritten\x1b[0m"}]},
        },
    ]
}


def add_task(bench, task_id, **metadata):
    files = {
        "reference/answer.nix": f"42\n# {REFERENCE_MARK}\n",
        "starter/README.md": f"A starter file. {HOSTILE}\n",
        "prompt.md": f"# A private prompt\n\nMake `answer.nix` the answer. {HOSTILE}\n",
    }
    more = CRITERIA.replace('id = "value"\n', 'id = "value"\ndescription = "It is the answer."\n')
    return bench.task(task_id, EVALUATOR, more=more, files=files, **metadata)


class Sample:
    def __init__(self, bench):
        self.bench, self.site = bench, bench.root / "site"
        add_task(bench, "riddle")
        self.demo = bench.cli("demo", "--json")
        command = f"{SOLVE}; echo '# {HOSTILE}' >> answer.nix; printf '\\033[31mred\\033[0m %s' '{HOSTILE}'"
        done = bench.run(command, "--agent-id", "solver", "--label", HOSTILE, "--scripted")
        done.file("trajectory.json").write_text(json.dumps(TRAJECTORY))
        notes = f"# Remarks\n\n*Stressed* {HOSTILE} ![x](https://example.org/x.png) [y](javascript:alert(1))"
        write(bench.results, {"notes.md": notes, f"{done.json['runs'][0]['run_id']}/notes.md": "Of one run."})
        self._made_up(bench.results)
        self.built = bench.cli("site", self.site, "--json")
        self.runs = {run.metadata.agent_id: run for run in load_results(bench.results).runs}
        self.real = self.site / "boards" / self.runs["solver"].metadata.corpus_digest[:12]

    def _made_up(self, results):
        for effort, outcomes in (("low", "PfPfPfPfffff"), ("high", "PPPPPPPPPPPf")):
            for _ in range(2):
                store_run(results, f"strong-{effort}", outcomes, model="strong", effort=effort)
        store_run(results, "weak", "fffPfffffftf", scripted=True)
        cut = store_run(results, "cut-short", "Pe----------", tasks=planned(12))
        shutil.copytree(cut / "task-01", cut / "_attempts/task-01/1")
        damaged = store_run(results, "damaged", "PPffffffffff")
        huge = "first line\n" + "filler\n" * 100_000 + "last line\n"
        write(damaged / "task-00", {"result.json": "{", "trajectory.json": "[", "diff.patch": b"\xff\0"})
        write(
            damaged / "task-01",
            {"agent.log": huge, "diff.patch": "diff --git a/x b/x\n@@ -0,0 +1 @@\n" + "+x\n" * 9000},
        )
        foreign = {
            "run_id": "elsewhere",
            "tasks": [{"task_id": "riddle", "passed": True, "score": 1, "max_score": 1}],
        }
        write(results, {"elsewhere/summary.json": json.dumps(foreign), "unreadable/summary.json": "{"})

    def slug(self, agent_id):
        return agent_slug(agent_id, self.runs[agent_id].metadata.config)

    def trial(self, agent_id, task_id="riddle"):
        return self.site / "trials" / self.runs[agent_id].id / f"{task_id}.html"


def build(bench, name="site"):
    build_site(bench.root / name, SiteSettings(results=bench.results, tasks=bench.tasks))
    return bench.root / name


def words(badge):
    return " ".join("".join(ElementTree.parse(badge).getroot().itertext()).split())


def everything_in(folder):
    return "\n".join(
        f"{path.relative_to(folder)}\n{path.read_text(errors='replace')}"
        for path in folder.rglob("*")
        if path.is_file()
    )
