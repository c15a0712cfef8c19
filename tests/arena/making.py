"""Made-up showcases and results. No model made them, and they are never published."""

import json

from nixbench.arena.extension import build_with_arena
from nixbench.arena.server import open_app
from nixbench.arena.settings import SAME_SERVER
from nixbench.cli.commands.serve import vote_settings_of
from nixbench.cli.commands.site import arena_settings_of, settings_of
from nixbench.cli.parser import build_parser
from tests.support.bench import write
from tests.support.stored_runs import store_run

NAMES = ("quokka", "narwhal", "axolotl", "pangolin")
# The red lies outside the viewBox.
DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 90">
<path d="M-200-200h500v500h-500z" fill="red"/><path d="M0 0h60v90H0z" fill="skyblue"/><text y="50">{}</text></svg>"""


def text(english):
    return {"en": english, "zh": f"中文 {english}"}


def page(number):
    return f"<!doctype html><html lang=en><title>Work</title><p>work {number}</p>"


def make_data(root, works=None, kind="html", **changes):
    """`works` maps an agent to its artifact on the case `game`: text, or a project's files."""
    works = works or {name: page(number) for number, name in enumerate(NAMES)}
    texts = {key: text(f"The {key}") for key in ("title", "tagline", "prompt")}
    files = {"cases.json": json.dumps([{"id": "game", "index": "01", "kind": kind, "tags": [], **texts}])}
    for name, work in works.items():
        agent = {"label": name.title(), "vendor": f"{name} works", "harness": f"{name}-cli", "effort": "high"}
        runs = {"game": {"note": text(f"Note of {name}")}}
        files[f"models/{name}.json"] = json.dumps({**agent, "runs": runs, **changes.get(name, {})})
        if isinstance(work, dict):
            project = {"package.json": "{}", **work}
            files |= {f"outputs/{name}/game/{path}": content for path, content in project.items()}
        else:
            files[f"outputs/{name}/game.{kind}"] = work
    write(root, files)
    return root


def make_crowd(root):
    """46 sample models with a game and a drawing each. The first has a second harness."""
    sizes = ("Mini", "Pro", "Flash Preview", "Max Thinking 235B-A22B")
    names = {f"sample-{n:02}": n for n in range(46)} | {"sample-00-other": 0}
    cases = [
        {"id": name, "index": f"0{index}", "kind": kind, "tags": tags, "tagsZh": {"sea birds": "海鸟"}}
        | {key: text(f"The {name}'s {key}") for key in ("title", "tagline", "prompt")}
        for index, name, kind, tags in (
            (1, "game", "html", ["3d", "game"]),
            (2, "bird", "svg", ["sea birds"]),
        )
    ]
    files = {"cases.json": json.dumps(cases)}
    for name, number in names.items():
        agent = {
            "label": f"Sample {number:02} {sizes[number % 4]}",
            "vendor": f"Sample vendor {number % 9}",
            "harness": "other-cli" if name.endswith("other") else "sample-cli",
            "effort": ("high", "max", "low")[number % 3],
            "sample": True,
            "order": number,
            "runs": {case["id"]: {"note": text("A script wrote this. " * 30)} for case in cases},
        }
        files[f"models/{name}.json"] = json.dumps(agent)
        files[f"outputs/{name}/game.html"] = page(name.removeprefix("sample-"))
        files[f"outputs/{name}/bird.svg"] = DRAWING.format(name.removeprefix("sample-"))
    write(root, files)


def solve(results, agent, outcomes, line, **config):
    """A run in which each trial's diff adds this line."""
    run = store_run(results, agent, outcomes, **config)
    patch = f"diff --git a/a.nix b/a.nix\n--- a/a.nix\n+++ b/a.nix\n@@ -1 +1 @@\n-0\n+{line}\n"
    for trial in run.glob("task-*"):
        (trial / "diff.patch").write_text(patch)
    return run


def vote(client, choice="a", **query):
    battle = client.get("/api/battle", params=query).json()["battle"]
    return client.post("/api/vote", json={"battle": battle, "choice": choice})


def press(tab, key):
    """Votes in an open battle, and gives the two names."""
    tab.wait_for_selector("[data-state=open]")
    tab.keyboard.press(key)
    tab.wait_for_selector("[data-state=revealed]")
    return tab.locator(".maker b").all_text_contents()


class Maker:
    """`site` and `serve` from their flags, in this process. With no npm packages, unless a flag gives them."""

    def __init__(self, bench, closing):
        self.bench, self.said, self._closing = bench, [], closing
        self.data, self.votes = bench.root / "data", bench.root / "votes.sqlite"

    def _parse(self, command, *flags):
        folders = ["--tasks-dir", self.bench.tasks, "--results-dir", self.bench.results]
        data = ["--data", self.data] if self.data.exists() else []
        usual = ["--node-modules", self.bench.tmp, "--avatar-host", "none", *folders, *data]
        return build_parser().parse_args(list(map(str, [command, *usual, *flags])))

    def command(self, *words):
        arguments = build_parser().parse_args(words)
        assert arguments.handler(arguments) == 0

    def site(self, *flags, name="site"):
        arguments = self._parse("site", self.bench.root / name, *flags)
        arena = arena_settings_of(arguments, arguments.votes_url)
        return build_with_arena(arguments.out, settings_of(arguments), arena, self.said.append).index.parent

    def app(self, *flags):
        arguments = self._parse("serve", "--votes", self.votes, *flags)
        settings = (
            settings_of(arguments),
            arena_settings_of(arguments, SAME_SERVER),
            vote_settings_of(arguments),
        )
        return self._closing.enter_context(open_app(*settings, self.said.append))
